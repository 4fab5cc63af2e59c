package correct

import (
	"slices"
	"sort"
	"sync"
)

// IsValidSudoku reports whether no digit repeats in a row, column or box.
func IsValidSudoku(board [][]byte) bool {
	var rows, cols, boxes [9]uint16
	for r, row := range board {
		for c, ch := range row {
			if ch == '.' {
				continue
			}
			bit, b := uint16(1)<<(ch-'1'), r/3*3+c/3
			if (rows[r]|cols[c]|boxes[b])&bit != 0 {
				return false
			}
			rows[r], cols[c], boxes[b] = rows[r]|bit, cols[c]|bit, boxes[b]|bit
		}
	}
	return true
}

// IsValidSudokuByPairs compares every pair of cells. A blank is 0.
func IsValidSudokuByPairs(board [9][9]byte) bool {
	for i := range 81 {
		for j := range i {
			r1, c1, r2, c2 := i/9, i%9, j/9, j%9
			sameUnit := r1 == r2 || c1 == c2 || r1/3 == r2/3 && c1/3 == c2/3
			if sameUnit && board[r1][c1] != 0 && board[r1][c1] == board[r2][c2] {
				return false
			}
		}
	}
	return true
}

var (
	placedMu sync.Mutex
	placed   = map[[3]int]bool{}
)

// IsValidSudokuLines checks a board of lines with a shared map, which it clears first.
func IsValidSudokuLines(board []string) bool {
	placedMu.Lock()
	defer placedMu.Unlock()
	clear(placed)
	for r, line := range board {
		for c, ch := range line {
			for unit, index := range [3]int{r, c, r/3*3 + c/3} {
				key := [3]int{unit, index, int(ch)}
				if ch != '.' && placed[key] {
					return false
				}
				placed[key] = true
			}
		}
	}
	return true
}

// QueensAreSafe compares each queen with all those before it.
func QueensAreSafe(board [][]int) bool {
	var queens []Cell
	for r, row := range board {
		for c, v := range row {
			if v == 0 {
				continue
			}
			for _, q := range queens {
				if dr, dc := r-q.Row, c-q.Col; dr == 0 || dc == 0 || dr == dc || dr == -dc {
					return false
				}
			}
			queens = append(queens, Cell{r, c})
		}
	}
	return true
}

// QueensByRays looks along the four lines that lead on from each queen.
func QueensByRays(board [][]bool) bool {
	for r, row := range board {
		for c, queen := range row {
			for _, d := range dirs8[:4] {
				for nr, nc := r+d[0], c+d[1]; queen && inBounds(board, nr, nc); nr, nc = nr+d[0], nc+d[1] {
					if board[nr][nc] {
						return false
					}
				}
			}
		}
	}
	return true
}

// SearchMatrix walks down and left from the top right of a matrix with sorted rows and columns.
func SearchMatrix(m [][]int, target int) bool {
	for r, c := 0, len(m[0])-1; r < len(m) && c >= 0; {
		switch {
		case m[r][c] == target:
			return true
		case m[r][c] < target:
			r++
		default:
			c--
		}
	}
	return false
}

// SearchMatrixBinary searches a matrix that is sorted row after row as one list.
func SearchMatrixBinary(m [][]int, target int) bool {
	rows, cols := size(m)
	i := sort.Search(rows*cols, func(i int) bool { return m[i/cols][i%cols] >= target })
	return i < rows*cols && m[i/cols][i%cols] == target
}

// SearchRows searches each row of a sorted matrix in turn.
func SearchRows[T ~int8 | ~int](m [][]T, target T) bool {
	return slices.ContainsFunc(m, func(row []T) bool {
		_, found := slices.BinarySearch(row, target)
		return found
	})
}

// A NumMatrix answers sums over rectangles.
type NumMatrix struct{ sums [][]int }

// NewNumMatrix prepares a matrix that is not empty for sums over rectangles.
func NewNumMatrix(m [][]int) NumMatrix {
	sums := newGrid[int](len(m)+1, len(m[0])+1)
	for r, row := range m {
		for c, v := range row {
			sums[r+1][c+1] = sums[r][c+1] + sums[r+1][c] - sums[r][c] + v
		}
	}
	return NumMatrix{sums}
}

// SumRegion returns the sum from (r1, c1) to (r2, c2), both included.
func (n *NumMatrix) SumRegion(r1, c1, r2, c2 int) int {
	return n.sums[r2+1][c2+1] - n.sums[r1][c2+1] - n.sums[r2+1][c1] + n.sums[r1][c1]
}

// RangeSum returns the sum from (r1, c1) to (r2, c2), and leaves running sums in those rows.
func RangeSum(m [][]float64, r1, c1, r2, c2 int) float64 {
	sum := 0.0
	for _, row := range m[r1 : r2+1] {
		for c := c1 + 1; c <= c2; c++ {
			row[c] += row[c-1]
		}
		sum += row[c2]
	}
	return sum
}
