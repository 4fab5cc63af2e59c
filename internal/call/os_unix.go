//go:build linux || darwin

package call

import (
	"syscall"
	"time"
)

// mapPages falls back to ordinary memory, so that a system which refuses the
// mapping loses the guard and accuses nobody.
func mapPages(size int) []byte {
	const fence = 1 << 16 // a whole page everywhere
	mem, err := syscall.Mmap(-1, 0, size+2*fence, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
	if err == nil {
		mem = mem[fence : fence+size : fence+size]
		err = syscall.Mprotect(mem, syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		return make([]byte, size+1)[1:] // off a page boundary, so that revokePages fails on it
	}
	return mem
}

// revokePages makes mapped memory fault.
func revokePages(mem []byte) { _ = syscall.Mprotect(mem, syscall.PROT_NONE) }

// cpuTime returns the CPU time that the process has used.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
