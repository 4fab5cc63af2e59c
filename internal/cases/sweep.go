package cases

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Sweep is every shape up to the budget's side: with distinct labels, which
// settle a move or an order, or else with noise.
func Sweep(s *op.Space) op.Source {
	side, blind := s.Budget.Side, s.Def.Content.Blind
	if !blind {
		side /= 2
	}
	shapes := ShapesTo(s, side)
	last := shapes[len(shapes)-1]
	what := "shape"
	if s.Domain.Square {
		what = "square"
	} else if len(shapes) < last.Area() {
		what = "allowed shape"
	}
	// A few arguments can be tried in full, as the eight tags of orient are.
	fewArgs := !slices.ContainsFunc(s.Def.Args, func(a op.Arg) bool { return a.Only == nil })
	claim := fmt.Sprintf("every %s to %d×%d", what, last[0], last[1])
	switch {
	case !blind:
		claim += " with random cells"
	case !fewArgs:
		claim += fmt.Sprintf(" (with every argument to %d cells, and a sample beyond)", s.Budget.EveryArg)
	case s.Def.Input == trial.AGrid:
		claim += " (settles these shapes if the code ignores cell values)"
	}
	return op.Source{Name: "shapes", Claim: claim, Cases: func(s *op.Space) iter.Seq[trial.Case] {
		return func(yield func(trial.Case) bool) {
			d := NewDice(s.Seed, 1)
			for _, shape := range shapes {
				c := Ordinary(s, d, shape[0], shape[1])
				all := only(c)
				if blind && (fewArgs || c.Area() <= s.Budget.EveryArg) {
					all = EveryArg(s, c)
				}
				for c := range all {
					if !eachLabelling(s, c, yield) {
						return
					}
				}
			}
		}
	}}
}

func only(c trial.Case) iter.Seq[trial.Case] { return slices.Values([]trial.Case{c}) }

// eachLabelling yields c, and again for each further labelling that it needs.
func eachLabelling(s *op.Space, c trial.Case, yield func(trial.Case) bool) bool {
	ok := yield(c)
	for k := 1; ok && s.Def.Content.Blind && k < Labellings(s, len(c.Cells)); k++ {
		c.Cells = Labels(s, c.Area(), k)
		ok = yield(c)
	}
	return ok
}

// TwoValued is every grid of two values up to the budget's size, in every shape.
func TwoValued(s *op.Space) op.Source {
	claim := fmt.Sprintf("every two-valued grid to %d cells", s.Budget.TwoValued)
	if len(s.Def.Args) > 0 {
		claim += fmt.Sprintf(" (with every argument to %d)", s.Budget.EveryArg)
	}
	return op.Source{Name: "two-valued grids", Claim: claim, Cases: func(s *op.Space) iter.Seq[trial.Case] {
		return func(yield func(trial.Case) bool) {
			for _, shape := range ShapesOf(s, s.Budget.TwoValued) {
				for c := range EveryGrid(s, shape) {
					if !yield(c) {
						return
					}
				}
			}
		}
	}}
}

// EveryGrid yields every grid of two values on one small shape and, if the
// shape is half the budget's size, every grid of three.
func EveryGrid(s *op.Space, shape Shape) iter.Seq[trial.Case] {
	zero, one := TwoValues(s)
	n, base := shape.Area(), one-zero+1
	if 2*n <= s.Budget.TwoValued && one < s.Values.Max {
		base = 3
	}
	return func(yield func(trial.Case) bool) {
		d := NewDice(s.Seed, 2, shape[0], shape[1])
		for number := range int64(math.Pow(float64(base), float64(n))) {
			c := trial.Case{Rows: shape[0], Cols: shape[1], Cells: make([]int64, n)}
			for i := range c.Cells {
				c.Cells[i], number = zero+number%base, number/base
			}
			c.Args = SomeArgs(s, d, c)
			if len(c.Args) > 0 && s.Def.Content.Mend != nil && !s.Holds(c) {
				continue // mending would only repeat another grid
			}
			all := only(c)
			if len(c.Args) > 0 && n <= s.Budget.EveryArg && slices.Max(c.Cells) <= one {
				all = EveryArg(s, c)
			}
			for c := range all {
				if !yield(c) {
					return
				}
			}
		}
	}
}
