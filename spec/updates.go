package spec

import "slices"

// SetZeroes clears the row and the column of every zero in g.
func SetZeroes[T comparable](g Grid[T]) Grid[T] {
	var zero T
	rowHasZero, colHasZero := make([]bool, g.rows), make([]bool, g.cols)
	for p := range g.points {
		if g.at(p) == zero {
			rowHasZero[p.Row], colHasZero[p.Col] = true, true
		}
	}
	return Build(g.rows, g.cols, func(r, c int) T {
		if rowHasZero[r] || colHasZero[c] {
			return zero
		}
		return g.at(Point{r, c})
	})
}

// Life returns the next generation under Conway's rule: a cell lives if it has
// three live neighbours, or has two and is alive. Cells past the border are
// dead. With [Wrapping] all eight steps count, even those that reach the same
// cell twice or the cell itself. It panics unless every cell is the number 0 or 1.
func Life[T Number](g Grid[T], conv ...Convention) Grid[T] {
	wraps := slices.Contains(conv, Wrapping)
	return Build(g.rows, g.cols, func(r, c int) T {
		self := g.at(Point{r, c})
		if self != 0 && self != 1 {
			refuse("cell (%d,%d) is %v: use 0 for a dead cell and 1 for a live one", r, c, self)
		}
		var live T
		for _, step := range eightSteps {
			q := Point{r, c}.plus(step)
			if wraps && !g.has(q) {
				q = wrap(q, g.rows, g.cols)
			}
			if g.has(q) {
				live += g.at(q)
			}
		}
		if live == 3 || live == 2 && self == 1 {
			return 1
		}
		return 0
	})
}

// FloodFill gives color to cell (r, c) and to every cell joined to it through
// cells that equal it, by four neighbours or [EightWay]. It panics if there is
// no cell (r, c).
func FloodFill[T comparable](g Grid[T], r, c int, color T, conv ...Convention) Grid[T] {
	w := newWave(g, conv)
	region := w.spread(g.At(r, c), Point{r, c})
	filled := g.clone()
	for _, p := range region {
		filled.set(p, color)
	}
	return filled
}
