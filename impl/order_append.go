package impl

import (
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
	"github.com/gridlaw/gridlaw/impl/internal/move"
)

// AppendRowMajor appends the cells of g to dst in [RowMajor] order and returns
// the result. Like every append, it takes O(R·C) time. If dst has the room, which
// must not overlap g, its extra memory is under 150 KiB, and none for a grid
// of up to 256 KiB.
func AppendRowMajor[T any](dst []T, g *Grid[T]) []T { return append(dst, g.cells...) }

// AppendColMajor is [AppendRowMajor] in [ColMajor] order.
func AppendColMajor[T any](dst []T, g *Grid[T]) []T { return appendOrder(dst, g, byCol) }

// AppendSnake is [AppendRowMajor] in [Snake] order.
func AppendSnake[T any](dst []T, g *Grid[T]) []T { return appendOrder(dst, g, bySnake) }

// AppendSpiral is [AppendRowMajor] in [Spiral] order.
func AppendSpiral[T any](dst []T, g *Grid[T], conv ...Convention) []T {
	return appendOrder(dst, g, spiralOrder(conv))
}

// AppendDiagonals is [AppendRowMajor] in [Diagonals] order.
func AppendDiagonals[T any](dst []T, g *Grid[T], conv ...Convention) []T {
	return appendOrder(dst, g, diagonalOrder(conv))
}

// AppendAntiDiagonals is [AppendRowMajor] in [AntiDiagonals] order.
func AppendAntiDiagonals[T any](dst []T, g *Grid[T], conv ...Convention) []T {
	return appendOrder(dst, g, antiDiagonalOrder(conv))
}

// AppendZigzag is [AppendRowMajor] in [Zigzag] order.
func AppendZigzag[T any](dst []T, g *Grid[T], conv ...Convention) []T {
	return appendOrder(dst, g, zigzagOrder(conv))
}

// AppendRings appends one slice to dst for each of the [Rings] of g, outermost
// first. It takes O(R·C) time and allocates the R·C cells at once; appending
// to one ring never changes the next.
func AppendRings[T any](dst [][]T, g *Grid[T], conv ...Convention) [][]T {
	rest := AppendSpiral(make([]T, 0, len(g.cells)), g, conv...)
	dst = slices.Grow(dst, (min(g.rows, g.cols)+1)/2)
	for h, w := g.rows, g.cols; len(rest) > 0; h, w = h-2, w-2 {
		n := h*w - max(h-2, 0)*max(w-2, 0)
		dst, rest = append(dst, rest[:n:n]), rest[n:]
	}
	return dst
}

// SpiralFill numbers the cells of g from 1 to R·C in [Spiral] order, in O(R·C)
// time with no allocation. It panics, with g unchanged, if T cannot hold R·C.
func SpiralFill[T Integer](g *Grid[T], conv ...Convention) { numberCells(g, spiralOrder(conv)) }

// SnakeFill is [SpiralFill] in [Snake] order.
func SnakeFill[T Integer](g *Grid[T]) { numberCells(g, bySnake) }

func numberCells[T Integer](g *Grid[T], o order) {
	if n := len(g.cells); int(T(n)) != n {
		panic(fmt.Sprintf("impl: %T cells cannot number a %d×%d grid up to %d: use a wider cell type", T(0), g.rows, g.cols, n))
	}
	var last T
	o.runs(g.rows, g.cols, func(u run) bool {
		at, step := u.r*g.cols+u.c, u.dr*g.cols+u.dc
		for i := range u.n {
			g.cells[at+i*step] = last + T(i+1)
		}
		last += T(u.n)
		return true
	})
}

func appendOrder[T any](dst []T, g *Grid[T], o order) []T {
	to := len(dst)
	dst = slices.Grow(dst, len(g.cells))[:to+len(g.cells)]
	if size := kernel.Size[T](); size < cacheLine && len(g.cells)*size > cachedBytes {
		gatherTiled(dst[to:], g, o)
		return dst
	}
	o.runs(g.rows, g.cols, func(u run) bool {
		copyRun(dst[to:to+u.n], g, u)
		to += u.n
		return true
	})
	return dst
}

// copyRun fills dst with the cells from the start of u.
func copyRun[T any](dst []T, g *Grid[T], u run) {
	src, from, step := g.cells, u.r*g.cols+u.c, u.dr*g.cols+u.dc
	switch {
	case step == 1 && len(dst) >= longRun:
		copy(dst, src[from:])
	case step == -1 && len(dst) >= longRun:
		copyReversed(dst, src[from+1-len(dst):])
	default:
		for i := range dst {
			dst[i] = src[from]
			from += step
		}
	}
}

func copyReversed[T any](dst, src []T) {
	copy(dst, src)
	move.FlipLR(kernel.Dense(dst, 1, len(dst)))
}
