package correct

import "slices"

// rotateRight moves each element k places on, by three reversals.
func rotateRight[T any](s []T, k int) {
	if len(s) == 0 {
		return
	}
	k = mod(k, len(s))
	slices.Reverse(s)
	slices.Reverse(s[:k])
	slices.Reverse(s[k:])
}

// Roll moves every cell dr rows down and dc columns right, in place.
func Roll(m [][]int, dr, dc int) {
	rotateRight(m, dr)
	for _, row := range m {
		rotateRight(row, dc)
	}
}

// RollFlat returns a flat matrix moved dr rows down and dc columns right.
func RollFlat(cells []float32, rows, cols, dr, dc int) []float32 {
	out := slices.Clone(cells)
	rotateRight(out, mod(dr, rows)*cols)
	for r := range rows {
		rotateRight(out[r*cols:(r+1)*cols], dc)
	}
	return out
}

// ShiftGrid moves every cell k places along the rows, the last to the first.
func ShiftGrid(grid [][]int, k int) [][]int {
	flat := slices.Concat(grid...)
	rotateRight(flat, k)
	return slices.Collect(slices.Chunk(flat, len(grid[0])))
}

// ShiftFlat moves every cell of a flat matrix k places on, in place.
func ShiftFlat(cells []byte, rows, cols, k int) { rotateRight(cells[:rows*cols], k) }

// RotateRings moves each ring k places clockwise, in place.
func RotateRings(grid [][]int, k int) {
	rows, cols := size(grid)
	for layer := range min(rows, cols) / 2 {
		var cells []*int
		var values []int
		r, c := layer, layer
		for side, d := range dirs4 {
			for range [2]int{cols, rows}[side%2] - 2*layer - 1 {
				cells, values = append(cells, &grid[r][c]), append(values, grid[r][c])
				r, c = r+d[0], c+d[1]
			}
		}
		rotateRight(values, k)
		for i, cell := range cells {
			*cell = values[i]
		}
	}
}

// RotateGrid moves each ring k places counter-clockwise.
func RotateGrid(grid [][]int, k int) [][]int {
	mirrored := Transpose(grid)
	RotateRings(mirrored, k)
	return Transpose(mirrored)
}
