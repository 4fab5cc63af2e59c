package faulty

import (
	"image"
	"math"
	"slices"
)

// FlipHSwapsBytes mirrors a 16-bit grey image in place.
func FlipHSwapsBytes(img *image.Gray16) {
	b := img.Bounds()
	for y := b.Min.Y; y < b.Max.Y; y++ {
		slices.Reverse(img.Pix[img.PixOffset(b.Min.X, y):][:2*b.Dx()]) // Fault: reverses the bytes of each pixel too.
	}
}

// TransposeLosesNegativeZero returns the transpose of a matrix.
func TransposeLosesNegativeZero(m [][]float64) [][]float64 {
	rows, cols := size(m)
	out := newGrid[float64](cols, rows)
	for r, row := range m {
		for c, v := range row {
			out[c][r] += v // Fault: 0 + -0 is +0.
		}
	}
	return out
}

// FlipUDSkipsNaN exchanges top and bottom in place, writing only the cells that change.
func FlipUDSkipsNaN(m [][]float64) {
	for i, j := 0, len(m)-1; i < j; i, j = i+1, j-1 {
		for c := range m[i] {
			if math.Abs(m[i][c]-m[j][c]) > 0 { // Fault: false when either is NaN.
				m[i][c], m[j][c] = m[j][c], m[i][c]
			}
		}
	}
}

// ColumnMajorThroughFloat returns the cells column after column.
func ColumnMajorThroughFloat(m [][]int64) []int64 {
	rows, cols := size(m)
	buf := make([]float64, rows*cols) // Fault: a float64 holds only 53 bits.
	for r, row := range m {
		for c, v := range row {
			buf[c*rows+r] = float64(v)
		}
	}
	out := make([]int64, len(buf))
	for i, v := range buf {
		out[i] = int64(v)
	}
	return out
}

// A Pixel is a colour with its opacity.
type Pixel struct{ R, G, B, A uint8 }

// Rotate180LeavesAlpha turns a flat picture half round in place.
func Rotate180LeavesAlpha(pix []Pixel, rows, cols int) {
	for i, j := 0, rows*cols-1; i < j; i, j = i+1, j-1 {
		p, q := &pix[i], &pix[j]
		p.R, p.G, p.B, q.R, q.G, q.B = q.R, q.G, q.B, p.R, p.G, p.B // Fault: A stays behind.
	}
}

// SnakeOrderNarrowsCells reads the first row to the right, the next to the left, and so on.
func SnakeOrderNarrowsCells[T ~int32 | ~int64](m [][]T) []T {
	var out []T
	for r, row := range m {
		for c := range row {
			if r%2 == 1 {
				c = len(row) - 1 - c
			}
			out = append(out, T(int32(row[c]))) // Fault: T may be wider.
		}
	}
	return out
}
