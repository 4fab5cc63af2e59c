package script_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/javascript"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/script"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/slow"
	"github.com/gridlaw/gridlaw/internal/trial"
)

var languages = map[string]*script.Language{"python": python.Language, "javascript": javascript.Language}

// need skips unless the language's interpreter is there, and succeeds with these arguments.
func need(t testing.TB, l *script.Language, what string, args ...string) {
	t.Helper()
	program, err := l.Interpreter()
	if err != nil || exec.Command(program, args...).Run() != nil {
		t.Skipf("needs %s (see %s)", what, l.Variable)
	}
}

// parse returns the functions of a file, or skips if its toolchain is missing.
func parse(t testing.TB, l *script.Language, path string) []*lang.Candidate {
	t.Helper()
	switch {
	case filepath.Base(path) == "arrays.py":
		need(t, l, "Python with NumPy", "-c", "import numpy")
	default:
		need(t, l, l.Name, "--version")
	}
	finder := l.Finder()
	t.Cleanup(finder.Close)
	candidates, err := finder.Parse(t.Context(), []string{path})
	if err != nil {
		t.Fatal(err)
	}
	return candidates
}

// A subject is a function under a comment such as "subject: spiral; kind: shape".
type subject struct {
	*lang.Candidate
	says map[string]string
}

func subjectsIn(t testing.TB, l *script.Language, path string) []subject {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split("\n\n"+string(source), "\n")
	var subjects []subject
	for _, c := range parse(t, l, path) {
		if c.Err != nil {
			t.Fatal(c.Err)
		}
		if _, comment, ok := strings.Cut(lines[c.Line], " subject: "); ok {
			s := subject{c, map[string]string{}}
			for pair := range strings.SplitSeq("op: "+comment, "; ") {
				key, value, _ := strings.Cut(pair, ": ")
				s.says[key] = value
			}
			subjects = append(subjects, s)
		}
	}
	if want := strings.Count(string(source), " subject: "); len(subjects) != want {
		t.Fatalf("found %d of the %d subjects", len(subjects), want)
	}
	return subjects
}

func (s subject) verify(t testing.TB, effort op.Effort) report.Subject {
	t.Helper()
	o := lookUp(t, s.says["op"])
	function, release, err := s.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if want, ok := s.says["square"]; ok {
		if bound, err := function.Bind(t.Context(), o.Contract()); err != nil || strconv.FormatBool(bound[0].Signature().Square) != want {
			t.Errorf("square only should be %s (error: %v)", want, err)
		}
	}
	result, err := engine.Verify(t.Context(), engine.Job{
		Name: s.Name, Function: function, Constants: s.Constants, Op: o, Effort: effort, Seed: 1,
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// open starts a function until the test ends.
func open(t *testing.T, c *lang.Candidate) trial.Function {
	t.Helper()
	function, release, err := c.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return function
}

// lookUp takes the id of an operation, and any conventions after it.
func lookUp(t testing.TB, operation string) op.Op {
	t.Helper()
	words := strings.Fields(operation)
	o, err := catalog.Lookup(words[0])
	if err != nil {
		t.Fatal(err)
	}
	return o.With(words[1:]...)
}

func files(t testing.TB, language, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("../../../../../testdata/subjects", language, folder, "*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s %s subjects: %v", folder, language, err)
	}
	return paths
}

func (s subject) check(t *testing.T, verdict report.Verdict) {
	effort := op.Quick
	if s.says["effort"] == "standard" {
		effort = op.Standard
	}
	result := s.verify(t, effort)
	found := func(law string, severity report.Severity) bool {
		return law == "" || slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return f.Law == law && f.Severity == severity })
	}
	form, hasForm := s.says["form"]
	noted := strings.Contains(strings.Join(result.Notes, "\n"), s.says["note"])
	if result.Verdict != verdict || !noted || hasForm && result.Form != form || !found(s.says["law"], report.Fault) || !found(s.says["warns"], report.Warning) {
		t.Errorf("want %s with %v, got the form %q and\n%s", verdict, s.says, result.Form, result)
	}
}

func TestSubjects(t *testing.T) {
	for name, l := range languages {
		for folder, verdict := range map[string]report.Verdict{"faulty": report.Fail, "correct": report.Pass} {
			for _, path := range files(t, name, folder) {
				t.Run(name+"/"+folder+"/"+filepath.Base(path), func(t *testing.T) {
					t.Parallel()
					for i, s := range subjectsIn(t, l, path) {
						if slow.Enabled() || i == 0 {
							t.Run(s.Name, func(t *testing.T) { s.check(t, verdict) })
						}
					}
				})
			}
		}
	}
}

// BenchmarkOneFunction reports the median and the longest time to start and
// check one correct function at standard effort.
func BenchmarkOneFunction(b *testing.B) {
	for name, l := range languages {
		b.Run(name, func(b *testing.B) {
			var subjects []subject
			for _, path := range files(b, name, "correct") {
				subjects = append(subjects, subjectsIn(b, l, path)...)
			}
			var seconds []float64
			for b.Loop() {
				for _, s := range subjects {
					start := time.Now()
					if result := s.verify(b, op.Standard); result.Verdict != report.Pass {
						b.Errorf("a correct function is accused:\n%s", result)
					}
					seconds = append(seconds, time.Since(start).Seconds())
				}
			}
			slices.Sort(seconds)
			b.ReportMetric(seconds[len(seconds)/2], "median-s")
			b.ReportMetric(seconds[len(seconds)-1], "longest-s")
			b.ReportMetric(float64(len(subjects)), "functions")
		})
	}
}
