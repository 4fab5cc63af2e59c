package spec

import (
	"cmp"
	"slices"
)

// A Point is the position of a cell.
type Point struct{ Row, Col int }

func (p Point) plus(step Point) Point { return Point{p.Row + step.Row, p.Col + step.Col} }

// The steps from a cell to its neighbours.
var (
	up, down, left, right = Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}

	fourSteps  = []Point{up, left, right, down}
	eightSteps = []Point{{-1, -1}, up, {-1, 1}, left, right, {1, -1}, down, {1, 1}}
)

func stepsOf(conv []Convention) []Point {
	if slices.Contains(conv, EightWay) {
		return eightSteps
	}
	return fourSteps
}

// FlatIndex returns the place of (r, c) in the row-major order of a rows×cols
// grid, or -1 and false if there is no such cell.
func FlatIndex(r, c, rows, cols int) (int, bool) {
	if area(rows, cols) == 0 || !inside(r, c, rows, cols) {
		return -1, false
	}
	return r*cols + c, true
}

// PointAt is the inverse of [FlatIndex]. It reports false if there is no cell i.
func PointAt(i, rows, cols int) (Point, bool) {
	if i >= area(rows, cols) || i < 0 {
		return Point{}, false
	}
	return Point{i / cols, i % cols}, true
}

// Neighbors returns the cells that touch (r, c), in row-major order: four at
// most, or [EightWay]. With [Wrapping], opposite borders touch; even so no cell
// is listed twice, or as its own neighbour. It panics if there is no cell (r, c).
func Neighbors(r, c, rows, cols int, conv ...Convention) []Point {
	mustBeInside(r, c, rows, cols)
	cell := Point{r, c}
	found := []Point{}
	for _, step := range stepsOf(conv) {
		q := cell.plus(step)
		if slices.Contains(conv, Wrapping) {
			q = wrap(q, rows, cols)
		}
		if inside(q.Row, q.Col, rows, cols) && q != cell {
			found = append(found, q)
		}
	}
	slices.SortFunc(found, inRowMajorOrder)
	return slices.Compact(found)
}

func inRowMajorOrder(p, q Point) int {
	return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Col, q.Col))
}

// wrap brings p back into the grid from the opposite edge.
func wrap(p Point, rows, cols int) Point { return Point{mod(p.Row, rows), mod(p.Col, cols)} }

func inside(r, c, rows, cols int) bool { return 0 <= r && r < rows && 0 <= c && c < cols }

func mustBeInside(r, c, rows, cols int) {
	if !inside(r, c, rows, cols) {
		refuse("cell (%d,%d) is outside the %d×%d grid: rows and columns count from 0", r, c, rows, cols)
	}
}
