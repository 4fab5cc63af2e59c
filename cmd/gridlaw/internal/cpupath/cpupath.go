// Package cpupath knows the sets of kernels that impl chooses among, and how to
// make a process choose one.
package cpupath

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

// A Path is one set of kernels.
type Path struct {
	Name    string
	godebug string // turns the faster paths off
}

var (
	avx2     = Path{Name: "avx2"}
	portable = Path{Name: "portable", godebug: "cpu.avx2=off"}
)

// All returns every path, the fastest first.
func All() []Path { return []Path{avx2, portable} }

// Available returns the paths that this program can run here, of which this
// process uses the first, and a note on each that it cannot.
func Available() (paths []Path, skipped []string) {
	why := ""
	switch {
	case setting("GOARCH") != "amd64":
		why = "it is only for amd64"
	case slices.Contains(strings.Split(setting("-tags"), ","), "purego"):
		why = "this is a purego build"
	case !cpu.X86.HasAVX2:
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

// Rerun runs this program again on path p, with one more flag, and returns its output.
func (p Path) Rerun(ctx context.Context, flag string) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	args := slices.Clone(os.Args[1:])
	end := slices.Index(append(args, "--"), "--")
	cmd := exec.CommandContext(ctx, self, slices.Insert(args, end, flag)...)
	cmd.Env = append(os.Environ(), "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+","+p.godebug, ","))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %.500s", err, stderr.Bytes())
	}
	return out, nil
}
