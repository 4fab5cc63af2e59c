package spec

// move returns the rows×cols grid in which cell (r, c) of g has gone to to(r, c).
func move[T any](g Grid[T], rows, cols int, to func(r, c int) Point) Grid[T] {
	moved := blank[T](rows, cols)
	for p := range g.points {
		moved.set(to(p.Row, p.Col), g.at(p))
	}
	return moved
}

// Transpose mirrors g in the diagonal from its top left.
func Transpose[T any](g Grid[T]) Grid[T] {
	return move(g, g.cols, g.rows, func(r, c int) Point { return Point{c, r} })
}

// AntiTranspose mirrors g in the diagonal from its top right.
func AntiTranspose[T any](g Grid[T]) Grid[T] {
	return move(g, g.cols, g.rows, func(r, c int) Point { return Point{g.cols - 1 - c, g.rows - 1 - r} })
}

// FlipLR exchanges left and right.
func FlipLR[T any](g Grid[T]) Grid[T] {
	return move(g, g.rows, g.cols, func(r, c int) Point { return Point{r, g.cols - 1 - c} })
}

// FlipUD exchanges top and bottom.
func FlipUD[T any](g Grid[T]) Grid[T] {
	return move(g, g.rows, g.cols, func(r, c int) Point { return Point{g.rows - 1 - r, c} })
}

// RotateCW turns g a quarter turn clockwise.
func RotateCW[T any](g Grid[T]) Grid[T] {
	return move(g, g.cols, g.rows, func(r, c int) Point { return Point{c, g.rows - 1 - r} })
}

// RotateCCW turns g a quarter turn counter-clockwise.
func RotateCCW[T any](g Grid[T]) Grid[T] {
	return move(g, g.cols, g.rows, func(r, c int) Point { return Point{g.cols - 1 - c, r} })
}

// Rotate180 turns g a half turn.
func Rotate180[T any](g Grid[T]) Grid[T] {
	return move(g, g.rows, g.cols, func(r, c int) Point { return Point{g.rows - 1 - r, g.cols - 1 - c} })
}

// Orient shows upright an image stored with the given EXIF orientation.
// It panics unless tag is 1 to 8.
func Orient[T any](g Grid[T], tag int) Grid[T] {
	if tag < 1 || tag > 8 {
		refuse("%d is not an EXIF orientation: use a tag from 1 to 8", tag)
	}
	moveFor := []func(Grid[T]) Grid[T]{
		1: Grid[T].clone,
		2: FlipLR[T],
		3: Rotate180[T],
		4: FlipUD[T],
		5: Transpose[T],
		6: RotateCW[T],
		7: AntiTranspose[T],
		8: RotateCCW[T],
	}
	return moveFor[tag](g)
}

// Roll moves every cell dr rows down and dc columns right, wrapping round.
func Roll[T any](g Grid[T], dr, dc int) Grid[T] {
	return move(g, g.rows, g.cols, func(r, c int) Point { return Point{advance(r, dr, g.rows), advance(c, dc, g.cols)} })
}

// Shift moves every cell k places along the row-major order, wrapping round.
func Shift[T any](g Grid[T], k int) Grid[T] {
	return move(g, g.rows, g.cols, func(r, c int) Point {
		i := advance(r*g.cols+c, k, g.rows*g.cols)
		return Point{i / g.cols, i % g.cols}
	})
}

// RotateRings moves every cell k places round its ring: clockwise, or
// [CounterClockwise]. A single row or column left in the middle stays.
func RotateRings[T any](g Grid[T], k int, conv ...Convention) Grid[T] {
	moved := g.clone()
	closedRings := min(g.rows, g.cols) / 2
	for _, ring := range Rings(g.rows, g.cols, conv...)[:closedRings] {
		for i, p := range ring {
			moved.set(ring[advance(i, k, len(ring))], g.at(p))
		}
	}
	return moved
}

// Crop returns the rows×cols rectangle of g whose top left cell is (top, left).
// It panics unless the rectangle lies within g.
func Crop[T any](g Grid[T], top, left, rows, cols int) Grid[T] {
	if min(top, left, rows, cols) < 0 || rows > g.rows-top || cols > g.cols-left {
		refuse("a %d×%d rectangle at (%d,%d) is not within a %d×%d grid: give a corner and sides that fit", rows, cols, top, left, g.rows, g.cols)
	}
	return Build(rows, cols, func(r, c int) T { return g.at(Point{top + r, left + c}) })
}

// advance returns the place k after i on a circle of n places. Whole laps come
// off k first, so that a vast k cannot overflow the sum.
func advance(i, k, n int) int { return mod(i+k%n, n) }

// mod returns a modulo n, from 0 to n-1. Go's % is negative when a is.
func mod(a, n int) int {
	if a%n < 0 {
		return a%n + n
	}
	return a % n
}
