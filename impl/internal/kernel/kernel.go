package kernel

// Copy copies src to dst, which has the same shape.
func Copy[T any](dst, src Plane[T]) {
	for r := range src.Rows {
		copy(dst.Row(r), src.Row(r))
	}
}

// Swap exchanges two planes of the same shape that do not overlap.
func Swap[T any](a, b Plane[T]) {
	for r := range a.Rows {
		x, y := a.Row(r), b.Row(r)
		for c := range x {
			x[c], y[c] = y[c], x[c]
		}
	}
}

// SwapMirrored is Swap with each row reversed on the way.
func SwapMirrored[T any](a, b Plane[T]) {
	for r := range a.Rows {
		x, y := a.Row(r), b.Row(r)
		for c := range x {
			x[c], y[len(x)-1-c] = y[len(x)-1-c], x[c]
		}
	}
}

// Transpose copies src(r, c) to dst(c, r). The planes must not overlap.
func Transpose[T any](dst, src Plane[T]) {
	for r := range src.Rows {
		for c := range src.Cols {
			*dst.At(c, r) = *src.At(r, c)
		}
	}
}
