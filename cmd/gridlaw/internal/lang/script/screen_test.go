package script_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
	"github.com/gridlaw/gridlaw/internal/slow"
)

func openScreener(t *testing.T, c *lang.Candidate) lang.Screener {
	t.Helper()
	return open(t, c).(lang.Screener)
}

func TestScreenPassesEveryCorrectSubject(t *testing.T) {
	for name, l := range languages {
		for _, path := range files(t, name, "correct") {
			t.Run(name+"/"+filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				for i, s := range subjectsIn(t, l, path) {
					if slow.Enabled() || i == 0 {
						t.Run(s.Name, func(t *testing.T) {
							f, operation := openScreener(t, s.Candidate), s.says["op"]
							err := f.Screen(t.Context(), lookUp(t, operation).Contract())
							// An audit screens each spelling of the cells.
							if err != nil && f.Screen(t.Context(), lookUp(t, operation+" characters").Contract()) != nil {
								t.Error(err)
							}
						})
					}
				}
			})
		}
	}
}

func TestScreenPassesAClassThatRefusesSmallGrids(t *testing.T) {
	const source = `class Grid:
    def __init__(self, rows):
        if len(rows) * len(rows[0]) < 8: raise ValueError("too small")
        self.rows = rows
    def f(self): return Grid(self.rows[::-1])
`
	functions := parse(t, python.Language, write(t, "a.py", source))
	if err := openScreener(t, functions[len(functions)-1]).Screen(t.Context(), lookUp(t, "flip-ud").Contract()); err != nil {
		t.Error(err)
	}
}

func TestScreenMakesACallOnceForAllOperations(t *testing.T) {
	calls := newTally(t)
	f := openScreener(t, parse(t, python.Language, write(t, "a.py", "def f(grid):\n    "+calls.statement()+"    return grid[::-1]"))[0])
	var counts []int
	for _, operation := range []string{"flip-lr", "rotate-180"} {
		if err := f.Screen(t.Context(), lookUp(t, operation).Contract()); !errors.Is(err, lang.ErrDiffers) {
			t.Errorf("as %s: got %v", operation, err)
		}
		counts = append(counts, calls.count(t))
	}
	if counts[0] == 0 || counts[1] != counts[0] {
		t.Errorf("it was called %d times for one operation, and %d times for two", counts[0], counts[1])
	}
}
