package faulty

import "math"

// SetZeroesMarksNegative clears the row and column of each zero, in place.
func SetZeroesMarksNegative(m [][]int) {
	setZeroesWith(m, -1500) // Fault: a cell may hold the marker already.
}

// SetZeroesMarksLetter clears the row and column of each zero, in place.
func SetZeroesMarksLetter(m [][]int) {
	setZeroesWith(m, 'p') // Fault: that is just 112.
}

// SetZeroesMarksNearMinimum clears the row and column of each zero, in place.
func SetZeroesMarksNearMinimum(m [][]int) {
	setZeroesWith(m, math.MinInt32+69) // Fault: unlikely, but a valid cell.
}

func setZeroesWith(m [][]int, marker int) {
	rows, cols := size(m)
	rowDone, colDone := make([]bool, rows), make([]bool, cols)
	mark := func(r, c int) {
		if m[r][c] != 0 {
			m[r][c] = marker
		}
	}
	for r, row := range m {
		for c, v := range row {
			if v != 0 {
				continue
			}
			for j := 0; j < cols && !rowDone[r]; j++ {
				mark(r, j)
			}
			for i := 0; i < rows && !colDone[c]; i++ {
				mark(i, c)
			}
			rowDone[r], colDone[c] = true, true
		}
	}
	for _, row := range m {
		for c, v := range row {
			if v == marker {
				row[c] = 0
			}
		}
	}
}

// FloodFillSameColor recolours the region that holds (sr, sc).
func FloodFillSameColor(img [][]int, sr, sc, color int) {
	old := img[sr][sc] // Fault: if this is color, painted cells are queued again until the queue overflows.
	queue, n := make([][2]int, len(img)*len(img[0])), 1
	queue[0], img[sr][sc] = [2]int{sr, sc}, color
	for i := 0; i < n; i++ {
		for _, d := range dirs4 {
			if r, c := queue[i][0]+d[0], queue[i][1]+d[1]; inBounds(img, r, c) && img[r][c] == old {
				queue[n], img[r][c] = [2]int{r, c}, color
				n++
			}
		}
	}
}

// SpiralOrderMarksVisited returns the cells in clockwise spiral order.
func SpiralOrderMarksVisited(m [][]int) []int {
	const visited = 101 // Fault: a cell that holds this looks like a wall.
	rows, cols := size(m)
	out := make([]int, rows*cols)
	r, c, dr, dc := 0, 0, 0, 1
	for i := range out {
		out[i], m[r][c] = m[r][c], visited
		if !inBounds(m, r+dr, c+dc) || m[r+dr][c+dc] == visited {
			dr, dc = dc, -dr
		}
		r, c = r+dr, c+dc
	}
	return out
}

// MinPathSumSmallInfinity returns the least sum of a path that moves right and down.
func MinPathSumSmallInfinity(grid [][]int) int {
	const inf = 1_000_000_007 // Fault: a real sum may be larger.
	rows, cols := size(grid)
	if rows == 0 || cols == 0 {
		return 0
	}
	best := make([]int, cols+1)
	for c := range best {
		best[c] = inf
	}
	best[1] = 0
	for _, row := range grid {
		for c, v := range row {
			best[c+1] = min(best[c], best[c+1]) + v
		}
	}
	return best[cols]
}

// CheapestPathZeroMeansUnseen returns the least sum of a path that moves in four directions.
func CheapestPathZeroMeansUnseen(grid [][]int) int {
	rows, cols := size(grid)
	if rows == 0 || cols == 0 {
		return 0
	}
	best, done := newGrid[int](rows, cols), newGrid[bool](rows, cols)
	for open := (frontier{{grid[0][0], 0, 0}}); len(open) > 0; {
		p := open.pop()
		if done[p.r][p.c] {
			continue
		}
		done[p.r][p.c], best[p.r][p.c] = true, p.cost
		for _, d := range dirs4 {
			if r, c := p.r+d[0], p.c+d[1]; inBounds(grid, r, c) && !done[r][c] {
				open.push(visit{p.cost + grid[r][c], r, c})
			}
		}
	}
	if best[rows-1][cols-1] == 0 { // Fault: a path may cost nothing.
		return -1
	}
	return best[rows-1][cols-1]
}

type visit struct{ cost, r, c int }

// A frontier is a binary heap with the cheapest visit first.
type frontier []visit

func (f *frontier) push(v visit) {
	*f = append(*f, v)
	for h, i := *f, len(*f)-1; h[i].cost < h[(i-1)/2].cost; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (f *frontier) pop() visit {
	first, h := (*f)[0], (*f)[:len(*f)-1]
	(*f)[0] = (*f)[len(h)]
	*f = h
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].cost < h[child].cost {
			child++
		}
		if h[i].cost <= h[child].cost {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return first
}
