// Package correct holds grid functions that are right, in ways that tempt a
// false alarm: some have no guard for an empty grid, use their input as scratch,
// recurse, pool memory, start goroutines or use brute force.
//
// Each is written differently from its counterpart in package spec.
package correct

var (
	dirs4 = [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	dirs8 = [][2]int{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}
)

func newGrid[T any](rows, cols int) [][]T {
	cells, grid := make([]T, rows*cols), make([][]T, rows)
	for r := range grid {
		grid[r] = cells[r*cols : (r+1)*cols] // adjacent rows, with spare capacity, but no overlap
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
