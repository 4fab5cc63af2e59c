package op

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// GridOf returns a rectangular value as the spec's grid.
func GridOf(v trial.Value) spec.Grid[int64] {
	g, err := spec.FromCells(v.Cells, v.Rows, v.Cols)
	if err != nil {
		panic(err) // callers pass only cases and results whose shape is known
	}
	return g
}

// ValueOf returns the spec's grid as a value.
func ValueOf(g spec.Grid[int64]) trial.Value {
	return trial.Value{Rows: g.Rows(), Cols: g.Cols(), Cells: g.Cells()}
}

// gridFields are those of a spec.Grid, which copies its cells on the way in and
// out. For a move, those two copies cost more than the answer does.
type gridFields struct {
	rows, cols int
	cells      []int64
}

// lend is GridOf without the copy. The spec never changes a grid.
func lend(c trial.Case) spec.Grid[int64] {
	return *(*spec.Grid[int64])(unsafe.Pointer(&gridFields{c.Rows, c.Cols, c.Cells}))
}

// Take is ValueOf without the copy, for a grid that is not used again.
func Take(g spec.Grid[int64]) trial.Value {
	fields := (*gridFields)(unsafe.Pointer(&g))
	return trial.Value{Rows: fields.rows, Cols: fields.cols, Cells: fields.cells}
}

var ascending struct {
	sync.Mutex
	labels []int64
}

// Ascending returns the cells 1 to n. All callers share them, so none may change them.
func Ascending(n int) []int64 {
	ascending.Lock()
	defer ascending.Unlock()
	if n > len(ascending.labels) {
		ascending.labels = make([]int64, 1<<bits.Len(uint(n-1)))
		for i := range ascending.labels {
			ascending.labels[i] = int64(i + 1)
		}
	}
	return ascending.labels[:n:n]
}

// isAscending reports whether cells came from Ascending. It may miss those of an earlier call.
func isAscending(cells []int64) bool {
	ascending.Lock()
	defer ascending.Unlock()
	return len(cells) > 0 && unsafe.SliceData(cells) == unsafe.SliceData(ascending.labels)
}
