package impl

import "iter"

// RowMajor yields the row and column of each cell of a rows×cols grid, row
// after row. Like every order, it takes O(1) time a cell, allocates nothing
// when ranged over directly, and panics if a side is negative.
func RowMajor(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { order(byRow).visit(rows, cols, yield) }
}

// ColMajor yields each cell, column after column. It costs what [RowMajor] does.
func ColMajor(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { order(byCol).visit(rows, cols, yield) }
}

// Snake yields each cell, with even rows running right and odd rows left.
// It costs what [RowMajor] does.
func Snake(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { order(bySnake).visit(rows, cols, yield) }
}

// Spiral yields each cell from the top left inward, clockwise or
// [CounterClockwise]. It costs what [RowMajor] does.
func Spiral(rows, cols int, conv ...Convention) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { spiralOrder(conv).visit(rows, cols, yield) }
}

// Diagonals yields each cell by rising r−c, each diagonal from its top or
// [FromBottom]. It costs what [RowMajor] does.
func Diagonals(rows, cols int, conv ...Convention) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { diagonalOrder(conv).visit(rows, cols, yield) }
}

// AntiDiagonals yields each cell by rising r+c, each anti-diagonal from its
// top or [FromBottom]. It costs what [RowMajor] does.
func AntiDiagonals(rows, cols int, conv ...Convention) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { antiDiagonalOrder(conv).visit(rows, cols, yield) }
}

// Zigzag yields the anti-diagonals in alternating direction. The first step is
// to the right, as in JPEG, or [DownFirst]. It costs what [RowMajor] does.
func Zigzag(rows, cols int, conv ...Convention) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { zigzagOrder(conv).visit(rows, cols, yield) }
}

// Rings yields the cells of [Spiral], each with its layer: 0 for the border, 1
// for the ring inside it, and so on. It costs what [RowMajor] does.
func Rings(rows, cols int, conv ...Convention) iter.Seq2[int, Point] {
	return func(yield func(layer int, p Point) bool) {
		spiralOrder(conv).visit(rows, cols, func(r, c int) bool {
			return yield(min(r, c, rows-1-r, cols-1-c), Point{r, c})
		})
	}
}

func (o order) visit(rows, cols int, yield func(r, c int) bool) {
	o.runs(rows, cols, func(u run) bool {
		for i := range u.n {
			if !yield(u.r+i*u.dr, u.c+i*u.dc) {
				return false
			}
		}
		return true
	})
}
