package impl_test

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

// gridOf returns the rows×cols grid that holds cell(i) at flat index i.
func gridOf[T any](rows, cols int, cell func(i int) T) *impl.Grid[T] {
	cells := make([]T, rows*cols)
	for i := range cells {
		cells[i] = cell(i)
	}
	g, err := impl.Wrap(cells, rows, cols)
	if err != nil {
		panic(err)
	}
	return g
}

func uniform[T any](rows, cols int, v T) *impl.Grid[T] {
	return gridOf(rows, cols, func(int) T { return v })
}

// stopsAtOnce fails if seq yields again after any one of its values is refused.
func stopsAtOnce[K, V any](t *testing.T, name string, seq iter.Seq2[K, V]) {
	t.Helper()
	total := 0
	for range seq {
		total++
	}
	if total == 0 {
		t.Errorf("%s yields nothing", name)
	}
	for stop := 1; stop <= total; stop++ {
		calls := 0
		seq(func(K, V) bool { calls++; return calls < stop })
		if calls != stop {
			t.Errorf("%s yields %d values when told to stop at %d", name, calls, stop)
		}
	}
}

func TestIteratorsStopEarly(t *testing.T) {
	for name, seq := range map[string]iter.Seq2[int, int]{
		"RowMajor": impl.RowMajor(4, 5), "ColMajor": impl.ColMajor(4, 5), "Snake": impl.Snake(4, 5),
		"Spiral": impl.Spiral(4, 5), "Zigzag": impl.Zigzag(4, 5),
		"Diagonals": impl.Diagonals(4, 5), "AntiDiagonals": impl.AntiDiagonals(4, 5),
		"Neighbors": impl.Neighbors(1, 1, 4, 5, impl.EightWay),
	} {
		stopsAtOnce(t, name, seq)
	}
	stopsAtOnce(t, "Rings", impl.Rings(4, 5))
	stopsAtOnce(t, "LifeStream", impl.LifeStream(slices.Values([][]int{{1}, {1}, {1}})))
	stopsAtOnce(t, "Neighbors3D", func(yield func(impl.Point3, bool) bool) {
		impl.Neighbors3D(impl.Point3{Layer: 1, Row: 1, Col: 1}, 3, 3, 3)(func(p impl.Point3) bool { return yield(p, true) })
	})
}

func TestBadArgumentsPanicAndChangeNothing(t *testing.T) {
	g := uniform[int8](12, 12, 100)
	sums := impl.NewSums(g)
	for want, call := range map[string]func(){
		"(12, 0) is outside a 12×12 grid":   func() { impl.FloodFill(g, 12, 0, 1) },
		"(0, -1) is outside a 2×2 grid":     func() { impl.Neighbors(0, -1, 2, 2)(nil) },
		"(2, 0, 0) is outside a 2×2×2 box":  func() { impl.Neighbors3D(impl.Point3{Layer: 2}, 2, 2, 2)(nil) },
		"cannot walk a -1×3 grid":           func() { impl.Spiral(-1, 3)(nil) },
		"int8 cells cannot number":          func() { impl.SpiralFill(g) },
		"cannot sum from (0, 0) to (0, 12)": func() { sums.RangeSum(0, 0, 0, 12) },
		"cannot sum from (1, 0) to (0, 0)":  func() { sums.RangeSum(1, 0, 0, 0) },
		"every path overflows int8":         func() { impl.CheapestPath(g) },
		"(0, 0) costs -1":                   func() { impl.CheapestPath(uniform(1, 1, -1)) },
		"(0, 0) costs NaN":                  func() { impl.CheapestPath(uniform(1, 1, math.NaN())) },
		"layer 1 is 1×1":                    func() { impl.CountRegions3D([]*impl.Grid[int8]{g, uniform[int8](1, 1, 0)}) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q", got)
				}
				if slices.Min(g.Cells()) != 100 || slices.Max(g.Cells()) != 100 {
					t.Error("the grid changed")
				}
			}()
			call()
		})
	}
}

func TestLifeStreamEndsAtARaggedRow(t *testing.T) {
	var got []string
	for row, err := range impl.LifeStream(slices.Values([][]int{{1, 1}, {1, 1}, {1}, {1, 1}})) {
		got = append(got, fmt.Sprint(row, err))
	}
	if len(got) != 2 || got[0] != "[1 1] <nil>" || !strings.Contains(got[1], "row 2 has 1 cells") {
		t.Errorf("got %q, want the first row and then an error that names row 2", got)
	}
}

// Package spec refuses these inputs, so only this test holds impl to its answers.
func TestAnswersBeyondTheSpec(t *testing.T) {
	nan := uniform(1, 2, math.NaN())
	impl.FloodFill(nan, 0, 0, 1)
	overflow, _ := impl.FlatIndex(math.MaxInt/2, 2, math.MaxInt, 3)
	oneDigit := func(v float64) *impl.Grid[float64] {
		g := uniform(9, 9, 0.0)
		g.Set(0, 0, v)
		return g
	}
	detour := uniform[uint8](2, 2, 100)
	detour.Set(1, 0, 1)
	for _, c := range []struct {
		name      string
		got, want any
	}{
		{"distance with no 0", impl.Distance(uniform(2, 2, 1)).Cells(), []int{-1, -1, -1, -1}},
		{"Sudoku of 4×4", impl.Sudoku(uniform(4, 4, 0)), false},
		{"Sudoku with a 10", impl.Sudoku(oneDigit(10)), false},
		{"Sudoku with a fraction", impl.Sudoku(oneDigit(1.5)), false},
		{"regions of a mask", impl.LargestRegion(uniform[byte](2, 2, 255)), 4},
		{"fill from a NaN", nan.Cells(), []float64{1, math.NaN()}},
		{"flat index past an int", overflow, -1},
		{"sum from a table that overflowed", impl.NewSums(uniform[int8](9, 9, 100)).RangeSum(8, 8, 8, 8), 100},
		{"cheapest path when another overflows", impl.CheapestPath(detour), 201},
	} {
		if fmt.Sprint(c.got) != fmt.Sprint(c.want) {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestFloodFillsAHugeRegion(t *testing.T) {
	const side = 4000
	g, _ := impl.Wrap(make([]byte, side*side), side, side)
	if used := heapBytes(func() { impl.FloodFill(g, side/2, side/2, 1) }); used > 4096 {
		t.Errorf("open ground took %d bytes", used)
	}
	if i := slices.Index(g.Cells(), 0); i >= 0 {
		t.Errorf("cell (%d, %d) was not filled", i/side, i%side)
	}
}
