package cases

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Families are the shapes that optimized code singles out.
var Families = NewSource("cases of favoured shapes", func(s *op.Space, emit Emit) {
	d := NewDice(s.Seed, 10)
	for _, shape := range FavouredShapes(s) {
		emit(readOnly(s, d, shape))
	}
})

// FavouredShapes returns those of Families. Each family has the cells of one large grid to spend.
func FavouredShapes(s *op.Space) (shapes []Shape) {
	for _, family := range [][]Shape{tiledShapes(s), videoSizes} {
		room := s.Largest()
		for _, shape := range Nearest(s, room, family...) {
			room -= shape.Area()
			if room >= 0 {
				shapes = append(shapes, shape)
			}
		}
	}
	return Nearest(s, s.Largest(), shapes...)
}

// Regular grids have each of the Paints, with and without a flaw.
var Regular = NewSource("regular grids", func(s *op.Space, emit Emit) {
	if s.Def.Input != trial.AGrid {
		return
	}
	d := NewDice(s.Seed, 14)
	for _, shape := range Nearest(s, RandomCells(s)/2, Shape{6, 5}, Shape{13, 13}, Shape{34, 41}) {
		for _, paint := range Paints {
			c := Ordinary(s, d, shape[0], shape[1])
			paint(s, d, c)
			flawed := c.Clone()
			Flaw(s, d, flawed)
			emit(c)
			emit(flawed)
		}
	}
})

// videoSizes are rows and cols.
var videoSizes = []Shape{{120, 160}, {144, 176}, {240, 320}, {288, 352}, {360, 640}, {480, 640}, {720, 1280}, {1080, 1920}}

// tiledShapes have sides in a simple ratio, rows of one page, or whole tiles of the subject's constants.
func tiledShapes(s *op.Space) (shapes []Shape) {
	both := func(a, b int) { shapes = append(shapes, Shape{a, b}, Shape{b, a}) }
	for _, ratio := range []Shape{{1, 2}, {1, 3}, {1, 4}, {2, 3}, {3, 4}, {3, 5}, {9, 16}} {
		for _, divisor := range []int{12, 25, 40} {
			both(ratio[0]*divisor, ratio[1]*divisor)
		}
	}
	for _, pageCells := range []int{4096, 4096 / max(s.Type.Size, 1)} {
		both(pageCells, 9)
	}
	var tiles []int
	for _, k := range s.Constants {
		if 5 <= k && k <= 256 && len(tiles) < 5 && !slices.Contains(tiles, int(k)) {
			tiles = append(tiles, int(k))
		}
	}
	for _, height := range tiles {
		for _, width := range tiles {
			shapes = append(shapes, Shape{2 * height, 3 * width}, Shape{5 * height, 4 * width})
		}
	}
	return shapes
}
