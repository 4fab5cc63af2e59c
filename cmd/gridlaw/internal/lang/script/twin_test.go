package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/script"
	"github.com/gridlaw/gridlaw/internal/slow"
	"github.com/gridlaw/gridlaw/internal/trial"
)

var ample = trial.Tracing{Steps: 1e6}

// A traced is a function that flips a grid upside down, with its twin.
type traced struct {
	*testing.T
	dir     string
	subject trial.Subject
	sites   []trial.Site
}

// openFlip writes files, given as names and sources, and opens the first function of the first whose name ends in flip.
// A source loses its first line break.
func openFlip(t *testing.T, l *script.Language, files ...string) (f traced, function trial.Function) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.TrimPrefix(file[1], "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	candidates := parse(t, l, filepath.Join(dir, files[0]))
	i := slices.IndexFunc(candidates, func(c *lang.Candidate) bool { return strings.HasSuffix(c.Name, "flip") })
	if i < 0 {
		t.Fatalf("no flip among %+v", candidates)
	}
	function = open(t, candidates[i])
	subjects, err := function.Bind(t.Context(), trial.Contract{Op: "flip-ud", Input: trial.AGrid, Result: trial.Cells})
	if err != nil {
		t.Fatal(err)
	}
	return traced{T: t, dir: dir, subject: subjects[0]}, function
}

