package spec

import (
	"math"
	"slices"
)

// Distance returns the number of steps, in four directions, from each cell to
// the nearest 0. Cells are as for [CountRegions]. It panics if g has cells but no 0.
func Distance[T Number](g Grid[T]) Grid[int] {
	w := newWave(bits(g), nil)
	zeros := where(w.grid, 0)
	if len(zeros) == 0 && !g.empty() {
		refuse("the grid has no 0 to measure from: make at least one cell 0")
	}
	w.spread(1, zeros...)
	return w.moves
}

// ShortestPath returns the fewest moves from the top left to the bottom right
// over 0s, or -1 if there is no way or an end is blocked. Moves go to four
// neighbours, or [EightWay], where they may cut corners. With [CountCells] it
// counts the cells of the path instead. Cells are as for [CountRegions].
func ShortestPath[T Number](g Grid[T], conv ...Convention) int {
	w := newWave(bits(g), conv)
	if g.empty() || w.grid.At(0, 0) == 1 {
		return unreached
	}
	w.spread(0, Point{0, 0})
	moves := w.moves.at(g.last())
	if moves != unreached && slices.Contains(conv, CountCells) {
		return moves + 1
	}
	return moves
}

// MinPathSum returns the least sum along a path from the top left to the bottom
// right that moves only right and down. Both ends count, and an empty grid
// gives 0. It panics if a cell is negative or a sum overflows T.
func MinPathSum[T Number](g Grid[T]) T {
	if g.empty() {
		return 0
	}
	best := rightAndDownSums(g)
	return best.at(g.last())
}

// CheapestPath is [MinPathSum] for a path that may move in all four directions.
// It improves on the sums until none can be improved, which at worst takes time
// in proportion to the square of the number of cells.
func CheapestPath[T Number](g Grid[T]) T {
	if g.empty() {
		return 0
	}
	best := rightAndDownSums(g)
	points := RowMajor(g.rows, g.cols)
	for improved := true; improved; {
		improved = false
		for _, p := range points {
			for _, step := range fourSteps {
				q := p.plus(step)
				if g.has(q) && add(best.at(q), g.at(p)) < best.at(p) {
					best.set(p, best.at(q)+g.at(p))
					improved = true
				}
			}
		}
	}
	return best.at(g.last())
}

// rightAndDownSums returns, for each cell, the least sum along a path to it
// from the top left that moves only right and down.
func rightAndDownSums[T Number](g Grid[T]) Grid[T] {
	best := blank[T](g.rows, g.cols)
	for p := range g.points {
		if cost := g.at(p); cost < 0 || math.IsNaN(float64(cost)) {
			refuse("cell (%d,%d) costs %v: use costs of 0 or more", p.Row, p.Col, cost)
		}
		var before T
		switch {
		case p.Row > 0 && p.Col > 0:
			before = min(best.at(p.plus(up)), best.at(p.plus(left)))
		case p.Row > 0:
			before = best.at(p.plus(up))
		case p.Col > 0:
			before = best.at(p.plus(left))
		}
		best.set(p, add(before, g.at(p)))
	}
	return best
}
