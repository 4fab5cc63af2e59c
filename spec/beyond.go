package spec

import "slices"

// A Point3 is the position of a cell in a box: a stack of grids of one shape.
type Point3 struct{ Layer, Row, Col int }

// Neighbors3D returns the cells, six at most, that share a face with p, ordered
// by layer, row and column. It panics if p is outside the box.
func Neighbors3D(p Point3, layers, rows, cols int) []Point3 {
	outside := func(q Point3) bool { return q.Layer < 0 || q.Layer >= layers || !inside(q.Row, q.Col, rows, cols) }
	l, r, c := p.Layer, p.Row, p.Col
	if outside(p) {
		refuse("cell (%d,%d,%d) is outside the %d×%d×%d box: layers, rows and columns count from 0", l, r, c, layers, rows, cols)
	}
	six := []Point3{{l - 1, r, c}, {l, r - 1, c}, {l, r, c - 1}, {l, r, c + 1}, {l, r + 1, c}, {l + 1, r, c}}
	return slices.DeleteFunc(six, outside)
}

// CountRegions3D returns the number of groups of 1s joined face to face. Cells
// are as for [CountRegions]. It panics if the layers differ in shape.
func CountRegions3D[T Number](layers []Grid[T]) int {
	var unseen []Grid[int]
	for l, g := range layers {
		if first := layers[0]; g.rows != first.rows || g.cols != first.cols {
			refuse("layer %d is %d×%d but layer 0 is %d×%d: give every layer the same shape", l, g.rows, g.cols, first.rows, first.cols)
		}
		unseen = append(unseen, bits(g))
	}
	regions := 0
	for l, g := range unseen {
		for p := range g.points {
			if g.at(p) == 1 {
				regions++
				erase(unseen, Point3{l, p.Row, p.Col})
			}
		}
	}
	return regions
}

// erase clears the region of 1s that holds start.
func erase(box []Grid[int], start Point3) {
	queue := []Point3{start}
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		layer := box[p.Layer]
		if layer.At(p.Row, p.Col) == 1 {
			layer.set(Point{p.Row, p.Col}, 0)
			queue = append(queue, Neighbors3D(p, len(box), layer.rows, layer.cols)...)
		}
	}
}

// FewestMoves returns the fewest moves between two states, where next lists the
// states one move on. It returns -1 if limit moves are not enough. Its time and
// memory grow with the number of states within limit moves of from.
func FewestMoves[S comparable](from, to S, next func(S) []S, limit int) int {
	seen := map[S]bool{from: true}
	states := []S{from} // those that take exactly so many moves
	for moves := 0; moves <= limit && len(states) > 0; moves++ {
		if slices.Contains(states, to) {
			return moves
		}
		var further []S
		for _, s := range states {
			for _, t := range next(s) {
				if !seen[t] {
					seen[t] = true
					further = append(further, t)
				}
			}
		}
		states = further
	}
	return unreached
}
