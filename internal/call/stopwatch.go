package call

import "time"

// instant is a time too short to tell CPU time from that on the clock.
const instant = time.Millisecond

// A stopwatch times one call after another. Asking the system for the CPU
// time costs more than a small call, so it asks only once in an instant.
type stopwatch struct {
	started, asked time.Time
	cpu            time.Duration // when it asked
}

func (w *stopwatch) start() {
	w.started = time.Now()
	if w.started.Sub(w.asked) > instant {
		w.asked, w.cpu = w.started, cpuTime()
	}
}

// used returns the CPU time since start. That of the process includes other goroutines, so the clock bounds it.
func (w *stopwatch) used() time.Duration {
	elapsed := time.Since(w.started)
	if elapsed < instant {
		return elapsed
	}
	return min(elapsed, cpuTime()-w.cpu)
}
