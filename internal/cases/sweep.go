package cases

import (
	"fmt"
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
	case !fewArgs && shapes[0].Area() > s.Budget.EveryArg:
		claim += " (with a sample of the arguments)"
	case !fewArgs:
		claim += fmt.Sprintf(" (with every argument to %d cells, and a sample beyond)", s.Budget.EveryArg)
	case s.Def.Input == trial.AGrid:
		claim += " (settles these shapes if the code ignores cell values)"
	}
	source := NewSource("cases of small shapes", func(s *op.Space, emit Emit) {
		d := NewDice(s.Seed, 1)
		for _, shape := range shapes {
			c := readOnly(s, d, shape)
			if blind && (fewArgs || c.Area() <= s.Budget.EveryArg) {
				EveryArg(s, c, func(c trial.Case) { eachLabelling(s, c, emit) })
			} else {
				eachLabelling(s, c, emit)
			}
		}
	})
	source.Claim = claim
	return source
}

// eachLabelling emits c, and again for each further labelling that it needs.
func eachLabelling(s *op.Space, c trial.Case, emit Emit) {
	emit(c)
	for k := 1; s.Def.Content.Blind && k < Labellings(s, len(c.Cells)); k++ {
		c.Cells = Labels(s, c.Area(), k)
		emit(c)
	}
}

// TwoValued is every grid of two values up to the budget's size, in every shape.
func TwoValued(s *op.Space) op.Source {
	shapes := ShapesOf(s, s.Budget.TwoValued)
	source := NewSource("two-valued grids", func(s *op.Space, emit Emit) {
		for _, shape := range shapes {
			EveryGrid(s, shape, emit)
		}
	})
	if len(shapes) == 0 || s.Values.Min == s.Values.Max {
		return source
	}
	what, cells := "two-valued grid", shapes[len(shapes)-1].Area()
	everyShape := 0
	for rows := 1; rows <= cells; rows++ {
		everyShape += cells / rows
	}
	if s.Domain.Square {
		what = "two-valued square"
	} else if len(shapes) < everyShape || s.Def.Content.Mend != nil {
		what = "allowed " + what
	}
	source.Claim = fmt.Sprintf("every %s to %d cells", what, cells)
	if len(s.Def.Args) > 0 && shapes[0].Area() <= s.Budget.EveryArg {
		source.Claim += fmt.Sprintf(" (with every argument to %d)", min(s.Budget.EveryArg, cells))
	}
	return source
}

// EveryGrid emits every grid of two values on one small shape and, if the
// shape is half the budget's size, every grid of three.
func EveryGrid(s *op.Space, shape Shape, emit Emit) {
	zero, one := TwoValues(s)
	n, base := shape.Area(), one-zero+1
	if 2*n <= s.Budget.TwoValued && one < s.Values.Max {
		base = 3
	}
	d := NewDice(s.Seed, 2, shape[0], shape[1])
	for number := range int64(math.Pow(float64(base), float64(n))) {
		c := trial.Case{Rows: shape[0], Cols: shape[1], Cells: make([]int64, n)}
		for i := range c.Cells {
			c.Cells[i], number = zero+number%base, number/base
		}
		c.Args = SomeArgs(s, d, c)
		switch {
		case len(c.Args) > 0 && s.Def.Content.Mend != nil && !s.Holds(c): // mending would only repeat another grid
		case len(c.Args) > 0 && n <= s.Budget.EveryArg && slices.Max(c.Cells) <= one:
			EveryArg(s, c, emit)
		default:
			emit(c)
		}
	}
}
