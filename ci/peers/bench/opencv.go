//go:build opencv

package main

// void opencv_move(int move, void *dst, void *src, int size, int rows, int cols);
import "C"

import (
	"slices"
	"unsafe"
)

func init() {
	libraries["OpenCV"] = func(j job, grid, spare []byte) *entry {
		code := slices.Index([]move{transpose, rotateCW, flipLR, flipUD, rotate180}, j.move)
		dst, copying := grid, j.turns() && j.rows != j.cols
		if copying {
			dst = spare
		}
		run := func() {
			C.opencv_move(C.int(code), unsafe.Pointer(&dst[0]), unsafe.Pointer(&grid[0]), C.int(j.size), C.int(j.rows), C.int(j.cols))
		}
		return &entry{run: run, answer: func() []byte { return dst }, copying: copying, native: true}
	}
}
