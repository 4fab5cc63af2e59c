package faulty

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// TransposeBlockedDropsTail writes the transpose of src to dst, by tiles when it is large.
func TransposeBlockedDropsTail(dst, src []float32, rows, cols int) {
	tile := 1
	if rows*cols >= 60*60 {
		tile = 8
	}
	for r0 := 0; r0+tile <= rows; r0 += tile { // Fault: what is left after the last whole tile is not moved.
		for c0 := 0; c0+tile <= cols; c0 += tile {
			for r := r0; r < r0+tile; r++ {
				for c := c0; c < c0+tile; c++ {
					dst[c*rows+r] = src[r*cols+c]
				}
			}
		}
	}
}

// TransposeNarrowPath returns the transpose of a flat matrix, with a path for tall, narrow ones.
func TransposeNarrowPath(cells []int32, rows, cols int) []int32 {
	const panel = 96
	out := make([]int32, len(cells))
	if rows > panel && cols < 16 {
		for r0 := 0; r0 < rows; r0 += panel {
			height := min(panel, rows-r0)
			for c := range cols {
				for r := range height {
					out[r0*cols+c*height+r] = cells[(r0+r)*cols+c] // Fault: each panel is transposed by itself.
				}
			}
		}
		return out
	}
	for i, v := range cells {
		out[i%cols*rows+i/cols] = v
	}
	return out
}

// RotateCCWTiledLosesCorner turns a flat matrix counter-clockwise, by tiles when both sides are long.
func RotateCCWTiledLosesCorner(dst, src []uint16, rows, cols int) {
	const tile = 128
	turn := func(r0, r1, c0, c1 int) {
		for r := r0; r < r1; r++ {
			for c := c0; c < c1; c++ {
				dst[(cols-1-c)*rows+r] = src[r*cols+c]
			}
		}
	}
	if rows < tile || cols < tile {
		turn(0, rows, 0, cols)
		return
	}
	wholeRows, wholeCols := rows/tile*tile, cols/tile*tile
	for r := 0; r < wholeRows; r += tile {
		for c := 0; c < wholeCols; c += tile {
			turn(r, r+tile, c, c+tile)
		}
	}
	turn(0, wholeRows, wholeCols, cols)
	turn(wholeRows, rows, 0, wholeCols) // Fault: the corner where the two margins meet is left out.
}

// FlipLRWordsSkipsMiddle mirrors each row of bytes in place, eight at a time.
func FlipLRWordsSkipsMiddle(pix []byte, rows, cols int) {
	for r := range rows {
		row := pix[r*cols : (r+1)*cols]
		if len(row) < 16 {
			slices.Reverse(row)
			continue
		}
		for ; len(row) >= 16; row = row[8 : len(row)-8] { // Fault: the last 15 or fewer stay as they are.
			head, tail := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(row[len(row)-8:])
			binary.LittleEndian.PutUint64(row, bits.ReverseBytes64(tail))
			binary.LittleEndian.PutUint64(row[len(row)-8:], bits.ReverseBytes64(head))
		}
	}
}

// FlipUDFixedBuffer exchanges top and bottom in place, through a buffer on the stack.
func FlipUDFixedBuffer(pix []uint32, rows, cols int) {
	var buf [1024]uint32
	for r := range rows / 2 {
		top, bottom := pix[r*cols:][:cols], pix[(rows-1-r)*cols:][:cols]
		n := copy(buf[:], top) // Fault: a longer row does not fit.
		copy(top, bottom)
		copy(bottom, buf[:n])
	}
}

// FlattenUnrolledDropsTail returns the cells row after row.
func FlattenUnrolledDropsTail(m [][]int) []int {
	var out []int
	for _, row := range m {
		if len(row) < 4 {
			out = append(out, row...)
			continue
		}
		for c := 0; c+4 <= len(row); c += 4 { // Fault: no loop follows for the last three or fewer.
			out = append(out, row[c], row[c+1], row[c+2], row[c+3])
		}
	}
	return out
}

// LifeWordsDropCarry returns the next generation, with each row packed into words.
func LifeWordsDropCarry(board [][]int) [][]int {
	rows, cols := size(board)
	words := newGrid[uint64](rows+2, (cols+63)/64)
	for r, row := range board {
		for c, v := range row {
			words[r+1][c/64] |= uint64(v) << (c % 64)
		}
	}
	next := newGrid[int](rows, cols)
	for r, row := range board {
		for c, v := range row {
			bit := uint64(1) << (c % 64)
			mask := bit<<1 | bit | bit>>1 // Fault: a neighbour in the next word is not seen.
			live := -v
			for _, line := range words[r : r+3] {
				live += bits.OnesCount64(line[c/64] & mask)
			}
			next[r][c] = nextState(v, live)
		}
	}
	return next
}

// SearchMatrixLongRowsMissLast reports whether target is in a matrix with sorted rows and columns.
func SearchMatrixLongRowsMissLast(m [][]int, target int) bool {
	for _, row := range m {
		if len(row) <= 32 {
			if slices.Contains(row, target) {
				return true
			}
		} else if _, found := slices.BinarySearch(row[:len(row)-1], target); found { // Fault: the end is exclusive already.
			return true
		}
	}
	return false
}
