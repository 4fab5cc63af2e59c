package vectors

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/slow"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/testdata/subjects"
)

// failure runs a subject as a team's own loop would: on each vector that its
// types can hold, in a plain layout, looking at nothing but the answer.
func failure(t *testing.T, s subjects.Subject, made map[string][]Vector, opt Options) (Vector, bool) {
	t.Helper()
	o := must(catalog.Lookup(s.Op)).With(s.Conventions...)
	if made[o.String()] == nil {
		made[o.String()] = must(For(o, opt))
	}
	plans := must(call.New(s.Func).Bind(t.Context(), o.Contract()))
	subject := plans[slices.IndexFunc(plans, func(p trial.Subject) bool { return strings.Contains(p.Signature().Form, s.Form) })]
	space := must(op.NewSpace(o, op.Domain{}, subject.Signature(), ""))
	ran := 0
	for _, v := range made[o.String()] {
		if o.Def().Content.Blind && space.Values.Min > 1 { // labels become letters
			v.Case = v.Clone()
			for i := range v.Cells {
				v.Cells[i] += space.Values.Min
			}
			v.Want, _ = o.Answer(v.Case)
		}
		if held := v.Case; !space.Holds(held) || !space.Solve(&held) {
			continue
		}
		ran++
		outcome := must(subject.Run(t.Context(), []trial.Case{v.Case}, 30*time.Second))[0]
		if !o.Conform(v.Case, outcome.Value).Equal(v.Want) {
			return v, true
		}
	}
	if ran == 0 {
		t.Errorf("%s was given no vector", s.Name)
	}
	return Vector{}, false
}

// TestSubjects gives the figures of docs/apply.md.
func TestSubjects(t *testing.T) {
	for _, run := range []struct {
		name    string
		opt     Options
		atLeast int
	}{
		{"quick", Options{Effort: op.Quick, Seed: 1}, 67},
		{"standard", Options{Seed: 1}, 76},
		{"deep", Options{Effort: op.Deep, Seed: 1, Wide: true}, 83},
	} {
		t.Run(run.name, func(t *testing.T) {
			if run.opt.Effort == op.Deep && os.Getenv("GRIDLAW_EFFORT") != "deep" {
				t.Skip("set GRIDLAW_EFFORT=deep to run it")
			}
			if run.opt.Effort == op.Standard && !slow.Enabled() {
				t.Skip("slow")
			}
			made := map[string][]Vector{}
			for _, s := range subjects.Correct {
				if v, failed := failure(t, s, made, run.opt); failed {
					t.Errorf("%s is right, but fails %.300s", s.Name, v.json())
				}
			}
			caught, total, missed := 0, map[string]int{}, map[string][]string{}
			for _, s := range subjects.Faulty {
				total[s.Kind]++
				if _, failed := failure(t, s, made, run.opt); failed {
					caught++
				} else {
					missed[s.Kind] = append(missed[s.Kind], s.Name)
				}
			}
			for _, kind := range slices.Sorted(maps.Keys(total)) {
				t.Logf("%-12s %2d of %2d; missed %v", kind, total[kind]-len(missed[kind]), total[kind], missed[kind])
			}
			if t.Logf("caught %d of %d", caught, len(subjects.Faulty)); caught < run.atLeast {
				t.Errorf("want at least %d", run.atLeast)
			}
		})
	}
}
