package impl_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

// A twinned move is one of impl's moves beside its naive definition.
type twinnedMove[T any] struct {
	name  string
	turns bool
	grid  func(*impl.Grid[T])
	view  func(impl.View[T])              // the move in place, if it keeps the shape
	look  func(impl.View[T]) impl.View[T] // the view that reads the same, if there is one
	to    func(r, c int) (int, int)
}

// twinnedMoves returns every move of a rows×cols grid, with k and l as the
// arguments of those that take any. The first eight are EXIF's, in order.
func twinnedMoves[T any](rows, cols, k, l int) []twinnedMove[T] {
	type (
		G = *impl.Grid[T]
		V = impl.View[T]
	)
	lastR, lastC := rows-1, cols-1
	dr, dc, shift := wholeMod(k, rows), wholeMod(l, cols), wholeMod(k, rows*cols)
	return []twinnedMove[T]{
		{"nothing", false, func(G) {}, func(V) {}, func(v V) V { return v }, func(r, c int) (int, int) { return r, c }},
		{"FlipLR", false, G.FlipLR, V.FlipLR, V.FlippedLR, func(r, c int) (int, int) { return r, lastC - c }},
		{"Rotate180", false, G.Rotate180, V.Rotate180, V.Rotated180, func(r, c int) (int, int) { return lastR - r, lastC - c }},
		{"FlipUD", false, G.FlipUD, V.FlipUD, V.FlippedUD, func(r, c int) (int, int) { return lastR - r, c }},
		{"Transpose", true, G.Transpose, nil, V.Transposed, func(r, c int) (int, int) { return c, r }},
		{"RotateCW", true, G.RotateCW, nil, V.RotatedCW, func(r, c int) (int, int) { return c, lastR - r }},
		{"AntiTranspose", true, G.AntiTranspose, nil, V.AntiTransposed, func(r, c int) (int, int) { return lastC - c, lastR - r }},
		{"RotateCCW", true, G.RotateCCW, nil, V.RotatedCCW, func(r, c int) (int, int) { return lastC - c, r }},
		{"Roll", false, func(g G) { g.Roll(k, l) }, func(v V) { v.Roll(k, l) }, nil,
			func(r, c int) (int, int) { return (r + dr) % rows, (c + dc) % cols }},
		{"Shift", false, func(g G) { g.Shift(k) }, func(v V) { v.Shift(k) }, nil,
			func(r, c int) (int, int) { i := (r*cols + c + shift) % (rows * cols); return i / cols, i % cols }},
		{"RotateRings", false, func(g G) { g.RotateRings(k) }, func(v V) { v.RotateRings(k) }, nil, ringSteps(rows, cols, k, false)},
		{"RotateRings counter-clockwise", false, func(g G) { g.RotateRings(k, impl.CounterClockwise) },
			func(v V) { v.RotateRings(k, impl.CounterClockwise) }, nil, ringSteps(rows, cols, k, true)},
	}
}

// wholeMod returns k mod n in [0, n), by arithmetic that cannot overflow.
func wholeMod(k, n int) int {
	return int(new(big.Int).Mod(big.NewInt(int64(k)), big.NewInt(int64(max(n, 1)))).Int64())
}

// ringSteps returns where each cell goes, having walked round every ring.
func ringSteps(rows, cols, k int, back bool) func(r, c int) (int, int) {
	var to map[[2]int][2]int
	walk := func() {
		to = map[[2]int][2]int{}
		for d := 0; min(rows, cols)-2*d > 1; d++ {
			var ring [][2]int
			at, h, w := [2]int{d, d}, rows-2*d-1, cols-2*d-1
			for _, leg := range [][3]int{{0, 1, w}, {1, 0, h}, {0, -1, w}, {-1, 0, h}} {
				for range leg[2] {
					ring, at = append(ring, at), [2]int{at[0] + leg[0], at[1] + leg[1]}
				}
			}
			if back {
				slices.Reverse(ring)
			}
			steps := wholeMod(k, len(ring))
			for i, p := range ring {
				to[p] = ring[(i+steps)%len(ring)]
			}
		}
	}
	return func(r, c int) (int, int) {
		if to == nil {
			walk()
		}
		if p, ok := to[[2]int{r, c}]; ok {
			return p[0], p[1]
		}
		return r, c
	}
}

// want returns the moved copy of cells, and its shape.
func (m twinnedMove[T]) want(cells []T, rows, cols int) (moved []T, newRows, newCols int) {
	moved, newRows, newCols = make([]T, len(cells)), rows, cols
	if m.turns {
		newRows, newCols = cols, rows
	}
	for r := range rows {
		for c := range cols {
			toR, toC := m.to(r, c)
			moved[toR*newCols+toC] = cells[r*cols+c]
		}
	}
	return moved, newRows, newCols
}

// checkMoves makes each move in turn on the same cells, against its twin.
func checkMoves[T comparable](t *testing.T, cells []T, rows, cols int, moves []twinnedMove[T]) {
	t.Helper()
	for _, m := range moves {
		want, wantRows, wantCols := m.want(cells, rows, cols)
		g := mustWrap(t, cells, rows, cols)
		m.grid(g)
		if g.Rows() != wantRows || g.Cols() != wantCols || !slices.Equal(cells, want) {
			t.Fatalf("%s of %d×%d %T is wrong; it became %d×%d", m.name, rows, cols, cells, g.Rows(), g.Cols())
		}
	}
}

func mustWrap[T any](t *testing.T, cells []T, rows, cols int) *impl.Grid[T] {
	t.Helper()
	g, err := impl.Wrap(cells, rows, cols)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
