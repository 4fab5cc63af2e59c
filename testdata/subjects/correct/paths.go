package correct

import (
	"container/heap"
	"math"
)

// UpdateMatrix overwrites each cell with its steps to the nearest 0, in two passes.
func UpdateMatrix(m [][]int) [][]int {
	rows, cols := len(m), len(m[0])
	relax := func(r, c int, dirs [][2]int) {
		for _, d := range dirs {
			if inBounds(m, r+d[0], c+d[1]) {
				m[r][c] = min(m[r][c], m[r+d[0]][c+d[1]]+1)
			}
		}
	}
	for i := range rows * cols {
		m[i/cols][i%cols] *= rows + cols
		relax(i/cols, i%cols, dirs4[2:])
	}
	for i := rows*cols - 1; i >= 0; i-- {
		relax(i/cols, i%cols, dirs4[:2])
	}
	return m
}

// DistanceBruteForce measures from every 1 to every 0.
func DistanceBruteForce(m [][]uint8) [][]int {
	var zeros, ones []Cell
	for r, row := range m {
		for c, v := range row {
			if v == 0 {
				zeros = append(zeros, Cell{r, c})
			} else {
				ones = append(ones, Cell{r, c})
			}
		}
	}
	dist := newGrid[int](size(m))
	for _, p := range ones {
		best := math.MaxInt
		for _, z := range zeros {
			best = min(best, max(p.Row-z.Row, z.Row-p.Row)+max(p.Col-z.Col, z.Col-p.Col))
		}
		dist[p.Row][p.Col] = best
	}
	return dist
}

// ShortestPath returns the fewest moves across a maze of 0s, or -1. It walls up the maze.
func ShortestPath(maze [][]int) int { return movesFromExit(maze, dirs4) }

// ShortestPathBinaryMatrix returns the cells of the shortest path that may cut corners, or -1.
func ShortestPathBinaryMatrix(maze [][]int) int {
	if moves := movesFromExit(maze, dirs8); moves >= 0 {
		return moves + 1
	}
	return -1
}

func movesFromExit(maze [][]int, dirs [][2]int) int {
	level := []Cell{{len(maze) - 1, len(maze[0]) - 1}}
	for moves := 0; len(level) > 0; moves++ {
		var next []Cell
		for _, p := range level {
			if !inBounds(maze, p.Row, p.Col) || maze[p.Row][p.Col] != 0 {
				continue
			}
			if p == (Cell{}) {
				return moves
			}
			maze[p.Row][p.Col] = 1
			for _, d := range dirs {
				next = append(next, Cell{p.Row + d[0], p.Col + d[1]})
			}
		}
		level = next
	}
	return -1
}

// CheapestPath returns the least sum of a path that moves in four directions, by Dijkstra's method.
func CheapestPath(grid [][]int) int {
	rows, cols := len(grid), len(grid[0])
	seen := newGrid[bool](rows, cols)
	seen[0][0] = true
	for open := (&frontier{{grid[0][0], 0, 0}}); ; {
		p := heap.Pop(open).(visit)
		if p.r == rows-1 && p.c == cols-1 {
			return p.cost
		}
		for _, d := range dirs4 {
			if r, c := p.r+d[0], p.c+d[1]; inBounds(grid, r, c) && !seen[r][c] {
				seen[r][c] = true // the cost is the cell's, so the first way in is the cheapest
				heap.Push(open, visit{p.cost + grid[r][c], r, c})
			}
		}
	}
}

type visit struct{ cost, r, c int }

type frontier []visit

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].cost < (*f)[j].cost }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(v any)         { *f = append(*f, v.(visit)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// MinPathSum returns the least sum of a path that moves right and down, using grid as its table.
func MinPathSum(grid [][]int) int {
	rows, cols := len(grid), len(grid[0])
	for r := rows - 1; r >= 0; r-- {
		for c := cols - 1; c >= 0; c-- {
			switch {
			case r+1 < rows && c+1 < cols:
				grid[r][c] += min(grid[r+1][c], grid[r][c+1])
			case r+1 < rows:
				grid[r][c] += grid[r+1][c]
			case c+1 < cols:
				grid[r][c] += grid[r][c+1]
			}
		}
	}
	return grid[0][0]
}

// MinPathSumOneRow keeps one row of sums, bordered by infinity.
func MinPathSumOneRow(grid [][]float64) float64 {
	rows, cols := size(grid)
	if rows == 0 || cols == 0 {
		return 0
	}
	best := make([]float64, cols+1)
	for c := range best {
		best[c] = math.Inf(1)
	}
	best[1] = 0
	for _, row := range grid {
		for c, v := range row {
			best[c+1] = min(best[c], best[c+1]) + v
		}
	}
	return best[cols]
}
