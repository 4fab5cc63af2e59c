// Package move rearranges a plane of cells in place.
package move

import "github.com/gridlaw/gridlaw/impl/internal/kernel"

// A Turn is one of the four symmetries that exchange rows and columns:
// a transpose, and then the flips that are set.
type Turn struct{ LR, UD bool }

// Apply turns p, which must be square or packed. Afterwards the same memory
// holds Cols rows of Rows cells.
func Apply[T any](p kernel.Plane[T], t Turn) {
	if p.Empty() {
		return
	}
	old := kernel.Dense(make([]T, p.Rows*p.Cols), p.Rows, p.Cols)
	kernel.Copy(old, p)
	if p.Rows != p.Cols {
		p = kernel.Dense(p.Joined().Row(0), p.Cols, p.Rows)
	}
	kernel.Transpose(p.Flipped(t.UD), old.Flipped(t.LR))
}
