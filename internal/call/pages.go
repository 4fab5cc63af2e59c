package call

import (
	"math/bits"
	"sync"
)

// idle holds mapped memory by size. It is never unmapped, because a subject
// may keep a pointer to an old input.
var idle = struct {
	sync.Mutex
	bySize map[int][][]byte
}{bySize: map[int][][]byte{}}

// borrowPages returns at least size bytes between two pages that fault.
func borrowPages(size int) []byte {
	size = 1 << bits.Len(uint(max(size, 1<<16)-1))
	idle.Lock()
	defer idle.Unlock()
	if list := idle.bySize[size]; len(list) > 0 {
		idle.bySize[size] = list[:len(list)-1]
		return list[len(list)-1]
	}
	return mapPages(size)
}

func returnPages(mem []byte) {
	idle.Lock()
	defer idle.Unlock()
	idle.bySize[len(mem)] = append(idle.bySize[len(mem)], mem)
}

// Ballast reserves memory that is never touched. That keeps the collector, whose
// settings belong to the user's program, from running after every few cases.
var Ballast = sync.OnceValue(func() []byte { return make([]byte, 24<<20) })
