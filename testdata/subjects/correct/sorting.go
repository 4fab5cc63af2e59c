package correct

import (
	"cmp"
	"slices"
)

// sortedBy returns the cells of m in the order of their keys.
func sortedBy[T any](m [][]T, key func(r, c int) (major, minor int)) []T {
	type entry struct {
		major, minor int
		value        T
	}
	var entries []entry
	for r, row := range m {
		for c, v := range row {
			major, minor := key(r, c)
			entries = append(entries, entry{major, minor, v})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.major-b.major, a.minor-b.minor) })
	out := make([]T, len(entries))
	for i, e := range entries {
		out[i] = e.value
	}
	return out
}

// ColumnMajorBySorting returns the tiles column after column.
func ColumnMajorBySorting(b Board) []Tile {
	return sortedBy(b, func(r, c int) (int, int) { return c, r })
}

// SnakeOrderBySorting reads the rows in alternating directions.
func SnakeOrderBySorting(m [][]RGB) []RGB {
	return sortedBy(m, func(r, c int) (int, int) { return r, c * (1 - r%2*2) })
}

// DiagonalsBySorting reads every diagonal from its bottom, into one list.
func DiagonalsBySorting(m [][]string) []string {
	return sortedBy(m, func(r, c int) (int, int) { return r - c, -r })
}

// ZigzagBlock reads an 8×8 block in the order of JPEG.
func ZigzagBlock(block [8][8]int16) []int16 {
	rows := make([][]int16, len(block))
	for r := range block {
		rows[r] = block[r][:]
	}
	return sortedBy(rows, func(r, c int) (int, int) { return r + c, [2]int{c, r}[(r+c)%2] })
}
