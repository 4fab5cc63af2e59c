package kernel

import (
	"math/bits"
	"runtime"
	"unsafe"
)

// These routines move cells of 1 and 2 bytes a word at a time, in portable Go.
// As in the assembly, a word is one row of a's block, or half a word from each
// of two rows of b's. Loads and stores thus do the widest step of a transpose.

// wordsWork reports whether this CPU has little-endian 64-bit words that may
// lie at any address. Any other moves one cell at a time.
const wordsWork = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" ||
	runtime.GOARCH == "loong64" || runtime.GOARCH == "ppc64le" || runtime.GOARCH == "wasm"

const (
	evenBytes = 0x00ff00ff00ff00ff
	evenPairs = 0x0000ffff0000ffff
)

// A strip walks along a block's height of a's rows, and down b's columns.
type strip func(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int)

func wordRoutines() (s [9]sized) {
	if wordsWork {
		s[1] = inWords[uint8](gatherBytes, scatterBytes, exchangeBytes)
		s[2] = inWords[uint16](gatherPairs, scatterPairs, exchangePairs)
	}
	return s
}

// inWords makes the routines for cells as large as C from their strips.
func inWords[C uint8 | uint16](gather, scatter, exchange strip) sized {
	size := Size[C]()
	n := Word / 2 / size
	repeated := func(f strip) routine {
		return func(a *byte, aStride int, b *byte, bStride, rows, width, _ int) {
			for r := 0; r < rows; r += n {
				f(unsafe.Add(unsafe.Pointer(a), r*aStride), aStride, unsafe.Add(unsafe.Pointer(b), r*size), bStride, width)
			}
		}
	}
	square := func(first *byte, stride, side int) {
		p := Plane[C]{unsafe.Pointer(first), stride, side, side}
		for i := 0; i < side; i += 2 * n {
			TransposeCells(p.Sub(i, i, 2*n, 2*n))
			if i > 0 {
				exchange(p.at(i, 0), stride, p.at(0, i), stride, i*size)
				exchange(p.at(i+n, 0), stride, p.at(0, i+n), stride, i*size)
			}
		}
	}
	return sized{n, 2 * n, repeated(gather), repeated(scatter), repeated(exchange), mirrorWords[C], square}
}

// cross takes a and b as the rows of 2×2 blocks of fields, each of shift bits,
// and transposes every block. The mask selects the first field of each pair:
//
//	a0 a1 a2 a3   →   a0 b0 a2 b2
//	b0 b1 b2 b3       a1 b1 a3 b3
func cross(a, b uint64, shift int, mask uint64) (_, _ uint64) {
	differ := (a>>shift ^ b) & mask
	b ^= differ
	a ^= differ << shift
	return a, b
}

func wordAt(p unsafe.Pointer, i int) *uint64 { return (*uint64)(unsafe.Add(p, i)) }

// halves reads a word whose halves lie i bytes after low and high.
func halves(low, high unsafe.Pointer, i int) uint64 {
	return uint64(*(*uint32)(unsafe.Add(low, i))) | uint64(*(*uint32)(unsafe.Add(high, i)))<<32
}

func setHalves(low, high unsafe.Pointer, i int, w uint64) {
	*(*uint32)(unsafe.Add(low, i)), *(*uint32)(unsafe.Add(high, i)) = uint32(w), uint32(w>>32)
}

// The strips below are spelled out, since the compiler would not inline a
// larger helper. Each stops before its pointers would leave their planes.

func gatherBytes(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		a2, b2 := unsafe.Add(a, 2*aStride), unsafe.Add(b, 2*bStride)
		b4, b6 := unsafe.Add(b, 4*bStride), unsafe.Add(b2, 4*bStride)
		w, x := halves(b, b4, 0), halves(b, b4, bStride)
		y, z := halves(b2, b6, 0), halves(b2, b6, bStride)
		w, x = cross(w, x, 8, evenBytes)
		y, z = cross(y, z, 8, evenBytes)
		w, y = cross(w, y, 16, evenPairs)
		x, z = cross(x, z, 16, evenPairs)
		*wordAt(a, 0), *wordAt(a, aStride), *wordAt(a2, 0), *wordAt(a2, aStride) = w, x, y, z
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 8*bStride)
	}
}

