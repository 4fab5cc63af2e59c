//go:build fftw

package main

/*
#cgo pkg-config: fftw3 fftw3f
#include <fftw3.h>

// A plan of rank 0 transforms nothing, and only rearranges the grid.
static void *plan(void *grid, int size, int rows, int cols) {
	fftw_iodim dims[] = {{rows, cols, 1}, {cols, 1, rows}};
	if (size == 4) return fftwf_plan_guru_r2r(0, NULL, 2, dims, grid, grid, NULL, FFTW_MEASURE);
	return fftw_plan_guru_r2r(0, NULL, 2, dims, grid, grid, NULL, FFTW_MEASURE);
}

static void execute(void *plan, int size) {
	if (size == 4) fftwf_execute(plan); else fftw_execute(plan);
}
*/
import "C"

import (
	"runtime"
	"unsafe"
)

// planned pins the grids that FFTW's plans point to, for the whole run.
var planned runtime.Pinner

func init() {
	libraries["FFTW"] = func(j job, grid, _ []byte) *entry {
		if j.move != transpose || j.size != 4 && j.size != 8 {
			return nil
		}
		planned.Pin(&grid[0])
		plan := C.plan(unsafe.Pointer(&grid[0]), C.int(j.size), C.int(j.rows), C.int(j.cols))
		if plan == nil {
			return nil
		}
		return &entry{run: func() { C.execute(plan, C.int(j.size)) }, native: true}
	}
}
