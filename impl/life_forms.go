package impl

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// lives is Conway's rule, given a cell and the sum of the 3×3 block around it.
func lives[T Integer](cell, block T) bool { return block == 3 || block == 4 && cell == 1 }

// LifeInCells is [Life] with no extra memory: each cell holds its new state in
// bit 1 until every cell has one. It takes O(R·C) time, a cell at a time.
func LifeInCells[T Integer](g *Grid[T], conv ...Convention) {
	if len(g.cells) == 0 {
		return
	}
	wrap := slices.Contains(conv, Wrapping)
	for r := range g.rows {
		here := g.row(r)
		var above, below []T
		if r > 0 || wrap {
			above = g.row((r + g.rows - 1) % g.rows)
		}
		if r+1 < g.rows || wrap {
			below = g.row((r + 1) % g.rows)
		}
		markSurvivors(above, here, below, wrap)
	}
	for i := range g.cells {
		g.cells[i] >>= 1
	}
}

// markSurvivors sets bit 1 of each cell of here that lives on, reading only
// bit 0. A nil row is dead.
func markSurvivors[T Integer](above, here, below []T, wrap bool) {
	column := func(c int) T {
		sum := here[c] & 1
		if above != nil {
			sum += above[c] & 1
		}
		if below != nil {
			sum += below[c] & 1
		}
		return sum
	}
	if len(here) == 0 {
		return
	}
	var left, end T
	if wrap {
		left, end = column(len(here)-1), column(0)
	}
	middle := column(0)
	for c, cell := range here {
		right := end
		if c+1 < len(here) {
			right = column(c + 1)
		}
		if lives(cell, left+middle+right) {
			cell |= 2
		}
		here[c], left, middle = cell, middle, right
	}
}

// LifeStream yields the rows of the next generation of a grid that arrives row
// by row, with a dead border. Each comes as soon as the row below it has been
// read, in a slice that is valid until the next; the source may likewise reuse
// its slice, which is never changed. A row whose length is not the first's
// ends the stream with an error. Cells must be 0 or 1.
//
// It takes O(R·C) time and three rows of memory.
func LifeStream[T Integer](rows iter.Seq[[]T]) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		var above, here, out []T
		emit := func(below []T) bool {
			copy(out, here)
			markSurvivors(above, out, below, false)
			for c := range out {
				out[c] >>= 1
			}
			return yield(out, nil)
		}
		r := 0
		for row := range rows {
			switch {
			case r == 0:
				above, here, out = make([]T, len(row)), make([]T, len(row)), make([]T, len(row))
			case len(row) != len(here):
				yield(nil, fmt.Errorf("impl: row %d has %d cells but row 0 has %d: pass rows of one length", r, len(row), len(here)))
				return
			case !emit(row):
				return
			}
			above, here = here, above
			copy(here, row)
			r++
		}
		if r > 0 {
			emit(nil)
		}
	}
}

// LifeSparse returns the live cells one step after live, on a board with no
// border, in row-major order. The cells may come in any order and may repeat;
// live is not changed. Coordinates wrap at the ends of int.
//
// For n cells it takes O(n log n) time and O(n) memory, however far apart they are.
func LifeSparse(live []Point) []Point {
	// Each entry is twice the number of live neighbours, plus 1 if the cell lives.
	tally := make(map[Point]uint8, 4*len(live))
	for _, p := range live {
		if tally[p]&1 == 0 {
			tally[p]++
			for _, d := range compass {
				tally[p.plus(d)] += 2
			}
		}
	}
	var next []Point
	for p, t := range tally {
		if lives(t&1, t>>1+t&1) {
			next = append(next, p)
		}
	}
	slices.SortFunc(next, func(p, q Point) int {
		return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Col, q.Col))
	})
	return next
}
