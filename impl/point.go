package impl

import (
	"fmt"
	"iter"
	"math"
	"slices"
)

// A Point is the position of a cell.
type Point struct{ Row, Col int }

// FlatIndex returns r·cols + c, in O(1) time. It returns −1 and false if the
// cell is outside a rows×cols grid or its index overflows an int.
func FlatIndex(r, c, rows, cols int) (int, bool) {
	if !within(r, rows) || !within(c, cols) || r > (math.MaxInt-c)/cols {
		return -1, false
	}
	return r*cols + c, true
}

// PointAt is the inverse of [FlatIndex], in O(1) time. It returns the zero
// Point and false if a rows×cols grid has no index i.
func PointAt(i, rows, cols int) (Point, bool) {
	if i < 0 || cols <= 0 || i/cols >= rows {
		return Point{}, false
	}
	return Point{i / cols, i % cols}, true
}

// Neighbors yields the row and column of each neighbour of (r, c) in a
// rows×cols grid: the four that share an edge or [EightWay], bounded or
// [Wrapping]. It never repeats a cell or yields (r, c), and panics if that is
// outside the grid. It takes O(1) time and allocates nothing when ranged
// over directly.
func Neighbors(r, c, rows, cols int, conv ...Convention) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) { visitNeighbors(r, c, rows, cols, conv, yield) }
}

func visitNeighbors(r, c, rows, cols int, conv []Convention, yield func(r, c int) bool) {
	mustHoldCell(r, c, rows, cols)
	wrap := slices.Contains(conv, Wrapping)
	for _, d := range stepsOf(conv) {
		nr, okRow := stepAlong(r, d.Row, rows, wrap)
		nc, okCol := stepAlong(c, d.Col, cols, wrap)
		if okRow && okCol && !yield(nr, nc) {
			return
		}
	}
}

// stepAlong moves i by d on an axis of n cells. An axis shorter than 3 does
// not wrap, since that reaches only cells that are already reached.
func stepAlong(i, d, n int, wrap bool) (int, bool) {
	i += d
	switch {
	case within(i, n):
		return i, true
	case wrap && n >= 3:
		return i - d*n, true
	}
	return 0, false
}

func within(i, n int) bool { return 0 <= i && i < n }

func mustHoldCell(r, c, rows, cols int) {
	if !within(r, rows) || !within(c, cols) {
		panic(fmt.Sprintf("impl: cell (%d, %d) is outside a %d×%d grid: rows and columns count from 0", r, c, rows, cols))
	}
}

// compass holds the four steps across an edge, then the four across a corner.
var compass = [...]Point{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}

func stepsOf(conv []Convention) []Point {
	if slices.Contains(conv, EightWay) {
		return compass[:]
	}
	return compass[:4]
}

func (p Point) plus(d Point) Point { return Point{p.Row + d.Row, p.Col + d.Col} }
