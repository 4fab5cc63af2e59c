package impl

import (
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
	"github.com/gridlaw/gridlaw/impl/internal/move"
)

// A View is a way of looking at cells stored elsewhere: a window on them,
// perhaps flipped or turned. Making one takes O(1) time and copies nothing.
// The zero View is 0×0.
//
// Methods named by a participle (FlippedLR) return another view and move
// nothing. Methods named by a verb (FlipLR) move the cells that the view
// shows, as [Grid]'s do, and touch no others; they take O(R·C) time and
// allocate nothing.
type View[T any] struct {
	stored kernel.Plane[T]
	// The view's rows are the stored columns if crossed. Each of the view's
	// own axes may then run backwards.
	crossed, backRows, backCols bool
}

// View returns a view of the whole grid. The view keeps the shape that the
// grid has now, even if the grid is later transposed or turned.
func (g *Grid[T]) View() View[T] { return View[T]{stored: g.plane()} }

// WrapStrided returns a view of the rows×cols grid whose row r starts at
// cells[r*stride]. The last row needs no padding. It reports an error if a
// side is negative, stride is less than cols or the slice is too short.
func WrapStrided[T any](cells []T, rows, cols, stride int) (View[T], error) {
	if err := checkStrided(len(cells), rows, cols, stride, "cells"); err != nil {
		return View[T]{}, err
	}
	return View[T]{stored: kernel.Strided(cells, rows, cols, stride)}, nil
}

// checkStrided says why n units of memory cannot hold the rows, if they cannot.
func checkStrided(n, rows, cols, stride int, units string) error {
	if _, err := area(rows, cols); err != nil {
		return err
	}
	if stride < cols {
		return fmt.Errorf("impl: rows of %d %s overlap at a stride of %d: use a stride of at least %[1]d", cols, units, stride)
	}
	if rows > 0 && cols > 0 && (n < cols || (n-cols)/stride < rows-1) {
		return fmt.Errorf("impl: %d rows of %d %s at a stride of %d do not fit in a slice of %d: it needs (rows−1)·stride + %[2]d", rows, cols, units, stride, n)
	}
	return nil
}

// Rows returns the number of rows.
func (v View[T]) Rows() int {
	rows, _ := v.cross(v.stored.Rows, v.stored.Cols)
	return rows
}

// Cols returns the number of columns.
func (v View[T]) Cols() int {
	_, cols := v.cross(v.stored.Rows, v.stored.Cols)
	return cols
}

// At returns cell (r, c). It panics if the cell is outside the view.
func (v View[T]) At(r, c int) T { return *v.cell(r, c) }

// Set stores value in cell (r, c). It panics if the cell is outside the view.
func (v View[T]) Set(r, c int, value T) { *v.cell(r, c) = value }

// Window returns the rows×cols part of v whose top left cell is (r, c).
// It reports an error unless the window lies within v.
func (v View[T]) Window(r, c, rows, cols int) (View[T], error) {
	if min(r, c, rows, cols) < 0 || rows > v.Rows()-r || cols > v.Cols()-c {
		return View[T]{}, fmt.Errorf("impl: a %d×%d window at (%d, %d) is not within a %d×%d view: pass a corner and sides that fit", rows, cols, r, c, v.Rows(), v.Cols())
	}
	return v.window(r, c, rows, cols), nil
}

// Transposed returns the view that reads as v would after [Grid.Transpose].
func (v View[T]) Transposed() View[T] {
	return View[T]{v.stored, !v.crossed, v.backCols, v.backRows}
}

// FlippedLR returns the view that reads as v would after [Grid.FlipLR].
func (v View[T]) FlippedLR() View[T] { return View[T]{v.stored, v.crossed, v.backRows, !v.backCols} }

// FlippedUD returns the view that reads as v would after [Grid.FlipUD].
func (v View[T]) FlippedUD() View[T] { return View[T]{v.stored, v.crossed, !v.backRows, v.backCols} }

// Rotated180 returns the view that reads as v would after [Grid.Rotate180].
func (v View[T]) Rotated180() View[T] { return v.FlippedLR().FlippedUD() }

// RotatedCW returns the view that reads as v would after [Grid.RotateCW].
func (v View[T]) RotatedCW() View[T] { return v.Transposed().FlippedLR() }

// RotatedCCW returns the view that reads as v would after [Grid.RotateCCW].
func (v View[T]) RotatedCCW() View[T] { return v.Transposed().FlippedUD() }

// AntiTransposed returns the view that reads as v would after [Grid.AntiTranspose].
func (v View[T]) AntiTransposed() View[T] { return v.Transposed().Rotated180() }

// FlipLR is [Grid.FlipLR] on the cells that v shows.
func (v View[T]) FlipLR() {
	if v.crossed {
		move.FlipUD(v.stored)
	} else {
		move.FlipLR(v.stored)
	}
}

// FlipUD is [Grid.FlipUD] on the cells that v shows.
func (v View[T]) FlipUD() { v.Transposed().FlipLR() }

// Rotate180 is [Grid.Rotate180] on the cells that v shows.
func (v View[T]) Rotate180() { move.Rotate180(v.stored) }

// Roll is [Grid.Roll] on the cells that v shows.
func (v View[T]) Roll(dr, dc int) {
	if v.stored.Empty() {
		return
	}
	dr, dc = v.cross(move.Mod(dr, v.Rows(), v.backRows), move.Mod(dc, v.Cols(), v.backCols))
	move.Roll(v.stored, dr, dc)
}

// Shift is [Grid.Shift] on the cells that v shows, in v's own row-major order.
func (v View[T]) Shift(k int) {
	if v.stored.Empty() {
		return
	}
	rows, cols := v.Rows(), v.Cols()
	k = move.Mod(k, rows*cols, false)
	if v.stored.Packed() && !v.crossed && !v.backRows && !v.backCols {
		move.Roll(v.stored.Joined(), 0, k)
		return
	}
	// A shift is a roll in which the cells that wrap round drop one more row.
	v.Roll(k/cols, k%cols)
	v.window(0, 0, rows, k%cols).Roll(1, 0)
}

// RotateRings is [Grid.RotateRings] on the cells that v shows.
func (v View[T]) RotateRings(k int, conv ...Convention) {
	mirrored := v.crossed != (v.backRows != v.backCols) // each mirror reverses the sense
	move.RotateRings(v.stored, k, mirrored != slices.Contains(conv, CounterClockwise))
}

// cross converts a (row, column) pair between the view's axes and the stored ones.
func (v View[T]) cross(r, c int) (int, int) {
	if v.crossed {
		return c, r
	}
	return r, c
}

// corner returns where the stored cells of a window begin.
func (v View[T]) corner(r, c, rows, cols int) (int, int) {
	if v.backRows {
		r = v.Rows() - rows - r
	}
	if v.backCols {
		c = v.Cols() - cols - c
	}
	return v.cross(r, c)
}

func (v View[T]) window(r, c, rows, cols int) View[T] {
	r, c = v.corner(r, c, rows, cols)
	rows, cols = v.cross(rows, cols)
	v.stored = v.stored.Sub(r, c, rows, cols)
	return v
}

func (v View[T]) cell(r, c int) *T {
	if uint(r) >= uint(v.Rows()) || uint(c) >= uint(v.Cols()) {
		panic(fmt.Sprintf("impl: cell (%d, %d) is outside a %d×%d view", r, c, v.Rows(), v.Cols()))
	}
	return v.stored.At(v.corner(r, c, 1, 1))
}
