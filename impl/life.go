package impl

import (
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

// Life advances g by one step of Conway's rule, with a dead border or
// [Wrapping]. Wrapping counts all eight offsets, so on a side shorter than 3 a
// cell counts more than once. Cells must be 0 or 1: any other value leaves the
// cells of g unspecified.
//
// It takes O(R·C) time, eight cells to a byte, and at most seven rows of
// extra memory. On amd64 it uses AVX2 unless the build has the purego tag.
func Life[T Integer](g *Grid[T], conv ...Convention) {
	size := kernel.Size[T]()
	if g.rows == 0 || g.cols*size < kernel.Word {
		LifeInCells(g, conv...)
		return
	}
	// A wide cell is one byte that holds 0 or 1 among bytes that stay dead,
	// so every grid is one of bytes whose neighbours lie size apart.
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&g.cells[0])), len(g.cells)*size)
	grid, wrap := kernel.Dense(bytes, g.rows, g.cols*size), slices.Contains(conv, Wrapping)
	if grid.Cols >= minStrips*lifeStrip && grid.Rows <= maxStripRows {
		lifeStrips(grid, size, wrap)
		return
	}
	lifeBytes(grid, size, wrap, lifeScratch(grid.Cols, size))
}

const lifeBands = len(kernel.Bands{})

// lifeScratch returns seven packed rows, each with a border cell at both ends.
// Grids of one width and one kind of border may use it in turn.
func lifeScratch(width, size int) []byte { return make([]byte, 7*(width+2*size)) }

// lifeBytes cuts the grid into eight bands and lays them on top of each other,
// band k in bit k of each byte:
//
//	band 0   a a a a
//	band 1   b b b b   →   …cba …cba …cba …cba
//	band 2   c c c c
//
// The neighbours of a packed cell are then the same bit of the bytes around
// it, so plain loads line them up and bitwise logic steps all bands at once.
func lifeBytes(grid kernel.Plane[byte], size int, wrap bool, scratch []byte) {
	rows, width := grid.Rows, grid.Cols
	height := (rows + lifeBands - 1) / lifeBands
	if height%16 == 0 {
		height++ // bands a power of two apart would fight over the same cache sets
	}

	padded := width + 2*size
	take := func() []byte {
		row := scratch[:padded:padded]
		scratch = scratch[padded:]
		return row
	}
	above, here, below, last, next := take(), take(), take(), take(), take()

	// The last bands may hang over the end: they read beyond and write waste.
	beyond, waste := take()[:width], take()[:width]
	var band kernel.Bands
	bands := func(r int, outside []byte) *kernel.Bands {
		for k := range band {
			band[k] = outside
			if at := k*height + r; within(at, rows) {
				band[k] = grid.Row(at)
			}
		}
		return &band
	}
	pack := func(dst []byte, r int) {
		kernel.PackBands(dst[size:size+width], bands(r, beyond))
		if wrap {
			copy(dst[:size], dst[width:])
			copy(dst[size+width:], dst[size:])
		}
	}

	if wrap {
		copy(beyond, grid.Row(rows-1))
	}
	pack(above, -1)
	if wrap {
		copy(beyond, grid.Row(0))
	}
	pack(here, 0)
	pack(last, height) // now, before the band below overwrites it
	for r := range height {
		if r+1 < height {
			pack(below, r+1)
		} else {
			below = last
		}
		kernel.StepPacked(next[:width], above, here, below, size)
		kernel.UnpackBands(bands(r, waste), next[:width])
		above, here, below = here, below, above
	}
}
