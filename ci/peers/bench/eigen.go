//go:build eigen

package main

// #include <stdbool.h>
// void eigen_turn(void *grid, int size, int rows, int cols, bool clockwise);
import "C"

import "unsafe"

func init() {
	libraries["Eigen"] = func(j job, grid, _ []byte) *entry {
		if !j.turns() || j.size == 3 {
			return nil
		}
		clockwise := C.bool(j.move == rotateCW)
		run := func() { C.eigen_turn(unsafe.Pointer(&grid[0]), C.int(j.size), C.int(j.rows), C.int(j.cols), clockwise) }
		return &entry{run: run, copying: j.rows != j.cols, native: true}
	}
}
