// Package fuzz checks a function on 2-D grids under Go's native fuzzer.
//
//	func FuzzRotate(f *testing.F) { fuzz.Check(f, props.RotateCW, rotate) }
//
// Every byte string decodes to a valid case: a cell type, a shape, cells,
// arguments and a layout. The encoding is in docs/formats.md.
package fuzz

import (
	"context"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/library"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/props"
)

// Check fuzzes fn as the operation o. It takes the functions and the options of
// [props.Check]. Saved cases are replayed first. A crasher is shrunk and
// explained as any other failure is, and a hang is one too.
func Check(f *testing.F, o props.Op, fn any, options ...props.Option) {
	f.Helper()
	CheckEach(f, props.Subject{Op: o, Func: fn, Options: options})
}

// CheckEach fuzzes several functions in one target. The first byte picks one.
func CheckEach(f *testing.F, subjects ...props.Subject) {
	f.Helper()
	var targets, extra []target
	for _, subject := range subjects {
		s, err := library.Prepare(f.Name(), op.Op(subject.Op), subject.Func, subject.Options)
		if subject.Name != "" {
			s.Name = subject.Name
		}
		replayed := s.Sources
		s.Sources = nil
		if fuzzing() && s.ShrinkTime == 0 {
			s.ShrinkTime = 4 * time.Second // Go ends a fuzz worker that spends ten on one input
		}
		var k *engine.Checker
		if err == nil {
			k, err = engine.Open(context.Background(), s.Job)
		}
		if err != nil {
			f.Fatalf("\n%s", engine.Unchecked(s.Job, err))
		}
		for _, space := range k.Spaces() {
			t := target{s, k, space}
			if space.Type.Extra && space != k.Spaces()[0] {
				extra = append(extra, t)
			} else {
				targets = append(targets, t)
			}
			for _, source := range append(slices.Clone(replayed), cases.Given("saved cases", s.Saved...)) {
				t.run(f, source)
			}
		}
	}
	if len(targets) == 0 {
		f.Fatal("fuzz.CheckEach has no subject to check: pass one or more")
	}
	spaces := make([]*op.Space, len(targets))
	for i, t := range targets {
		spaces[i] = t.space
		if t.space == t.checker.Spaces()[0] && !fuzzing() { // no bytes stand for these
			t.run(f, cases.Regular)
		}
	}
	for _, seed := range append(cases.FuzzSeeds(len(targets)), cases.FamilySeeds(spaces)...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		runOne(t, targets, data)
		if extra != nil {
			runOne(t, extra, data)
		}
	})
}

// runOne runs the case that data stands for, on the target that it picks.
func runOne(t *testing.T, targets []target, data []byte) {
	t.Helper()
	choose, err := cases.FromBytes(data)
	if err != nil && fuzzing() {
		t.Skip(err) // the fuzzer made the header up
	} else if err != nil {
		t.Fatal(err)
	}
	target := targets[choose(min(len(targets), 256))]
	target.run(t, cases.Given("fuzzed cases", cases.Draw(target.space, cases.FuzzCells(target.space), choose)))
}

// A target is one function with one of its cell types.
type target struct {
	settings *library.Settings
	checker  *engine.Checker
	space    *op.Space
}

func (t target) run(tb testing.TB, source op.Source) {
	tb.Helper()
	r, _ := t.checker.VerifySource(t.space, source) // the report holds the error
	if r.Verdict == report.Pass {
		if len(r.Findings) > 0 {
			tb.Logf("\n%s", r)
		}
		return
	}
	if err := t.settings.Save(&r); err != nil {
		tb.Error(err)
	}
	tb.Fatalf("\n%s", r)
}

func fuzzing() bool {
	worker := flag.Lookup("test.fuzzworker")
	return worker != nil && worker.Value.String() == "true"
}
