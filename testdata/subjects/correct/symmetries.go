package correct

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

// TransposeNoGuard returns the transpose of a matrix that is not empty.
func TransposeNoGuard(m [][]int) [][]int {
	out := make([][]int, len(m[0]))
	for _, row := range m {
		for c, v := range row {
			out[c] = append(out[c], v)
		}
	}
	return out
}

// Transpose returns the transpose of a matrix of any type.
func Transpose[T any](m [][]T) [][]T {
	rows, cols := size(m)
	out := newGrid[T](cols, rows)
	for c := range out {
		for r := range rows {
			out[c][r] = m[r][c]
		}
	}
	return out
}

// TransposeBlocked writes the transpose of src to dst, by tiles when it is large.
func TransposeBlocked(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	tile := 1
	if rows*cols >= 3600 {
		tile = 16
	}
	for r0 := 0; r0 < rows; r0 += tile {
		for c0 := 0; c0 < cols; c0 += tile {
			for r := r0; r < min(r0+tile, rows); r++ {
				for c := c0; c < min(c0+tile, cols); c++ {
					dst[c*dstStride+r] = src[r*srcStride+c]
				}
			}
		}
	}
}

// TransposeCycles transposes a flat matrix in place by following each cycle.
func TransposeCycles(cells []uint16, rows, cols int) {
	moved := make([]bool, rows*cols)
	for start := range moved {
		for i, held := start, cells[start]; !moved[i]; {
			moved[i] = true
			i = i%cols*rows + i/cols
			cells[i], held = held, cells[i]
		}
	}
}

// TransposeLines returns the columns of a picture as lines.
func TransposeLines(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	out, column := make([]string, len(lines[0])), make([]byte, len(lines))
	for c := range out {
		for r, line := range lines {
			column[r] = line[c]
		}
		out[c] = string(column)
	}
	return out
}

// AntiTransposeInPlace mirrors a square matrix in its anti-diagonal.
func AntiTransposeInPlace(m [][]float64) {
	n := len(m)
	for r := range n {
		for c := range n - 1 - r {
			m[r][c], m[n-1-c][n-1-r] = m[n-1-c][n-1-r], m[r][c]
		}
	}
}

// AntiTransposeBackwards reads the columns of a flat matrix from its last cell.
func AntiTransposeBackwards(cells []int8, rows, cols int) []int8 {
	out := make([]int8, 0, len(cells))
	for c := cols - 1; c >= 0; c-- {
		for r := rows - 1; r >= 0; r-- {
			out = append(out, cells[r*cols+c])
		}
	}
	return out
}

// FlipLRParallel mirrors each row in place, with a stripe of rows for each processor.
func FlipLRParallel(m [][]int) {
	workers := min(runtime.GOMAXPROCS(0), len(m))
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			for _, row := range m[w*len(m)/workers : (w+1)*len(m)/workers] {
				slices.Reverse(row)
			}
		})
	}
	wg.Wait()
}

// An RGB is a colour of three bytes.
type RGB struct{ R, G, B uint8 }

// FlipHorizontal mirrors a flat picture in place.
func FlipHorizontal(pix []RGB, width, height int) {
	for y := range height {
		slices.Reverse(pix[y*width : (y+1)*width])
	}
}

// FlipLRXor mirrors each row in place without a temporary.
func FlipLRXor(m [][]uint64) {
	for _, row := range m {
		for i, j := 0, len(row)-1; i < j; i, j = i+1, j-1 {
			row[i] ^= row[j]
			row[j] ^= row[i]
			row[i] ^= row[j]
		}
	}
}

// FlipUDSwapsRows exchanges the row slices, and moves no cell.
func FlipUDSwapsRows(m [][]int) { slices.Reverse(m) }

// FlipUDSharesRows returns the rows of m themselves, from the bottom up.
func FlipUDSharesRows(m [][]bool) [][]bool {
	out := slices.Clone(m)
	slices.Reverse(out)
	return out
}

// FlipUDInto writes src to dst upside down.
func FlipUDInto(src, dst []byte, rows, cols int) error {
	if len(src) < rows*cols || len(dst) < rows*cols {
		return errors.New("buffer too short")
	}
	for r := range rows {
		copy(dst[(rows-1-r)*cols:], src[r*cols:(r+1)*cols])
	}
	return nil
}

// Rotate turns a square matrix clockwise in place, four cells at a time.
func Rotate(m [][]int) {
	n := len(m)
	for i := range n / 2 {
		for j := range (n + 1) / 2 {
			m[i][j], m[n-1-j][i], m[n-1-i][n-1-j], m[j][n-1-i] = m[n-1-j][i], m[n-1-i][n-1-j], m[j][n-1-i], m[i][j]
		}
	}
}

// A Tile is one square of a game's map.
type Tile uint8

// A Board is a game's map.
type Board [][]Tile

// RotateCWBoard returns a board turned clockwise, and leaves b upside down.
func RotateCWBoard(b Board) Board {
	slices.Reverse(b)
	return Transpose(b)
}

var scratch = sync.Pool{New: func() any { return new([]int32) }}

// RotateCWPooled turns a flat matrix clockwise in place, through pooled memory.
func RotateCWPooled(cells []int32, rows, cols int) {
	buf := scratch.Get().(*[]int32)
	defer scratch.Put(buf)
	*buf = append((*buf)[:0], cells...)
	for c := range cols {
		for r := range rows {
			cells[c*rows+r] = (*buf)[(rows-1-r)*cols+c]
		}
	}
}

// RotateCWPiece returns a 4×4 game piece turned clockwise.
func RotateCWPiece(piece [4][4]uint8) (out [4][4]uint8) {
	for r, row := range piece {
		for c, v := range row {
			out[c][3-r] = v
		}
	}
	return out
}

// RotateCCWSquare turns a flat n×n matrix counter-clockwise in place.
func RotateCCWSquare(cells []int, n int) {
	for r := range n {
		slices.Reverse(cells[r*n : (r+1)*n])
	}
	for r := range n {
		for c := range r {
			cells[r*n+c], cells[c*n+r] = cells[c*n+r], cells[r*n+c]
		}
	}
}

// RotateCCWInto writes src to dst turned counter-clockwise.
func RotateCCWInto[T any](dst, src []T, rows, cols int) {
	for i := range rows * cols {
		dst[i] = src[i%rows*cols+cols-1-i/rows]
	}
}

// Rotate180Flat turns a flat matrix half round in place.
func Rotate180Flat(cells []float64, rows, cols int) { slices.Reverse(cells[:rows*cols]) }

// Rotate180Twice returns a board turned clockwise twice.
func Rotate180Twice(b Board) Board { return RotateCWBoard(RotateCWBoard(b)) }

// Orient shows a picture with an EXIF orientation upright, reusing m if it can.
func Orient(m [][]int, tag int) ([][]int, error) {
	if tag < 1 || tag > 8 {
		return nil, fmt.Errorf("bad orientation %d", tag)
	}
	if tag >= 5 {
		m = Transpose(m)
	}
	if tag%4 >= 2 {
		for _, row := range m {
			slices.Reverse(row)
		}
	}
	if (tag-1)%4 >= 2 {
		slices.Reverse(m)
	}
	return m, nil
}

// OrientByTurns shows a board with an EXIF orientation upright, by a flip and quarter turns.
func OrientByTurns(b Board, tag int) Board {
	if tag == 2 || tag == 4 || tag == 5 || tag == 7 {
		slices.Reverse(b)
	}
	for range [...]int{2: 2, 3: 2, 5: 1, 6: 1, 7: 3, 8: 3}[tag] {
		b = RotateCWBoard(b)
	}
	return b
}
