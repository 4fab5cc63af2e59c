// Package python lets the audit read and run Python, through embedded programs.
package python

import (
	"embed"
	"regexp"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/script"
	"github.com/gridlaw/gridlaw/internal/trial"
)

//go:embed *.py
var sources embed.FS

// Language is Python.
var Language = &script.Language{
	Name: "Python", Variable: "GRIDLAW_PYTHON", Programs: []string{"python3", "python"},
	Files:   regexp.MustCompile(`\.py$`),
	Skipped: regexp.MustCompile(`^(test_.*|.*_test|conftest|setup)\.py$`),

	Sources: sources,
	// -I keeps an ast.py on the user's path from being imported, and -B leaves no __pycache__.
	Find:      script.Program{Flags: []string{"-I", "-B"}, File: "find.py"},
	Skim:      script.Program{Flags: []string{"-I", "-B"}, File: "skim.py"},
	Run:       script.Program{Flags: []string{"-B", "-W", "ignore"}, File: "run.py"},
	Env:       []string{"PYTHONHASHSEED=0", "PYTHONUTF8=1", "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MPLBACKEND=Agg"},
	Forks:     true,
	Inherited: []string{"PYTHONPATH", "PYTHONHOME"},

	IsPrivate: func(name, _ string) bool { return strings.HasPrefix(name, "_") },

	Wrapper: "def %s(%s):\n    ...  # %s",

	Integer:    trial.IntType("int", 8, true),
	Bytes:      regexp.MustCompile(`^(bytes|bytearray|memoryview)$`),
	Tuples:     regexp.MustCompile(`^[Tt]uple$`),
	Separators: []string{""},
	Arrays: script.Arrays{
		Name:     "NumPy array",
		Types:    []string{"int64", "uint8", "int16", "float32", "float64"},
		Declared: regexp.MustCompile(`ndarray|NDArray|ArrayLike`),
		Uses:     regexp.MustCompile(`^(np|numpy|scipy|ndimage|skimage|cv2|\.(T|shape|ndim|dtype))$`),
		Layouts:  trial.Steps | trial.Padding,
	},
}
