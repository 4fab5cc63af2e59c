//go:build linux || darwin

package impl_test

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// fenced returns at least n bytes between two pages that fault when touched.
func fenced(tb testing.TB, n int) []byte {
	page := os.Getpagesize()
	n += page - n%page
	all, err := unix.Mmap(-1, 0, n+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = unix.Munmap(all) })
	if err := unix.Mprotect(all[page:page+n], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		tb.Fatal(err)
	}
	return all[page : page+n : page+n]
}
