package kernel

// Transpose copies src(r, c) to dst(c, r). The planes must not overlap.
//
// It prefers to walk along dst's rows, since whole vectors are cheaper to
// store, unless they are short or src's columns crowd into a few cache sets.
func Transpose[T any](dst, src Plane[T]) {
	k := tunedFor[T]()
	gathers, scatters := k.fits(dst.Rows, dst.Cols), k.fits(src.Rows, src.Cols)
	switch {
	case src.Empty():
	case scatters && (!gathers || src.stride%(4*line) == 0):
		cover(k.scatter, src, dst, k)
	case gathers:
		cover(k.gather, dst, src, k)
	case dst.Cols < min(32, src.Cols):
		scatterCells(src, dst)
	default:
		gatherCells(dst, src)
	}
}

// BlockSide returns the side of the smallest square of T that moves in blocks,
// which is a power of two, or 0 if T moves a cell at a time.
func BlockSide[T any]() int {
	if k := tunedFor[T](); k != nil {
		return k.cols
	}
	return 0
}

// cover runs a one-way routine over all of a.
// Blocks at a ragged edge step back to overlap those already done.
func cover[T any](f routine, a, b Plane[T], k *sized) {
	for r := 0; r < a.Rows; {
		r = min(r, a.Rows-k.rows)
		rows := (a.Rows - r) &^ (k.rows - 1)
		for c := 0; c < a.Cols; {
			c = min(c, a.Cols-k.cols)
			cols := (a.Cols - c) &^ (k.cols - 1)
			run(f, a.Sub(r, c, rows, cols), b.Sub(c, r, cols, rows), k.rows*a.stride)
			c += cols
		}
		r += rows
	}
}

// Exchange swaps a(r, c) with b(c, r), walking along a's rows.
// The planes must not overlap.
func Exchange[T any](a, b Plane[T]) {
	if k := tunedFor[T](); k.fits(a.Rows, a.Cols) {
		rows, cols := a.Rows&^(k.rows-1), a.Cols&^(k.cols-1)
		run(k.exchange, a.Sub(0, 0, rows, cols), b, k.rows*a.stride)
		// Blocks cannot overlap here: a cell exchanged twice would be back where it was.
		exchangeCells(a.Sub(0, cols, rows, a.Cols-cols), b.Sub(cols, 0, a.Cols-cols, rows))
		a, b = a.Sub(rows, 0, a.Rows-rows, a.Cols), b.Sub(0, rows, a.Cols, a.Rows-rows)
	}
	exchangeCells(a, b)
}

// TransposeSquare transposes a square plane with no scratch, a block at a time
// if it can. It suits planes that are in the cache.
func TransposeSquare[T any](p Plane[T]) {
	k := tunedFor[T]()
	if !k.fits(p.Rows, p.Cols) {
		TransposeCells(p)
		return
	}
	n := p.Rows &^ (k.cols - 1)
	k.square((*byte)(p.first), p.stride, n)
	if rest := p.Rows - n; rest > 0 {
		Exchange(p.Sub(n, 0, rest, n), p.Sub(0, n, n, rest))
		TransposeCells(p.Sub(n, n, rest, rest))
	}
}
