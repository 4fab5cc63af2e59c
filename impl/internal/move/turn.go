// Package move rearranges a plane of cells in place. It chooses the order in
// which tiles move; package kernel moves them.
package move

import "github.com/gridlaw/gridlaw/impl/internal/kernel"

// Tuning holds the sizes that choose and shape the schemes. Any positive
// values give the same results.
type Tuning struct {
	Small   int // the side up to which a square is not worth tiling, given assembly
	Cached  int // bytes in the largest square that is transposed with no buffer
	Tile    int // bytes in a tile
	Panel   int // bytes in a panel, unless its chunks would be too short
	Chunk   int // bytes in the shortest chunk that moves efficiently
	Scratch int // bytes of scratch that any plane may use
	Share   int // a larger plane may use its own size divided by this
}

// Tuned is the tuning in force. Only tests change it, so that small grids
// reach every branch.
var Tuned = Tuning{Small: 12, Cached: 512 << 10, Tile: 128 << 10, Panel: 128 << 10, Chunk: 2 << 10, Scratch: 1 << 20, Share: 10}

// A Turn is one of the four symmetries that exchange rows and columns:
// a transpose, and then the flips that are set.
type Turn struct{ LR, UD bool }

func (t Turn) inverse() Turn { return Turn{LR: t.UD, UD: t.LR} }

// Apply turns p, which must be square or packed. Afterwards the same memory
// holds Cols rows of Rows cells.
func Apply[T any](p kernel.Plane[T], t Turn) {
	switch {
	case p.Empty():
	case p.Rows != p.Cols:
		rectangle(p, t)
	case p.Rows <= Tuned.Small:
		byCells(p, t)
	default:
		square(p, t)
	}
}

// Flip makes t's flips without its transpose.
func Flip[T any](p kernel.Plane[T], t Turn) {
	switch {
	case t.LR && t.UD:
		Rotate180(p)
	case t.LR:
		FlipLR(p)
	case t.UD:
		FlipUD(p)
	}
}

// rectangle picks the scheme that suits p's shape and the memory bound.
func rectangle[T any](p kernel.Plane[T], t Turn) {
	dst := kernel.Dense(p.Joined().Row(0), p.Cols, p.Rows)
	short, long, size := min(p.Rows, p.Cols), max(p.Rows, p.Cols), kernel.Size[T]()
	if short == 1 { // the transpose moves nothing
		Flip(dst, t)
		return
	}
	// In cells, less a sixteenth for bookkeeping and the allocator's rounding.
	budget := max(Tuned.Scratch, short*long*size/Tuned.Share) / 16 * 15 / size
	if stride := padded[T](p.Cols); p.Rows*stride <= budget {
		cells, token := borrow[T](p.Rows * stride)
		whole(dst, p, kernel.Strided(cells, p.Rows, p.Cols, stride), t)
		release(token)
		return
	}
	h := panelHeight[T](long, short, budget)
	if short*size >= Tuned.Chunk/2 || h*size < Tuned.Chunk { // not thin, or no room for long chunks
		if b, ok := chooseBands[T](p.Rows, p.Cols, budget); ok {
			bands(dst, p, t, b)
			return
		}
	}
	if p.Rows > p.Cols {
		newPanels(p, dst, t, h).toWide()
	} else {
		newPanels(dst, p, t.inverse(), h).toTall()
	}
}

// whole turns src into dst, which may be the same memory, through a buffer
// that holds all of it.
func whole[T any](dst, src, buf kernel.Plane[T], t Turn) {
	buf = buf.Sub(0, 0, src.Rows, src.Cols)
	kernel.Copy(buf, src)
	turnInto(dst, buf, t)
}

// turnInto writes src, turned, to dst. Flips cost nothing: reading src from
// the bottom reverses dst's rows, and writing dst from the bottom reverses
// their order.
func turnInto[T any](dst, src kernel.Plane[T], t Turn) {
	kernel.Transpose(dst.Flipped(t.UD), src.Flipped(t.LR))
}

// columns returns n of p's columns, starting c from the left, or from the
// right if back is set.
func columns[T any](p kernel.Plane[T], c, n int, back bool) kernel.Plane[T] {
	if back {
		c = p.Cols - n - c
	}
	return p.Sub(0, c, p.Rows, n)
}

// rows returns n of p's rows, starting at r.
func rows[T any](p kernel.Plane[T], r, n int) kernel.Plane[T] { return p.Sub(r, 0, n, p.Cols) }
