package main

import (
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/cpupath"
	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/props"
	"github.com/gridlaw/gridlaw/props/builtin"
)

// verdictsOn checks flip in place of impl's flip-lr, once on each path.
func verdictsOn(t *testing.T, paths []cpupath.Path, flip func(*impl.Grid[int32])) []report.Subject {
	subject := builtin.Subjects(props.FlipLR)[0]
	subject.Func = []any{flip}
	var tasks []task
	for _, path := range paths {
		tasks = append(tasks, task{Subject: subject, path: path})
	}
	v := &verifier{check: check{effort: op.Quick}}
	return v.checkAll(t.Context(), tasks)
}

func TestVerifyBlamesOnlyThePathThatIsWrong(t *testing.T) {
	paths, _ := cpupath.Available()
	if len(paths) < 2 {
		t.Skip("this machine has one path")
	}
	for wrong := range paths {
		got := verdictsOn(t, paths, func(g *impl.Grid[int32]) {
			if cpu.X86.HasAVX2 != (wrong == 0) || g.Cols() != 5 {
				g.FlipLR()
			}
		})
		if got[wrong].Verdict != report.Fail || got[1-wrong].Verdict != report.Pass {
			t.Errorf("with a fault on the %s path:\n%s\n%s", paths[wrong].Name, got[0], got[1])
		}
	}
}

func TestSharedAnswersCostNoCase(t *testing.T) {
	paths, _ := cpupath.Available()
	alone := verdictsOn(t, paths[:1], (*impl.Grid[int32]).FlipLR)[0]
	for _, got := range verdictsOn(t, []cpupath.Path{paths[0], paths[0]}, (*impl.Grid[int32]).FlipLR) {
		if got.Verdict != report.Pass || got.Cases != alone.Cases {
			t.Errorf("alone:\n%s\nshared:\n%s", alone, got)
		}
	}
}
