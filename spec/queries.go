package spec

import (
	"cmp"
	"slices"
)

// Sudoku reports whether no digit repeats in a row, column or 3×3 box. A digit
// is 1 to 9 or '1' to '9', and a blank is 0, '0' or '.'. It panics on any other
// cell, and unless g is 9×9.
func Sudoku[T Number](g Grid[T]) bool {
	if g.rows != 9 || g.cols != 9 {
		refuse("a %d×%d grid is not a Sudoku board: give 9 rows of 9 cells", g.rows, g.cols)
	}
	board := digits(g, 9)
	for digit := 1; digit <= 9; digit++ {
		if !apart(where(board, digit), rowOf, colOf, boxOf) {
			return false
		}
	}
	return true
}

// Queens reports whether no two 1s share a row, column or diagonal. Cells are
// as for [CountRegions].
func Queens[T Number](g Grid[T]) bool {
	return apart(where(bits(g), 1), rowOf, colOf, diagonalOf, antiDiagonalOf)
}

// apart reports whether no two of the points agree in any of the keys.
func apart(points []Point, keys ...func(Point) int) bool {
	for _, key := range keys {
		taken := map[int]bool{}
		for _, p := range points {
			if taken[key(p)] {
				return false
			}
			taken[key(p)] = true
		}
	}
	return true
}

func rowOf(p Point) int          { return p.Row }
func colOf(p Point) int          { return p.Col }
func diagonalOf(p Point) int     { return p.Row - p.Col }
func antiDiagonalOf(p Point) int { return p.Row + p.Col }
func boxOf(p Point) int          { return p.Row/3*3 + p.Col/3 }

// SearchSorted reports whether target is in g. It panics unless every row and
// every column ascends or, with [RowMajorSorted], the whole grid does.
// Neighbours may be equal.
func SearchSorted[T cmp.Ordered](g Grid[T], target T, conv ...Convention) bool {
	if slices.Contains(conv, RowMajorSorted) && !slices.IsSorted(g.cells) {
		refuse("the cells do not ascend row after row: sort them, or leave out RowMajorSorted")
	}
	less := func(p, q Point) bool { return g.has(q) && g.at(p) < g.at(q) }
	for p := range g.points {
		if less(p, p.plus(up)) || less(p, p.plus(left)) {
			refuse("cell (%d,%d) is less than the cell above it or to its left: sort every row and column", p.Row, p.Col)
		}
	}
	return slices.Contains(g.cells, target)
}

// RangeSum returns the sum of the rectangle from (r1, c1) to (r2, c2), both
// included. An empty grid gives 0. Otherwise it panics if a corner is outside
// g, the corners are out of order or the sum overflows T.
func RangeSum[T Number](g Grid[T], r1, c1, r2, c2 int) T {
	if g.empty() {
		return 0
	}
	mustBeInside(r1, c1, g.rows, g.cols)
	mustBeInside(r2, c2, g.rows, g.cols)
	if r1 > r2 || c1 > c2 {
		refuse("corner (%d,%d) is below or right of corner (%d,%d): give the top left corner first", r1, c1, r2, c2)
	}
	var sum T
	for r := r1; r <= r2; r++ {
		for c := c1; c <= c2; c++ {
			sum = add(sum, g.at(Point{r, c}))
		}
	}
	return sum
}

// PrefixSums returns the summed-area table of g: cell (r, c) is the sum of the
// rectangle from (0, 0) to (r, c). With [ZeroBorder], a row and a column of
// zeros come first. It panics if a sum overflows T.
func PrefixSums[T Number](g Grid[T], conv ...Convention) Grid[T] {
	if slices.Contains(conv, ZeroBorder) {
		g = move(g, g.rows+1, g.cols+1, func(r, c int) Point { return Point{r + 1, c + 1} })
	}
	return Transpose(sumAlongRows(Transpose(sumAlongRows(g))))
}

// sumAlongRows returns g with each cell added to all those on its left.
func sumAlongRows[T Number](g Grid[T]) Grid[T] {
	sums := blank[T](g.rows, g.cols)
	for r := range g.rows {
		var sum T
		for c := range g.cols {
			sum = add(sum, g.at(Point{r, c}))
			sums.set(Point{r, c}, sum)
		}
	}
	return sums
}

// add returns a+b, and panics rather than wrap round.
func add[T Number](a, b T) T {
	sum := a + b
	if b > 0 && sum < a || b < 0 && sum > a {
		refuse("the sum of %v and %v overflows %T: use smaller cells or a wider type", a, b, sum)
	}
	return sum
}
