package builtin

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/props"
)

type (
	conventions = []impl.Convention
	path        = iter.Seq2[int, int]
	integer     interface {
		int | int16 | int32 | int64 | uint8 | uint64
	}
	number interface{ integer | float32 | float64 }
)

func moves[T any](conv conventions) []row {
	return []row{
		{props.Transpose, "Grid.Transpose", (*impl.Grid[T]).Transpose},
		{props.AntiTranspose, "Grid.AntiTranspose", (*impl.Grid[T]).AntiTranspose},
		{props.FlipLR, "Grid.FlipLR", (*impl.Grid[T]).FlipLR},
		{props.FlipUD, "Grid.FlipUD", (*impl.Grid[T]).FlipUD},
		{props.RotateCW, "Grid.RotateCW", (*impl.Grid[T]).RotateCW},
		{props.RotateCCW, "Grid.RotateCCW", (*impl.Grid[T]).RotateCCW},
		{props.Rotate180, "Grid.Rotate180", (*impl.Grid[T]).Rotate180},
		{props.Roll, "Grid.Roll", (*impl.Grid[T]).Roll},
		{props.Crop, "Crop", impl.Crop[T]},
		{props.Shift, "Grid.Shift", (*impl.Grid[T]).Shift},
		{props.RotateRings, "Grid.RotateRings", func(g *impl.Grid[T], k int) { g.RotateRings(k, conv...) }},
	}
}

// kernels are the moves that between them use every kernel for one cell width.
func kernels[T any](conventions) []row {
	grid := fmt.Sprintf("Grid[%T]", *new(T))
	return []row{
		{props.RotateCW, grid + ".RotateCW", (*impl.Grid[T]).RotateCW},
		{props.FlipLR, grid + ".FlipLR", (*impl.Grid[T]).FlipLR},
	}
}

func views[T any](conv conventions) []row {
	return []row{
		{props.Transpose, "View.Transposed", impl.View[T].Transposed},
		{props.AntiTranspose, "View.AntiTransposed", impl.View[T].AntiTransposed},
		{props.FlipLR, "View.FlippedLR", impl.View[T].FlippedLR},
		{props.FlipUD, "View.FlippedUD", impl.View[T].FlippedUD},
		{props.RotateCW, "View.RotatedCW", impl.View[T].RotatedCW},
		{props.RotateCCW, "View.RotatedCCW", impl.View[T].RotatedCCW},
		{props.Rotate180, "View.Rotated180", impl.View[T].Rotated180},
		{props.FlipLR, "View.FlipLR", impl.View[T].FlipLR},
		{props.FlipUD, "View.FlipUD", impl.View[T].FlipUD},
		{props.FlipUD, "View.Transposed.FlipLR", func(v impl.View[T]) { v.Transposed().FlipLR() }},
		{props.Rotate180, "View.Rotate180", impl.View[T].Rotate180},
		{props.Roll, "View.Roll", impl.View[T].Roll},
		{props.Crop, "View.Window", impl.View[T].Window},
		{props.Shift, "View.Shift", impl.View[T].Shift},
		{props.RotateRings, "View.RotateRings", func(v impl.View[T], k int) { v.RotateRings(k, conv...) }},
	}
}

// orients only choose among the moves.
func orients(conventions) []row {
	return []row{
		{props.Orient, "Grid.Orient", (*impl.Grid[uint16]).Orient},
		{props.Orient, "OrientImage(RGBA)", orient[*image.RGBA]},
		{props.Orient, "OrientImage(NRGBA64)", orient[*image.NRGBA64]},
		{props.Orient, "OrientImage(Gray16)", orient[*image.Gray16]},
		{props.Orient, "OrientImage(Paletted)", orient[*image.Paletted]},
		{props.Orient, "OrientImage(Gray)", orient[*image.Gray]},
		{props.Orient, "OrientImage(YCbCr)", orientYCbCr},
	}
}

func orient[I image.Image](img I, tag int) error { return impl.OrientImage(img, tag) }

// orientYCbCr panics on an error, which a check would take for a subsampling that is refused on purpose.
func orientYCbCr(img *image.YCbCr, tag int) { must(img, impl.OrientImage(img, tag)) }

