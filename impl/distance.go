package impl

// Distance returns a new grid that holds the number of steps, in four
// directions, from each cell of g to the nearest 0; every cell is −1 if g has
// no 0. Cells are as for [CountRegions]. It makes two passes, in
// O(R·C) time and no memory but the result.
func Distance[T Number](g *Grid[T]) *Grid[int] {
	d := &Grid[int]{cells: make([]int, len(g.cells)), rows: g.rows, cols: g.cols}
	if len(g.cells) == 0 {
		return d
	}
	far := g.rows + g.cols // more than any distance

	// The nearest 0 above or to the left.
	for r := range g.rows {
		row, above, steps := d.row(r), d.row(max(r-1, 0)), far
		for c, v := range g.row(r) {
			steps++
			if r > 0 {
				steps = min(steps, above[c]+1)
			}
			if isBlank(v) {
				steps = 0
			}
			row[c] = steps
		}
	}

	// Then by way of the cell below or to the right.
	for r := g.rows - 1; r >= 0; r-- {
		row, below, steps := d.row(r), d.row(min(r+1, g.rows-1)), far
		for c := len(row) - 1; c >= 0; c-- {
			steps = min(steps+1, below[c]+1, row[c])
			row[c] = steps
		}
	}

	if d.cells[0] >= far {
		for i := range d.cells {
			d.cells[i] = -1
		}
	}
	return d
}
