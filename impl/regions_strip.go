package impl

import "math/bits"

// A spanWord marks where spans lie in 64 columns. Work is then done only at the
// marks, and finding them takes no branch that depends on a cell.
//
//	cells   0 1 1 0 1 0
//	inside  . x x . x .
//	starts  . x . . x .
//	ends    . . . x . x
type spanWord struct{ inside, starts, ends uint64 }

// next marks the 64 columns after w, cutting a span before each of the breaks.
func (w spanWord) next(inside, breaks uint64) spanWord {
	after := inside<<1 | w.inside>>63
	return spanWord{inside, inside & (breaks | ^after), after & (breaks | ^inside)}
}

// A stripWord is 64 columns of a strip of two rows. Two 1s in a column of it
// always touch, so its connected pieces are spans of columns too, and there are
// far fewer of them than of spans in the two rows.
//
//	top     1 1 0 0 1 0
//	bottom  0 1 1 0 0 1
//	pieces  a a a . b c    or, if corners touch,  a a a . b b
//
// Regions of equal cells lack that property, so their strips have only a top.
type stripWord struct {
	top, bottom, pieces spanWord
	first               int // the number of the first piece that starts here
}

// pieceAt returns the last piece that starts at or before the bit.
func (w *stripWord) pieceAt(bit int) int {
	return w.first + bits.OnesCount64(w.pieces.starts<<(^bit&63)) - 1
}

// pieceBefore returns the last piece that starts before the bit.
func (w *stripWord) pieceBefore(bit int) int {
	return w.first + bits.OnesCount64(w.pieces.starts&(1<<(bit&63)-1)) - 1
}

// cellsIn returns the number of cells in the columns of the mask.
func (w *stripWord) cellsIn(mask uint64) int {
	return bits.OnesCount64(w.top.inside&mask) + bits.OnesCount64(w.bottom.inside&mask)
}

// cellsAt returns the cells of word k of a row, which may be nil.
func cellsAt[T any](row []T, k int) []T { return row[min(64*k, len(row)):min(64*k+64, len(row))] }

// markOnes marks the 1s of a strip.
func markOnes[T Number](strip []stripWord, top, bottom []T, corners bool) {
	var w stripWord
	for k := range strip {
		w.top, w.bottom = w.top.next(oneBits(cellsAt(top, k)), 0), w.bottom.next(oneBits(cellsAt(bottom, k)), 0)
		var breaks uint64
		if !corners { // a piece goes on only where one of its rows does
			breaks = ^(w.top.inside&^w.top.starts | w.bottom.inside&^w.bottom.starts)
		}
		w.pieces = w.pieces.next(w.top.inside|w.bottom.inside, breaks)
		strip[k] = w
	}
}

// markEqual marks the spans of equal cells in a strip of one row.
func markEqual[T Number](strip []stripWord, row []T) {
	var w spanWord
	for k := range strip {
		cells := cellsAt(row, k)
		w = w.next(1<<len(cells)-1, changeBits(cells, row[max(64*k-1, 0)]))
		strip[k] = stripWord{top: w, pieces: w}
	}
}

// oneBits sets bit i if cells[i] counts as 1.
func oneBits[T Number](cells []T) (mask uint64) {
	for i := len(cells) - 1; i >= 0; i-- {
		v := cells[i]
		mask = 2*mask + bitOf(v != 0)&bitOf(v != '0')&bitOf(v != '.')
	}
	return mask
}

// changeBits sets bit i if cells[i] differs from the cell before it.
func changeBits[T Number](cells []T, before T) (mask uint64) {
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

// addStrip numbers the pieces of a strip and adds them to f. The size of one is
// the count of cells before its end less the count before its start.
func (f *forest) addStrip(strip []stripWord) {
	pieces, passed := f.pieces, 0
	open := len(pieces) // the first piece whose end is still to come
	for k := range strip {
		w := &strip[k]
		w.first = len(pieces)
		for m := w.pieces.starts; m != 0; m &= m - 1 {
			pieces = append(pieces, piece{len(pieces), -passed - w.cellsIn((m-1)&^m)})
		}
		for m := w.pieces.ends; m != 0; m &= m - 1 {
			pieces[open].cells += passed + w.cellsIn((m-1)&^m)
			open++
		}
		passed += w.cellsIn(^uint64(0))
	}
	f.regions += len(pieces) - len(f.pieces)
	f.pieces = pieces
}
