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
		cover(k.scatter, src, dst, k.n)
	case gathers:
		cover(k.gather, dst, src, k.n)
	case dst.Cols < min(32, src.Cols):
		scatterCells(src, dst)
	default:
		gatherCells(dst, src)
	}
}

// Vectored reports whether assembly can transpose p.
func Vectored[T any](p Plane[T]) bool { return tunedFor[T]().fits(p.Rows, p.Cols) }

// cover runs a one-way routine, whose blocks are n×2n cells of a, over all of
// a. Blocks at a ragged edge step back to overlap those already done.
func cover[T any](f routine, a, b Plane[T], n int) {
	for r := 0; r < a.Rows; {
		r = min(r, a.Rows-n)
		rows := (a.Rows - r) &^ (n - 1)
		for c := 0; c < a.Cols; {
			c = min(c, a.Cols-2*n)
			cols := (a.Cols - c) &^ (2*n - 1)
			run(f, a.Sub(r, c, rows, cols), b.Sub(c, r, cols, rows), n*a.stride)
			c += cols
		}
		r += rows
	}
}

// Exchange swaps a(r, c) with b(c, r), walking along a's rows.
// The planes must not overlap.
func Exchange[T any](a, b Plane[T]) {
	if k := tunedFor[T](); k.fits(a.Rows, a.Cols) {
		rows, cols := a.Rows&^(k.n-1), a.Cols&^(2*k.n-1)
		run(k.exchange, a.Sub(0, 0, rows, cols), b, k.n*a.stride)
		// Blocks cannot overlap here: a cell exchanged twice would be back where it was.
		exchangeCells(a.Sub(0, cols, rows, a.Cols-cols), b.Sub(cols, 0, a.Cols-cols, rows))
		a, b = a.Sub(rows, 0, a.Rows-rows, a.Cols), b.Sub(0, rows, a.Cols, a.Rows-rows)
	}
	exchangeCells(a, b)
}
