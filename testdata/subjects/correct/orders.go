package correct

import (
	"iter"
	"slices"
)

// Flatten returns the cells row after row.
func Flatten(m [][]int) []int { return slices.Concat(m...) }

// RowMajorPixels yields each (x, y) in reading order.
func RowMajorPixels(width, height int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for i := range width * height {
			if !yield(i%width, i/width) {
				return
			}
		}
	}
}

// ColumnMajor returns the cells column after column.
func ColumnMajor(m [][]float64) []float64 { return slices.Concat(Transpose(m)...) }

// SpiralOrder returns the cells of a matrix that is not empty in clockwise spiral order.
func SpiralOrder(m [][]int) []int {
	var out []int
	top, bottom, left, right := 0, len(m)-1, 0, len(m[0])-1
	for top <= bottom && left <= right {
		out = append(out, m[top][left:right+1]...)
		top++
		for r := top; r <= bottom; r++ {
			out = append(out, m[r][right])
		}
		right--
		if top > bottom || left > right {
			break
		}
		for c := right; c >= left; c-- {
			out = append(out, m[bottom][c])
		}
		bottom--
		for r := bottom; r >= top; r-- {
			out = append(out, m[r][left])
		}
		left++
	}
	return out
}

// SpiralOrderPeels takes the first row, turns the rest and recurses.
func SpiralOrderPeels(m [][]int) []int {
	if len(m) == 0 {
		return nil
	}
	first, rest := slices.Clone(m[0]), Transpose(m[1:]) // the clone lets go of the rest of m
	slices.Reverse(rest)
	return append(first, SpiralOrderPeels(rest)...)
}

// SpiralCells yields each (row, column) along a clockwise spiral, by runs that shorten.
func SpiralCells(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) {
		r, c, dr, dc := 0, -1, 0, 1
		for run, next := cols, rows-1; run > 0 && next >= 0; run, next = next, run-1 {
			for range run {
				if r, c = r+dr, c+dc; !yield(r, c) {
					return
				}
			}
			dr, dc = dc, -dr
		}
	}
}

// SpiralOrderCounterClockwise returns the cells along a spiral that starts downward.
func SpiralOrderCounterClockwise(m [][]string) []string {
	var out []string
	rows, cols := size(m)
	for c, r := range SpiralCells(cols, rows) {
		out = append(out, m[r][c])
	}
	return out
}

// SnakeOrder reads the rows in alternating directions, and leaves the odd ones reversed.
func SnakeOrder(m [][]int) []int {
	for r := 1; r < len(m); r += 2 {
		slices.Reverse(m[r])
	}
	return slices.Concat(m...)
}

// Diagonals returns the diagonals from the top right to the bottom left.
func Diagonals(m [][]int) [][]int {
	rows, cols := size(m)
	var out [][]int
	for d := 1 - cols; d < rows && cols > 0; d++ {
		var line []int
		for r := max(d, 0); r < rows && r-d < cols; r++ {
			line = append(line, m[r][r-d])
		}
		out = append(out, line)
	}
	return out
}

// AntiDiagonals groups the cells by row plus column, through a map.
func AntiDiagonals(m [][]int) [][]int {
	bySum := map[int][]int{}
	for r, row := range m {
		for c, v := range row {
			bySum[r+c] = append(bySum[r+c], v)
		}
	}
	out := make([][]int, len(bySum))
	for sum, line := range bySum {
		out[sum] = line
	}
	return out
}

// FindDiagonalOrderUpward reads every anti-diagonal from its bottom, into one list.
func FindDiagonalOrderUpward(m [][]int) []int {
	rows, cols := size(m)
	var out []int
	for d := range rows + cols - 1 {
		for r := min(d, rows-1); r >= 0 && d-r < cols; r-- {
			out = append(out, m[r][d-r])
		}
	}
	return out
}

// FindDiagonalOrder reads a matrix that is not empty in zigzag order, first to the right.
func FindDiagonalOrder(m [][]int) []int {
	rows, cols := len(m), len(m[0])
	out := make([]int, rows*cols)
	r, c := 0, 0
	for i := range out {
		out[i] = m[r][c]
		switch up := (r+c)%2 == 0; {
		case up && c == cols-1, !up && c == 0 && r < rows-1:
			r++
		case up && r == 0, !up && r == rows-1:
			c++
		case up:
			r, c = r-1, c+1
		default:
			r, c = r+1, c-1
		}
	}
	return out
}

// ZigzagDownFirst reads a matrix in zigzag order, first downward.
func ZigzagDownFirst(m [][]int) []int { return FindDiagonalOrder(Transpose(m)) }

// Rings cuts the spiral into the layers of a matrix.
func Rings(m [][]int) [][]int {
	var out [][]int
	rows, cols := size(m)
	for rest := SpiralOrder(m); len(rest) > 0; rows, cols = rows-2, cols-2 {
		n := rows*cols - max(rows-2, 0)*max(cols-2, 0)
		out, rest = append(out, rest[:n]), rest[n:]
	}
	return out
}

// GenerateMatrix numbers an n×n matrix along a clockwise spiral.
func GenerateMatrix(n int) [][]int {
	m := newGrid[int](n, n)
	r, c, dr, dc := 0, 0, 0, 1
	for k := 1; k <= n*n; k++ {
		m[r][c] = k
		if m[mod(r+dr, n)][mod(c+dc, n)] != 0 {
			dr, dc = dc, -dr
		}
		r, c = r+dr, c+dc
	}
	return m
}

// SpiralFill numbers a matrix along a clockwise spiral.
func SpiralFill(width, height int) [][]int32 {
	m, count := newGrid[int32](height, width), int32(0)
	for y, x := range SpiralCells(height, width) {
		count++
		m[y][x] = count
	}
	return m
}

// SnakeFill numbers a matrix row by row, turning at each end.
func SnakeFill(rows, cols int) [][]int {
	m := newGrid[int](rows, cols)
	for r, row := range m {
		for c := range row {
			row[c] = r*cols + c + 1
		}
		if r%2 == 1 {
			slices.Reverse(row)
		}
	}
	return m
}

// SnakeFillSquare numbers an n×n matrix by walking it, turning at each end.
func SnakeFillSquare(n int) [][]int {
	m, step := newGrid[int](n, n), 1
	for k, r, c := 1, 0, 0; k <= n*n; k++ {
		m[r][c] = k
		if inBounds(m, r, c+step) {
			c += step
		} else {
			r, step = r+1, -step
		}
	}
	return m
}

// RingsCounterClockwise returns the layers of a matrix, each starting downward.
func RingsCounterClockwise(m [][]int) [][]int { return Rings(Transpose(m)) }

// GenerateMatrixCounterClockwise numbers an n×n matrix along a spiral that starts downward.
func GenerateMatrixCounterClockwise(n int) [][]int { return Transpose(GenerateMatrix(n)) }
