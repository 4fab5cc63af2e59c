package engine

import (
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/explain"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// narrow returns a domain that keeps the shrunk case c out, if there is a
// natural one, and says whether c needed an extreme value or size.
func (k *Checker) narrow(s *op.Space, d op.Domain, c trial.Case) (_ op.Domain, extreme, ok bool) {
	const ordinary = 100
	labels := cases.Labels(s, len(c.Cells), 0)
	var biggest float64
	note := func(v int64) {
		if !s.Values.Has(v) { // NaN or the like
			biggest = max(biggest, 1e7)
		} else {
			biggest = max(biggest, math.Abs(float64(v)))
		}
	}
	for i, v := range c.Cells {
		if !s.Def.Content.Blind || v != labels[i] {
			note(v)
		}
	}
	for i, arg := range s.Def.Args {
		if arg.Role == trial.Cell {
			note(c.Args[i])
		}
	}
	// Once values are to blame, a fault that needs smaller ones is still the same fault.
	if (biggest > ordinary || biggest > 10 && d.Values != k.job.Domain.Values) && s.Values.Has(1) {
		values := s.Values.Meet(within(biggest))
		d.Values = &values
		return d, true, true
	}
	limitArg := func(i int, r op.Range) op.Domain {
		d.Args = slices.Clone(d.Args)
		for len(d.Args) <= i {
			d.Args = append(d.Args, op.Range{Min: math.MinInt64, Max: math.MaxInt64})
		}
		d.Args[i] = d.Args[i].Meet(r)
		return d
	}
	for i, v := range c.Args {
		if size := math.Abs(float64(v)); s.Def.Args[i].Role != trial.Cell && size > max(ordinary, float64(c.Area())) {
			return limitArg(i, within(size)), true, true
		}
	}
	if side := max(c.Rows, c.Cols); side > 16 {
		d.MaxCells = c.Area() - 1
		// It is the side that matters if a far larger grid with shorter sides is right.
		if other := min(side-1, 64); (side-1)*other > c.Area() && k.passes(s, side-1, other) && k.passes(s, other, side-1) {
			d.MaxCells, d.Rows.Max, d.Cols.Max = k.job.Domain.MaxCells, s.Domain.Rows.Near(side-1), s.Domain.Cols.Near(side-1)
		}
		return d, true, true
	}
	l := c.Layout
	switch {
	case l.Src.Offset+l.Dst.Offset > 0:
		d.Align = 64
	case l != trial.Layout{} && l != trial.Layout{Guard: l.Guard} && !d.Dense:
		d.Dense = true
	case slices.ContainsFunc(c.Args, func(v int64) bool { return v < 0 }):
		for i, arg := range s.Def.Args {
			if arg.Role != trial.Cell {
				d = limitArg(i, op.Range{Max: math.MaxInt32})
			}
		}
	case c.Rows != c.Cols && !k.passes(s, 3, 4) && !k.passes(s, 4, 3): // else it was plainly meant for oblongs
		d.Square = true
	default:
		return d, false, false
	}
	return d, false, true
}

// within returns ± the largest power of ten that is less than size.
func within(size float64) op.Range {
	limit := int64(1)
	for float64(limit)*10 < size && limit < 1e18 {
		limit *= 10
	}
	return op.Range{Min: -limit, Max: limit}
}

func (k *Checker) passes(s *op.Space, rows, cols int) bool {
	if rows*cols > s.Largest() {
		return false
	}
	// A count is often right by luck on one small grid.
	dice, grids := cases.NewDice(s.Seed), make([]trial.Case, 1+256/(rows*cols))
	for i := range grids {
		grids[i] = cases.Ordinary(s, dice, rows, cols)
	}
	return !slices.ContainsFunc(k.observer(s)(grids...), func(o explain.Observation) bool { return o.Fault != nil })
}
