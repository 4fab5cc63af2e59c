package kernel

// Copy copies src to dst, which has the same shape and does not overlap it.
func Copy[T any](dst, src Plane[T]) {
	if dst.Packed() && src.Packed() {
		dst, src = dst.Joined(), src.Joined()
	}
	if width := src.Cols * Size[T](); src.Rows > 1 && width >= line && tuned().copy != nil && Plain[T]() {
		run(tuned().copy, dst, src, src.ahead())
		return
	}
	for r := range src.Rows {
		copy(dst.Row(r), src.Row(r))
	}
}

// Swap exchanges two planes of the same shape that do not overlap.
func Swap[T any](a, b Plane[T]) { swapAhead(a, b, a.ahead()) }

// SwapBefore is Swap with a hint that next, of the same shape, is wanted soon.
func SwapBefore[T any](a, b, next Plane[T]) {
	ahead := a.ahead()
	if a.Cols*Size[T]() <= 8*page {
		ahead = int(uintptr(next.first) - uintptr(a.first))
	}
	swapAhead(a, b, ahead)
}

func swapAhead[T any](a, b Plane[T], ahead int) {
	if a.Rows > 0 && a.Cols*Size[T]() >= vector && tuned().swap != nil && Plain[T]() {
		run(tuned().swap, a, b, ahead)
		return
	}
	for r := range a.Rows {
		swapRow(a.Row(r), b.Row(r))
	}
}

// SwapMirrored is Swap with each row reversed on the way.
func SwapMirrored[T any](a, b Plane[T]) {
	if k := tunedFor[T](); k != nil && a.Rows > 0 && a.Cols >= k.cols {
		bAhead := b.ahead()
		if b.long() {
			bAhead = -bAhead // its rows are walked from their ends
		}
		k.mirror((*byte)(a.first), a.stride, (*byte)(b.first), b.stride, a.Rows, a.Cols*Size[T](), a.ahead(), bAhead)
		return
	}
	for r := range a.Rows {
		mirrorRow(a.Row(r), b.Row(r))
	}
}

// ahead returns how far to prefetch while walking p's rows: about half a page
// of work, which is a few rows down unless the rows are long.
func (p Plane[T]) ahead() int {
	switch {
	case p.long():
		return page / 2
	case p.Cols*Size[T]() > page/4:
		return p.stride
	}
	return 4 * p.stride
}

// long reports whether to prefetch along p's rows, and not from one to the next.
func (p Plane[T]) long() bool { return p.Rows == 1 || p.Cols*Size[T]() > 4*page }
