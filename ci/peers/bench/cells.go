package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridlaw/gridlaw/impl"
)

func init() { tables["cells"] = cellsTable }

// OpenCV's functions, or nil if it is missing.
var (
	opencvRegions func(cells []byte, labels []int32, rows, cols, neighbors int) int
	opencvFill    func(cells []byte, rows, cols, r, c int, color byte)
)

// A heat is the race for one case: impl first, then the textbook, then OpenCV
// if it has the operation.
type heat struct {
	reset, copy func()
	field       []contender
}

// cellsTable races the operations that are not moves.
func cellsTable() error {
	table := [][]string{{"case", "impl, ms", "multiple of copy", "speed over textbook", "speed over OpenCV", "extra MiB"}}
	for _, c := range []struct {
		name       string
		rows, cols int
		prepare    func(rows, cols int) heat
	}{
		{"life 1 B", 4000, 4000, lifeHeat},
		{"life 1 B", 4096, 4096, lifeHeat},
		{"life 1 B", 62500, 256, lifeHeat},
		{"life 1 B", 62256, 257, lifeHeat},
		{"life 1 B", 256, 62500, lifeHeat},
		{"life 1 B", 16, 1e6, lifeHeat},
		{"sums, reused table, 4 B", 4000, 4000, sumsHeat(false)},
		{"sums, in place, 4 B", 4000, 4000, sumsHeat(true)},
		{"spiral 4 B", 4096, 4096, spiralHeat},
		{"spiral 4 B", 4000, 4000, spiralHeat},
		{"regions, four-way, 1 B", 4000, 4000, regionsHeat(4)},
		{"regions, eight-way, 1 B", 4000, 4000, regionsHeat(8, impl.EightWay)},
		{"flood fill 1 B", 4000, 4000, floodHeat},
	} {
		name := fmt.Sprintf("%s %d×%d", c.name, c.rows, c.cols)
		if !selected(name) {
			continue
		}
		row, err := c.prepare(c.rows, c.cols).run()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		table = append(table, append([]string{name}, row...))
	}
	printTable(table)
	fmt.Println("\nA speed is the other's time divided by impl's. – was not raced.")
	return nil
}

// run races impl, copy and the wanted peers, and returns the figures of a row.
func (h heat) run() ([]string, error) {
	field := []contender{h.field[0], {name: "copy", run: h.copy, correct: func() bool { return true }}}
	shown := map[string]string{"textbook": "–", "OpenCV": "–"}
	for _, c := range h.field[1:] {
		if c.native && opencvFill == nil {
			shown[c.name] = "missing"
		} else if wanted(c.name) {
			field = append(field, c)
		}
	}
	results, err := race(h.reset, field)
	if err != nil {
		return nil, err
	}
	ours := results[0]
	for i, c := range field {
		shown[c.name] = figure(results[i].seconds / ours.seconds)
	}
	return []string{figure(ours.seconds * 1e3), figure(ours.seconds / results[1].seconds), shown["textbook"], shown["OpenCV"], mebibytes(ours.extra)}, nil
}

// buffers are the memory of a heat: the input, a grid that is reset to it, and
// a spare of the same size.
type buffers[T byte | int32] struct {
	input, cells, spare []T
	grid                *impl.Grid[T]
}

// newBuffers draws each cell of the input from [0, values).
func newBuffers[T byte | int32](rows, cols, values int) buffers[T] {
	n, rng := rows*cols, rand.New(rand.NewPCG(1, 1))
	b := buffers[T]{input: make([]T, n), cells: make([]T, n), spare: make([]T, n)}
	for i := range b.input {
		b.input[i] = T(rng.IntN(values))
	}
	b.grid, _ = impl.Wrap(b.cells, rows, cols) // the sizes agree
	return b
}

func (b buffers[T]) heat(field ...contender) heat {
	return heat{
		reset: func() { clear(b.spare); copy(b.cells, b.input) },
		copy:  func() { copy(b.spare, b.cells) },
		field: field,
	}
}

func holds[T comparable](got, want []T) func() bool {
	return func() bool { return slices.Equal(got, want) }
}

func lifeHeat(rows, cols int) heat {
	b, want := newBuffers[byte](rows, cols, 2), make([]byte, rows*cols)
	textbookLife(want, b.input, rows, cols)
	return b.heat(
		contender{name: "impl", run: func() { impl.Life(b.grid) }, correct: holds(b.cells, want)},
		contender{name: "textbook", run: func() { textbookLife(b.spare, b.cells, rows, cols) }, correct: holds(b.spare, want)},
	)
}

func sumsHeat(inPlace bool) func(rows, cols int) heat {
	return func(rows, cols int) heat {
		b, want := newBuffers[int32](rows, cols, 100), make([]int32, rows*cols)
		textbookSums(want, b.input, rows, cols)
		sums := impl.NewSums(b.grid)
		build := func() { sums.Reset(b.grid) }
		if inPlace {
			build = func() { sums = impl.SumsInPlace(b.grid) }
		}
		correct := func() bool {
			for i, sum := range want {
				if sums.RangeSum(0, 0, i/cols, i%cols) != sum {
					return false
				}
			}
			return true
		}
		return b.heat(
			contender{name: "impl", run: build, correct: correct},
			contender{name: "textbook", run: func() { textbookSums(b.spare, b.cells, rows, cols) }, correct: holds(b.spare, want)},
		)
	}
}

func spiralHeat(rows, cols int) heat {
	b := newBuffers[int32](rows, cols, 1<<30)
	correct := holds(b.spare, textbookSpiral(nil, b.input, rows, cols))
	return b.heat(
		contender{name: "impl", run: func() { impl.AppendSpiral(b.spare[:0], b.grid) }, correct: correct},
		contender{name: "textbook", run: func() { textbookSpiral(b.spare[:0], b.cells, rows, cols) }, correct: correct},
	)
}

func regionsHeat(neighbors int, conv ...impl.Convention) func(rows, cols int) heat {
	return func(rows, cols int) heat {
		b, labels := newBuffers[byte](rows, cols, 2), make([]int32, rows*cols)
		got, want := 0, textbookRegions(slices.Clone(b.input), rows, cols, neighbors)
		correct := func() bool { return got == want }
		return b.heat(
			contender{name: "impl", run: func() { got = impl.CountRegions(b.grid, conv...) }, correct: correct},
			contender{name: "textbook", run: func() { got = textbookRegions(b.cells, rows, cols, neighbors) }, correct: correct},
			contender{name: "OpenCV", run: func() { got = opencvRegions(b.cells, labels, rows, cols, neighbors) }, correct: correct, native: true},
		)
	}
}

func floodHeat(rows, cols int) heat {
	b, r, c := newBuffers[byte](rows, cols, 1), rows/2, cols/2
	correct := holds(b.cells, slices.Repeat([]byte{1}, rows*cols))
	return b.heat(
		contender{name: "impl", run: func() { impl.FloodFill(b.grid, r, c, 1) }, correct: correct},
		contender{name: "textbook", run: func() { textbookFill(nil, b.cells, rows, cols, r, c, 4, 1) }, correct: correct},
		contender{name: "OpenCV", run: func() { opencvFill(b.cells, rows, cols, r, c, 1) }, correct: correct, native: true},
	)
}
