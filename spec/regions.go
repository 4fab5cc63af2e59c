package spec

import "slices"

// CountRegions returns the number of connected groups of 1s, joined by four
// neighbours or [EightWay]. It panics unless every cell is 0 or 1, which may be
// written '0' or '.', and '1'.
//
// With [EqualCells] it counts the groups of equal cells instead, and cells may
// hold anything.
func CountRegions[T Number](g Grid[T], conv ...Convention) int {
	return len(regionSizes(g, conv))
}

// LargestRegion returns the number of cells in the largest of the groups that
// [CountRegions] counts, or 0 if there are none.
func LargestRegion[T Number](g Grid[T], conv ...Convention) int {
	return slices.Max(append(regionSizes(g, conv), 0))
}

func regionSizes[T Number](g Grid[T], conv []Convention) []int {
	anyValue := slices.Contains(conv, EqualCells)
	if !anyValue {
		g = convert(bits(g), func(bit int) T { return T(bit) })
	}
	var sizes []int
	w := newWave(g, conv)
	for _, p := range RowMajor(g.rows, g.cols) {
		if w.moves.at(p) == unreached && (anyValue || g.at(p) == 1) {
			sizes = append(sizes, len(w.spread(g.at(p), p)))
		}
	}
	return sizes
}

// where returns the positions of v in g, in row-major order.
func where(g Grid[int], v int) []Point {
	return slices.DeleteFunc(RowMajor(g.rows, g.cols), func(p Point) bool { return g.at(p) != v })
}
