package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// A contender is one way of doing a case's job.
type contender struct {
	name    string
	run     func()
	correct func() bool // whether one run on fresh input gave the right answer
	native  bool        // allocates outside Go's heap
}

// A result is a contender's best time for one run, and its peak extra memory.
type result struct {
	seconds float64
	extra   int // bytes
}

// race checks each contender's answer and measures its memory, then times the
// contenders in turn, round after round, so that all meet the same noise.
// Before every timing, reset restores the input and so levels the caches.
// Very short runs are timed in batches, with no reset within a batch.
func race(reset func(), field []contender) ([]result, error) {
	const batchTime, minRounds, maxRounds = 50 * time.Microsecond, 3, 300
	results := make([]result, len(field))
	batch, spent := make([]int, len(field)), make([]time.Duration, len(field))
	for i, c := range field {
		reset()
		results[i].extra, batch[i] = extraMemory(c), 1
		if !c.correct() {
			return nil, fmt.Errorf("%s gave a wrong answer", c.name)
		}
	}
	for round := range maxRounds {
		for i, c := range field {
			if round >= minRounds && spent[i] > *spend {
				continue
			}
			before := time.Now()
			reset()
			start := time.Now()
			for range batch[i] {
				c.run()
			}
			took := time.Since(start)
			spent[i] += time.Since(before)
			if s := took.Seconds() / float64(batch[i]); round == 0 || s < results[i].seconds {
				results[i].seconds = s
			}
			if took < batchTime {
				batch[i] *= 2
			}
		}
	}
	return results, nil
}

// trimNative returns the C heap's free memory to the system.
var trimNative = func() {}

// extraMemory runs c once. For Go it returns the bytes allocated, with every
// pool empty; for C, the rise in the peak resident size, which needs Linux.
func extraMemory(c contender) int {
	runtime.GC()
	runtime.GC() // a pool survives one collection
	if c.native {
		debug.FreeOSMemory()
		trimNative()
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // resets the peak; elsewhere both readings are 0
		before := peakResident()
		c.run()
		return max(0, peakResident()-before)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c.run()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func peakResident() int {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib int
	_, _ = fmt.Sscan(rest, &kib)
	return kib << 10
}
