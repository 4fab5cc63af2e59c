package script_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
	"github.com/gridlaw/gridlaw/internal/trial"
)

func write(t *testing.T, name, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestConstantsAreFoldedAndFollowed(t *testing.T) {
	for name, file := range map[string][2]string{
		"python": {"a b.py", `
SIDE, TILE = 60, 8
def f(m): return helper(m) - (1 << 31) + int(1e9) + 9 ** 9 ** 9
def helper(m): return SIDE * SIDE
def other(m): return 555`},
		"javascript": {"a b.js", `
const SIDE = 60;
const f = (m) => helper(m) - Math.pow(2, 31) + 1e9 + 9 ** 9 ** 9;
function helper(m) { return SIDE * SIDE; }
function other(m) { return 555; }`},
	} {
		t.Run(name, func(t *testing.T) {
			got := parse(t, languages[name], write(t, file[0], file[1]))[0].Constants
			for n, want := range map[int64]bool{3600: true, 1 << 31: true, 1e9: true, 555: false} {
				if slices.Contains(got, n) != want {
					t.Errorf("the constants are %v: whether they hold %d should be %v", got, n, want)
				}
			}
		})
	}
}

func TestPythonMeasuresExtraMemory(t *testing.T) {
	const side = 100
	functions := parse(t, python.Language, write(t, "flip.py", `
def copying(m): m[:] = [row[:] for row in m[::-1]]
def swapping(m): m.reverse()`))
	for i, copies := range []bool{true, false} {
		function := open(t, functions[i])
		subjects, err := function.Bind(t.Context(), trial.Contract{Op: "flip-ud", Input: trial.AGrid, Result: trial.Cells})
		if err != nil {
			t.Fatal(err)
		}
		outcomes, err := subjects[0].Run(t.Context(), []trial.Case{{Rows: side, Cols: side, Cells: make([]int64, side*side), Measure: true}}, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		if extra := outcomes[0].Extra; (extra >= 8*side*side) != copies {
			t.Errorf("%s takes %d extra bytes", functions[i].Name, extra)
		}
	}
}
