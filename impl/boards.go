package impl

import (
	"cmp"
	"slices"
)

// Sudoku reports whether g is a 9×9 board on which no digit repeats in a row,
// column or box. A digit is 1 to 9 or '1' to '9', and a blank is 0, '0' or '.';
// any other cell or shape makes it false. It takes O(1) time and allocates nothing.
func Sudoku[T Number](g *Grid[T]) bool {
	if g.rows != 9 || g.cols != 9 {
		return false
	}
	var inRow, inCol, inBox [9]uint16
	for i, v := range g.cells {
		if isBlank(v) {
			continue
		}
		if v > '0' {
			v -= '0'
		}
		if v < 1 || v > 9 || v != T(int(v)) {
			return false
		}
		r, c, digit := i/9, i%9, uint16(1)<<int(v)
		box := r/3*3 + c/3
		if (inRow[r]|inCol[c]|inBox[box])&digit != 0 {
			return false
		}
		inRow[r] |= digit
		inCol[c] |= digit
		inBox[box] |= digit
	}
	return true
}

// Queens reports whether no two 1s of g share a row, column or diagonal. Cells
// are as for [CountRegions]. It takes O(R·C) time and 2R + 3C bits.
func Queens[T Number](g *Grid[T]) bool {
	if len(g.cells) == 0 {
		return true
	}
	cols, falling, rising := newBitset(g.cols), newBitset(g.rows+g.cols), newBitset(g.rows+g.cols)
	for r := range g.rows {
		taken := false
		for c, v := range g.row(r) {
			if isBlank(v) {
				continue
			}
			if taken || !cols.add(c) || !falling.add(r-c+g.cols) || !rising.add(r+c) {
				return false
			}
			taken = true
		}
	}
	return true
}

// SearchSorted reports whether g holds target. Each row and column must ascend,
// and the search takes O(R+C) time; if g is [RowMajorSorted] it takes
// O(log R·C). It allocates nothing. On an unsorted grid it may miss the target.
func SearchSorted[T cmp.Ordered](g *Grid[T], target T, conv ...Convention) bool {
	if slices.Contains(conv, RowMajorSorted) {
		i, found := slices.BinarySearch(g.cells, target)
		return found && g.cells[i] == target
	}
	// From the top right, each comparison rules out a row or a column.
	for r, c := 0, g.cols-1; r < g.rows && c >= 0; {
		switch v := g.cells[r*g.cols+c]; {
		case v == target:
			return true
		case v < target:
			r++
		default:
			c--
		}
	}
	return false
}
