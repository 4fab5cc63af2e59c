package faulty

import (
	"runtime"
	"slices"
	"sync"
)

type placement struct {
	unit, index int
	digit       byte
}

var (
	placedMu sync.Mutex
	placed   = map[placement]bool{}
)

// IsValidSudokuRemembers reports whether no digit repeats in a row, column or box.
func IsValidSudokuRemembers(board [][]byte) bool {
	placedMu.Lock()
	defer placedMu.Unlock()
	// Fault: placed still holds the digits of earlier boards.
	for r, row := range board {
		for c, digit := range row {
			if digit == '.' {
				continue
			}
			for unit, index := range [3]int{r, c, r/3*3 + c/3} {
				if placed[placement{unit, index, digit}] {
					return false
				}
				placed[placement{unit, index, digit}] = true
			}
		}
	}
	return true
}

var (
	largestMu sync.Mutex
	largest   int
)

// MaxAreaOfIslandKeepsBest returns the area of the largest group of 1s.
func MaxAreaOfIslandKeepsBest(grid [][]int) int {
	largestMu.Lock()
	defer largestMu.Unlock()
	// Fault: largest is not reset.
	for r, row := range grid {
		for c := range row {
			largest = max(largest, sink(grid, r, c, 1, dirs4))
		}
	}
	return largest
}

var (
	zeroColMu sync.Mutex
	zeroCol   []bool
)

// SetZeroesStaleFlags clears the row and column of each zero, in place.
func SetZeroesStaleFlags(m [][]int) {
	zeroColMu.Lock()
	defer zeroColMu.Unlock()
	if _, cols := size(m); len(zeroCol) != cols {
		zeroCol = make([]bool, cols) // Fault: a matrix as wide as the last one inherits its flags.
	}
	for _, row := range m {
		for c, v := range row {
			zeroCol[c] = zeroCol[c] || v == 0
		}
	}
	for _, row := range m {
		zeroRow := slices.Contains(row, 0)
		for c := range row {
			if zeroRow || zeroCol[c] {
				row[c] = 0
			}
		}
	}
}

// LifeStripesLackHalo returns the next generation, with a stripe of rows for each processor.
func LifeStripesLackHalo(board [][]int) [][]int {
	next := newGrid[int](size(board))
	workers := runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for w := range workers {
		from, to := w*len(board)/workers, (w+1)*len(board)/workers
		wg.Go(func() {
			stripe := board[from:to] // Fault: the rows just above and below are needed too.
			for r, row := range stripe {
				for c, v := range row {
					next[from+r][c] = nextState(v, liveNeighbors(stripe, r, c))
				}
			}
		})
	}
	wg.Wait()
	return next
}

// FlipLRStripesDropRows mirrors each row in place, with a stripe of rows for each processor.
func FlipLRStripesDropRows(m [][]int) {
	workers := runtime.GOMAXPROCS(0)
	height := len(m) / workers
	var wg sync.WaitGroup
	for w := range workers {
		from, to := w*height, (w+1)*height
		if w == workers-1 && to < len(m) {
			to++ // Fault: with three workers or more, several rows may be left over.
		}
		wg.Go(func() {
			for _, row := range m[from:to] {
				slices.Reverse(row)
			}
		})
	}
	wg.Wait()
}
