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
// It reads each row once, joining its spans to those of the row above, in
// O(R·C log C) time at worst and O(C) extra memory.
func CountRegions[T number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).regions
}

// LargestRegion returns the number of cells in the largest region that
// [CountRegions] counts, or 0 if there is none, at the same cost.
func LargestRegion[T number](g *Grid[T], conv ...Convention) int {
	return findRegions(g, conv).largest
}

// A spanWord marks where spans lie in 64 columns of a row. Work is then done
// only at the marks, and finding them takes no branch that depends on a cell.
//
//	cells   0 1 1 0 1 0
//	inside  . x x . x .
//	starts  . x . . x .
//	ends    . . . x . x
type spanWord struct {
	inside, starts, ends uint64
	first                int // the piece of the first span that starts here
}

// pieceAt returns the piece of the last span that starts at or before the bit.
func (w *spanWord) pieceAt(bit int) int {
	return w.first + bits.OnesCount64(w.starts<<(^bit&63)) - 1
}

// pieceBefore returns the piece of the last span that starts before the bit.
func (w *spanWord) pieceBefore(bit int) int {
	return w.pieceAt(bit) - int(w.starts>>(bit&63)&1)
}

func findRegions[T number](g *Grid[T], conv []Convention) (f forest) {
	if len(g.cells) == 0 {
		return f
	}
	equal, corners := slices.Contains(conv, EqualCells), slices.Contains(conv, EightWay)
	above, here := make([]spanWord, g.cols/64+1), make([]spanWord, g.cols/64+1)
	for r := range g.rows {
		row, rowAbove := g.row(r), g.row(max(r-1, 0))
		markSpans(here, row, equal)
		addSpans(&f, here)
		for k := range here {
			h, a := &here[k], &above[k]
			// Two spans first share an edge where one of them starts.
			for m := h.inside & a.inside & (h.starts | a.starts); m != 0; m &= m - 1 {
				bit := bits.TrailingZeros64(m)
				if c := 64*k + bit; !equal || row[c] == rowAbove[c] {
					f.join(h.pieceAt(bit), a.pieceAt(bit))
				}
			}
			if !corners {
				continue
			}
			// They share only a corner where one starts as the other ends.
			for m := h.starts & a.ends; m != 0; m &= m - 1 {
				bit := bits.TrailingZeros64(m)
				if c := 64*k + bit; !equal || row[c] == rowAbove[c-1] {
					f.join(h.pieceAt(bit), a.pieceBefore(bit))
				}
			}
			for m := h.ends & a.starts; m != 0; m &= m - 1 {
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

// markSpans marks the spans of 1s in row or, if equal, the spans of equal cells.
func markSpans[T number](words []spanWord, row []T, equal bool) {
	var carry uint64
	for k := range words {
		cells := row[64*k : min(64*k+64, len(row))]
		var inside, changes uint64
		if equal {
			inside, changes = 1<<len(cells)-1, changeBits(cells, row[max(64*k-1, 0)])
		} else {
			inside = oneBits(cells)
		}
		after := inside<<1 | carry
		words[k] = spanWord{inside: inside, starts: inside & (changes | ^after), ends: after & (changes | ^inside)}
		carry = inside >> 63
	}
}

// oneBits sets bit i if cells[i] counts as 1.
func oneBits[T number](cells []T) (mask uint64) {
	for i := len(cells) - 1; i >= 0; i-- {
		v := cells[i]
		mask = 2*mask + bitOf(v != 0)&bitOf(v != '0')&bitOf(v != '.')
	}
	return mask
}

// changeBits sets bit i if cells[i] differs from the cell before it.
func changeBits[T number](cells []T, before T) (mask uint64) {
	for i, v := range cells {
		mask |= bitOf(v != before) << (i & 63)
		before = v
	}
	return mask
}

func bitOf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// addSpans adds a piece to f for each span of a row. A piece's size is its
// end less its start, which may lie in different words.
func addSpans(f *forest, words []spanWord) {
	pieces := f.pieces
	open := len(pieces) // the first piece whose end is still to come
	for k := range words {
		w := &words[k]
		w.first = len(pieces)
		for m := w.starts; m != 0; m &= m - 1 {
			pieces = append(pieces, piece{len(pieces), -64*k - bits.TrailingZeros64(m)})
		}
		for m := w.ends; m != 0; m &= m - 1 {
			pieces[open].cells += 64*k + bits.TrailingZeros64(m)
			open++
		}
	}
	f.regions += len(pieces) - len(f.pieces)
	f.pieces = pieces
}
