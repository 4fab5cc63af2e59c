package call

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// leashCells is the largest grid that is kept on a leash. Endless recursion
// shows on tiny grids, and the race detector cannot see into mapped memory.
const leashCells = 16

// A leash can stop a call that is about to take the process down with it. Go
// cannot stop a goroutine, but one whose grid is taken away faults on its next cell.
type leash struct {
	mu     sync.Mutex
	pages  [][]byte
	pulled bool
}

// borrow returns guarded memory for the current call.
func (l *leash) borrow(size int) []byte {
	mem := borrowPages(size)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pages = append(l.pages, mem)
	return mem
}

func (l *leash) pull() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, mem := range l.pages {
		revokePages(mem)
		l.pulled = true
	}
}

// release ends a call, and reports whether it was interrupted. Revoked memory is never reused.
func (l *leash) release() (pulled bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, mem := range l.pages {
		if !l.pulled {
			returnPages(mem)
		}
	}
	pulled, l.pages, l.pulled = l.pulled, l.pages[:0], false
	return pulled
}

// deeplyNested reports whether the calling goroutine is deeper than any work on a tiny grid can be.
func deeplyNested() bool { return runtime.Callers(10_000, make([]uintptr, 1)) > 0 }

// memoryInUse returns the bytes of all stacks, and of the heap.
func memoryInUse() (stacks, heap uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
