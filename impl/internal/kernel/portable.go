package kernel

import "unsafe"

// These are the portable twins of the assembly. Like it, they take four of a's
// rows at a time, so that each cache line of b is visited less often.

// gatherCells copies b(c, r) to a(r, c).
func gatherCells[T any](a, b Plane[T]) {
	r, size := 0, int(unsafe.Sizeof(*(*T)(nil)))
	for ; r+4 <= a.Rows; r += 4 {
		w, x, y, z, column := a.at(r, 0), a.at(r+1, 0), a.at(r+2, 0), a.at(r+3, 0), b.at(0, r)
		for i, j, end := 0, 0, a.Cols*size; i < end; i, j = i+size, j+b.stride {
			s := (*[4]T)(unsafe.Add(column, j))
			*(*T)(unsafe.Add(w, i)) = s[0]
			*(*T)(unsafe.Add(x, i)) = s[1]
			*(*T)(unsafe.Add(y, i)) = s[2]
			*(*T)(unsafe.Add(z, i)) = s[3]
		}
	}
	for ; r < a.Rows; r++ {
		x, c := a.Row(r), 0
		for step := b.stride; c+4 <= len(x); c += 4 {
			s, p := (*[4]T)(unsafe.Pointer(&x[c])), b.at(c, r)
			s[0], s[1] = *(*T)(p), *(*T)(unsafe.Add(p, step))
			s[2], s[3] = *(*T)(unsafe.Add(p, 2*step)), *(*T)(unsafe.Add(p, 3*step))
		}
		for ; c < len(x); c++ {
			x[c] = *b.At(c, r)
		}
	}
}

// scatterCells copies a(r, c) to b(c, r).
func scatterCells[T any](a, b Plane[T]) {
	r, size := 0, int(unsafe.Sizeof(*(*T)(nil)))
	for ; r+4 <= a.Rows; r += 4 {
		w, x, y, z, column := a.at(r, 0), a.at(r+1, 0), a.at(r+2, 0), a.at(r+3, 0), b.at(0, r)
		for i, j, end := 0, 0, a.Cols*size; i < end; i, j = i+size, j+b.stride {
			s := (*[4]T)(unsafe.Add(column, j))
			s[0] = *(*T)(unsafe.Add(w, i))
			s[1] = *(*T)(unsafe.Add(x, i))
			s[2] = *(*T)(unsafe.Add(y, i))
			s[3] = *(*T)(unsafe.Add(z, i))
		}
	}
	for ; r < a.Rows; r++ {
		x, c := a.Row(r), 0
		for step := b.stride; c+4 <= len(x); c += 4 {
			s, p := (*[4]T)(unsafe.Pointer(&x[c])), b.at(c, r)
			*(*T)(p), *(*T)(unsafe.Add(p, step)) = s[0], s[1]
			*(*T)(unsafe.Add(p, 2*step)), *(*T)(unsafe.Add(p, 3*step)) = s[2], s[3]
		}
		for ; c < len(x); c++ {
			*b.At(c, r) = x[c]
		}
	}
}

// exchangeCells swaps a(r, c) with b(c, r).
func exchangeCells[T any](a, b Plane[T]) {
	if a.Cols == 0 {
		return
	}
	r, size := 0, int(unsafe.Sizeof(*(*T)(nil)))
	for ; r+4 <= a.Rows; r += 4 {
		w, x, y, z, column := a.at(r, 0), a.at(r+1, 0), a.at(r+2, 0), a.at(r+3, 0), b.at(0, r)
		for i, j, end := 0, 0, a.Cols*size; i < end; i, j = i+size, j+b.stride {
			s := (*[4]T)(unsafe.Add(column, j))
			p, q, u, v := (*T)(unsafe.Add(w, i)), (*T)(unsafe.Add(x, i)), (*T)(unsafe.Add(y, i)), (*T)(unsafe.Add(z, i))
			*p, s[0] = s[0], *p
			*q, s[1] = s[1], *q
			*u, s[2] = s[2], *u
			*v, s[3] = s[3], *v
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

// swapRow exchanges two rows of the same length.
func swapRow[T any](x, y []T) {
	const run = 16 // cells, which the compiler moves as vectors
	for ; unsafe.Sizeof(*(*T)(nil)) <= 8 && len(x) >= run && len(y) >= run; x, y = x[run:], y[run:] {
		p, q := (*[run]T)(x), (*[run]T)(y)
		*p, *q = *q, *p
	}
	y = y[:len(x)]
	for i := range x {
		x[i], y[i] = y[i], x[i]
	}
}

// mirrorRow exchanges two rows of the same length, reversing both.
func mirrorRow[T any](x, y []T) {
	i, j := 0, len(y)
	for ; j >= 4; i, j = i+4, j-4 {
		p, q := (*[4]T)(unsafe.Pointer(&x[i])), (*[4]T)(unsafe.Pointer(&y[j-4]))
		p[0], q[3] = q[3], p[0]
		p[1], q[2] = q[2], p[1]
		p[2], q[1] = q[1], p[2]
		p[3], q[0] = q[0], p[3]
	}
	for ; j > 0; i, j = i+1, j-1 {
		x[i], y[j-1] = y[j-1], x[i]
	}
}

// Warm brings a packed plane into the cache, for code that cannot prefetch, by
// reading a byte of each line. The result only keeps the reads from being
// optimised away.
//
//go:noinline
func Warm[T any](p Plane[T]) (sum byte) {
	for i := 0; i < p.Rows*p.Cols*Size[T](); i += line {
		sum += *(*byte)(unsafe.Add(p.first, i))
	}
	return sum
}