func appends[T any](conv conventions) []row {
	return []row{
		{props.RowMajor, "AppendRowMajor", func(g *impl.Grid[T]) []T { return impl.AppendRowMajor(nil, g) }},
		{props.ColMajor, "AppendColMajor", func(g *impl.Grid[T]) []T { return impl.AppendColMajor(nil, g) }},
		{props.Spiral, "AppendSpiral", func(g *impl.Grid[T]) []T { return impl.AppendSpiral(nil, g, conv...) }},
		{props.Snake, "AppendSnake", func(g *impl.Grid[T]) []T { return impl.AppendSnake(nil, g) }},
		{props.Diagonals, "AppendDiagonals", func(g *impl.Grid[T]) []T { return impl.AppendDiagonals(nil, g, conv...) }},
		{props.AntiDiagonals, "AppendAntiDiagonals", func(g *impl.Grid[T]) []T { return impl.AppendAntiDiagonals(nil, g, conv...) }},
		{props.Zigzag, "AppendZigzag", func(g *impl.Grid[T]) []T { return impl.AppendZigzag(nil, g, conv...) }},
		{props.Rings, "AppendRings", func(g *impl.Grid[T]) [][]T { return impl.AppendRings(nil, g, conv...) }},
	}
}

// shapes are the functions that never see a cell.
func shapes(conv conventions) []row {
	return []row{
		{props.RowMajor, "RowMajor", impl.RowMajor},
		{props.ColMajor, "ColMajor", impl.ColMajor},
		{props.Spiral, "Spiral", func(rows, cols int) path { return impl.Spiral(rows, cols, conv...) }},
		{props.Snake, "Snake", impl.Snake},
		{props.Diagonals, "Diagonals", func(rows, cols int) path { return impl.Diagonals(rows, cols, conv...) }},
		{props.AntiDiagonals, "AntiDiagonals", func(rows, cols int) path { return impl.AntiDiagonals(rows, cols, conv...) }},
		{props.Zigzag, "Zigzag", func(rows, cols int) path { return impl.Zigzag(rows, cols, conv...) }},
		{props.Rings, "Rings", func(rows, cols int) (rings [][]impl.Point) {
			for layer, p := range impl.Rings(rows, cols, conv...) {
				if layer == len(rings) {
					rings = append(rings, nil)
				}
				rings[layer] = append(rings[layer], p)
			}
			return rings
		}},
		{props.FlatIndex, "FlatIndex", impl.FlatIndex},
		{props.FlatIndex, "FlatIndex(unchecked)", func(r, c, rows, cols int) int {
			i, _ := impl.FlatIndex(r, c, rows, cols)
			return i
		}},
		{props.FlatIndex, "PointAt", func(i, rows, cols int) (int, int, bool) {
			p, ok := impl.PointAt(i, rows, cols)
			return p.Row, p.Col, ok
		}},
		{props.Neighbors, "Neighbors", func(r, c, rows, cols int) path { return impl.Neighbors(r, c, rows, cols, conv...) }},
	}
}

func integers[T integer](conv conventions) []row {
	return []row{
		{props.SpiralFill, "SpiralFill", func(g *impl.Grid[T]) { impl.SpiralFill(g, conv...) }},
		{props.SnakeFill, "SnakeFill", impl.SnakeFill[T]},
		{props.SetZeroes, "SetZeroes", impl.SetZeroes[T]},
	}
}

// bytewise functions have their fastest paths for cells of one byte.
func bytewise[T integer](conv conventions) []row {
	return []row{
		{props.Life, "Life", func(g *impl.Grid[T]) { impl.Life(g, conv...) }},
		{props.FloodFill, "FloodFill", func(g *impl.Grid[T], r, c int, colour T) { impl.FloodFill(g, r, c, colour, conv...) }},
		{props.Sudoku, "Sudoku", impl.Sudoku[T]},
		{props.Queens, "Queens", impl.Queens[T]},
		{props.CountRegions, "CountRegions", func(g *impl.Grid[T]) int { return impl.CountRegions(g, conv...) }},
		{props.LargestRegion, "LargestRegion", func(g *impl.Grid[T]) int { return impl.LargestRegion(g, conv...) }},
		{props.LabelRegions, "LabelRegions", func(g *impl.Grid[T]) (*impl.Grid[int], int) { return impl.LabelRegions(g, conv...) }},
		{props.Distance, "Distance", impl.Distance[T]},
		{props.ShortestPath, "ShortestPath", func(g *impl.Grid[T]) int { return impl.ShortestPath(g, conv...) }},
	}
}

// wideLife gets the full effort, since only the longest rows are cut into strips.
func wideLife(conv conventions) []row {
	return []row{{props.Life, "Life[int16]", func(g *impl.Grid[int16]) { impl.Life(g, conv...) }}}
}

func numbers[T number](conv conventions) []row {
	return []row{
		{props.SearchSorted, "SearchSorted", func(g *impl.Grid[T], target T) bool { return impl.SearchSorted(g, target, conv...) }},
		{props.RangeSum, "NewSums", impl.NewSums[T]},
		{props.PrefixSums, "PrefixSums", func(g *impl.Grid[T]) *impl.Grid[T] { return impl.PrefixSums(g, conv...) }},
		{props.CheapestPath, "CheapestPath", impl.CheapestPath[T]},
		{props.MinPathSum, "MinPathSum", impl.MinPathSum[T]},
	}
}

