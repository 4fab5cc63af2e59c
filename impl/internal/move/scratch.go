package move

import (
	"sync"
	"unsafe"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

const line = 64 // bytes in a cache line

// pool keeps scratch between moves, so that they do not pay to have it zeroed
// and paged in again. The collector empties it.
var pool = sync.Pool{New: func() any { return new([]byte) }}

// borrow returns n cells of scratch, and a token to hand to release.
func borrow[T any](n int) ([]T, *[]byte) {
	if !kernel.Plain[T]() {
		return make([]T, n), nil
	}
	buf := pool.Get().(*[]byte)
	if need := n*kernel.Size[T]() + line; len(*buf) < need {
		*buf = make([]byte, need)
	}
	start := unsafe.Pointer(unsafe.SliceData(*buf))
	return unsafe.Slice((*T)(unsafe.Add(start, -uintptr(start)%line)), n), buf
}

func release(buf *[]byte) {
	if buf != nil {
		pool.Put(buf)
	}
}

// padded returns a stride for scratch rows of n cells: an odd number of cache
// lines, so that a column spreads over all the cache's sets. Short rows are
// left as they are.
func padded[T any](n int) int {
	size := kernel.Size[T]()
	if n*size < 4*line {
		return n
	}
	return (((n*size+line-1)/line|1)*line + size - 1) / size
}
