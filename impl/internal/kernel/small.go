package kernel

import "unsafe"

// TransposeSquare transposes a square plane with no scratch, a 2×2 block of
// cells at a time. It suits planes too small to repay any setting up.
func TransposeSquare[T any](p Plane[T]) {
	size, stride := int(unsafe.Sizeof(*(*T)(nil))), p.stride
	corner := p.first
	for n := p.Rows; n > 1; n -= 2 {
		top, second := corner, unsafe.Add(corner, stride)
		swapCells[T](unsafe.Add(top, size), second)
		i := 2
		for ; i+1 < n; i += 2 {
			a, b := (*[2]T)(unsafe.Add(top, i*size)), (*[2]T)(unsafe.Add(second, i*size))
			left := unsafe.Add(corner, i*stride)
			c, d := (*[2]T)(left), (*[2]T)(unsafe.Add(left, stride))
			a[0], c[0] = c[0], a[0]
			a[1], d[0] = d[0], a[1]
			b[0], c[1] = c[1], b[0]
			b[1], d[1] = d[1], b[1]
		}
		if i < n {
			swapCells[T](unsafe.Add(top, i*size), unsafe.Add(corner, i*stride))
			swapCells[T](unsafe.Add(second, i*size), unsafe.Add(corner, i*stride+size))
		}
		if n > 2 {
			corner = unsafe.Add(corner, 2*(stride+size))
		}
	}
}

func swapCells[T any](a, b unsafe.Pointer) { *(*T)(a), *(*T)(b) = *(*T)(b), *(*T)(a) }

// RotateSquare turns a square plane clockwise with no scratch, a cycle of four
// cells at a time.
func RotateSquare[T any](p Plane[T]) {
	for i, j := 0, p.Rows-1; i < j; i, j = i+1, j-1 {
		for k, l := i, j; k < j; k, l = k+1, l-1 {
			top, right, bottom, left := p.At(i, k), p.At(k, j), p.At(j, l), p.At(l, i)
			*top, *right, *bottom, *left = *left, *top, *right, *bottom
		}
	}
}