// alternatives are second ways to an answer, most of them for grids that are
// not one dense array. Some lack some conventions.
func alternatives[T integer](conv conventions) []row {
	rows := []row{
		{props.Life, "LifeInCells", func(g *impl.Grid[T]) { impl.LifeInCells(g, conv...) }},
		{props.RangeSum, "SumsInPlace", func(g *impl.Grid[T]) *impl.Sums[T] {
			return impl.SumsInPlace(must(impl.Wrap(slices.Clone(g.Cells()), g.Rows(), g.Cols())))
		}},
	}
	if !slices.Contains(conv, impl.Wrapping) {
		rows = append(rows, row{props.Life, "LifeSparse", lifeSparse[T]}, row{props.Life, "LifeStream", lifeStream[T]})
	}
	if !slices.Contains(conv, impl.EqualCells) {
		rows = append(rows, row{props.CountRegions, "RegionCounter", func(grid [][]T) int { return countAsAdded(grid, conv) }})
	}
	if len(conv) == 0 {
		rows = append(rows,
			row{props.CountRegions, "CountRegions3D", func(g *impl.Grid[T]) int { return impl.CountRegions3D([]*impl.Grid[T]{g}) }},
			row{props.CountRegions, "CountRegions3D(upright)", countUpright[T]},
			row{props.Neighbors, "Neighbors3D", neighborsUpright},
			row{props.ShortestPath, "FewestMoves", fewestMoves[T]},
		)
	}
	return rows
}

func marked[T integer](grid [][]T) (points []impl.Point) {
	for r, row := range grid {
		for c, v := range row {
			if v == 1 {
				points = append(points, impl.Point{Row: r, Col: c})
			}
		}
	}
	return points
}

// lifeSparse steps the endless board and keeps what falls inside the grid.
func lifeSparse[T integer](grid [][]T) {
	next := impl.LifeSparse(marked(grid))
	for _, row := range grid {
		clear(row)
	}
	for _, p := range next {
		if p.Row >= 0 && p.Row < len(grid) && p.Col >= 0 && p.Col < len(grid[0]) {
			grid[p.Row][p.Col] = 1
		}
	}
}

func lifeStream[T integer](grid [][]T) (next [][]T, err error) {
	for row, err := range impl.LifeStream(slices.Values(grid)) {
		if err != nil {
			return nil, err
		}
		next = append(next, slices.Clone(row))
	}
	return next, nil
}

// countAsAdded adds every other cell first, so that later ones join regions.
// The count after any addition is that of a smaller grid, which is a case too.
func countAsAdded[T integer](grid [][]T, conv conventions) (count int) {
	counter, points := impl.NewRegionCounter(conv...), marked(grid)
	for _, start := range []int{0, 1} {
		for i := start; i < len(points); i += 2 {
			count = counter.Add(points[i].Row, points[i].Col)
		}
	}
	return count
}

// countUpright stands the grid on its edge, so that each row is a layer.
func countUpright[T integer](grid [][]T) int {
	var layers []*impl.Grid[T]
	for _, row := range grid {
		layers = append(layers, must(impl.Wrap(row, 1, len(row))))
	}
	return impl.CountRegions3D(layers)
}

func neighborsUpright(r, c, rows, cols int) (points []impl.Point) {
	for p := range impl.Neighbors3D(impl.Point3{Layer: r, Col: c}, rows, 1, cols) {
		points = append(points, impl.Point{Row: p.Layer, Col: p.Col})
	}
	return points
}

// fewestMoves asks again with the tightest limit, and with one move too few.
func fewestMoves[T integer](g *impl.Grid[T]) int {
	if len(g.Cells()) == 0 || g.At(0, 0) != 0 {
		return -1
	}
	open := func(p impl.Point) (next []impl.Point) {
		for r, c := range impl.Neighbors(p.Row, p.Col, g.Rows(), g.Cols()) {
			if g.At(r, c) == 0 {
				next = append(next, impl.Point{Row: r, Col: c})
			}
		}
		return next
	}
	within := func(limit int) int {
		return impl.FewestMoves(impl.Point{}, impl.Point{Row: g.Rows() - 1, Col: g.Cols() - 1}, open, limit)
	}
	moves := within(len(g.Cells()))
	if moves >= 0 && (within(moves) != moves || within(moves-1) != -1) {
		panic("the limit is off by one")
	}
	return moves
}
