package spec

import "slices"

const unreached = -1

// A wave is a breadth-first search of a grid. It reaches no cell twice.
type wave[T comparable] struct {
	grid    Grid[T]
	steps   []Point
	moves   Grid[int] // the fewest moves from a source, or unreached
	reached []Point   // in order
}

func newWave[T comparable](g Grid[T], conv []Convention) wave[T] {
	moves := Grid[int]{g.rows, g.cols, slices.Repeat([]int{unreached}, len(g.cells))}
	return wave[T]{g, stepsOf(conv), moves, make([]Point, 0, len(g.cells))}
}

// spread moves outward from the sources over cells that hold the value over.
// It returns the sources and the cells that it reached from them.
func (w *wave[T]) spread(over T, sources ...Point) []Point {
	first := len(w.reached)
	for _, p := range sources {
		w.reach(p, 0)
	}
	for i := first; i < len(w.reached); i++ {
		p := w.reached[i]
		for _, step := range w.steps {
			q := p.plus(step)
			if w.grid.has(q) && w.grid.at(q) == over && w.moves.at(q) == unreached {
				w.reach(q, w.moves.at(p)+1)
			}
		}
	}
	return w.reached[first:]
}

func (w *wave[T]) reach(p Point, moves int) {
	w.moves.set(p, moves)
	w.reached = append(w.reached, p)
}
