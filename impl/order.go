package impl

import (
	"fmt"
	"slices"
)

// A run is n cells in a straight line from (r, c), a step of (dr, dc) apart.
type run struct{ r, c, dr, dc, n int }

func (u run) reversed() run {
	return run{u.r + (u.n-1)*u.dr, u.c + (u.n-1)*u.dc, -u.dr, -u.dc, u.n}
}

func (u run) transposed() run { return run{u.c, u.r, u.dc, u.dr, u.n} }

// An order gives run k of a walk over a grid that is not empty. The walk ends
// at the first run that has no cells.
type order func(k, rows, cols int) run

// runs yields the runs of the walk over a rows×cols grid.
func (o order) runs(rows, cols int, yield func(run) bool) {
	if rows < 0 || cols < 0 {
		panic(fmt.Sprintf("impl: cannot walk a %d×%d grid: pass sides of 0 or more", rows, cols))
	}
	for k := 0; rows > 0 && cols > 0; k++ {
		if u := o(k, rows, cols); u.n <= 0 || !yield(u) {
			return
		}
	}
}

// or returns other if conv holds the convention, and o if not.
func (o order) or(other order, when Convention, conv []Convention) order {
	if slices.Contains(conv, when) {
		return other
	}
	return o
}

func byRow(k, rows, cols int) run {
	if k >= rows {
		return run{}
	}
	return run{k, 0, 0, 1, cols}
}

func byCol(k, rows, cols int) run { return byRow(k, cols, rows).transposed() }

func bySnake(k, rows, cols int) run {
	if k%2 == 1 {
		return byRow(k, rows, cols).reversed()
	}
	return byRow(k, rows, cols)
}

// ringSides is the number of runs in a whole ring of a spiral.
const ringSides = 4

// byClockwise takes the sides of each ring in turn:
//
//	0 0 0 0
//	3 4 4 1
//	3 6 5 1
//	2 2 2 1
func byClockwise(k, rows, cols int) run {
	layer := k / ringSides
	h, w := rows-2*layer, cols-2*layer
	switch k % ringSides {
	case 0:
		return run{layer, layer, 0, 1, w}
	case 1:
		return run{layer + 1, layer + w - 1, 1, 0, h - 1}
	case 2:
		return run{layer + h - 1, layer + w - 2, 0, -1, w - 1}
	default:
		return run{layer + h - 2, layer, -1, 0, h - 2}
	}
}

func byCounterClockwise(k, rows, cols int) run { return byClockwise(k, cols, rows).transposed() }

func byDiagonal(k, rows, cols int) run {
	u := byAntiDiagonal(k, rows, cols)
	return run{u.r, cols - 1 - u.c, 1, 1, u.n}
}

func byAntiDiagonal(k, rows, cols int) run {
	c := min(k, cols-1)
	return run{k - c, c, 1, -1, min(rows-(k-c), c+1)}
}

func byDiagonalUp(k, rows, cols int) run { return byDiagonal(k, rows, cols).reversed() }

func byAntiDiagonalUp(k, rows, cols int) run { return byAntiDiagonal(k, rows, cols).reversed() }

func byZigzag(k, rows, cols int) run {
	if k%2 == 0 {
		return byAntiDiagonalUp(k, rows, cols)
	}
	return byAntiDiagonal(k, rows, cols)
}

func byZigzagDown(k, rows, cols int) run { return byZigzag(k, rows, cols).reversed() }

func spiralOrder(conv []Convention) order {
	return order(byClockwise).or(byCounterClockwise, CounterClockwise, conv)
}

func diagonalOrder(conv []Convention) order {
	return order(byDiagonal).or(byDiagonalUp, FromBottom, conv)
}

func antiDiagonalOrder(conv []Convention) order {
	return order(byAntiDiagonal).or(byAntiDiagonalUp, FromBottom, conv)
}

func zigzagOrder(conv []Convention) order {
	return order(byZigzag).or(byZigzagDown, DownFirst, conv)
}
