package impl

import (
	"fmt"
	"iter"
)

// A Point3 is the position of a cell in a box: a stack of grids of one shape.
type Point3 struct{ Layer, Row, Col int }

// Neighbors3D yields the cells, six at most, that share a face with p. It
// panics if p is outside the box. It takes O(1) time and allocates nothing when
// ranged over directly.
func Neighbors3D(p Point3, layers, rows, cols int) iter.Seq[Point3] {
	return func(yield func(Point3) bool) { visitFaces(p, layers, rows, cols, yield) }
}

func visitFaces(p Point3, layers, rows, cols int, yield func(Point3) bool) {
	l, r, c := p.Layer, p.Row, p.Col
	if !within(l, layers) || !within(r, rows) || !within(c, cols) {
		panic(fmt.Sprintf("impl: cell (%d, %d, %d) is outside a %d×%d×%d box: layers, rows and columns count from 0", l, r, c, layers, rows, cols))
	}
	if l > 0 && !yield(Point3{l - 1, r, c}) {
		return
	}
	for r, c := range Neighbors(r, c, rows, cols) {
		if !yield(Point3{l, r, c}) {
			return
		}
	}
	if l+1 < layers {
		yield(Point3{l + 1, r, c})
	}
}

// CountRegions3D returns the number of groups of 1s joined face to face. Cells
// are as for [CountRegions]. It panics if the layers differ in shape.
//
// It joins each layer to the one before, in O(n log R·C) time at worst for n
// cells, and O(R·C) extra memory however many layers there are.
func CountRegions3D[T Number](layers []*Grid[T]) int {
	if len(layers) == 0 {
		return 0
	}
	rows, cols := layers[0].rows, layers[0].cols
	for l, g := range layers {
		if g.rows != rows || g.cols != cols {
			panic(fmt.Sprintf("impl: layer %d is %d×%d but layer 0 is %d×%d: give every layer the same shape", l, g.rows, g.cols, rows, cols))
		}
	}
	var f forest
	pieceAt := make([]int, rows*cols) // of this layer up to the current cell, then of the one before
	fall := 0
	for l, g := range layers {
		for i, v := range g.cells {
			if isBlank(v) {
				continue
			}
			piece := f.add()
			if l > 0 && !isBlank(layers[l-1].cells[i]) {
				f.join(piece, pieceAt[i]-fall)
			}
			if i >= cols && !isBlank(g.cells[i-cols]) {
				f.join(piece, pieceAt[i-cols])
			}
			if i%cols > 0 && !isBlank(g.cells[i-1]) {
				f.join(piece, pieceAt[i-1])
			}
			pieceAt[i] = piece
		}
		fall = f.age()
	}
	return f.regions
}
