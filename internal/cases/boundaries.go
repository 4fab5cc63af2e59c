package cases

import (
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// boundaryCells is the size up to which a shape counts as a boundary, not as large.
const boundaryCells = 140_000

// Boundaries are the shapes at which fast paths start, tails appear and small
// counters overflow.
var Boundaries = shapeSource("cases of boundary shapes", 3, func(s *op.Space) []Shape {
	return Nearest(s, min(boundaryCells, s.Largest()), boundaryShapes(s)...)
})

// Large shapes run last, since a subject is likeliest to give out on them.
var Large = shapeSource("large cases", 4, func(s *op.Space) []Shape {
	shapes := []Shape{{512, 512}, {511, 514}, {3, 100_003}, {100_003, 3}}
	if s.Def.Content.Blind {
		shapes = append(shapes, Shape{1025, 1025}, Shape{2047, 2049})
	}
	shapes = Nearest(s, s.Largest(), append(shapes, constantShapes(s)...)...)
	shapes = slices.DeleteFunc(shapes, func(shape Shape) bool { return shape.Area() <= boundaryCells })
	// Many large constants must not multiply the cost.
	for total, i := 0, len(shapes)-1; i >= 0; i-- {
		total += shapes[i].Area()
		if total > 3*s.Largest() && shapes[i].Area() > 1<<19 {
			total -= shapes[i].Area()
			shapes = slices.Delete(shapes, i, i+1)
		}
	}
	return shapes
})

func boundaryShapes(s *op.Space) []Shape {
	var shapes []Shape
	both := func(long int, shorts ...int) {
		for _, short := range shorts {
			shapes = append(shapes, Shape{long, short}, Shape{short, long})
		}
	}
	thorough := s.Def.Content.Blind && s.Budget.Side >= 64
	for power := 32; power <= 1<<16; power *= 2 {
		for side := power - 1; side <= power+1; side++ {
			switch {
			case power <= 128 && thorough:
				both(side, 1, 2, 3, 8, 15, 24, 33, 64, power-1, power, power+1)
			case power <= 512 && thorough:
				both(side, 1, 2, 3, 8, 17, side)
			case power <= 256:
				both(side, 1, 3, min(side, 65))
			case thorough:
				both(side, 1, 2)
			case side > power && (power <= 1<<12 || power >= 1<<15 || !s.Signature.Interpreted):
				both(side, 1)
			}
		}
	}
	for _, side := range []int{60, 67, 97, 100, 101, 251} {
		both(side, 2, 13, min(side, 101))
	}
	both(70_001, 1)
	both(s.Domain.Rows.Max, 1, s.Domain.Cols.Max)
	both(s.Domain.Cols.Max, 1)
	if s.Def.Content.Blind {
		both(300, 200, 300)
	}
	if thorough { // whole tiles one way, and long the other
		both(1031, 128)
		both(1<<15, 4)
	}
	return append(shapes, constantShapes(s)...)
}

// constantShapes reads each of the subject's own constants as a side and as an area.
func constantShapes(s *op.Space) []Shape {
	var sizes []int
	pastTheSweep := op.Range{Min: int64(s.Budget.Side/2 + 1), Max: int64(s.Largest())}
	for _, k := range s.Constants {
		if pastTheSweep.Has(k) && len(sizes) < 12 && !slices.Contains(sizes, int(k)) {
			sizes = append(sizes, int(k))
		}
	}
	var shapes []Shape
	for _, k := range sizes {
		root := int(math.Sqrt(float64(k)))
		shapes = append(shapes, Shape{root, root}, Shape{root + 1, root + 1}, Shape{root + 1, root + 2}, Shape{root + 2, root + 1})
		for side := k - 1; side <= k+1; side++ {
			shapes = append(shapes, Shape{1, side}, Shape{side, 1}, Shape{2, side}, Shape{side, 3}, Shape{side, side})
		}
		shapes = append(shapes, Shape{k + 1, k + 2}, Shape{k + 3, k + 1}, Shape{2*k + 1, 5}, Shape{5, 2*k + 1})
		for _, other := range s.Constants[:min(len(s.Constants), 12)] {
			if other > 2 && other < int64(k) {
				shapes = append(shapes, Shape{k + 1, int(other) + 1}, Shape{int(other) + 1, k + 1})
			}
		}
	}
	return shapes
}

func shapeSource(name string, use int, shapes func(*op.Space) []Shape) op.Source {
	return NewSource(name, func(s *op.Space, emit Emit) {
		d := NewDice(s.Seed, use)
		for i, shape := range shapes(s) {
			c := readOnly(s, d, shape)
			// Tails are where a kernel runs over its buffer, and a page costs nothing.
			c.Layout.Guard = []trial.Guard{trial.PageAfter, trial.PageBefore, trial.PageAfter}[i%3]
			eachLabelling(s, c, emit)
		}
	})
}

// Empty grids come last of all: trouble on one is only a warning, and a hang
// there must not hide a fault.
var Empty = NewSource("empty grids", func(s *op.Space, emit Emit) {
	for _, shape := range []Shape{{0, 0}, {0, 1}, {1, 0}, {0, 3}, {3, 0}} {
		emit(Ordinary(s, NewDice(s.Seed), shape[0], shape[1]))
	}
})
