package impl

import (
	"fmt"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
	"github.com/gridlaw/gridlaw/impl/internal/move"
)

// Transpose moves cell (r, c) to (c, r), so an R×C grid becomes C×R.
//
// It takes O(R·C) time. Extra memory is at most 1 MiB for a square, and the
// larger of 1 MiB and a tenth of the grid for any other shape.
func (g *Grid[T]) Transpose() { g.turn(move.Turn{}) }

// AntiTranspose moves cell (r, c) to (C−1−c, R−1−r), a mirror image in the
// other diagonal. Time and memory are as for [Grid.Transpose].
func (g *Grid[T]) AntiTranspose() { g.turn(move.Turn{LR: true, UD: true}) }

// RotateCW turns the grid a quarter clockwise: cell (r, c) moves to
// (c, R−1−r). Time and memory are as for [Grid.Transpose].
func (g *Grid[T]) RotateCW() { g.turn(move.Turn{LR: true}) }

// RotateCCW turns the grid a quarter counter-clockwise: cell (r, c) moves to
// (C−1−c, r). Time and memory are as for [Grid.Transpose].
func (g *Grid[T]) RotateCCW() { g.turn(move.Turn{UD: true}) }

// Rotate180 moves cell (r, c) to (R−1−r, C−1−c).
// It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) Rotate180() { move.Rotate180(g.plane()) }

// FlipLR moves cell (r, c) to (r, C−1−c).
// It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) FlipLR() { move.FlipLR(g.plane()) }

// FlipUD moves cell (r, c) to (R−1−r, c).
// It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) FlipUD() { move.FlipUD(g.plane()) }

// Roll moves cell (r, c) to ((r+dr) mod R, (c+dc) mod C), for any dr and dc.
// It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) Roll(dr, dc int) { g.View().Roll(dr, dc) }

// Shift moves the cell at row-major index i to (i+k) mod R·C, for any k.
// It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) Shift(k int) { g.View().Shift(k) }

// RotateRings advances the cells of each concentric ring k places, for any k:
// clockwise, or the other way with [CounterClockwise]. A single row or column
// left in the middle stays. It takes O(R·C) time and allocates nothing.
func (g *Grid[T]) RotateRings(k int, conv ...Convention) { g.View().RotateRings(k, conv...) }

// Orient makes the move that shows upright an image with this EXIF
// orientation tag:
//
//	1 nothing    3 Rotate180  5 Transpose  7 AntiTranspose
//	2 FlipLR     4 FlipUD     6 RotateCW   8 RotateCCW
//
// Time and memory are that move's. Any other tag is an error and moves nothing.
func (g *Grid[T]) Orient(tag int) error {
	if err := checkTag(tag); err != nil {
		return err
	}
	orientPlane(g.plane(), tag)
	if tagTurns(tag) {
		g.rows, g.cols = g.cols, g.rows
	}
	return nil
}

func (g *Grid[T]) plane() kernel.Plane[T] { return kernel.Dense(g.cells, g.rows, g.cols) }

func (g *Grid[T]) turn(t move.Turn) {
	move.Apply(g.plane(), t)
	g.rows, g.cols = g.cols, g.rows
}

func checkTag(tag int) error {
	if tag < 1 || tag > 8 {
		return fmt.Errorf("impl: %d is not an EXIF orientation: pass 1 to 8, or 1 if the tag is missing", tag)
	}
	return nil
}

// tagTurns reports whether the tag's move exchanges rows and columns.
func tagTurns(tag int) bool { return tag >= 5 }

// tagFlips returns the flips that the tag's move makes, after any transpose.
func tagFlips(tag int) move.Turn {
	return move.Turn{LR: tag%4 == 2 || tag%4 == 3, UD: tag%4 == 3 || tag%4 == 0}
}

func orientPlane[T any](p kernel.Plane[T], tag int) {
	if tagTurns(tag) {
		move.Apply(p, tagFlips(tag))
	} else {
		move.Flip(p, tagFlips(tag))
	}
}
