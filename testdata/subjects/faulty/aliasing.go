package faulty

import "slices"

// TransposeSharesOneRow returns the transpose of a matrix.
func TransposeSharesOneRow(m [][]int) [][]int {
	rows, cols := size(m)
	out := slices.Repeat([][]int{make([]int, rows)}, cols) // Fault: every row is the same slice.
	for r, row := range m {
		for c, v := range row {
			out[c][r] = v
		}
	}
	return out
}

// SetZeroesSharesBlankRow returns a copy in which each zero has cleared its row and column.
func SetZeroesSharesBlankRow(m [][]int) [][]int {
	rows, cols := size(m)
	out, blank, zeroCol := make([][]int, rows), make([]int, cols), make([]bool, cols)
	for _, row := range m {
		for c, v := range row {
			zeroCol[c] = zeroCol[c] || v == 0
		}
	}
	for r, row := range m {
		if slices.Contains(row, 0) {
			out[r] = blank // Fault: the values are right, but a write to one of these rows changes them all.
			continue
		}
		out[r] = slices.Clone(row)
		for c := range row {
			if zeroCol[c] {
				out[r][c] = 0
			}
		}
	}
	return out
}

// RotateCCWSpoilsSource writes src to dst turned counter-clockwise.
func RotateCCWSpoilsSource(dst, src []int32, rows, cols int) {
	for r := range rows {
		row := src[r*cols : (r+1)*cols]
		slices.Reverse(row) // Fault: src is only for reading.
		for c, v := range row {
			dst[c*rows+r] = v
		}
	}
}

// RotateCWShallowCopy turns a square matrix clockwise in place.
func RotateCWShallowCopy(m [][]int) {
	old := slices.Clone(m) // Fault: the copy shares its rows with m.
	for r := range m {
		for c := range m {
			m[r][c] = old[len(m)-1-c][r]
		}
	}
}

// GameOfLifeOverwrites advances a board one generation in place.
func GameOfLifeOverwrites(board [][]int) {
	for r, row := range board {
		for c, v := range row {
			row[c] = nextState(v, liveNeighbors(board, r, c)) // Fault: later cells see the new state.
		}
	}
}

// AntiDiagonalsReusesLine groups the cells by row plus column.
func AntiDiagonalsReusesLine(m [][]int) [][]int {
	rows, cols := size(m)
	var out [][]int
	line := make([]int, 0, min(rows, cols))
	for d := range rows + cols - 1 {
		line = line[:0] // Fault: overwrites the lines already in out.
		for r := max(0, d-cols+1); r <= min(d, rows-1); r++ {
			line = append(line, m[r][d-r])
		}
		out = append(out, line)
	}
	return out
}

var flattened []int

// FlattenReusesResult returns the cells row after row.
func FlattenReusesResult(m [][]int) []int {
	flattened = flattened[:0] // Fault: the last caller still holds this buffer.
	for _, row := range m {
		flattened = append(flattened, row...)
	}
	return flattened
}
