package spec

import "slices"

// Read returns the cells of g along path. It panics if path leaves the grid.
func Read[T any](g Grid[T], path []Point) []T {
	cells := make([]T, len(path))
	for i, p := range path {
		mustBeInside(p.Row, p.Col, g.rows, g.cols)
		cells[i] = g.at(p)
	}
	return cells
}

// RowMajor visits the rows from the top, each from the left.
func RowMajor(rows, cols int) []Point {
	return Build(rows, cols, func(r, c int) Point { return Point{r, c} }).cells
}

// ColMajor visits the columns from the left, each from the top.
func ColMajor(rows, cols int) []Point {
	return Build(cols, rows, func(c, r int) Point { return Point{r, c} }).cells
}

// Snake visits the rows from the top. Even rows run right and odd rows left.
func Snake(rows, cols int) []Point {
	return Build(rows, cols, func(r, c int) Point {
		if r%2 == 1 {
			return Point{r, cols - 1 - c}
		}
		return Point{r, c}
	}).cells
}

// Spiral walks inward from the top left, turning whenever it meets the border
// or its own track: clockwise, or [CounterClockwise].
func Spiral(rows, cols int, conv ...Convention) []Point {
	headings := []Point{right, down, left, up}
	if slices.Contains(conv, CounterClockwise) {
		headings = []Point{down, right, up, left}
	}
	seen := blank[bool](rows, cols)
	path := make([]Point, rows*cols)
	p, turns := Point{0, 0}, 0
	for i := range path {
		path[i] = p
		seen.set(p, true)
		ahead := p.plus(headings[turns%4])
		if !seen.has(ahead) || seen.at(ahead) {
			turns++
		}
		p = p.plus(headings[turns%4])
	}
	return path
}

// Rings is the [Spiral], grouped by distance from the border.
func Rings(rows, cols int, conv ...Convention) [][]Point {
	return groupBy(Spiral(rows, cols, conv...), 2*(rows+cols), func(p Point) int { return min(p.Row, p.Col, rows-1-p.Row, cols-1-p.Col) })
}

// Diagonals groups the cells by rising r−c, so it starts at the top right.
// Each diagonal runs from its top, or [FromBottom].
func Diagonals(rows, cols int, conv ...Convention) [][]Point {
	return groupBy(sweep(rows, cols, conv), min(rows, cols), func(p Point) int { return p.Row - p.Col + cols - 1 })
}

// AntiDiagonals groups the cells by rising r+c, so it starts at the top left.
// Each anti-diagonal runs from its top, or [FromBottom].
func AntiDiagonals(rows, cols int, conv ...Convention) [][]Point {
	return groupBy(sweep(rows, cols, conv), min(rows, cols), antiDiagonalOf)
}

// Zigzag visits the anti-diagonals in alternating directions. Its first step
// is to the right, as in JPEG, or [DownFirst].
func Zigzag(rows, cols int, conv ...Convention) []Point {
	firstUpward := 0
	if slices.Contains(conv, DownFirst) {
		firstUpward = 1
	}
	lines := AntiDiagonals(rows, cols)
	for i := firstUpward; i < len(lines); i += 2 {
		slices.Reverse(lines[i])
	}
	return slices.Concat(lines...)
}

// SpiralFill numbers the cells from 1 along the [Spiral].
func SpiralFill(rows, cols int, conv ...Convention) Grid[int] {
	return number(rows, cols, Spiral(rows, cols, conv...))
}

// SnakeFill numbers the cells from 1 along the [Snake].
func SnakeFill(rows, cols int) Grid[int] {
	return number(rows, cols, Snake(rows, cols))
}

func number(rows, cols int, path []Point) Grid[int] {
	g := blank[int](rows, cols)
	for i, p := range path {
		g.set(p, i+1)
	}
	return g
}

// sweep visits every cell, from the top row down or [FromBottom].
func sweep(rows, cols int, conv []Convention) []Point {
	path := RowMajor(rows, cols)
	if slices.Contains(conv, FromBottom) {
		slices.Reverse(path)
	}
	return path
}

// groupBy puts each point of path, in order, into group number key(point).
func groupBy(path []Point, longest int, key func(Point) int) [][]Point {
	groups := [][]Point{}
	for _, p := range path {
		k := key(p)
		for len(groups) <= k {
			groups = append(groups, make([]Point, 0, longest))
		}
		groups[k] = append(groups[k], p)
	}
	return groups
}
