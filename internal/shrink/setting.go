package shrink

import (
	"iter"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// fewerCalls drops earlier calls, and shrinks those that stay.
func fewerCalls(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		with := func(before ...trial.Case) bool {
			next := c
			next.Before = before
			return yield(next)
		}
		for n := len(c.Before); n > 0; n /= 2 {
			for i := 0; i+n <= len(c.Before); i += n {
				if !with(slices.Delete(slices.Clone(c.Before), i, i+n)...) {
					return
				}
			}
		}
		for i, before := range c.Before[:min(len(c.Before), 3)] {
			for earlier := range shorterSides(s, before) {
				if !with(slices.Replace(slices.Clone(c.Before), i, i+1, earlier)...) {
					return
				}
			}
		}
		// The same grid twice can only shrink as a pair.
		if len(c.Before) == 1 {
			alone := c
			alone.Before = nil
			for _, pass := range []pass{shorterSides, fewerLines, plainerCells} {
				for next := range pass(s, alone) {
					if next.Before = []trial.Case{next}; !yield(next) {
						return
					}
				}
			}
		}
	}
}

func layoutNumbers(c *trial.Case) []*int {
	src, dst := &c.Layout.Src, &c.Layout.Dst
	return []*int{&c.Procs, &c.Layout.Skip, &src.Pad, &src.Offset, &src.Spare, &src.X, &src.Y, &dst.Pad, &dst.Offset, &dst.Spare, &dst.X, &dst.Y}
}

func plainerLayout(_ *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for _, change := range []func(*trial.Layout){
			func(l *trial.Layout) { *l = trial.Layout{} },
			func(l *trial.Layout) { l.Guard = "" },
			func(l *trial.Layout) { l.Dirty = false },
			func(l *trial.Layout) { l.Alias = false },
			func(l *trial.Layout) { l.ColMajor = false },
		} {
			next := c
			if change(&next.Layout); !yield(next) {
				return
			}
		}
		for i, n := range layoutNumbers(&c) {
			for v := range plainer(int64(*n)) {
				next := c
				if *layoutNumbers(&next)[i] = int(v); !yield(next) {
					return
				}
			}
		}
	}
}

// plainer yields numbers that are nearer to 0 than v, and its positive twin.
func plainer(v int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if v == 0 || !yield(0) || !yield(1) || !yield(-1) || !yield(2) || !yield(-v) {
			return
		}
		for w := range towards(0, v) {
			if !yield(w) {
				return
			}
		}
	}
}

func plainerArgs(_ *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for i, arg := range c.Args {
			for v := range plainer(arg) {
				next := c
				if next.Args = slices.Replace(slices.Clone(c.Args), i, i+1, v); !yield(next) {
					return
				}
			}
		}
	}
}

// plainerCells resets runs of cells, long runs first.
func plainerCells(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		n := len(c.Cells)
		plain := plainCells(s, n)
		for run := n; run > 0 && n/run*n < 1<<18; run /= 2 {
			for from := 0; from < n; from += run {
				to := min(from+run, n)
				if slices.Equal(c.Cells[from:to], plain[from:to]) {
					continue
				}
				next := c.Clone()
				if copy(next.Cells[from:to], plain[from:to]); !yield(next) {
					return
				}
			}
		}
	}
}

// smallerValues renames one value wherever it stands, a cell argument included.
func smallerValues(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		var values []int64
		for i, plain := range plainCells(s, len(c.Cells)) {
			if v := c.Cells[i]; v != plain && len(values) < 32 && !slices.Contains(values, v) {
				values = append(values, v)
			}
		}
		for _, old := range values {
			for v := range plainer(old) {
				next := c.Clone()
				for i := range next.Cells {
					if next.Cells[i] == old {
						next.Cells[i] = v
					}
				}
				for i, arg := range s.Def.Args {
					if arg.Role == trial.Cell && next.Args[i] == old {
						next.Args[i] = v
					}
				}
				if s.Values.Has(v) && !yield(next) {
					return
				}
			}
		}
	}
}
