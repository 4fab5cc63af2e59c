package move

import "github.com/gridlaw/gridlaw/impl/internal/kernel"

// FlipLR reverses each row.
func FlipLR[T any](p kernel.Plane[T]) {
	if half := p.Cols / 2; half > 0 && !p.Empty() {
		kernel.SwapMirrored(p.Sub(0, 0, p.Rows, half), p.Sub(0, p.Cols-half, p.Rows, half))
	}
}

// FlipUD reverses the order of the rows.
func FlipUD[T any](p kernel.Plane[T]) {
	if half := p.Rows / 2; half > 0 && !p.Empty() {
		kernel.Swap(p.Sub(0, 0, half, p.Cols), p.Flipped(true).Sub(0, 0, half, p.Cols))
	}
}

// Rotate180 does both flips in one pass.
func Rotate180[T any](p kernel.Plane[T]) {
	switch half := p.Rows / 2; {
	case p.Empty():
	case p.Packed():
		FlipLR(p.Joined())
	default:
		kernel.SwapMirrored(p.Sub(0, 0, half, p.Cols), p.Flipped(true).Sub(0, 0, half, p.Cols))
		FlipLR(p.Sub(half, 0, p.Rows%2, p.Cols))
	}
}
