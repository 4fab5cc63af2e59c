package walk

// spiralOrder returns the cells of a grid in a clockwise spiral.
func spiralOrder(grid [][]int) []int {
	if len(grid) == 0 {
		return nil
	}
	var out []int
	top, bottom, left, right := 0, len(grid)-1, 0, len(grid[0])-1
	for ; top <= bottom && left <= right; top, bottom, left, right = top+1, bottom-1, left+1, right-1 {
		for c := left; c <= right; c++ {
			out = append(out, grid[top][c])
		}
		for r := top + 1; r <= bottom; r++ {
			out = append(out, grid[r][right])
		}
		for c := right - 1; c >= left && top < bottom; c-- {
			out = append(out, grid[bottom][c])
		}
		for r := bottom - 1; r > top; r-- {
			out = append(out, grid[r][left])
		}
	}
	return out
}
