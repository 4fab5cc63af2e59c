package call

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// revocableCells is the largest grid whose memory can be taken away. Endless
// recursion shows on tiny grids, and the race detector cannot see into mapped memory.
const revocableCells = 16

// An arena holds the memory of the current call. Go cannot stop a
// goroutine, but one whose grid is revoked faults on its next cell.
type arena struct {
	mu      sync.Mutex
	pages   [][]byte
	revoked bool

	// Each call uses these again, since allocating them would cost more than a small call.
	scene   scene
	scratch [512]int64 // for a reading
	clock   stopwatch
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

func (a *arena) borrow(size int) []byte {
	mem := borrowPages(size)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pages = append(a.pages, mem)
	return mem
}

func (a *arena) revoke() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, mem := range a.pages {
		revokePages(mem)
		a.revoked = true
	}
}

// release ends a call, and reports whether it was interrupted. Revoked memory is never reused.
func (a *arena) release() (revoked bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, mem := range a.pages {
		if !a.revoked {
			returnPages(mem)
		}
	}
	revoked, a.pages, a.revoked = a.revoked, a.pages[:0], false
	return revoked
}

// deeplyNested reports whether the calling goroutine is deeper than any work on a tiny grid can be.
func deeplyNested() bool { return runtime.Callers(10_000, make([]uintptr, 1)) > 0 }

// memoryInUse returns the bytes of all stacks, and of the heap.
func memoryInUse() (stacks, heap uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
