package impl

import (
	"fmt"
	"math"
)

// A Grid is a dense, row-major rectangle of cells over a slice that the caller
// owns. It is not safe for concurrent use while a move or an update runs.
type Grid[T any] struct {
	cells      []T
	rows, cols int
}

// Wrap returns the rows×cols grid stored in cells, without copying it.
// It reports an error if a side is negative or len(cells) is not rows·cols.
func Wrap[T any](cells []T, rows, cols int) (*Grid[T], error) {
	n, err := area(rows, cols)
	if err != nil {
		return nil, err
	}
	if n != len(cells) {
		return nil, fmt.Errorf("impl: a %d×%d grid needs %d cells but the slice has %d: pass a slice of that length", rows, cols, n, len(cells))
	}
	return &Grid[T]{cells: cells[:n:n], rows: rows, cols: cols}, nil
}

// area returns rows·cols, or says why no grid has that shape.
func area(rows, cols int) (int, error) {
	if rows < 0 || cols < 0 {
		return 0, fmt.Errorf("impl: a grid cannot be %d×%d: pass sides of 0 or more", rows, cols)
	}
	if cols > 0 && rows > math.MaxInt/cols {
		return 0, fmt.Errorf("impl: %d×%d cells overflow an int: pass smaller sides", rows, cols)
	}
	return rows * cols, nil
}

// Rows returns the number of rows.
func (g *Grid[T]) Rows() int { return g.rows }

// Cols returns the number of columns.
func (g *Grid[T]) Cols() int { return g.cols }

// Cells returns the wrapped slice, row after row. It is not a copy.
func (g *Grid[T]) Cells() []T { return g.cells }

// At returns cell (r, c). It panics if the cell is outside the grid.
func (g *Grid[T]) At(r, c int) T { return g.row(r)[c] }

// Set stores value in cell (r, c). It panics if the cell is outside the grid.
func (g *Grid[T]) Set(r, c int, value T) { g.row(r)[c] = value }

func (g *Grid[T]) row(r int) []T {
	if uint(r) >= uint(g.rows) {
		panic(fmt.Sprintf("impl: row %d is outside a %d×%d grid", r, g.rows, g.cols))
	}
	return g.cells[r*g.cols:][:g.cols:g.cols]
}