func traceFlip(t *testing.T, l *script.Language, files ...string) traced {
	t.Helper()
	f, function := openFlip(t, l, files...)
	var err error
	f.sites, err = function.(trial.Traceable).Sites(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, site := range f.sites {
		if site.Parent >= i || site.Parent >= 0 && f.sites[site.Parent].Kind != trial.Block {
			t.Errorf("site %d has no block before it for a parent: %+v", i, site)
		}
	}
	return f
}

// run calls the function on a grid whose cells count up from 101.
func (f traced) run(rows, cols int, tracing trial.Tracing) trial.Outcome {
	f.Helper()
	c := trial.Case{Rows: rows, Cols: cols, Cells: make([]int64, rows*cols), Tracing: tracing}
	for i := range c.Cells {
		c.Cells[i] = int64(101 + i)
	}
	outcomes, err := f.subject.Run(f.Context(), []trial.Case{c}, time.Minute)
	if err != nil {
		f.Fatal(err)
	}
	return outcomes[0]
}

// trace is as run, and requires the twin to give the plain function's result, with no trouble.
func (f traced) trace(rows, cols int, tracing trial.Tracing) trial.Trace {
	f.Helper()
	plain, twin := f.run(rows, cols, trial.Tracing{}), f.run(rows, cols, tracing)
	if !twin.Value.Equal(plain.Value) || twin.Troubles != nil || plain.Troubles != nil || plain.Trace.Hits != nil {
		f.Fatalf("the plain function gives %+v and the twin %+v", plain, twin)
	}
	return twin.Trace
}

func (f traced) place(p trial.Place) string {
	return fmt.Sprintf("%s:%d", filepath.ToSlash(strings.TrimPrefix(p.File, f.dir+string(filepath.Separator))), p.Line)
}

func (f traced) expect(what string, got []string, want string) {
	f.Helper()
	if text := strings.Join(got, "\n"); text != strings.TrimSpace(want) {
		f.Errorf("the %s are\n%s\nwant\n%s", what, text, strings.TrimSpace(want))
	}
}

// expectBlocks compares a line for each block, which ends in how often it was entered.
func (f traced) expectBlocks(trace trial.Trace, want string) {
	f.Helper()
	counts := map[int]int64{}
	for _, hit := range trace.Hits {
		counts[hit.Site] = hit.Count
	}
	var got []string
	for i, site := range f.sites {
		if site.Kind != trial.Block {
			continue
		}
		line := fmt.Sprintf("%s-%d", f.place(site.Place), site.End)
		if site.Parent >= 0 {
			line += fmt.Sprint(" from ", f.sites[site.Parent].Line)
		}
		if site.Guard > 0 {
			line += fmt.Sprint(" guard ", site.Guard)
		}
		if site.Test != "" {
			line += " (" + site.Test + ")"
		}
		if site.Loop {
			line += " loop"
		}
		if site.Exit != "" {
			line += " " + string(site.Exit)
		}
		got = append(got, fmt.Sprintf("%s ×%d", line, counts[i]))
	}
	slices.SortStableFunc(got, func(a, b string) int { // by file, since files come in no order
		a, _, _ = strings.Cut(a, ":")
		b, _, _ = strings.Cut(b, ":")
		return strings.Compare(a, b)
	})
	f.expect("blocks", got, want)
}

// expectHits compares a line for each site of one kind that was reached.
func (f traced) expectHits(trace trial.Trace, kind trial.SiteKind, want string) {
	f.Helper()
	var got []string
	for _, hit := range slices.SortedFunc(slices.Values(trace.Hits), func(a, b trial.Hit) int { return a.Site - b.Site }) {
		if f.sites[hit.Site].Kind != kind {
			continue
		}
		line := fmt.Sprintf("%s ×%d", f.place(f.sites[hit.Site].Place), hit.Count)
		if kind == trial.Condition {
			line += fmt.Sprint(" false ×", hit.False)
		}
		if hit.Compared {
			line += fmt.Sprintf(" %v~%v", hit.Left, hit.Right)
		}
		got = append(got, line)
	}
	f.expect(string(kind)+"s", got, want)
}

// expectWriters compares the place that last wrote each value, or ":0".
func (f traced) expectWriters(want map[float64]string) {
	f.Helper()
	for value, place := range want {
		if got := f.place(f.trace(2, 2, trial.Tracing{Steps: 1e6, Watch: true, Value: value}).Writer); got != place {
			f.Errorf("%v was written at %s, want %s", value, got, place)
		}
	}
	if got := f.trace(2, 2, ample).Writer; got != (trial.Place{}) {
		f.Errorf("nothing was watched, but the writer is %v", got)
	}
}

// expectStack compares the frames, within the folder, of the exception that a grid of 13 rows causes.
func (f traced) expectStack(want string) {
	f.Helper()
	plain, twin := f.run(13, 1, trial.Tracing{}), f.run(13, 1, ample)
	if len(twin.Troubles) != 1 || !slices.Equal(twin.Troubles, plain.Troubles) || len(twin.Trace.Hits) == 0 {
		f.Errorf("the plain function gives %+v and the twin %+v", plain, twin)
	}
	var got []string
	for _, p := range twin.Trace.Stack {
		got = append(got, f.place(p))
	}
	f.expect("frames", []string{strings.Join(got, " ")}, want)
}

// expectLimits needs a function that spins on 17 rows and kills its process on 19.
func (f traced) expectLimits() {
	f.Helper()
	steps := func(trace trial.Trace) (n int64) {
		for _, hit := range trace.Hits {
			if f.sites[hit.Site].Kind == trial.Block {
				n += hit.Count
			}
		}
		return n
	}
	before := f.trace(3, 2, ample)
	if spun := f.run(17, 1, trial.Tracing{Steps: 500}); !spun.Trace.Stopped || steps(spun.Trace) != 500 || spun.Troubles[0].Kind != trial.TimedOut {
		f.Errorf("it should stop after 500 steps, but gives %+v", spun)
	}
	if f.trace(3, 2, trial.Tracing{Steps: steps(before)}).Stopped {
		f.Error("it is stopped within its limit")
	}
	if died := f.run(19, 1, ample); len(died.Troubles) == 0 {
		f.Errorf("it should die, but gives %+v", died)
	}
	if after := f.trace(3, 2, ample); !slices.Equal(after.Hits, before.Hits) {
		f.Errorf("after a death the hits are %v, want %v", after.Hits, before.Hits)
	}
}

// expectRestart needs a function that takes another path on its first call.
func (f traced) expectRestart() {
	f.Helper()
	first, second := f.trace(2, 2, ample), f.trace(2, 2, ample)
	f.subject.(trial.Isolated).Restart()
	if again := f.trace(2, 2, ample); slices.Equal(first.Hits, second.Hits) || !slices.Equal(again.Hits, first.Hits) {
		f.Errorf("the hits are %v, then %v, and after a restart %v", first.Hits, second.Hits, again.Hits)
	}
}

// expectNoTwin requires an error that holds the cause, and a plain function that still works.
func expectNoTwin(t *testing.T, l *script.Language, cause string, files ...string) {
	t.Helper()
	f, function := openFlip(t, l, files...)
	if _, err := function.(trial.Traceable).Sites(t.Context()); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %v, want one with %q", err, cause)
	}
	if got := f.run(2, 1, trial.Tracing{}); !slices.Equal(got.Value.Cells, []int64{102, 101}) {
		t.Errorf("the plain function gives %+v", got)
	}
}

func skipUnlessSlow(t *testing.T) {
	t.Helper()
	if !slow.Enabled() {
		t.Skip("it starts many interpreters: set GRIDLAW_SLOW_TESTS=1")
	}
}
