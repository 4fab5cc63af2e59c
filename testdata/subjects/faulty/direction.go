package faulty

import (
	"fmt"
	"image"
	"slices"
)

// RotateCWTurnsBack returns a grey image turned clockwise.
func RotateCWTurnsBack(src *image.Gray) *image.Gray {
	b := src.Bounds()
	dst := image.NewGray(image.Rect(0, 0, b.Dy(), b.Dx()))
	for y := range b.Dy() {
		for x := range b.Dx() {
			dst.SetGray(y, b.Dx()-1-x, src.GrayAt(b.Min.X+x, b.Min.Y+y)) // Fault: this is counter-clockwise.
		}
	}
	return dst
}

// RotateCCWFlipsWrongAxis turns a flat n×n matrix counter-clockwise in place.
func RotateCCWFlipsWrongAxis(cells []int, n int) {
	for r := range n {
		for c := range r {
			cells[r*n+c], cells[c*n+r] = cells[c*n+r], cells[r*n+c]
		}
	}
	for r := range n {
		slices.Reverse(cells[r*n : (r+1)*n]) // Fault: it is the order of the rows that must be reversed.
	}
}

// AntiTransposeOnlyTurns mirrors a flat matrix in its anti-diagonal.
func AntiTransposeOnlyTurns(cells []uint8, rows, cols int) []uint8 {
	out := make([]uint8, len(cells))
	for i, v := range cells {
		r, c := i/cols, i%cols
		out[c*rows+rows-1-r] = v // Fault: the new row is cols-1-c.
	}
	return out
}

// OrientSwapsFiveAndSeven shows a picture with an EXIF orientation upright.
func OrientSwapsFiveAndSeven(m [][]int, tag int) ([][]int, error) {
	if tag < 1 || tag > 8 {
		return nil, fmt.Errorf("bad orientation %d", tag)
	}
	if tag >= 5 {
		m = transposed(m)
	}
	// Fault: 5 needs no flip, and 7 needs both.
	if tag == 2 || tag == 3 || tag == 5 || tag == 6 {
		for _, row := range m {
			slices.Reverse(row)
		}
	}
	if tag == 3 || tag == 4 || tag == 5 || tag == 8 {
		slices.Reverse(m)
	}
	return m, nil
}

// OrientFlipsFirst shows a picture with an EXIF orientation upright.
func OrientFlipsFirst(m [][]int, tag int) [][]int {
	if tag == 2 || tag == 3 || tag == 6 || tag == 7 {
		for _, row := range m {
			slices.Reverse(row)
		}
	}
	if tag == 3 || tag == 4 || tag == 7 || tag == 8 {
		slices.Reverse(m)
	}
	if tag >= 5 {
		return transposed(m) // Fault: transposing after the flips exchanges 6 and 8.
	}
	return m
}

func transposed(m [][]int) [][]int {
	rows, cols := size(m)
	out := newGrid[int](cols, rows)
	for r, row := range m {
		for c, v := range row {
			out[c][r] = v
		}
	}
	return out
}

// RollBackwards moves every cell dr rows down and dc columns right, wrapping round.
func RollBackwards(m [][]int, dr, dc int) [][]int {
	rows, cols := size(m)
	out := newGrid[int](rows, cols)
	for r := range rows {
		for c := range cols {
			out[r][c] = m[(r+mod(dr, rows))%rows][(c+mod(dc, cols))%cols] // Fault: reads from where it should write.
		}
	}
	return out
}

// RotateRingsAlternates moves each ring k places clockwise, in place.
func RotateRingsAlternates(grid [][]int, k int) {
	rows, cols := size(grid)
	for layer := range min(rows, cols) / 2 {
		cells := ring(rows, cols, layer)
		if layer%2 == 1 {
			slices.Reverse(cells) // Fault: every other ring turns the other way.
		}
		for i, v := range valuesAt(grid, cells) {
			p := cells[(i+mod(k, len(cells)))%len(cells)]
			grid[p[0]][p[1]] = v
		}
	}
}

// SnakeOrderStartsLeftward reads the first row to the right, the next to the left, and so on.
func SnakeOrderStartsLeftward(m [][]int) []int {
	var out []int
	for r, row := range m {
		out = append(out, row...)
		if r%2 == 0 { // Fault: the odd rows are the ones to reverse.
			slices.Reverse(out[len(out)-len(row):])
		}
	}
	return out
}

// SnakeFillByColumns numbers a matrix row by row, turning at each end.
func SnakeFillByColumns(rows, cols int) [][]int {
	m := newGrid[int](rows, cols)
	for i := range rows * cols {
		r, c := i%rows, i/rows // Fault: winds down the columns instead.
		if c%2 == 1 {
			r = rows - 1 - r
		}
		m[r][c] = i + 1
	}
	return m
}

// DiagonalsStartsAtBottom returns the diagonals from the top right to the bottom left.
func DiagonalsStartsAtBottom(m [][]int) [][]int {
	rows, cols := size(m)
	out := make([][]int, max(rows+cols-1, 0))
	for r, row := range m {
		for c, v := range row {
			d := c - r + rows - 1 // Fault: numbers them from the bottom left.
			out[d] = append(out[d], v)
		}
	}
	return out
}

// ZigzagTurnsByLength reads a matrix in zigzag order, first to the right.
func ZigzagTurnsByLength(m [][]int) []int {
	rows, cols := size(m)
	var out []int
	for d := range rows + cols - 1 {
		start := len(out)
		for r := max(0, d-cols+1); r <= min(d, rows-1); r++ {
			out = append(out, m[r][d-r])
		}
		if line := out[start:]; len(line)%2 == 1 { // Fault: only in a square does the length alternate.
			slices.Reverse(line)
		}
	}
	return out
}

// RingsInsideOut returns the layers of a matrix from the outside in.
func RingsInsideOut(m [][]int) [][]int {
	rows, cols := size(m)
	var out [][]int
	for layer := range (min(rows, cols) + 1) / 2 {
		// Fault: each layer is put before those that surround it.
		out = slices.Insert(out, 0, valuesAt(m, ring(rows, cols, layer)))
	}
	return out
}

// QueensMissesAntiDiagonal reports whether no two queens attack each other.
func QueensMissesAntiDiagonal(board [][]int) bool {
	rows, cols := size(board)
	inRow, inCol := make([]bool, rows), make([]bool, cols)
	falling, rising := make([]bool, rows+cols), make([]bool, rows+cols)
	for r, row := range board {
		for c, v := range row {
			if v == 0 {
				continue
			}
			f, g := r-c+cols, c-r+rows // Fault: g should be r+c; both name the same diagonal.
			if inRow[r] || inCol[c] || falling[f] || rising[g] {
				return false
			}
			inRow[r], inCol[c], falling[f], rising[g] = true, true, true, true
		}
	}
	return true
}