func scatterBytes(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		a2, b2 := unsafe.Add(a, 2*aStride), unsafe.Add(b, 2*bStride)
		b4, b6 := unsafe.Add(b, 4*bStride), unsafe.Add(b2, 4*bStride)
		w, x, y, z := *wordAt(a, 0), *wordAt(a, aStride), *wordAt(a2, 0), *wordAt(a2, aStride)
		w, x = cross(w, x, 8, evenBytes)
		y, z = cross(y, z, 8, evenBytes)
		w, y = cross(w, y, 16, evenPairs)
		x, z = cross(x, z, 16, evenPairs)
		setHalves(b, b4, 0, w)
		setHalves(b, b4, bStride, x)
		setHalves(b2, b6, 0, y)
		setHalves(b2, b6, bStride, z)
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 8*bStride)
	}
}

func exchangeBytes(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		a2, b2 := unsafe.Add(a, 2*aStride), unsafe.Add(b, 2*bStride)
		b4, b6 := unsafe.Add(b, 4*bStride), unsafe.Add(b2, 4*bStride)
		w, x := halves(b, b4, 0), halves(b, b4, bStride)
		y, z := halves(b2, b6, 0), halves(b2, b6, bStride)
		w, x = cross(w, x, 8, evenBytes)
		y, z = cross(y, z, 8, evenBytes)
		w, y = cross(w, y, 16, evenPairs)
		x, z = cross(x, z, 16, evenPairs)
		w, *wordAt(a, 0) = *wordAt(a, 0), w
		x, *wordAt(a, aStride) = *wordAt(a, aStride), x
		y, *wordAt(a2, 0) = *wordAt(a2, 0), y
		z, *wordAt(a2, aStride) = *wordAt(a2, aStride), z
		w, x = cross(w, x, 8, evenBytes)
		y, z = cross(y, z, 8, evenBytes)
		w, y = cross(w, y, 16, evenPairs)
		x, z = cross(x, z, 16, evenPairs)
		setHalves(b, b4, 0, w)
		setHalves(b, b4, bStride, x)
		setHalves(b2, b6, 0, y)
		setHalves(b2, b6, bStride, z)
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 8*bStride)
	}
}

func gatherPairs(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		b2 := unsafe.Add(b, 2*bStride)
		*wordAt(a, 0), *wordAt(a, aStride) = cross(halves(b, b2, 0), halves(b, b2, bStride), 16, evenPairs)
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 4*bStride)
	}
}

func scatterPairs(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		b2 := unsafe.Add(b, 2*bStride)
		x, y := cross(*wordAt(a, 0), *wordAt(a, aStride), 16, evenPairs)
		setHalves(b, b2, 0, x)
		setHalves(b, b2, bStride, y)
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 4*bStride)
	}
}

func exchangePairs(a unsafe.Pointer, aStride int, b unsafe.Pointer, bStride, width int) {
	for {
		b2 := unsafe.Add(b, 2*bStride)
		x, y := cross(halves(b, b2, 0), halves(b, b2, bStride), 16, evenPairs)
		x, *wordAt(a, 0) = *wordAt(a, 0), x
		y, *wordAt(a, aStride) = *wordAt(a, aStride), y
		x, y = cross(x, y, 16, evenPairs)
		setHalves(b, b2, 0, x)
		setHalves(b, b2, bStride, y)
		if width -= Word; width == 0 {
			return
		}
		a, b = unsafe.Add(a, Word), unsafe.Add(b, 4*bStride)
	}
}

func mirrorWords[C uint8 | uint16](a *byte, aStride int, b *byte, bStride, rows, width, _, _ int) {
	for r := range rows {
		mirrorWordRow[C](unsafe.Add(unsafe.Pointer(a), r*aStride), unsafe.Add(unsafe.Pointer(b), r*bStride), width-Word)
	}
}

// mirrorWordRow is mirrorRow for rows whose last word is at this offset. That
// word overlaps the one before it, so it is read before any write.
func mirrorWordRow[C uint8 | uint16](a, b unsafe.Pointer, last int) {
	u, v := *wordAt(a, last), *wordAt(b, 0)
	for i, j := 0, last; j > 0; i, j = i+Word, j-Word {
		*wordAt(a, i), *wordAt(b, j) = reversed[C](*wordAt(b, j)), reversed[C](*wordAt(a, i))
	}
	*wordAt(a, last), *wordAt(b, 0) = reversed[C](v), reversed[C](u)
}

// reversed returns w with its cells in the opposite order.
func reversed[C uint8 | uint16](w uint64) uint64 {
	if unsafe.Sizeof(C(0)) == 1 {
		return bits.ReverseBytes64(w)
	}
	even := w & evenPairs
	return bits.RotateLeft64(even, -16) | bits.RotateLeft64(w^even, 16)
}
