//go:build !linux && !darwin

package call

import "time"

// mapPages has no guard pages here; guard cells still catch stray writes.
func mapPages(size int) []byte { return make([]byte, size) }

func revokePages([]byte) {}

var started = time.Now()

// cpuTime is the time on the clock here.
func cpuTime() time.Duration { return time.Since(started) }
