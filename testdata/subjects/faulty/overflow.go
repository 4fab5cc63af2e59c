package faulty

// CountRegionsSixteenBits counts the groups of 1s joined up, down, left or right.
func CountRegionsSixteenBits(grid [][]int) int {
	var label uint16 // Fault: wraps after 65,535 regions.
	for r, row := range grid {
		for c := range row {
			if row[c] == 1 {
				label++
				sink(grid, r, c, 1, dirs4)
			}
		}
	}
	return int(label)
}

// MaxAreaOfIslandByteArea returns the area of the largest group of 1s.
func MaxAreaOfIslandByteArea(grid [][]uint8) int {
	var best uint8 // Fault: an area does not fit the type of a cell.
	for r, row := range grid {
		for c := range row {
			if row[c] == 1 {
				best = max(best, uint8(sink(grid, r, c, 1, dirs4)))
			}
		}
	}
	return int(best)
}

// UpdateMatrixSaturates returns the steps from each cell to the nearest 0.
func UpdateMatrixSaturates(m [][]int) [][]int {
	const far = 255 // Fault: no distance can come out larger.
	rows, cols := size(m)
	dist := newGrid[int](rows, cols)
	relax := func(r, c, nr, nc int) {
		if inBounds(dist, nr, nc) {
			dist[r][c] = min(dist[r][c], dist[nr][nc]+1)
		}
	}
	for r := range rows {
		for c := range cols {
			dist[r][c] = m[r][c] * far
			relax(r, c, r-1, c)
			relax(r, c, r, c-1)
		}
	}
	for r := rows - 1; r >= 0; r-- {
		for c := cols - 1; c >= 0; c-- {
			relax(r, c, r+1, c)
			relax(r, c, r, c+1)
		}
	}
	return dist
}

// FloodFillShortCoordinates recolours the region that holds (sr, sc).
func FloodFillShortCoordinates(img [][]int, sr, sc, color int) [][]int {
	type point struct{ r, c int16 } // Fault: a side may be longer than 32,768.
	old := img[sr][sc]
	if old == color {
		return img
	}
	for queue := []point{{int16(sr), int16(sc)}}; len(queue) > 0; queue = queue[1:] {
		if r, c := queue[0].r, queue[0].c; inBounds(img, int(r), int(c)) && img[r][c] == old {
			img[r][c] = color
			queue = append(queue, point{r - 1, c}, point{r + 1, c}, point{r, c - 1}, point{r, c + 1})
		}
	}
	return img
}

// SpiralFillShortCounter numbers a matrix along a clockwise spiral.
func SpiralFillShortCounter(rows, cols int) [][]int {
	m := newGrid[int](rows, cols)
	var count int16 // Fault: turns negative after 32,767.
	for layer := 0; 2*layer < min(rows, cols); layer++ {
		for _, p := range ring(rows, cols, layer) {
			count++
			m[p[0]][p[1]] = int(count)
		}
	}
	return m
}

// ShiftGridAddsFirst moves every cell k places along the rows, the last to the first.
func ShiftGridAddsFirst(grid [][]int, k int) [][]int {
	rows, cols := size(grid)
	out := newGrid[int](rows, cols)
	for i := range rows * cols {
		j := mod(i+k, rows*cols) // Fault: i+k overflows when k is near the largest int.
		out[j/cols][j%cols] = grid[i/cols][i%cols]
	}
	return out
}

// RangeSumThirtyTwoBits returns the sum from (r1, c1) to (r2, c2), both included.
func RangeSumThirtyTwoBits(m [][]int64, r1, c1, r2, c2 int) int64 {
	var sum int32 // Fault: narrower than the cells and the result.
	for _, row := range m[r1 : r2+1] {
		for _, v := range row[c1 : c2+1] {
			sum += int32(v)
		}
	}
	return int64(sum)
}

// QueensMaskTooNarrow reports whether no two queens attack each other.
func QueensMaskTooNarrow(board [][]int) bool {
	rows, cols := size(board)
	inRow, falling, rising := make([]bool, rows), make([]bool, rows+cols), make([]bool, rows+cols)
	var inCol uint64
	for r, row := range board {
		for c, v := range row {
			if v == 0 {
				continue
			}
			bit := uint64(1) << c // Fault: this is 0 from column 64 on.
			if inRow[r] || inCol&bit != 0 || falling[r-c+cols] || rising[r+c] {
				return false
			}
			inRow[r], falling[r-c+cols], rising[r+c] = true, true, true
			inCol |= bit
		}
	}
	return true
}
