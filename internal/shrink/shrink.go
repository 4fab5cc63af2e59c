// Package shrink reduces a failing case to the smallest one that still fails:
// the fewest earlier calls, then the fewest cells, the fewest rows, and the
// plainest layout, arguments and values. Every candidate stays in the space.
package shrink

import (
	"fmt"
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A pass proposes variations of a case, the boldest first. It need not keep
// them smaller or valid.
type pass func(*op.Space, trial.Case, cases.Emit)

// A pass starts again after each success. Halving comes before the passes that
// take off only a cell or two, which would otherwise creep down a long side.
var passes = []pass{
	fewerCalls, plainerLayout, relabelled, tinyShapes, inTurn(shorterSides, asPattern, fewerLines, otherShapes),
	plainerArgs, plainerCells, smallerValues,
}

// relabelled shows with one call that the values play no part, before a large shape uses up the work.
func relabelled(s *op.Space, c trial.Case, emit cases.Emit) {
	if s.Def.Content.Blind {
		c.Cells = plainCells(s, len(c.Cells))
		emit(c)
	}
}

func inTurn(passes ...pass) pass {
	return func(s *op.Space, c trial.Case, emit cases.Emit) {
		for _, pass := range passes {
			pass(s, c, emit)
		}
	}
}

// Case returns the smallest case that it can find for which fails is true. It
// stops early if fails says that it can tell no more.
func Case(s *op.Space, c trial.Case, fails func(trial.Case) (failed, more bool)) trial.Case {
	tried := map[uint64]bool{}
	// The work is a count, so that the result is the same on every machine.
	work := 40 * max(s.Budget.Large, 1<<17)
	for progress := true; progress; {
		progress = false
		for _, pass := range passes {
		again:
			for candidate := range smaller(s, c, pass) {
				work -= candidate.Area()/4 + 1
				id := key(candidate)
				if tried[id] {
					continue
				}
				tried[id] = true
				if !s.Solve(&candidate) {
					continue
				}
				failed, more := fails(candidate)
				if failed {
					c, progress = candidate, true
				}
				work -= candidate.Area() + 200
				if work < 0 || !more {
					return c
				}
				if failed {
					goto again
				}
			}
		}
	}
	return c
}

// Candidates yields valid cases that are smaller than c, for an engine that
// drives the shrinking itself.
func Candidates(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return smaller(s, c, inTurn(passes...))
}

func smaller(s *op.Space, c trial.Case, pass pass) iter.Seq[trial.Case] {
	return cases.Stream(func(emit cases.Emit) {
		size := sizeOf(s, c)
		pass(s, c, func(next trial.Case) {
			next = next.Clone()
			if next.Area() > 0 && s.Fit(&next) && slices.Compare(sizeOf(s, next), size) < 0 {
				emit(next)
			}
		})
	})
}

// sizeOf returns the measures of c, the one that matters most first.
func sizeOf(s *op.Space, c trial.Case) []float64 {
	var earlier, layout, args, odd, values float64
	for _, before := range c.Before {
		earlier += float64(before.Area())
	}
	for _, n := range layoutNumbers(&c) {
		layout += weight(int64(*n))
	}
	for _, set := range []bool{c.Layout.Guard != "", c.Layout.Dirty, c.Layout.Alias, c.Layout.ColMajor} {
		if set {
			layout++
		}
	}
	for _, v := range c.Args {
		args += weight(v)
	}
	for i, plain := range plainCells(s, len(c.Cells)) {
		if c.Cells[i] != plain {
			odd, values = odd+1, values+weight(c.Cells[i])
		}
	}
	return []float64{float64(len(c.Before)), float64(c.Area()), float64(c.Rows), earlier, layout, odd, args, values}
}

// weight orders numbers as 0, 1, −1, 2, −2.
func weight(v int64) float64 { return math.Abs(float64(v) - 0.25) }

// plainCells are what a cell holds when it plays no part in the failure.
func plainCells(s *op.Space, n int) []int64 {
	if s.Def.Content.Blind {
		return cases.Labels(s, n, 0)
	}
	return cases.Noise(s, cases.NewDice(0), n, 0, 1)
}

var seed = maphash.MakeSeed()

func key(c trial.Case) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	_, _ = h.Write(trial.BytesOf(c.Cells))
	for _, before := range c.Before {
		fmt.Fprint(&h, key(before))
	}
	maphash.WriteComparable(&h, c.Layout)
	fmt.Fprint(&h, c.Rows, c.Cols, c.Procs, c.Args)
	return h.Sum64()
}
