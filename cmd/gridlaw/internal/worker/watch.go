package worker

import (
	"fmt"
	"sync"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// One call may print this much, which is room to show its grid many times.
const (
	outputPerCall = 8 << 20
	outputPerCell = 256
)

// usage is what a process and its descendants have done since the last look.
type usage struct {
	cpu      time.Duration
	resident int64 // bytes, now
}

// A watch holds a process to its limits. It samples the process every tick, which
// adds nothing to the cost of a call. It may notice a breach late, but never early.
type watch struct {
	child   *child
	output  *tail
	memory  int64
	retired chan struct{} // closed to end the watch early

	mu        sync.Mutex
	limit     time.Duration // 0 between requests
	fresh     bool          // a call began since the last look
	cpu, idle time.Duration // of this call
	allowed   int64         // the count of printed bytes at which it floods
	breach    *Death
}

func (w *watch) arm(limit time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.limit = limit
}

// disarm returns the limit for which the process was killed, if any.
func (w *watch) disarm() *Death {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.limit = 0
	return w.breach
}

func (w *watch) begin(cells int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fresh = true
	w.allowed = w.output.total.Load() + outputPerCall + outputPerCell*int64(cells)
}

func (w *watch) run() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-w.child.exited:
			return
		case <-w.retired:
			return
		case <-ticker.C:
			if w.look() {
				w.child.kill()
				return
			}
		}
	}
}

// look reports whether a limit has been broken.
func (w *watch) look() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	used := w.child.family.usage()
	switch {
	case w.fresh:
		w.fresh, w.cpu, w.idle = false, 0, 0
	case used.cpu > 0:
		w.cpu += used.cpu
	case w.limit > 0 && !w.child.family.starved():
		// Ticks are counted, not the clock, so a suspended audit accuses nobody.
		w.idle += tick
	}
	switch {
	case used.resident > w.memory:
		w.breach = killed(trial.OutOfMemory, "uses more than %d MiB of memory", w.memory>>20)
	case w.limit == 0:
	case w.output.total.Load() > w.allowed:
		w.breach = killed(trial.Flooded, "prints more than %d MiB in one call", outputPerCall>>20)
	case w.cpu > w.limit:
		w.breach = killed(trial.TimedOut, "does not end within %v of CPU time", w.limit)
	case w.idle > idleLimit(w.limit):
		w.breach = killed(trial.TimedOut, "does not end: it sleeps or is blocked for over %v", idleLimit(w.limit))
		w.breach.Blocked = true
	}
	return w.breach != nil
}

func killed(kind trial.Kind, format string, args ...any) *Death {
	return &Death{Trouble: trial.Trouble{Kind: kind, Detail: fmt.Sprintf(format, args...)}}
}

// idleLimit returns how long a call may wait without wanting the CPU.
func idleLimit(limit time.Duration) time.Duration { return 2*limit + 200*time.Millisecond }
