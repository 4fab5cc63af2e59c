package call

import (
	"context"
	"fmt"
	"os"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// blockedFactor times the limit is how long a call may wait without using the CPU.
const blockedFactor = 3

// watch runs the cases on a goroutine of their own, and abandons it, with its
// memory, if one of them does not end.
func watch(ctx context.Context, cases []trial.Case, limit time.Duration, run func(trial.Case) trial.Outcome) ([]trial.Outcome, error) {
	outcomes := make([]trial.Outcome, len(cases))
	var finished atomic.Int64
	var abandoned atomic.Bool
	defer abandoned.Store(true)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := 0; i < len(cases) && !abandoned.Load(); i++ {
			outcomes[i] = run(cases[i])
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
	current, warned := int64(-1), false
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
		if n := finished.Load(); n != current || n == int64(len(cases)) {
			current, waited, cpuAtStart = n, 0, cpuTime()
			continue
		}
		waited += tick
		if waited >= limit && cpuTime()-cpuAtStart >= limit || waited >= blockedFactor*limit {
			return endWith(current, trial.TimedOut, "does not end")
		}
		if c := cases[current]; !warned && c.Area() <= 500 && stackBytes() > 200<<20 {
			warned = true // the overflow will be fatal, so this is the last chance to name the case
			fmt.Fprintf(os.Stderr, "gridlaw: the stack is overflowing on the %d×%d grid %v with arguments %v; `gridlaw audit` survives this and shrinks it\n", c.Rows, c.Cols, c.Cells, c.Args)
		}
	}
}

func stackBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
