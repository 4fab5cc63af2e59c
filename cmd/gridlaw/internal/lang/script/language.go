// Package script audits the functions of an interpreted language. A language
// supplies two small programs: one outlines files without running them, and one
// calls a function as it is told to. Which call to make is worked out here.
package script

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Language is what sets one interpreter apart from another.
type Language struct {
	Name     string
	Variable string   // the environment variable that chooses the interpreter
	Programs []string // the names to look for otherwise
	// Files matches the names of its files, and Skipped those that a walk passes by.
	Files, Skipped *regexp.Regexp

	Sources   fs.FS // of the programs
	Find, Run Program
	Skim      Program  // if set, a quicker Find that gives only names and comments
	Compiler  Compiler // nil if the interpreter needs no help
	Env       []string // set for the runner
	Inherited []string // variables that the runner keeps
	Forks     bool     // the runner can serve as a worker.Template
	Stdio     bool     // as in worker.Config

	// IsPrivate reports whether a file keeps one of its top-level names to itself.
	IsPrivate func(name, source string) bool

	// Wrapper formats a function from its name, its parameters and a comment for its body.
	Wrapper string

	Integer trial.CellType // a cell of an ordinary list
	Arrays  Arrays
	// Bytes matches a name or an annotation that suggests a string of bytes.
	Bytes *regexp.Regexp
	// Tuples does so for tuples. It is nil if the language has none.
	Tuples *regexp.Regexp
	// Separators join the indices of a point in the key of a set. With "" the key is a pair.
	Separators []string
	ImageData  bool // pictures may be objects with data, width and height
}

// A Program is one of a language's Sources, and the interpreter's flags for it.
type Program struct {
	Flags []string
	File  string
}

// unpack copies the sources to a new folder, and returns the arguments that start p there.
func (l *Language) unpack(p Program) (args []string, remove func(), err error) {
	dir, remove, err := worker.TempDir()
	if err != nil {
		return nil, nil, err
	}
	if err := os.CopyFS(dir, l.Sources); err != nil {
		remove()
		return nil, nil, err
	}
	return append(slices.Clone(p.Flags), filepath.Join(dir, p.File)), remove, nil
}

// Arrays describes a language's arrays of one numeric type.
type Arrays struct {
	Name  string
	Types []string // the protocol's names of those to try, the usual one first
	// Declared matches an annotation that asks for one, and Uses a name in code that suggests so.
	Declared, Uses *regexp.Regexp
	Layouts        trial.Features
}

// Interpreter returns the path of the program that runs the language.
func (l *Language) Interpreter() (string, error) {
	if chosen := os.Getenv(l.Variable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which cannot be run: set it to the path of %s, or unset it", l.Variable, chosen, l.Programs[0])
		}
		return path, nil
	}
	for _, name := range l.Programs {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is needed, but %s is not on the PATH: install it, or set %s to its path", l.Name, l.Programs[0], l.Variable)
}

// A finder is the lang.Finder of a language.
type finder struct {
	*Language
	options lang.Options
	wanted  func(*lang.Candidate) bool // nil wants all
	sampled sync.Map                   // see function

	templates    templates
	runner       func() ([]string, error) // its arguments
	removeRunner func()
}

// Finder returns a finder for one audit.
func (l *Language) Finder() lang.Finder {
	f := &finder{Language: l, removeRunner: func() {}}
	f.runner = sync.OnceValues(func() ([]string, error) {
		args, remove, err := l.unpack(l.Run)
		if err == nil {
			f.removeRunner = remove
		}
		return args, err
	})
	return f
}

func (f *finder) Takes(path string, named bool) bool {
	name := filepath.Base(path)
	return f.Files.MatchString(name) && (named || !f.Skipped.MatchString(name))
}

func (f *finder) Shortlist(_ []*lang.Candidate, options lang.Options) { f.options = options }

// FilesAtOnce implements lang.Bulk. So many hide the interpreter's start, and still keep every CPU busy on a large tree.
func (f *finder) FilesAtOnce() int { return 400 }

func (f *finder) Close() {
	f.templates.close()
	f.removeRunner()
}

// A survey is what the outlining program prints.
type survey struct {
	// Executable is the interpreter itself. A version manager's shim would need
	// the user's environment, which the runner does not get.
	Executable string
	Env        []string
	Files      []outline
}

