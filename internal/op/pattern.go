package op

import "github.com/gridlaw/gridlaw/internal/trial"

// A Pattern is a structure that can be drawn on any shape.
type Pattern struct {
	Name string
	Cell func(r, c, rows, cols int) int64
	// Answer, if set, gives the result by construction.
	Answer func(rows, cols int) trial.Value
}

// Draw returns the pattern's cells on a shape.
func (p Pattern) Draw(rows, cols int) []int64 {
	cells := make([]int64, rows*cols)
	for r := range rows {
		for c := range cols {
			cells[r*cols+c] = p.Cell(r, c, rows, cols)
		}
	}
	return cells
}

// A Symmetry is one of the eight ways to lay a pattern on a grid. It is transposed first, and then flipped.
type Symmetry struct{ Transpose, FlipUD, FlipLR bool }

// Symmetries lists all eight, the identity first.
var Symmetries = []Symmetry{
	{}, {FlipLR: true}, {FlipUD: true}, {FlipUD: true, FlipLR: true},
	{Transpose: true}, {Transpose: true, FlipLR: true}, {Transpose: true, FlipUD: true}, {Transpose: true, FlipUD: true, FlipLR: true},
}

// Flip returns the place to which the flips of y take (r, c).
func (y Symmetry) Flip(r, c, rows, cols int) (int, int) {
	if y.FlipUD {
		r = rows - 1 - r
	}
	if y.FlipLR {
		c = cols - 1 - c
	}
	return r, c
}

// Under returns p laid another way, for which it has no Answer.
func (p Pattern) Under(y Symmetry) Pattern {
	if y == (Symmetry{}) {
		return p
	}
	return Pattern{Name: p.Name, Cell: func(r, c, rows, cols int) int64 {
		r, c = y.Flip(r, c, rows, cols)
		if y.Transpose {
			return p.Cell(c, r, cols, rows)
		}
		return p.Cell(r, c, rows, cols)
	}}
}

// PatternOf returns the pattern that c is drawn from, under any symmetry, if there is one.
func (d *Def) PatternOf(c trial.Case) (Pattern, bool) {
	for _, y := range Symmetries {
		for _, p := range d.Content.Patterns {
			if laid := p.Under(y); laid.draws(c) {
				return laid, true
			}
		}
	}
	return Pattern{}, false
}

func (p Pattern) draws(c trial.Case) bool {
	for i, v := range c.Cells {
		if v != p.Cell(i/c.Cols, i%c.Cols, c.Rows, c.Cols) {
			return false
		}
	}
	return true
}
