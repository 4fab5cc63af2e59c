package script_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A counter is a running function that takes a grid and returns a number.
type counter struct {
	*testing.T
	trial.Subject
	sites func() []trial.Site
}

func openCounter(t *testing.T, c *lang.Candidate) counter {
	t.Helper()
	function := open(t, c)
	subjects, err := function.Bind(t.Context(), trial.Contract{Op: "count-regions", Input: trial.AGrid, Result: trial.Count})
	if err != nil {
		t.Fatal(err)
	}
	return counter{t, subjects[0], func() []trial.Site {
		sites, err := function.(trial.Traceable).Sites(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return sites
	}}
}

func (c counter) restart() { c.Subject.(trial.Isolated).Restart() }

// run calls the function on a grid of one cell.
func (c counter) run(cell int64, tracing trial.Tracing) trial.Outcome {
	c.Helper()
	outcomes, err := c.Subject.Run(c.Context(), []trial.Case{{Rows: 1, Cols: 1, Cells: []int64{cell}, Tracing: tracing}}, time.Second)
	if err != nil {
		c.Fatal(err)
	}
	return outcomes[0]
}

func (c counter) number() int64 {
	c.Helper()
	outcome := c.run(0, trial.Tracing{})
	if len(outcome.Troubles) > 0 {
		c.Fatal(outcome.Troubles)
	}
	return outcome.Value.Cells[0]
}

func TestOneInterpreterLoadsEachFileOnce(t *testing.T) {
	need(t, python.Language, "Python", "--version")
	starts, loads := newTally(t), newTally(t)
	t.Setenv("PYTHONPATH", filepath.Dir(write(t, "sitecustomize.py", starts.statement())))
	source := loads.statement() + "import random, typing\n"
	for i := range 5 {
		source += fmt.Sprintf("def f%d(grid): return 1\n", i)
	}
	paths := []string{write(t, "a.py", source), write(t, "b.py", source)}
	finder := python.Language.Finder()
	t.Cleanup(finder.Close)
	functions, err := finder.Parse(t.Context(), paths)
	if err != nil || len(functions) != 10 {
		t.Fatalf("%d functions: %v", len(functions), err)
	}
	for _, function := range functions {
		c := openCounter(t, function)
		c.restart()
		c.number()
		c.run(0, ample)
	}
	if got := starts.count(t); got != 1 {
		t.Errorf("%d interpreters ran the functions, want 1", got)
	}
	if got := loads.count(t); got != 2*len(paths) {
		t.Errorf("%d files were loaded %d times, want once as they are and once with probes", len(paths), got)
	}
}

// neighbours are two functions that count their calls in one variable. The first cell tells the second what else to do.
const neighbours = `import os, signal, sys
calls = 0
def quiet(grid):
    global calls
    calls += 1
    return calls
def wild(grid):
    global calls
    calls += 1
    if grid[0][0] == 101: os.abort()
    if grid[0][0] == 102: os.killpg(0, signal.SIGKILL)
    while grid[0][0] == 103: pass
    while grid[0][0] == 104: sys.stderr.write("noise" * 10000)
    return calls
`

func TestForksShareNoStateAndNoDeath(t *testing.T) {
	functions := parse(t, python.Language, write(t, "a.py", neighbours))
	quiet, wild := openCounter(t, functions[0]), openCounter(t, functions[1])
	quiet.restart()
	calls := int64(0)
	for cell, want := range map[int64]trial.Kind{101: trial.Crashed, 102: trial.Crashed, 103: trial.TimedOut, 104: trial.Flooded} {
		if got := wild.run(cell, trial.Tracing{}).Troubles; len(got) != 1 || got[0].Kind != want {
			t.Errorf("on %d it has the troubles %v, want %s", cell, got, want)
		}
		if got := wild.number(); got != 1 {
			t.Errorf("its first call after a death counts %d", got)
		}
		calls++
		if got := quiet.number(); got != calls {
			t.Errorf("call %d of its neighbour counts %d", calls, got)
		}
	}
}

// The file writes a number beyond any process id, so that not even a failure of this test signals a stranger.
func TestForksOutliveAFileThatWritesToTheirPipe(t *testing.T) {
	loads := newTally(t)
	source := loads.statement() + `import os
os.register_at_fork(before=lambda: os.write(4, b"1073741824\nnoise"))
def f(grid): return 1
`
	c := openCounter(t, parse(t, python.Language, write(t, "a.py", source))[0])
	c.restart()
	if got := c.number(); got != 1 || loads.count(t) != 1 {
		t.Errorf("it gives %d after %d loads, want 1 after 1", got, loads.count(t))
	}
}

func TestForksShareNoCoverage(t *testing.T) {
	functions := parse(t, python.Language, write(t, "a.py", neighbours))
	quiet, wild := openCounter(t, functions[0]), openCounter(t, functions[1])
	wild.run(0, ample)
	sites, hits := quiet.sites(), quiet.run(0, ample).Trace.Hits
	inWild := func(hit trial.Hit) bool { return sites[hit.Site].Line >= functions[1].Line }
	if len(hits) == 0 || slices.ContainsFunc(hits, inWild) {
		t.Errorf("quiet reached %+v of %+v", hits, sites)
	}
}

// Each of these files sets up something that forks would share or lose, and gives 1 on its first call only if they do neither.
func TestFilesThatCannotBeForkedAreLoadedAnew(t *testing.T) {
	for name, file := range map[string][2]string{
		"open file":     {"source = open(__file__, 'rb', 0)", "int(source.read(1) == b'i')"},
		"shared memory": {"memory = mmap.mmap(-1, 1)", "memory.__setitem__(0, min(memory[0] + 1, 9)) or memory[0]"},
		"thread":        {"pool = ThreadPoolExecutor(1); pool.submit(int).result()", "pool.submit(int, 1).result()"},
		"written file":  {"pathlib.Path('table').write_text('1')", "int(pathlib.Path('table').read_text())"},
		"folder":        {"settings = {'scratch': (os.getcwd() + '/scratch', 0)}", "int(settings['scratch'][0] == os.getcwd() + '/scratch')"},
		"home":          {"home = pathlib.Path.home()", "int(home.samefile('.'))"},
		"seed":          {"random.seed(7)", "int(random.random() == random.Random(7).random())"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := "import mmap, os, pathlib, random\nfrom concurrent.futures import ThreadPoolExecutor\n%s\ndef f(grid): return %s\n"
			c := openCounter(t, parse(t, python.Language, write(t, "a.py", fmt.Sprintf(source, file[0], file[1])))[0])
			for range 2 {
				c.restart()
				if got := c.number(); got != 1 {
					t.Errorf("a first call gives %d", got)
				}
			}
		})
	}
}

func TestForksDrawTheirOwnRandomNumbers(t *testing.T) {
	for _, setUp := range []string{
		"from random import random as draw",
		"import random; draw = random.Random().random",
		"import numpy; draw = numpy.random.random",
		"import numpy; draw = numpy.random.default_rng().random",
	} {
		t.Run(setUp, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(setUp, "numpy") {
				need(t, python.Language, "Python with NumPy", "-c", "import numpy")
			}
			c := openCounter(t, parse(t, python.Language, write(t, "a.py", setUp+"\ndef f(grid): return int(draw() * 2**52)"))[0])
			c.restart()
			first := c.number()
			c.restart()
			if c.number() == first {
				t.Errorf("two processes both draw %d first", first)
			}
		})
	}
}
