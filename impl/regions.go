package impl

import (
	"math/bits"
	"slices"
)

// CountRegions returns the number of connected groups of 1s in g. A cell that
// is 0, '0' or '.' counts as 0 and any other as 1. With [EqualCells] it counts
// the groups of equal cells instead, of any value. Cells join across edges or
// [EightWay].
//
// It reads each row once, joining the pieces of each strip of rows to those of
// the strip above, in O(R·C log C) time at worst and O(C) extra memory.
func CountRegions[T Number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).regions
}

// LargestRegion returns the number of cells in the largest region that
// [CountRegions] counts, or 0 if there is none, at the same cost.
func LargestRegion[T Number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).largest
}

func findRegions[T Number](g *Grid[T], conv []Convention) (f forest) {
	if len(g.cells) == 0 {
		return f
	}
	equal, corners := slices.Contains(conv, EqualCells), slices.Contains(conv, EightWay)
	above, here := make([]stripWord, g.cols/64+1), make([]stripWord, g.cols/64+1)
	for r := 0; r < g.rows; r++ {
		row, rowAbove := g.row(r), g.row(max(r-1, 0))
		switch {
		case equal:
			markEqual(here, row)
		case r+1 == g.rows:
			markOnes(here, row, nil, corners)
		default:
			r++
			markOnes(here, row, g.row(r), corners)
		}
		f.addStrip(here)
		for k := range here {
			h, a := &here[k], &above[k]
			lower, upper := &h.top, &a.bottom // the rows that meet
			if equal {
				upper = &a.top
			}
			// Two spans first share an edge where one of them starts.
			for m := lower.inside & upper.inside & (lower.starts | upper.starts); m != 0; m &= m - 1 {
				bit := bits.TrailingZeros64(m)
				if c := 64*k + bit; !equal || row[c] == rowAbove[c] {
					f.join(h.pieceAt(bit), a.pieceAt(bit))
				}
			}
			if !corners {
				continue
			}
			// They share only a corner where one starts as the other ends.
			for m := lower.starts & upper.ends; m != 0; m &= m - 1 {
				bit := bits.TrailingZeros64(m)
				if c := 64*k + bit; !equal || row[c] == rowAbove[c-1] {
					f.join(h.pieceAt(bit), a.pieceBefore(bit))
				}
			}
			for m := lower.ends & upper.starts; m != 0; m &= m - 1 {
				bit := bits.TrailingZeros64(m)
				if c := 64*k + bit; !equal || row[c-1] == rowAbove[c] {
					f.join(h.pieceBefore(bit), a.pieceAt(bit))
				}
			}
		}
		fall := f.age()
		for k := range here {
			here[k].first -= fall
		}
		above, here = here, above
	}
	return f
}
