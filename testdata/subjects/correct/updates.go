package correct

import (
	"runtime"
	"slices"
	"sync"
)

// SetZeroes clears the row and column of each zero, with the first of each as markers.
func SetZeroes(m [][]int) {
	firstRow := slices.Contains(m[0], 0)
	for _, row := range m[1:] {
		for c, v := range row {
			if v == 0 {
				m[0][c] = 0
			}
		}
	}
	for _, row := range m[1:] {
		if slices.Contains(row, 0) {
			clear(row)
		}
		for c, v := range m[0] {
			if v == 0 {
				row[c] = 0
			}
		}
	}
	if firstRow {
		clear(m[0])
	}
}

// SetZeroesBruteForce clears a row and a column of a copy for every zero.
func SetZeroesBruteForce(m [][]int16) [][]int16 {
	out := Transpose(Transpose(m))
	for r, row := range m {
		for c, v := range row {
			if v == 0 {
				clear(out[r])
				for _, other := range out {
					other[c] = 0
				}
			}
		}
	}
	return out
}

// SetZeroesWideMarker marks cells with a value that no int32 can hold.
func SetZeroesWideMarker(cells []int32, rows, cols int) {
	const marker = 1 << 40
	rowMark, colMark := make([]int64, rows), make([]int64, cols)
	for i, v := range cells {
		if v == 0 {
			rowMark[i/cols], colMark[i%cols] = marker, marker
		}
	}
	for i := range cells {
		if rowMark[i/cols] == marker || colMark[i%cols] == marker {
			cells[i] = 0
		}
	}
}

// GameOfLife advances a board in place, with the new state in each cell's second bit.
func GameOfLife(board [][]int) {
	for r, row := range board {
		for c := range row {
			live := 0
			for _, d := range dirs8 {
				if inBounds(board, r+d[0], c+d[1]) {
					live += board[r+d[0]][c+d[1]] & 1
				}
			}
			if live|row[c] == 3 {
				row[c] |= 2
			}
		}
	}
	for _, row := range board {
		for c := range row {
			row[c] >>= 1
		}
	}
}

// LifeOnTorus returns the next generation, with the rows dealt out among the processors.
func LifeOnTorus(board [][]bool) [][]bool {
	rows, cols := size(board)
	next, workers := newGrid[bool](rows, cols), min(runtime.GOMAXPROCS(0), rows)
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			for r := w; r < rows; r += workers {
				for c := range cols {
					live := 0
					for _, d := range dirs8 {
						if board[(r+d[0]+rows)%rows][(c+d[1]+cols)%cols] {
							live++
						}
					}
					next[r][c] = live == 3 || live == 2 && board[r][c]
				}
			}
		})
	}
	wg.Wait()
	return next
}

// LifeInto writes the next generation of src to dst, adding each live cell to its neighbours.
func LifeInto(dst, src []uint8, rows, cols int) {
	clear(dst[:rows*cols])
	for i, v := range src[:rows*cols] {
		for _, d := range dirs8 {
			if j, ok := FlatIndex(i/cols+d[0], i%cols+d[1], rows, cols); ok {
				dst[j] += v
			}
		}
	}
	for i, live := range dst[:rows*cols] {
		dst[i] = 0
		if live|src[i] == 3 {
			dst[i] = 1
		}
	}
}

// FloodFill recolours the region that holds (sr, sc), by recursion.
func FloodFill(img [][]int, sr, sc, color int) [][]int {
	old := img[sr][sc]
	var fill func(r, c int)
	fill = func(r, c int) {
		if inBounds(img, r, c) && img[r][c] == old {
			img[r][c] = color
			fill(r+1, c)
			fill(r-1, c)
			fill(r, c+1)
			fill(r, c-1)
		}
	}
	if old != color {
		fill(sr, sc)
	}
	return img
}

// FloodFillScanline recolours the region that holds (x, y), corners touching, a run at a time.
func FloodFillScanline(img [][]uint8, x, y int, color uint8) {
	old := img[y][x]
	for seeds := [][2]int{{x, y}}; len(seeds) > 0 && old != color; seeds = seeds[1:] {
		left, y := seeds[0][0], seeds[0][1]
		row, right := img[y], left
		if row[left] != old {
			continue
		}
		for left > 0 && row[left-1] == old {
			left--
		}
		for right+1 < len(row) && row[right+1] == old {
			right++
		}
		for x := left - 1; x <= right+1; x++ {
			if left <= x && x <= right {
				row[x] = color
			}
			for _, ny := range [2]int{y - 1, y + 1} {
				if inBounds(img, ny, x) && img[ny][x] == old {
					seeds = append(seeds, [2]int{x, ny})
				}
			}
		}
	}
}
