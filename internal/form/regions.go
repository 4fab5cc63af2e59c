package form

import (
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// listing returns the plans that read what these return as lists of cells, one for each region.
func listing(plans []Plan, c trial.Contract) (all []Plan) {
	for _, p := range plans {
		if p.Place != Returned {
			continue
		}
		p.Lists = true
		for _, xy := range []bool{false, true} {
			if !c.Settled.XY || c.XY == xy {
				each := p
				each.XY = xy
				all = append(all, each)
			}
		}
	}
	return all
}

// Labelled returns the grid of labels for lists of (row, col). The error completes "The subject ...".
func Labelled(c trial.Case, regions [][][2]int64) (trial.Value, error) {
	v, err := listed(c, regions)
	for i, label := range v.Cells {
		if label == 0 && c.Cells[i] != 0 { // left out, which must not pass for a label
			v.Cells[i] = trial.Alien
		}
	}
	return v, err
}

// listed returns for each cell the number of the list that has it, from 1, or 0.
func listed(c trial.Case, regions [][][2]int64) (trial.Value, error) {
	v := trial.Value{Rows: c.Rows, Cols: c.Cols, Cells: make([]int64, c.Area())}
	for label, region := range regions {
		for _, p := range region {
			if !c.Contains(p[0], p[1]) {
				return v, fmt.Errorf("lists (%d,%d), which is outside the grid", p[0], p[1])
			}
			cell := &v.Cells[p[0]*int64(c.Cols)+p[1]]
			if *cell != 0 {
				return v, fmt.Errorf("lists (%d,%d) twice", p[0], p[1])
			}
			*cell = int64(label) + 1
		}
	}
	return v, nil
}

// CheckCount holds a count of regions to the labels beside it. It may take in
// the background, as OpenCV's does. The error completes "The subject ...".
func (p Plan) CheckCount(c trial.Case, labels trial.Value, count int64) error {
	if len(labels.Cells) != len(c.Cells) {
		return nil // the labels are what is wrong
	}
	var used []int64
	for i, label := range labels.Cells {
		repeats := len(used) > 0 && used[len(used)-1] == label
		if !repeats && (c.Cells[i] != 0 || !p.TwoValued) {
			used = append(used, label)
		}
	}
	slices.Sort(used)
	regions := int64(len(slices.Compact(used)))
	if count != regions && count != regions+1 {
		return fmt.Errorf("counts %d regions, but labels %d", count, regions)
	}
	return nil
}
