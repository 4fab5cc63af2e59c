package call

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// blockedFactor times the limit is how long a call may wait without using the CPU.
const blockedFactor = 3

// A call on a tiny grid is stopped once it has taken this much stack, or this much heap.
const (
	runawayStack = 64 << 20
	runawayHeap  = 512 << 20
)

// interrupted is the trouble of a call whose memory was revoked for another goroutine's stack.
const interrupted trial.Kind = "interrupted"

// growStack has a new goroutine take at once the stack that a call needs.
// Growing it later means moving many frames, several times over.
//
//go:noinline
func growStack(i int) byte {
	var frame [12 << 10]byte
	return frame[i]
}

// watch runs the cases on a goroutine of their own, and abandons it, with its
// memory, if one of them does not end.
func watch(ctx context.Context, cases []trial.Case, limit time.Duration, memory *arena, run func(trial.Case) trial.Outcome) ([]trial.Outcome, error) {
	outcomes := make([]trial.Outcome, len(cases))
	var finished atomic.Int64
	var abandoned atomic.Bool
	defer abandoned.Store(true)
	done := make(chan struct{})
	go func() {
		defer close(done)
		growStack(0)
		for i := 0; i < len(cases) && !abandoned.Load(); i++ {
			outcomes[i] = run(cases[i])
			for !abandoned.Load() && len(outcomes[i].Troubles) > 0 && outcomes[i].Troubles[0].Kind == interrupted {
				outcomes[i] = run(cases[i])
			}
			finished.Add(1)
		}
	}()
	endWith := func(n int64, kind trial.Kind, detail string) ([]trial.Outcome, error) {
		return append(outcomes[:n:n], trial.Troubled(kind, detail)), nil
	}

	// Time is counted in ticks, so that a suspended process is not accused on waking.
	tick := min(limit/10, 50*time.Millisecond) + time.Microsecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	current := int64(-1)
	var stacksAtStart, heapAtStart uint64
	var waited, cpuAtStart time.Duration
	for {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-done:
			if n := finished.Load(); n < int64(len(cases)) {
				return endWith(n, trial.Crashed, "ends its goroutine (runtime.Goexit)")
			}
			return outcomes, nil
		case <-ticker.C:
		}
		stacks, heap := memoryInUse()
		if n := finished.Load(); n != current || n == int64(len(cases)) {
			current, waited, cpuAtStart, stacksAtStart, heapAtStart = n, 0, cpuTime(), stacks, heap
			continue
		}
		waited += tick
		tiny, used := cases[current].Area() <= revocableCells, min(waited, cpuTime()-cpuAtStart)
		// A loop that keeps allocating cannot be left to run, nor given all its time.
		hoarded := int64(heap - heapAtStart)
		hoarding := tiny && hoarded > runawayHeap && used >= limit/5
		if used >= limit || waited >= blockedFactor*limit || hoarding {
			abandoned.Store(true)
			if tiny && (hoarded > runawayHeap/16 || stacks > stacksAtStart+runawayStack/16) {
				memory.revoke()
			}
			return endWith(current, trial.TimedOut, "does not end")
		}
		if tiny && stacks > stacksAtStart+runawayStack {
			memory.revoke()
			stacksAtStart = stacks
		}
	}
}
