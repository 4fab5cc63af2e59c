package faulty

// NumIslandsWrapsEdge counts the groups of '1' joined up, down, left or right.
func NumIslandsWrapsEdge(grid [][]byte) int {
	rows, cols := size(grid)
	seen, count := make([]bool, rows*cols), 0
	for start := range seen {
		if seen[start] || grid[start/cols][start%cols] != '1' {
			continue
		}
		count++
		seen[start] = true
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			i := queue[0]
			for _, j := range [4]int{i - cols, i + cols, i - 1, i + 1} { // Fault: i±1 may be in another row.
				if j >= 0 && j < len(seen) && !seen[j] && grid[j/cols][j%cols] == '1' {
					seen[j] = true
					queue = append(queue, j)
				}
			}
		}
	}
	return count
}

// FloodFillWrapsLeft recolours the region that holds (sr, sc).
func FloodFillWrapsLeft(img [][]int, sr, sc, color int) [][]int {
	old := img[sr][sc]
	if old == color {
		return img
	}
	img[sr][sc] = color
	for queue := [][2]int{{sr, sc}}; len(queue) > 0; queue = queue[1:] {
		for _, d := range dirs4 {
			r, c := queue[0][0]+d[0], queue[0][1]+d[1]
			if c < 0 {
				c += len(img[0]) // Fault: column -1 becomes the last one.
			}
			if inBounds(img, r, c) && img[r][c] == old {
				img[r][c] = color
				queue = append(queue, [2]int{r, c})
			}
		}
	}
	return img
}

// LifeReadsNextRow returns the next generation of a flat board with a dead border.
func LifeReadsNextRow(cells []uint8, rows, cols int) []uint8 {
	next := make([]uint8, rows*cols)
	for i := range next {
		live := 0
		for _, d := range dirs8 {
			if j := i + d[0]*cols + d[1]; j >= 0 && j < len(cells) { // Fault: the column is not checked.
				live += int(cells[j])
			}
		}
		next[i] = uint8(nextState(int(cells[i]), live))
	}
	return next
}

// LifeOnTorusMissesLeft returns the next generation on a board whose edges meet.
func LifeOnTorusMissesLeft(board [][]int) [][]int {
	rows, cols := size(board)
	next := newGrid[int](rows, cols)
	for r := range rows {
		for c := range cols {
			live := 0
			for _, d := range dirs8 {
				// Fault: -1 % cols is -1, so the left edge does not wrap.
				if nr, nc := (r+d[0]+rows)%rows, (c+d[1])%cols; nc >= 0 {
					live += board[nr][nc]
				}
			}
			next[r][c] = nextState(board[r][c], live)
		}
	}
	return next
}

// NeighborsPastLastColumn lists the cells above, below, left and right of (r, c).
func NeighborsPastLastColumn(r, c, rows, cols int) [][2]int {
	var out [][2]int
	for _, d := range dirs4 {
		if nr, nc := r+d[0], c+d[1]; nr >= 0 && nr < rows && nc >= 0 && nc <= cols { // Fault: nc < cols.
			out = append(out, [2]int{nr, nc})
		}
	}
	return out
}

// A Cell is a position in a grid.
type Cell struct{ Row, Col int }

// NeighborsOnTorusGoesNegative lists the eight cells round (r, c) on a board whose edges meet.
func NeighborsOnTorusGoesNegative(r, c, rows, cols int) []Cell {
	var out []Cell
	for _, d := range dirs8 {
		out = append(out, Cell{(r + d[0]) % rows, (c + d[1]) % cols}) // Fault: % keeps the sign of -1.
	}
	return out
}

// FlatIndexChecksOnlyTotal returns the row-major index of a cell, or -1 if it is out of bounds.
func FlatIndexChecksOnlyTotal(r, c, rows, cols int) int {
	if r < 0 || c < 0 || r >= rows {
		return -1
	}
	if i := r*cols + c; i >= 0 && i < rows*cols { // Fault: a column past the end lands in the next row.
		return i
	}
	return -1
}

// RollPanicsOnNegative moves every cell dr rows down and dc columns right, wrapping round.
func RollPanicsOnNegative(m [][]int, dr, dc int) [][]int {
	rows, cols := size(m)
	out := newGrid[int](rows, cols)
	for r := range rows {
		for c := range cols {
			out[(r+dr%rows)%rows][(c+dc%cols)%cols] = m[r][c] // Fault: a negative step gives a negative index.
		}
	}
	return out
}

// ShiftGridWrapsEachRow moves every cell k places along the rows, the last to the first.
func ShiftGridWrapsEachRow(grid [][]int, k int) [][]int {
	rows, cols := size(grid)
	out := newGrid[int](rows, cols)
	for r := range rows {
		for c := range cols {
			out[r][(c+mod(k, cols))%cols] = grid[r][c] // Fault: the end of a row should go to the next row.
		}
	}
	return out
}

// ShortestPathWrapsEdge returns the fewest moves across a flat maze, or -1.
func ShortestPathWrapsEdge(maze []int, rows, cols int) int {
	n := rows * cols
	if n == 0 || maze[0] != 0 {
		return -1
	}
	cells := make([]int, n) // the length of the path to each, in cells
	cells[0] = 1
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		for _, j := range [4]int{i - cols, i + cols, i - 1, i + 1} { // Fault: i±1 may be in another row.
			if j >= 0 && j < n && maze[j] == 0 && cells[j] == 0 {
				cells[j] = cells[i] + 1
				queue = append(queue, j)
			}
		}
	}
	return cells[n-1] - 1
}

// PrefixSums holds, for each cell, the sum of the rectangle that ends there.
type PrefixSums struct{ sums [][]int }

// NewRangeSumClampsEdge prepares a matrix for sums over rectangles.
func NewRangeSumClampsEdge(m [][]int) *PrefixSums {
	sums := newGrid[int](size(m))
	for r, row := range m {
		run := 0
		for c, v := range row {
			run += v
			sums[r][c] = run
			if r > 0 {
				sums[r][c] += sums[r-1][c]
			}
		}
	}
	return &PrefixSums{sums}
}

// SumRegion returns the sum from (r1, c1) to (r2, c2), both included.
func (p *PrefixSums) SumRegion(r1, c1, r2, c2 int) int {
	r0, c0 := max(r1-1, 0), max(c1-1, 0) // Fault: the sum before the edge is 0, not the edge's own.
	return p.sums[r2][c2] - p.sums[r0][c2] - p.sums[r2][c0] + p.sums[r0][c0]
}
