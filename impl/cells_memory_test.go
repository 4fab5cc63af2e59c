package impl_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

// heapBytes returns the bytes that f allocates, freed or not.
func heapBytes(f func()) int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestIteratorsAllocateNothing(t *testing.T) {
	cells := 0
	allocs := testing.AllocsPerRun(10, func() {
		cells = 0
		for range impl.RowMajor(4, 5) {
			cells++
		}
		for range impl.ColMajor(4, 5) {
			cells++
		}
		for range impl.Snake(4, 5) {
			cells++
		}
		for range impl.Spiral(4, 5, impl.CounterClockwise) {
			cells++
		}
		for range impl.Zigzag(4, 5, impl.DownFirst) {
			cells++
		}
		for range impl.Diagonals(4, 5, impl.FromBottom) {
			cells++
		}
		for range impl.AntiDiagonals(4, 5, impl.FromBottom) {
			cells++
		}
		for range impl.Rings(4, 5, impl.CounterClockwise) {
			cells++
		}
		for range impl.Neighbors(0, 0, 4, 5, impl.EightWay, impl.Wrapping) {
			cells++
		}
		for range impl.Neighbors3D(impl.Point3{}, 2, 2, 2) {
			cells++
		}
	})
	if want := 8*20 + 8 + 3; allocs != 0 || cells != want {
		t.Errorf("%v allocations for %d cells, want none for %d", allocs, cells, want)
	}
}

// The grids are tall, so that a bound in C cannot hide a cost in R·C. A slice
// that grows by append allocates about five times its final size in all.
func TestCellOperationsKeepToTheirMemory(t *testing.T) {
	const rows, cols, n, slack, growth = 4096, 128, 4096 * 128, 1024, 5
	rnd := rand.New(rand.NewPCG(1, 1))
	noise := func(rows int) *impl.Grid[byte] {
		return gridOf(rows, cols, func(int) byte { return byte(rnd.IntN(2)) })
	}
	g, scratch, small, open := noise(rows), noise(rows), noise(64), uniform[byte](rows, cols, 0)
	ints, board, dst := uniform(rows, cols, 1), uniform(9, 9, 0), make([]byte, 0, n)
	sums, box := impl.NewSums(g), slices.Repeat([]*impl.Grid[byte]{noise(4)}, 500)
	var far []impl.Point
	for i := range 1000 {
		far = append(far, impl.Point{Row: i << 20, Col: -i << 20})
	}
	appends := func(g *impl.Grid[byte]) {
		impl.AppendRowMajor(dst, g)
		impl.AppendColMajor(dst, g)
		impl.AppendSnake(dst, g)
		impl.AppendSpiral(dst, g)
		impl.AppendZigzag(dst, g)
		impl.AppendDiagonals(dst, g)
		impl.AppendAntiDiagonals(dst, g)
	}
	for _, c := range []struct {
		name  string
		limit int
		call  func()
	}{
		{"small appends", 0, func() { appends(small) }},
		{"five tiled appends", 5 * 150 << 10, func() { appends(g) }},
		{"AppendRings", n + 160<<10, func() { impl.AppendRings(nil, g) }},
		{"fills", 0, func() { impl.SpiralFill(ints); impl.SnakeFill(ints) }},
		{"Life", 7*cols + slack, func() { impl.Life(scratch, impl.Wrapping) }},
		{"LifeInCells", 0, func() { impl.LifeInCells(scratch, impl.Wrapping) }},
		{"LifeStream", 3*cols + slack, func() {
			impl.LifeStream(slices.Chunk(g.Cells(), cols))(func([]byte, error) bool { return true })
		}},
		{"LifeSparse", 1024 * len(far), func() { impl.LifeSparse(far) }},
		{"SetZeroes", 0, func() { impl.SetZeroes(scratch) }},
		{"Sudoku", 0, func() { impl.Sudoku(board) }},
		{"Queens", (2*rows+3*cols)/8 + slack, func() { impl.Queens(open) }},
		{"SearchSorted", 0, func() { impl.SearchSorted(open, 1); impl.SearchSorted(open, 1, impl.RowMajorSorted) }},
		{"NewSums", n + slack, func() { impl.NewSums(g) }},
		{"SumsInPlace", slack, func() { impl.SumsInPlace(scratch) }},
		{"Reset and RangeSum", 0, func() { sums.Reset(g); sums.RangeSum(1, 1, 9, 9) }},
		{"CountRegions", growth*32*cols + slack, func() { impl.CountRegions(g, impl.EqualCells) }},
		{"LargestRegion", growth*32*cols + slack, func() { impl.LargestRegion(g, impl.EightWay) }},
		{"CountRegions3D", growth * 40 * 4 * cols, func() { impl.CountRegions3D(box) }},
		{"RegionCounter", 256 * len(far), func() {
			var counter impl.RegionCounter
			for _, p := range far {
				counter.Add(p.Row, p.Col)
			}
		}},
		{"Distance", 8*n + slack, func() { impl.Distance(g) }},
		{"ShortestPath", n/8 + growth*3*16*(rows+cols), func() { impl.ShortestPath(open) }},
		{"CheapestPath", n/8 + growth*16*(rows+cols), func() { impl.CheapestPath(ints) }},
		{"MinPathSum", 8*cols + slack, func() { impl.MinPathSum(ints) }},
		{"FewestMoves", 128 * 1000, func() {
			var next [1]int
			impl.FewestMoves(0, -1, func(s int) []int { next[0] = s + 1; return next[:] }, 1000)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			// The runtime's own allocations can only add to a reading.
			used := heapBytes(c.call)
			if used > c.limit {
				used = min(used, heapBytes(c.call))
			}
			if used > c.limit {
				t.Errorf("allocated %d bytes, want at most %d", used, c.limit)
			}
		})
	}
}
