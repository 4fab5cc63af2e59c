package engine

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
)

const (
	measuredBytes = 8 << 20 // the size of the grid, if it takes no more than measuredCells
	measuredCells = 4 << 20
	scratchBytes  = 2 << 20 // a compiled subject may use this much for tiles and buffers
	copyShare     = 0.6     // of the grid's size; less is no copy
	sightings     = 3       // a copy must show every time
)

// measure says so if a subject that passed, and looks in place, copies the grid.
func (k *Checker) measure(s *op.Space) {
	job := k.job
	thorough := job.Sources == nil && job.Effort != op.Quick
	if !s.Signature.InPlace || !job.InPlace && !thorough {
		return
	}
	size := cmp.Or(s.Type.Size, 8) // the lists of other languages hold pointers
	cells, scratch := min(measuredBytes/size, measuredCells), scratchBytes
	if s.Signature.Interpreted {
		cells, scratch = 1<<16, 1<<14
	}
	c := measurable(s, cells)
	bytes, extra := int64(c.Area()*size), int64(math.MaxInt64)
	enough := int64(copyShare * float64(bytes))
	unmeasured := func(why string) {
		if job.InPlace {
			k.notes = append(k.notes, "its extra memory was not measured: "+why)
		}
	}
	if enough < int64(scratch) || !s.Fit(&c) || !k.runner.admits(s, c) {
		unmeasured("it takes no grid that is large enough to tell a copy from a buffer")
		return
	}
	measured := c
	if job.InPlace {
		// On one processor the collector keeps step with the call, however busy the
		// machine is. That makes other checks wait, which a mere note is not worth.
		measured.Procs = 1
	}
	for i := 0; i < sightings && extra >= enough; i++ {
		outcomes, err := k.runner.call([]trial.Case{measured}, 4*hangFactor*k.runner.pace.allowance(s, c))
		if err == nil && timedOut(outcomes[0].Troubles) {
			_, failures := k.tester(s).outcome(c, outcomes[0])
			k.triage(s, failures) // on so large a grid it is a warning
		}
		if err != nil || len(outcomes[0].Troubles) > 0 {
			unmeasured("the call on a large grid gave no result")
			return
		}
		extra = min(extra, outcomes[0].Extra)
	}
	if extra < enough {
		return
	}
	summary := fmt.Sprintf("copies the grid: it holds at least %.1f MiB of extra memory for %d×%d cells of %.1f MiB",
		float64(extra)/(1<<20), c.Rows, c.Cols, float64(bytes)/(1<<20))
	if !job.InPlace {
		k.notes = append(k.notes, "it looks in place, but "+summary)
		return
	}
	// Any case replays this, since memory is measured after every pass.
	f := overall(s, report.Fault, op.InPlace, summary, c)
	if job.Replay != nil {
		f.Replay = job.Replay(s.Op, f.Token)
	}
	k.findings = append(k.findings, f)
}

// measurable returns a case of about so many cells. It is oblong if it may be,
// since that is when a turn is hard to do in place, and its regions are small,
// so that the stack of a search is not taken for a copy.
func measurable(s *op.Space, cells int) trial.Case {
	rows := max(int(math.Sqrt(float64(cells)*3/4)), 1)
	c := trial.Case{Measure: true}
	c.Rows, c.Cols = s.Shape(rows, cells/rows)
	if s.Def.Content.Blind {
		c.Cells = cases.Labels(s, c.Area(), 0)
	} else {
		c.Cells = cases.Noise(s, cases.NewDice(s.Seed), c.Area(), 255, 9)
	}
	for i := range s.Def.Args {
		c.Args = append(c.Args, s.ArgRange(i, c.Rows, c.Cols).Clamp(6))
	}
	// The result is not judged, so only its shape is needed.
	c.Want = trial.Value{Rows: c.Rows, Cols: c.Cols}
	if s.Def.Reshapes && c.Rows != c.Cols {
		s.Solve(&c)
	}
	return c
}
