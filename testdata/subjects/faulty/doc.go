// Package faulty holds grid functions that are wrong on purpose, one file for
// each kind of fault. A doc comment says what a function is meant to do, and a
// comment inside it marks the fault.
//
// None of them hangs, exits, races or overflows the stack, so a test can call
// them in its own process.
package faulty

var (
	dirs4 = [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	dirs8 = [][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}
)

func newGrid[T any](rows, cols int) [][]T {
	grid := make([][]T, rows)
	for r := range grid {
		grid[r] = make([]T, cols)
	}
	return grid
}

func size[T any](grid [][]T) (rows, cols int) {
	if len(grid) == 0 {
		return 0, 0
	}
	return len(grid), len(grid[0])
}

func inBounds[T any](grid [][]T, r, c int) bool {
	return r >= 0 && r < len(grid) && c >= 0 && c < len(grid[r])
}

func mod(a, n int) int { return (a%n + n) % n }

// sink clears the island of land cells at (r, c) and returns its area.
func sink[T comparable](grid [][]T, r, c int, land T, dirs [][2]int) int {
	var water T
	area := 0
	for stack := [][2]int{{r, c}}; len(stack) > 0; {
		r, c := stack[len(stack)-1][0], stack[len(stack)-1][1]
		stack = stack[:len(stack)-1]
		if !inBounds(grid, r, c) || grid[r][c] != land {
			continue
		}
		grid[r][c] = water
		area++
		for _, d := range dirs {
			stack = append(stack, [2]int{r + d[0], c + d[1]})
		}
	}
	return area
}

// ring lists the cells of one layer of a grid, clockwise from its top left.
func ring(rows, cols, layer int) [][2]int {
	top, left, bottom, right := layer, layer, rows-1-layer, cols-1-layer
	var cells [][2]int
	for c := left; c <= right; c++ {
		cells = append(cells, [2]int{top, c})
	}
	for r := top + 1; r <= bottom; r++ {
		cells = append(cells, [2]int{r, right})
	}
	if top < bottom && left < right {
		for c := right - 1; c >= left; c-- {
			cells = append(cells, [2]int{bottom, c})
		}
		for r := bottom - 1; r > top; r-- {
			cells = append(cells, [2]int{r, left})
		}
	}
	return cells
}

func valuesAt(grid [][]int, cells [][2]int) []int {
	values := make([]int, len(cells))
	for i, p := range cells {
		values[i] = grid[p[0]][p[1]]
	}
	return values
}

func liveNeighbors(board [][]int, r, c int) int {
	live := 0
	for _, d := range dirs8 {
		if inBounds(board, r+d[0], c+d[1]) {
			live += board[r+d[0]][c+d[1]]
		}
	}
	return live
}

func nextState(cell, live int) int {
	if live == 3 || cell == 1 && live == 2 {
		return 1
	}
	return 0
}
