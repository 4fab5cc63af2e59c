package impl

import (
	"fmt"
	"slices"
)

// AppendRowMajor appends the cells of g to dst in [RowMajor] order and returns
// the result. Like every append, it takes O(R·C) time and allocates only if dst
// lacks the room. The spare capacity of dst must not overlap g.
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
	rest := AppendSpiral(nil, g, conv...)
	dst = slices.Grow(dst, (min(g.rows, g.cols)+1)/2)
	for h, w := g.rows, g.cols; len(rest) > 0; h, w = h-2, w-2 {
		n := h*w - max(h-2, 0)*max(w-2, 0)
		dst, rest = append(dst, rest[:n:n]), rest[n:]
	}
	return dst
}

// SpiralFill numbers the cells of g from 1 to R·C in [Spiral] order, in O(R·C)
// time with no allocation. It panics, with g unchanged, if T cannot hold R·C.
func SpiralFill[T integer](g *Grid[T], conv ...Convention) { numberCells(g, spiralOrder(conv)) }

// SnakeFill is [SpiralFill] in [Snake] order.
func SnakeFill[T integer](g *Grid[T]) { numberCells(g, bySnake) }

func numberCells[T integer](g *Grid[T], o order) {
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

// A run that crosses rows uses one cell of each cache line that it loads, and
// the runs beside it use the others. So long ones wait in a batch and then
// descend together, a band of rows at a time:
//
//	a b c d      a, b, c and d each copy band 0,
//	a b c d
//	-------
//	a b c d      then each copies band 1.
//	a b c d
const (
	batchRuns = 128
	bandRows  = 8
	shortRun  = 4 * bandRows
)

// A descent is a run turned to go down the grid: what is left of it lies in
// rows [top, end), and its next cell goes from index from to index to.
type descent struct{ top, end, from, fromStep, to, toStep int }

func appendOrder[T any](dst []T, g *Grid[T], o order) []T {
	to := len(dst)
	dst = slices.Grow(dst, len(g.cells))[:to+len(g.cells)]
	var room [batchRuns]descent
	batch := room[:0]
	o.runs(g.rows, g.cols, func(u run) bool {
		from, step := u.r*g.cols+u.c, u.dr*g.cols+u.dc
		switch {
		case u.dr == 0 || u.n < shortRun:
			copyRun(dst[to:to+u.n], g.cells, from, step)
		case u.dr > 0:
			batch = append(batch, descent{u.r, u.r + u.n, from, step, to, 1})
		default:
			batch = append(batch, descent{u.r - u.n + 1, u.r + 1, from + (u.n-1)*step, -step, to + u.n - 1, -1})
		}
		if len(batch) == batchRuns {
			descend(dst, g.cells, batch)
			batch = batch[:0]
		}
		to += u.n
		return true
	})
	descend(dst, g.cells, batch)
	return dst
}

func copyRun[T any](dst, src []T, from, step int) {
	if step == 1 {
		copy(dst, src[from:])
		return
	}
	for i := range dst {
		dst[i] = src[from]
		from += step
	}
}

func descend[T any](dst, src []T, batch []descent) {
	if len(batch) == 0 {
		return
	}
	top, end := batch[0].top, batch[0].end
	for _, d := range batch {
		top, end = min(top, d.top), max(end, d.end)
	}
	for ; top < end; top += bandRows {
		for i := range batch {
			d := &batch[i]
			from, to := d.from, d.to
			for ; d.top < min(d.end, top+bandRows); d.top++ {
				dst[to] = src[from]
				from, to = from+d.fromStep, to+d.toStep
			}
			d.from, d.to = from, to
		}
	}
}
