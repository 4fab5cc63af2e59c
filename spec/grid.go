// Package spec defines every grid operation in the plainest code that will do.
// It is the reference against which other code is judged.
//
// Cell (r, c) is row r, column c, counted from 0 at the top left. No function
// changes its input or recurses, and each takes time and memory in proportion
// to the number of cells unless it says otherwise. An argument outside an
// operation's domain causes a panic that names the cause and the remedy.
package spec

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Grid is an immutable rectangle of cells. A 0×3 grid differs from a 3×0
// one. The zero value is the 0×0 grid.
type Grid[T any] struct {
	rows, cols int
	cells      []T // row-major
}

// Build returns the rows×cols grid that holds cell(r, c) at (r, c). It calls
// cell in row-major order, and panics on a negative or overflowing shape.
func Build[T any](rows, cols int, cell func(r, c int) T) Grid[T] {
	g := blank[T](rows, cols)
	for p := range g.points {
		g.set(p, cell(p.Row, p.Col))
	}
	return g
}

// FromRows returns a grid that holds a copy of rows. If they differ in length,
// the error names the first that differs from row 0.
func FromRows[T any](rows [][]T) (Grid[T], error) {
	if len(rows) == 0 {
		return Grid[T]{}, nil
	}
	cols := len(rows[0])
	for r, row := range rows {
		if len(row) != cols {
			return Grid[T]{}, fmt.Errorf("spec: row %d has length %d but row 0 has length %d: make every row the same length", r, len(row), cols)
		}
	}
	return FromCells(slices.Concat(rows...), len(rows), cols)
}

// FromCells returns a rows×cols grid that holds a copy of cells, which are in
// row-major order.
func FromCells[T any](cells []T, rows, cols int) (Grid[T], error) {
	if err := checkShape(rows, cols); err != nil {
		return Grid[T]{}, err
	}
	if len(cells) != rows*cols {
		return Grid[T]{}, fmt.Errorf("spec: a %d×%d grid has %d cells, not %d: correct the shape or the slice", rows, cols, rows*cols, len(cells))
	}
	return Grid[T]{rows, cols, cells}.clone(), nil
}

// Rows returns the number of rows.
func (g Grid[T]) Rows() int { return g.rows }

// Cols returns the number of columns.
func (g Grid[T]) Cols() int { return g.cols }

// At returns cell (r, c). It panics if there is no such cell.
func (g Grid[T]) At(r, c int) T {
	mustBeInside(r, c, g.rows, g.cols)
	return g.at(Point{r, c})
}

// Cells returns a copy of the cells in row-major order.
func (g Grid[T]) Cells() []T { return g.clone().cells }

// ToRows returns a copy of the cells, one slice for each row.
func (g Grid[T]) ToRows() [][]T {
	rows := make([][]T, g.rows)
	for r := range rows {
		rows[r] = Crop(g, r, 0, 1, g.cols).cells
	}
	return rows
}

// String draws the grid, one line for each row, with cells aligned on the
// right. A grid with no cells is shown by its shape.
func (g Grid[T]) String() string {
	if g.empty() {
		return fmt.Sprintf("(empty %d×%d)", g.rows, g.cols)
	}
	width := 0
	for _, v := range g.cells {
		width = max(width, utf8.RuneCountInString(fmt.Sprint(v)))
	}
	padded := convert(g, func(v T) string { return fmt.Sprintf("%*s", width, fmt.Sprint(v)) })
	var lines []string
	for _, row := range padded.ToRows() {
		lines = append(lines, strings.Join(row, " "))
	}
	return strings.Join(lines, "\n")
}

func (g *Grid[T]) empty() bool      { return len(g.cells) == 0 }
func (g *Grid[T]) has(p Point) bool { return inside(p.Row, p.Col, g.rows, g.cols) }
func (g *Grid[T]) at(p Point) T     { return g.cells[p.Row*g.cols+p.Col] }
func (g *Grid[T]) last() Point      { return Point{g.rows - 1, g.cols - 1} }

// set is only for a grid that no caller has seen yet.
func (g *Grid[T]) set(p Point, v T) { g.cells[p.Row*g.cols+p.Col] = v }

// points yields each position, row after row.
func (g *Grid[T]) points(yield func(Point) bool) {
	for r := 0; r < g.rows && !g.empty(); r++ {
		for c := range g.cols {
			if !yield(Point{r, c}) {
				return
			}
		}
	}
}

func (g Grid[T]) clone() Grid[T] { return Grid[T]{g.rows, g.cols, append([]T{}, g.cells...)} }

// blank returns a grid of zero values.
func blank[T any](rows, cols int) Grid[T] {
	return Grid[T]{rows, cols, make([]T, area(rows, cols))}
}

// convert returns the grid of f(v) for each cell v.
func convert[T, U any](g Grid[T], f func(T) U) Grid[U] {
	return Build(g.rows, g.cols, func(r, c int) U { return f(g.at(Point{r, c})) })
}

// area returns rows·cols, and panics if that is no grid's shape.
func area(rows, cols int) int {
	if err := checkShape(rows, cols); err != nil {
		panic(err.Error())
	}
	return rows * cols
}

func checkShape(rows, cols int) error {
	if rows < 0 || cols < 0 {
		return fmt.Errorf("spec: the shape %d×%d has a negative side: use sides of 0 or more", rows, cols)
	}
	if cols > 0 && rows > math.MaxInt/cols {
		return fmt.Errorf("spec: a %d×%d grid has more cells than an int can count: use a smaller shape", rows, cols)
	}
	return nil
}

// refuse panics on an argument outside an operation's domain.
func refuse(format string, args ...any) { panic("spec: " + fmt.Sprintf(format, args...)) }
