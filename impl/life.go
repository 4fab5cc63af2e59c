package impl

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// Life advances g by one step of Conway's rule, with a dead border or
// [Wrapping]. Wrapping counts all eight offsets, so on a side shorter than 3 a
// cell counts more than once. Cells must be 0 or 1: any other value leaves the
// cells of g unspecified.
//
// It takes O(R·C) time, 64 bytes of cells to a machine word, and O(C) extra
// memory: about ten rows.
func Life[T integer](g *Grid[T], conv ...Convention) {
	size := int(unsafe.Sizeof(T(0)))
	if g.rows == 0 || g.cols*size < lifeWord {
		LifeInCells(g, conv...)
		return
	}
	// A wide cell is one byte that holds 0 or 1 among bytes that stay dead, so
	// every cell type is a grid of bytes whose neighbours lie size apart.
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&g.cells[0])), len(g.cells)*size)
	lifeBytes(bytes, g.cols*size, size, slices.Contains(conv, Wrapping))
}

const (
	lifeWord  = 8 // bytes
	lifeBands = 8 // one for each bit of a byte
	lowBits   = 0x0101010101010101
)

// lifeBytes cuts the grid into eight bands and lays them on top of each other,
// band k in bit k of each byte:
//
//	band 0   a a a a
//	band 1   b b b b   →   …cba …cba …cba …cba
//	band 2   c c c c
//
// The neighbours of a packed cell are then the same bit of the bytes around
// it, so plain loads line them up and bitwise logic steps all bands at once.
func lifeBytes(grid []byte, width, size int, wrap bool) {
	rows := len(grid) / width
	height := (rows + lifeBands - 1) / lifeBands

	// A packed row has a border cell at each end.
	padded := width + 2*size
	scratch := make([]byte, 7*padded)
	take := func() []byte {
		row := scratch[:padded:padded]
		scratch = scratch[padded:]
		return row
	}
	above, here, below, last, next := take(), take(), take(), take(), take()

	// The last bands may hang over the end: they read beyond and write waste.
	beyond, waste := take(), take()
	bands := func(r int, outside []byte) (band [lifeBands][]byte) {
		for k := range band {
			band[k] = outside
			if at := k*height + r; within(at, rows) {
				band[k] = grid[at*width:][:width]
			}
		}
		return band
	}
	pack := func(dst []byte, r int) {
		band := bands(r, beyond)
		packBands(dst[size:size+width], &band)
		if wrap {
			copy(dst[:size], dst[width:])
			copy(dst[size+width:], dst[size:])
		}
	}

	if wrap {
		copy(beyond, grid[len(grid)-width:])
	}
	pack(above, -1)
	if wrap {
		copy(beyond, grid[:width])
	}
	pack(here, 0)
	pack(last, height) // now, before the band below overwrites it
	for r := range height {
		if r+1 < height {
			pack(below, r+1)
		} else {
			below = last
		}
		stepPacked(next[:width], above, here, below, size)
		band := bands(r, waste)
		unpackBands(&band, next[:width])
		above, here, below = here, below, above
	}
}

// In the three loops below, the last word of a row overlaps the one before it.

func packBands(dst []byte, band *[lifeBands][]byte) {
	for i := 0; i < len(dst); i += lifeWord {
		i := min(i, len(dst)-lifeWord)
		var w uint64
		for k := range band {
			w |= binary.LittleEndian.Uint64(band[k][i:]) << k
		}
		binary.LittleEndian.PutUint64(dst[i:], w)
	}
}

func unpackBands(band *[lifeBands][]byte, src []byte) {
	for i := 0; i < len(src); i += lifeWord {
		i := min(i, len(src)-lifeWord)
		w := binary.LittleEndian.Uint64(src[i:])
		for k := range band {
			binary.LittleEndian.PutUint64(band[k][i:], w>>k&lowBits)
		}
	}
}

func stepPacked(dst, above, here, below []byte, size int) {
	ld := binary.LittleEndian.Uint64
	for i := 0; i < len(dst); i += lifeWord {
		i := min(i, len(dst)-lifeWord)
		a1, a2 := addBits(ld(above[i:]), ld(above[i+size:]), ld(above[i+2*size:]))
		b1, b2 := addBits(ld(below[i:]), ld(below[i+size:]), ld(below[i+2*size:]))
		h1, h2 := addBits(ld(here[i:]), 0, ld(here[i+2*size:]))
		ones, carry := addBits(a1, b1, h1)
		twos, fours := addBits(a2, b2, h2)
		binary.LittleEndian.PutUint64(dst[i:], (ones|ld(here[i+size:]))&(twos^carry)&^fours)
	}
}

// addBits adds three words bit by bit.
func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
