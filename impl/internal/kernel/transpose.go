package kernel

// Transpose copies src(r, c) to dst(c, r). The planes must not overlap.
func Transpose[T any](dst, src Plane[T]) {
	if k := tunedFor[T](); k != nil {
		n := k.n
		if dst.Rows >= n && dst.Cols >= 2*n && (src.stride%256 != 0 || src.Rows < n || src.Cols < 2*n) {
			cover(k.gather, dst, src, n)
			return
		}
		if src.Rows >= n && src.Cols >= 2*n {
			cover(k.scatter, src, dst, n)
			return
		}
	}
	r := 0
	for ; r+4 <= dst.Rows; r += 4 {
		w, x, y, z := dst.Row(r), dst.Row(r+1), dst.Row(r+2), dst.Row(r+3)
		for c := range w {
			s := (*[4]T)(src.at(c, r))
			w[c], x[c], y[c], z[c] = s[0], s[1], s[2], s[3]
		}
	}
	for ; r < dst.Rows; r++ {
		x := dst.Row(r)
		for c := range x {
			x[c] = *src.At(c, r)
		}
	}
}

// cover runs a one-way routine, whose blocks are n×2n cells of a, over all of
// a. Blocks at a ragged edge step back to overlap those already done.
func cover[T any](f routine, a, b Plane[T], n int) {
	for r := 0; r < a.Rows; {
		r = min(r, a.Rows-n)
		rows := (a.Rows - r) &^ (n - 1)
		for c := 0; c < a.Cols; {
			c = min(c, a.Cols-2*n)
			cols := (a.Cols - c) &^ (2*n - 1)
			run(f, a.Sub(r, c, rows, cols), b.Sub(c, r, cols, rows), 0)
			c += cols
		}
		r += rows
	}
}

// Exchange swaps a(r, c) with b(c, r). The planes must not overlap.
func Exchange[T any](a, b Plane[T]) {
	if k := tunedFor[T](); k != nil {
		n := k.n
		if rows, cols := a.Rows&^(n-1), a.Cols&^(2*n-1); rows > 0 && cols > 0 {
			run(k.exchange, a.Sub(0, 0, rows, cols), b, n*a.stride)
			exchangeCells(a.Sub(0, cols, rows, a.Cols-cols), b.Sub(cols, 0, a.Cols-cols, rows))
			a, b = a.Sub(rows, 0, a.Rows-rows, a.Cols), b.Sub(0, rows, a.Cols, a.Rows-rows)
		}
	}
	exchangeCells(a, b)
}

func exchangeCells[T any](a, b Plane[T]) {
	r := 0
	for ; r+4 <= a.Rows; r += 4 {
		w, x, y, z := a.Row(r), a.Row(r+1), a.Row(r+2), a.Row(r+3)
		for c := range w {
			s := (*[4]T)(b.at(c, r))
			w[c], s[0] = s[0], w[c]
			x[c], s[1] = s[1], x[c]
			y[c], s[2] = s[2], y[c]
			z[c], s[3] = s[3], z[c]
		}
	}
	for ; r < a.Rows; r++ {
		x := a.Row(r)
		for c := range x {
			s := b.At(c, r)
			x[c], *s = *s, x[c]
		}
	}
}
