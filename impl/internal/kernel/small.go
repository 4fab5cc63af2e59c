package kernel

import (
	"encoding/binary"
	"unsafe"
)

// TransposeCells transposes a square plane with no scratch, a 2×2 block of
// cells at a time. It suits planes too small to repay any setting up.
func TransposeCells[T any](p Plane[T]) {
	size, stride := int(unsafe.Sizeof(*(*T)(nil))), p.stride
	corner := p.first
	for n := p.Rows; n > 1; n -= 2 {
		top, second := corner, unsafe.Add(corner, stride)
		swapCells[T](unsafe.Add(top, size), second)
		i := 2
		for ; i+1 < n; i += 2 {
			a, b, c := unsafe.Add(top, i*size), unsafe.Add(second, i*size), unsafe.Add(corner, i*stride)
			d := unsafe.Add(c, stride)
			switch size {
			case 2: // narrow cells move in pairs, which halves the stores
				w, x := cross(load4(a), load4(b), 16, 1<<16-1)
				y, z := cross(load4(c), load4(d), 16, 1<<16-1)
				store4(a, y)
				store4(b, z)
				store4(c, w)
				store4(d, x)
			case 3:
				w, x := cross(load6(a), load6(b), 24, 1<<24-1)
				y, z := cross(load6(c), load6(d), 24, 1<<24-1)
				store6(a, y)
				store6(b, z)
				store6(c, w)
				store6(d, x)
			default:
				a, b, c, d := (*[2]T)(a), (*[2]T)(b), (*[2]T)(c), (*[2]T)(d)
				a[0], c[0] = c[0], a[0]
				a[1], d[0] = d[0], a[1]
				b[0], c[1] = c[1], b[0]
				b[1], d[1] = d[1], b[1]
			}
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

func load4(p unsafe.Pointer) uint64 { return uint64(binary.LittleEndian.Uint32((*[4]byte)(p)[:])) }

func load6(p unsafe.Pointer) uint64 {
	return load4(p) | uint64(binary.LittleEndian.Uint16((*[6]byte)(p)[4:]))<<32
}

func store4(p unsafe.Pointer, w uint64) { binary.LittleEndian.PutUint32((*[4]byte)(p)[:], uint32(w)) }

func store6(p unsafe.Pointer, w uint64) {
	store4(p, w)
	binary.LittleEndian.PutUint16((*[6]byte)(p)[4:], uint16(w>>32))
}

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