func (f *finder) survey(ctx context.Context, p Program, modules []Module) (survey, error) {
	var s survey
	program, err := f.Interpreter()
	if err != nil {
		return s, err
	}
	input, err := json.Marshal(modules)
	if err != nil {
		return s, err
	}
	args, remove, err := f.unpack(p)
	if err != nil {
		return s, err
	}
	defer remove()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
	output, err := cmd.Output()
	if err == nil && (json.Unmarshal(output, &s) != nil || len(s.Files) != len(modules)) {
		err = errors.New("it gave no outline of the files")
	}
	if err != nil {
		lines := strings.Split(strings.TrimSpace(complaint.String()), "\n")
		err = fmt.Errorf("%s does not work as %s (%s): choose another with %s", program, f.Name, cmp.Or(lines[len(lines)-1], err.Error()), f.Variable)
		return s, cmp.Or(ctx.Err(), err)
	}
	s.Executable = cmp.Or(s.Executable, program)
	return s, nil
}

// Want implements lang.Selective.
func (f *finder) Want(wanted func(*lang.Candidate) bool) { f.wanted = wanted }

// fewFiles are outlined in less time than another interpreter takes to start.
const fewFiles = 20

// skim leaves out the files that plainly have no function which is wanted.
func (f *finder) skim(ctx context.Context, files []string) (kept []string) {
	if f.Skim.File == "" || f.wanted == nil || len(files) <= fewFiles {
		return files
	}
	modules := make([]Module, len(files))
	for i, file := range files {
		modules[i].Path = file
	}
	s, err := f.survey(ctx, f.Skim, modules)
	if err != nil {
		return files // Find says what is wrong
	}
	for i, file := range s.Files {
		wanted := func(u unit) bool {
			return f.wanted(&lang.Candidate{Name: u.Function.Name, File: files[i], Doc: u.Function.Doc})
		}
		if file.Error != "" || slices.ContainsFunc(file.Units, wanted) {
			kept = append(kept, files[i])
		}
	}
	return kept
}

func (f *finder) Parse(ctx context.Context, files []string) ([]*lang.Candidate, error) {
	files = f.skim(ctx, files)
	if len(files) == 0 {
		return nil, nil
	}
	modules, untranslated := make([]Module, len(files)), make([]error, len(files))
	for i, file := range files {
		var err error
		if modules[i].Path, err = filepath.Abs(file); err != nil {
			return nil, err
		}
		if f.translates(file) {
			modules[i].Code, untranslated[i] = f.Compiler.Translate(ctx, modules[i].Path)
		}
	}
	s, err := f.survey(ctx, f.Find, modules)
	if err != nil {
		return nil, err
	}
	var candidates []*lang.Candidate
	for i, file := range s.Files {
		if untranslated[i] != nil || file.Error != "" {
			candidates = append(candidates, &lang.Candidate{File: files[i], Err: cmp.Or(untranslated[i], errors.New(file.Error))})
			continue
		}
		modules[i].Names, modules[i].Imports = file.Names, file.Imports
		source, _ := os.ReadFile(modules[i].Path) // the outline has any error
		if code := modules[i].Code; code != nil {
			file.imported = code.Imported
		}
		for _, d := range file.definitions(string(source)) {
			c := f.candidate(s, files[i], modules[i], d)
			c.Modes = sync.OnceValue(func() (modes []*lang.Candidate) {
				for _, fixed := range file.modes(d, c.Text()) {
					m := f.candidate(s, files[i], modules[i], fixed)
					m.Name, m.Mode = fixed.mode.Name(d.Name), fixed.mode
					modes = append(modes, m)
				}
				return modes
			})
			candidates = append(candidates, c)
		}
	}
	return candidates, nil
}

// candidate describes a definition in the file that has that name.
func (f *finder) candidate(s survey, name string, m Module, d *definition) *lang.Candidate {
	return &lang.Candidate{
		Name: d.Name, File: name, Line: d.Line, Doc: d.Doc,
		Params: d.parameters(), Constants: d.constants, SeesOnlySquares: f.seesOnlySquares(d),
		Fits: func(c trial.Contract) bool {
			if d.mapperPlans(c) != nil {
				return true
			}
			return slices.ContainsFunc(append(d.plans(c), d.receiverPlans(c)...), func(p form.Plan) bool { return !p.Guessed })
		},
		Wrapper: func(wrapper string, c trial.Contract) string { return f.wrapper(wrapper, d.Name, c) },
		Open:    func(ctx context.Context) (trial.Function, func(), error) { return f.open(ctx, s, m, d) },
	}
}

func (l *Language) remedy(executable string) string {
	return fmt.Sprintf("Supply what is missing, or choose another interpreter than %s with %s.", executable, l.Variable)
}

// inherited returns the search paths that the user has set, made absolute
// because the runner starts in another folder.
func (l *Language) inherited() []string {
	var env []string
	for _, name := range l.Inherited {
		paths := filepath.SplitList(os.Getenv(name))
		for i, path := range paths {
			if abs, err := filepath.Abs(path); err == nil {
				paths[i] = abs
			}
		}
		if len(paths) > 0 {
			env = append(env, name+"="+strings.Join(paths, string(filepath.ListSeparator)))
		}
	}
	return env
}
