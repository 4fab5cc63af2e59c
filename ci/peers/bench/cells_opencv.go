//go:build opencv

package main

// int opencv_regions(void *cells, void *labels, int rows, int cols, int neighbors);
// void opencv_fill(void *cells, int rows, int cols, int r, int c, int colour);
import "C"

import "unsafe"

func init() {
	opencvRegions = func(cells []byte, labels []int32, rows, cols, neighbors int) int {
		return int(C.opencv_regions(unsafe.Pointer(&cells[0]), unsafe.Pointer(&labels[0]), C.int(rows), C.int(cols), C.int(neighbors)))
	}
	opencvFill = func(cells []byte, rows, cols, r, c int, color byte) {
		C.opencv_fill(unsafe.Pointer(&cells[0]), C.int(rows), C.int(cols), C.int(r), C.int(c), C.int(color))
	}
}
