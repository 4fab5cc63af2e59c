package impl

import "slices"

// CountRegions returns the number of connected groups of 1s in g. A cell that
// is 0, '0' or '.' counts as 0 and any other as 1. With [EqualCells] it counts
// the groups of equal cells instead, of any value. Cells join across edges or
// [EightWay].
//
// It reads each row once, joining its spans to those of the row above, in
// O(R·C log C) time at worst and O(C) extra memory.
func CountRegions[T number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).regions
}

// LargestRegion returns the number of cells in the largest region that
// [CountRegions] counts, or 0 if there is none, at the same cost.
func LargestRegion[T number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).largest
}

// A span is the columns [lo, hi) of one row.
type span struct{ lo, hi int }

func findRegions[T number](g *Grid[T], conv []Convention) (f forest) {
	if len(g.cells) == 0 {
		return f
	}
	equal, reach := slices.Contains(conv, EqualCells), cornerReach(conv)
	var above, here []span
	var rowAbove []T
	for r := range g.rows {
		row := g.row(r)
		here = here[:0]
		for c := 0; c < len(row); {
			hi := spanEnd(row, c)
			if equal || !isBlank(row[c]) {
				if n := len(here); !equal && n > 0 && here[n-1].hi == c {
					here[n-1].hi = hi
				} else {
					here = append(here, span{c, hi})
				}
			}
			c = hi
		}
		first := 0
		for _, s := range here {
			f.add(s.hi - s.lo)
			for first < len(above) && above[first].hi+reach <= s.lo {
				first++
			}
			for i := first; i < len(above) && above[i].lo < s.hi+reach; i++ {
				if !equal || rowAbove[above[i].lo] == row[s.lo] {
					f.join(i)
				}
			}
		}
		f.drop(len(above))
		above, here, rowAbove = here, above, row
	}
	return f
}

// A RegionCounter counts the regions of a board with no border as its cells
// are added one by one. It takes O(n) memory for n cells. The zero value is an
// empty board whose cells join across edges.
type RegionCounter struct {
	corners bool
	pieceAt map[Point]int
	forest  forest
}

// NewRegionCounter returns an empty board whose cells join across edges or [EightWay].
func NewRegionCounter(conv ...Convention) *RegionCounter {
	return &RegionCounter{corners: slices.Contains(conv, EightWay)}
}

// Add puts cell (r, c) on the board, unless it is there already, and returns
// the number of regions. It takes O(log n) amortised time.
func (rc *RegionCounter) Add(r, c int) int {
	p := Point{r, c}
	if _, ok := rc.pieceAt[p]; ok {
		return rc.Count()
	}
	if rc.pieceAt == nil {
		rc.pieceAt = map[Point]int{}
	}
	rc.pieceAt[p] = rc.forest.add(1)
	steps := compass[:4]
	if rc.corners {
		steps = compass[:]
	}
	for _, d := range steps {
		if i, ok := rc.pieceAt[p.plus(d)]; ok {
			rc.forest.join(i)
		}
	}
	return rc.Count()
}

// Count returns the number of regions, in O(1) time.
func (rc *RegionCounter) Count() int { return rc.forest.regions }
