package faulty

import "iter"

// RotateCWSkipsCentre turns a square matrix clockwise in place.
func RotateCWSkipsCentre(m [][]int) {
	n := len(m)
	for i := 0; i < n/2; i++ {
		for j := 0; j < n/2; j++ { // Fault: an odd side needs (n+1)/2, so the central cross stays.
			m[i][j], m[n-1-j][i], m[n-1-i][n-1-j], m[j][n-1-i] = m[n-1-j][i], m[n-1-i][n-1-j], m[j][n-1-i], m[i][j]
		}
	}
}

// Rotate180SkipsMiddleRow turns a matrix half round in place.
func Rotate180SkipsMiddleRow(m [][]int) {
	rows, cols := size(m)
	for r := 0; r < rows/2; r++ { // Fault: the middle row of an odd height is never reversed.
		for c := range cols {
			m[r][c], m[rows-1-r][cols-1-c] = m[rows-1-r][cols-1-c], m[r][c]
		}
	}
}

// TransposeSwapsSides writes the transpose of src to dst.
func TransposeSwapsSides(dst, src []float32, rows, cols int) {
	for r := range rows {
		for c := range cols {
			dst[c*rows+r] = src[r*rows+c] // Fault: a row of src is cols long.
		}
	}
}

// AntiTransposeAssumesSquare mirrors a matrix in its anti-diagonal.
func AntiTransposeAssumesSquare(m [][]int) [][]int {
	n := len(m) // Fault: the width is taken to equal the height.
	out := newGrid[int](n, n)
	for r := range n {
		for c := range n {
			out[n-1-c][n-1-r] = m[r][c]
		}
	}
	return out
}

// FlipUDSwapsMiddleTwice returns the lines of a picture from the bottom up.
func FlipUDSwapsMiddleTwice(lines []string) []string {
	out := append([]string(nil), lines...)
	for i := 0; i <= len(out)/2 && i < len(out); i++ { // Fault: an even height swaps its middle pair back.
		out[i], out[len(out)-1-i] = out[len(out)-1-i], out[i]
	}
	return out
}

// RotateRingsTurnsLeftover moves each ring k places clockwise.
func RotateRingsTurnsLeftover(grid [][]int, k int) [][]int {
	rows, cols := size(grid)
	for layer := 0; 2*layer < min(rows, cols); layer++ { // Fault: a single row or column is no ring.
		cells := ring(rows, cols, layer)
		for i, v := range valuesAt(grid, cells) {
			p := cells[(i+mod(k, len(cells)))%len(cells)]
			grid[p[0]][p[1]] = v
		}
	}
	return grid
}

// SpiralOrderRepeatsRow returns the cells in clockwise spiral order.
func SpiralOrderRepeatsRow(m [][]int) []int {
	rows, cols := size(m)
	var out []int
	for top, bottom, left, right := 0, rows-1, 0, cols-1; top <= bottom && left <= right; top, bottom, left, right = top+1, bottom-1, left+1, right-1 {
		out = append(out, m[top][left:right+1]...)
		for r := top + 1; r <= bottom; r++ {
			out = append(out, m[r][right])
		}
		for c := right - 1; c >= left; c-- { // Fault: runs even when the bottom row is the top row.
			out = append(out, m[bottom][c])
		}
		for r := bottom - 1; r > top && left < right; r-- {
			out = append(out, m[r][left])
		}
	}
	return out
}

// SpiralOrderRepeatsColumn returns the cells in clockwise spiral order.
func SpiralOrderRepeatsColumn(m [][]int) []int {
	rows, cols := size(m)
	var out []int
	for top, bottom, left, right := 0, rows-1, 0, cols-1; top <= bottom && left <= right; top, bottom, left, right = top+1, bottom-1, left+1, right-1 {
		out = append(out, m[top][left:right+1]...)
		for r := top + 1; r <= bottom; r++ {
			out = append(out, m[r][right])
		}
		for c := right - 1; c >= left && top < bottom; c-- {
			out = append(out, m[bottom][c])
		}
		for r := bottom - 1; r > top; r-- { // Fault: runs even when the left column is the right column.
			out = append(out, m[r][left])
		}
	}
	return out
}

// ColumnMajorSwapsSides yields each (row, column), one column after another.
func ColumnMajorSwapsSides(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := range rows * cols {
			if !yield(i%cols, i/cols) { // Fault: a column is rows long.
				return
			}
		}
	}
}

// RingsDropsCentre returns the layers of a matrix from the outside in.
func RingsDropsCentre(m [][]int) [][]int {
	rows, cols := size(m)
	var out [][]int
	for layer := range min(rows, cols) / 2 { // Fault: an odd side has one more layer.
		out = append(out, valuesAt(m, ring(rows, cols, layer)))
	}
	return out
}

// GenerateMatrixSkipsCentre numbers an n×n matrix along a clockwise spiral.
func GenerateMatrixSkipsCentre(n int) [][]int {
	m, next := newGrid[int](n, n), 1
	for layer := range n / 2 { // Fault: the centre of an odd side stays 0.
		for _, p := range ring(n, n, layer) {
			m[p[0]][p[1]] = next
			next++
		}
	}
	return m
}

// AntiDiagonalsAssumesSquare groups the cells by row plus column.
func AntiDiagonalsAssumesSquare(m [][]int) [][]int {
	out := make([][]int, max(2*len(m)-1, 0)) // Fault: there are rows+cols-1 of them.
	for r, row := range m {
		for c, v := range row {
			out[r+c] = append(out[r+c], v)
		}
	}
	return out
}

// DiagonalsMissesCorner returns the diagonals from the top right to the bottom left.
func DiagonalsMissesCorner(m [][]int) [][]int {
	rows, cols := size(m)
	var out [][]int
	for d := 1 - cols; d < min(rows, cols); d++ { // Fault: a tall matrix has diagonals up to rows-1.
		var line []int
		for r := max(d, 0); r < rows && r-d < cols; r++ {
			line = append(line, m[r][r-d])
		}
		out = append(out, line)
	}
	return out
}

// FindDiagonalOrderMissesCorner reads a matrix in zigzag order, first to the right.
func FindDiagonalOrderMissesCorner(m [][]int) []int {
	rows, cols := size(m)
	out := make([]int, rows*cols)
	r, c := 0, 0
	for i := range out {
		out[i] = m[r][c]
		switch up := (r+c)%2 == 0; {
		case up && r == 0: // Fault: in the top right corner the next test must come first.
			c++
		case up && c == cols-1:
			r++
		case up:
			r, c = r-1, c+1
		case r == rows-1:
			c++
		case c == 0:
			r++
		default:
			r, c = r+1, c-1
		}
	}
	return out
}

// SnakeFillCountsByHeight numbers a matrix row by row, turning at each end.
func SnakeFillCountsByHeight(rows, cols int) [][]int {
	m := newGrid[int](rows, cols)
	for r := range rows {
		for c := range cols {
			step := c
			if r%2 == 1 {
				step = cols - 1 - c
			}
			m[r][c] = r*rows + step + 1 // Fault: each row uses cols numbers.
		}
	}
	return m
}

// FlatIndexUsesHeight returns the row-major index of a cell, if it is in bounds.
func FlatIndexUsesHeight(r, c, rows, cols int) (int, bool) {
	if r < 0 || r >= rows || c < 0 || c >= cols {
		return 0, false
	}
	return r*rows + c, true // Fault: a row is cols long.
}
