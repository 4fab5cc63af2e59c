package spec

import (
	"iter"
	"slices"
)

// CountRegions returns the number of connected groups of 1s, joined by four
// neighbours or [EightWay]. It panics unless every cell is 0 or 1, which may be
// written '0' or '.', and '1'.
//
// With [EqualCells] it counts the groups of equal cells instead, and cells may
// hold anything.
func CountRegions[T Number](g Grid[T], conv ...Convention) int {
	count := 0
	for range regions(g, conv) {
		count++
	}
	return count
}

// LargestRegion returns the number of cells in the largest of the groups that
// [CountRegions] counts, or 0 if there are none.
func LargestRegion[T Number](g Grid[T], conv ...Convention) int {
	largest := 0
	for region := range regions(g, conv) {
		largest = max(largest, len(region))
	}
	return largest
}

// LabelRegions returns the grid that holds, at each cell, the number of its
// region, or 0 if it is in none. The regions are those that [CountRegions]
// counts, numbered from 1 in the row-major order of their first cells.
func LabelRegions[T Number](g Grid[T], conv ...Convention) Grid[int] {
	labels := blank[int](g.rows, g.cols)
	label := 0
	for region := range regions(g, conv) {
		label++
		for _, p := range region {
			labels.set(p, label)
		}
	}
	return labels
}

// regions yields the cells of each region.
func regions[T Number](g Grid[T], conv []Convention) iter.Seq[[]Point] {
	if slices.Contains(conv, EqualCells) {
		return groups(g, conv, func(T) bool { return true })
	}
	return groups(bits(g), conv, func(bit int) bool { return bit == 1 })
}

// groups yields the connected groups of equal cells whose value counts.
func groups[T comparable](g Grid[T], conv []Convention, counts func(T) bool) iter.Seq[[]Point] {
	return func(yield func([]Point) bool) {
		w := newWave(g, conv)
		for p := range g.points {
			isFirst := w.moves.at(p) == unreached && counts(g.at(p))
			if isFirst && !yield(w.spread(g.at(p), p)) {
				return
			}
		}
	}
}

// where returns the positions of v in g, in row-major order.
func where(g Grid[int], v int) (found []Point) {
	for p := range g.points {
		if g.at(p) == v {
			found = append(found, p)
		}
	}
	return found
}
