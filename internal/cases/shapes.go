package cases

import (
	"cmp"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
)

// A Shape is rows and cols.
type Shape [2]int

// Area returns the number of cells.
func (s Shape) Area() int { return s[0] * s[1] }

// CompareShapes orders shapes as the shrinker does: fewest cells, then fewest rows.
func CompareShapes(a, b Shape) int { return cmp.Or(a.Area()-b.Area(), a[0]-b[0]) }

// Nearest moves each shape to an allowed one, and returns those of at most
// limit cells, smallest first. The smallest is kept whatever its size.
func Nearest(s *op.Space, limit int, shapes ...Shape) []Shape {
	var near []Shape
	for _, shape := range shapes {
		if shape[0] < 1 || shape[1] < 1 || shape[0] > max(limit, 1)/shape[1] {
			continue
		}
		if rows, cols := s.Shape(shape[0], shape[1]); s.HasShape(rows, cols) {
			near = append(near, Shape{rows, cols})
		}
	}
	slices.SortFunc(near, CompareShapes)
	near = slices.Compact(near)
	for len(near) > 1 && near[len(near)-1].Area() > limit {
		near = near[:len(near)-1]
	}
	return near
}

// ShapesTo returns every allowed shape with sides up to side, smallest first.
// A domain that starts beyond that gives its first few.
func ShapesTo(s *op.Space, side int) []Shape {
	firstRows, firstCols := s.Shape(1, 1)
	rowStep, colStep := s.Domain.Rows.Step(), s.Domain.Cols.Step()
	var shapes []Shape
	for rows := firstRows; rows <= max(side, firstRows+2*rowStep); rows += rowStep {
		for cols := firstCols; cols <= max(side, firstCols+2*colStep); cols += colStep {
			if s.HasShape(rows, cols) {
				shapes = append(shapes, Shape{rows, cols})
			}
		}
	}
	slices.SortFunc(shapes, CompareShapes)
	return shapes
}

// ShapesOf returns every allowed shape of up to n cells, smallest first.
func ShapesOf(s *op.Space, n int) []Shape {
	var shapes []Shape
	for rows := 1; rows <= n; rows++ {
		for cols := 1; rows*cols <= n; cols++ {
			if s.HasShape(rows, cols) {
				shapes = append(shapes, Shape{rows, cols})
			}
		}
	}
	slices.SortFunc(shapes, CompareShapes)
	return shapes
}
