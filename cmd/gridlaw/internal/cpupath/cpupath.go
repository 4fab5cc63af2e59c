// Package cpupath knows the sets of kernels that impl chooses among, and how to
// make it choose one.
package cpupath

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/cpu"
)

// A Path is one set of kernels.
type Path struct{ Name string }

var (
	avx2     = Path{Name: "avx2"}
	portable = Path{Name: "portable"}
)

var hasAVX2 = cpu.X86.HasAVX2

// All returns every path, the fastest first.
func All() []Path { return []Path{avx2, portable} }

// Available returns the paths that this program can run here, and a note on each that it cannot.
func Available() (paths []Path, skipped []string) {
	why := ""
	switch {
	case setting("GOARCH") != "amd64":
		why = "it is only for amd64"
	case slices.Contains(strings.Split(setting("-tags"), ","), "purego"):
		why = "this is a purego build"
	case !hasAVX2:
		why = "this CPU has no AVX2, or GODEBUG turns it off"
	default:
		return All(), nil
	}
	return []Path{portable}, []string{"skipped the " + avx2.Name + " path: " + why}
}

func setting(key string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == key {
				return s.Value
			}
		}
	}
	return ""
}

// turns keeps the calls on one path apart from those on another.
var turns sync.RWMutex

// Hold makes impl take path p, in every goroutine, until release is called.
func (p Path) Hold() (release func()) {
	if p == avx2 || !hasAVX2 {
		turns.RLock()
		return turns.RUnlock
	}
	turns.Lock()
	cpu.X86.HasAVX2 = false
	return func() {
		cpu.X86.HasAVX2 = true
		turns.Unlock()
	}
}
