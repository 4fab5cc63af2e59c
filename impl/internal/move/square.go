package move

import (
	"math"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

// square picks the scheme for a square plane that is not tiny. The slower the
// kernel, the more cells it takes to repay setting it up.
func square[T any](p kernel.Plane[T], t Turn) {
	block := kernel.BlockSide[T]()
	inBlocks := 0 < block && block <= p.Rows
	switch {
	case kernel.Size[T]() >= 4*line,
		!inBlocks && p.Rows <= 6*Tuned.Small,
		!kernel.HasAssembly() && p.Rows <= 2*Tuned.Small:
		byCells(p, t)
	case inBlocks && suitsCache(p.Rows, block, kernel.Size[T]()):
		cached(p, t)
	default:
		tiled(p, t)
	}
}

// suitsCache reports whether [cached] beats [tiled]. The edge that whole blocks
// leave over moves slowly, so a wide one costs more than copying a single tile.
func suitsCache(side, block, size int) bool {
	bytes, edge := side*side*size, side&(block-1)
	return bytes <= Tuned.Cached && (bytes > Tuned.Tile || 32*edge <= side*size)
}

// byCells turns a square plane with no scratch, a few cells at a time.
func byCells[T any](p kernel.Plane[T], t Turn) {
	if t.LR != t.UD {
		kernel.RotateSquare(p.Flipped(t.UD)) // seen upside down, one turn is the other
		return
	}
	kernel.TransposeCells(p.Flipped(t.LR))
}

// cached turns a square plane that is all in the cache, where a second pass
// costs less than a buffer. The transpose of a plane seen upside down is its
// anti-transpose.
func cached[T any](p kernel.Plane[T], t Turn) {
	kernel.TransposeSquare(p.Flipped(t.LR))
	if t.LR != t.UD {
		FlipUD(p)
	}
}

// tiled turns a square plane in one pass, tile by tile, through one padded
// buffer. Only the buffer is ever walked down its columns, so strides that are
// powers of two, whose columns crowd into one cache set, are not slow.
func tiled[T any](p kernel.Plane[T], t Turn) {
	side := max(1, int(math.Sqrt(float64(Tuned.Tile/kernel.Size[T]()))))
	if side > 32 {
		side &^= 31 // whole blocks of any kernel
	}
	side = min(side, p.Rows)
	stride := padded[T](side)
	cells, token := borrow[T](side * stride)
	buf := kernel.Strided(cells, side, side, stride)
	if t.LR == t.UD {
		mirrorTiles(p, buf, t.LR)
	} else {
		rotateTiles(p.Flipped(t.UD), buf) // seen upside down, one turn is the other
	}
	release(token)
}

// mirrorTiles transposes p, or anti-transposes it, a pair of tiles at a time:
//
//	┌───┬───┐    1. copy b to the buffer
//	│ ╲ │ a │    2. exchange a and the buffer, transposing both
//	├───┼───┤    3. copy the buffer to b
//	│ b │ ╲ │
//	└───┴───┘
func mirrorTiles[T any](p, buf kernel.Plane[T], anti bool) {
	tile := func(r, c, h, w int) kernel.Plane[T] { return columns(rows(p, r, h), c, w, anti) }
	for i := 0; i < p.Rows; i += buf.Rows {
		h := min(buf.Rows, p.Rows-i)
		diagonal := tile(i, i, h, h)
		whole(diagonal, diagonal, buf, Turn{anti, anti})
		for j := i + h; j < p.Rows; j += buf.Rows {
			w := min(buf.Rows, p.Rows-j)
			a, b, held := tile(i, j, h, w), tile(j, i, w, h), buf.Sub(0, 0, w, h)
			kernel.Copy(held, b)
			kernel.Exchange(a.Flipped(anti), held.Flipped(anti))
			kernel.Copy(b, held)
		}
	}
}

// rotateTiles turns p clockwise, a ring of tiles at a time. The buffer goes
// round a cycle of four, leaving each tile where it picks up the next:
//
//	 top  →  right     An exchange that turns the buffer's tile clockwise
//	  ↑        ↓       turns the tile it picks up the other way, so the
//	left  ←  bottom    next stop needs a half turn and no transpose.
func rotateTiles[T any](p, buf kernel.Plane[T]) {
	for p.Rows > buf.Rows {
		n := p.Rows
		h := min(buf.Rows, n/2)
		for j := 0; j < n-h; j += buf.Rows {
			w := min(buf.Rows, n-h-j)
			top, right := p.Sub(0, j, h, w), p.Sub(j, n-h, w, h)
			bottom, left := p.Sub(n-h, n-j-w, h, w), p.Sub(n-j-w, 0, w, h)
			held := buf.Sub(0, 0, w, h)
			kernel.Copy(held, left)
			kernel.Exchange(top, held.Flipped(true))
			kernel.SwapMirrored(right, held.Flipped(true))
			kernel.Exchange(bottom.Flipped(true), held)
			kernel.Copy(left, held)
		}
		p = p.Sub(h, h, n-2*h, n-2*h)
	}
	whole(p, p, buf, Turn{LR: true})
}
