package correct

import "image"

// FlatIndex returns the row-major index of a cell, which means nothing unless ok.
func FlatIndex(r, c, rows, cols int) (i int, ok bool) {
	return r*cols + c, uint(r) < uint(rows) && uint(c) < uint(cols)
}

// PixelIndex returns the row-major index of a pixel, or -1 if it is out of bounds.
func PixelIndex(x, y, width, height int) int {
	if !image.Pt(x, y).In(image.Rect(0, 0, width, height)) {
		return -1
	}
	return x + y*width
}

// Neighbors lists the cells that share a side with (r, c), clockwise from the right.
func Neighbors(r, c, rows, cols int) [][2]int {
	var out [][2]int
	for _, d := range dirs4 {
		if _, ok := FlatIndex(r+d[0], c+d[1], rows, cols); ok {
			out = append(out, [2]int{r + d[0], c + d[1]})
		}
	}
	return out
}

// NeighborPixels lists the pixels that touch (x, y), in an order that varies.
func NeighborPixels(x, y, width, height int) []image.Point {
	block := map[image.Point]bool{}
	for ny := max(y-1, 0); ny <= min(y+1, height-1); ny++ {
		for nx := max(x-1, 0); nx <= min(x+1, width-1); nx++ {
			block[image.Pt(nx, ny)] = true
		}
	}
	delete(block, image.Pt(x, y))
	var out []image.Point
	for p := range block {
		out = append(out, p)
	}
	return out
}

// A Cell is a position in a grid.
type Cell struct{ Row, Col int }

// NeighborsOnTorus lists four cells, which on a thin board repeat or are (r, c) itself.
func NeighborsOnTorus(r, c, rows, cols int) []Cell {
	return []Cell{{mod(r-1, rows), c}, {mod(r+1, rows), c}, {r, mod(c-1, cols)}, {r, mod(c+1, cols)}}
}
