package impl

import "slices"

// SetZeroes clears the row and the column of every zero value in g. It takes O(R·C)
// time and allocates nothing: the first row marks the columns to clear.
func SetZeroes[T comparable](g *Grid[T]) {
	if len(g.cells) == 0 {
		return
	}
	var zero T
	marks := g.row(0)
	clearMarks := slices.Contains(marks, zero)
	for r := 1; r < g.rows; r++ {
		row, found := g.row(r), false
		for c, v := range row {
			if v == zero {
				marks[c], found = zero, true
			}
		}
		if found {
			clear(row)
		}
	}
	for r := 1; r < g.rows; r++ {
		row := g.row(r)
		for c, mark := range marks {
			if mark == zero {
				row[c] = zero
			}
		}
	}
	if clearMarks {
		clear(marks)
	}
}
