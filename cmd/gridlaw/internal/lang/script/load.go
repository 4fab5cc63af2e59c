package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Way is how a runner loads a file.
type Way string

// The ways, in the order that they are tried.
const (
	Native   Way = "native"   // as the interpreter would
	Bundled  Way = "bundled"  // as one program with all that it imports
	Stepwise Way = "stepwise" // a statement at a time, without those that fail
)

// wholeLimit is the CPU time in which a file must load, unless it is loaded stepwise.
const wholeLimit = 10 * time.Second

// A Module is a file to outline or to load.
type Module struct {
	Path  string `json:"path"`
	*Code        // nil if the interpreter reads the file as it is

	Names   []string `json:"-"` // those of its top level
	Imports []string `json:"-"`
	Classes []string `json:"-"` // whose objects the function may take
}

// Code is compiled source text, with its source map.
type Code struct {
	Text string          `json:"code"`
	Map  json.RawMessage `json:"map"`
	// Imported gives an expression for each name that the source imports from the
	// checkout. The code has lost those that were used only as types.
	Imported map[string]string `json:"-"`
}

// A Compiler does for a language what its interpreter cannot.
type Compiler interface {
	// Translates reports whether a file must go through Translate.
	Translates(path string) bool
	Translate(ctx context.Context, path string) (*Code, error)
	// Prepare returns what the runner needs to load m in that way, to be written as JSON.
	Prepare(ctx context.Context, m Module, way Way) (any, error)
}

func (l *Language) translates(path string) bool {
	return l.Compiler != nil && l.Compiler.Translates(path)
}

// A target tells a runner what to serve.
type target struct {
	File       string `json:"file"`
	Way        Way    `json:"way"`
	Prepared   string `json:"prepared"` // the file that holds what the Compiler gave
	Statement  int    `json:"statement"`
	Line       int    `json:"line"`
	Name       string `json:"name"`
	Path       string `json:"path"`
	Superseded bool   `json:"superseded"`
	Skip       []int  `json:"skip"`            // statements that are known to fail
	Sites      string `json:"sites"`           // if set, the runner adds probes and lists them in this file
	Until      stage  `json:"until,omitempty"` // if set, the runner stops there and serves as a template
}

// A loader starts a runner for one definition.
type loader struct {
	*finder
	module Module
	d      *definition
	config worker.Config // without the target
	target target
	remedy string
	held   map[bool]*template // of its file, without and with probes

	client *protocol.Client
	notes  []string
}

func (f *finder) open(ctx context.Context, s survey, m Module, d *definition) (trial.Function, func(), error) {
	args, err := f.runner()
	if err != nil {
		return nil, nil, err
	}
	dir, remove, err := worker.TempDir()
	if err != nil {
		return nil, nil, err
	}
	m.Classes = d.classes
	l := &loader{
		finder: f, module: m, d: d, remedy: f.remedy(s.Executable),
		config: worker.Config{
			Command: append([]string{s.Executable}, args...), Env: slices.Concat(f.Env, s.Env, f.inherited()),
			Stdio: f.Stdio, Memory: f.options.Memory,
		},
		target: target{
			File: m.Path, Prepared: filepath.Join(dir, "prepared.json"),
			Statement: d.statement, Line: d.Line, Name: d.Name, Path: d.Path, Superseded: d.Superseded > 0, Skip: []int{},
		},
	}
	plain, releasePlain := f.templates.hold(templateKey{m.Path, false})
	withProbes, releaseProbed := f.templates.hold(templateKey{m.Path, true})
	l.held = map[bool]*template{false: plain, true: withProbes}
	release := func() {
		l.stop()
		releasePlain()
		releaseProbed()
		remove()
	}
	if err := l.load(ctx); err != nil {
		release()
		return nil, nil, err
	}
	probed := l.target
	probed.Sites = filepath.Join(dir, "sites.json")
	fn := &function{
		Language: f.Language, definition: d, client: l.client, remedy: l.remedy, loading: strings.Join(l.notes, ". "),
		twin: &twin{client: l.newClient(probed), listing: probed.Sites}, mayUseArrays: f.Arrays.suggestedBy(d),
		bound: map[string][]*attempt{}, learnt: map[string][]container{}, hung: map[string]bool{},
		sampled: &f.sampled, recalled: map[string][]protocol.Reply{},
	}
	return fn, func() {
		fn.twin.client.Stop()
		release()
	}, nil
}

func (l *loader) stop() {
	if l.client != nil {
		l.client.Stop()
	}
}

// connect replaces the runner with one that has yet to start.
func (l *loader) connect() {
	l.stop()
	l.client = l.newClient(l.target)
}

func (l *loader) newClient(t target) *protocol.Client {
	config := l.configFor(t)
	config.Template = func(ctx context.Context) (*worker.Template, error) { return l.templateFor(ctx, t) }
	return protocol.NewClient(config)
}

func (l *loader) configFor(t target) worker.Config {
	text, _ := json.Marshal(t) // it holds only strings and integers
	config := l.config
	config.Command = append(slices.Clone(config.Command), string(text))
	if t.Way != Stepwise {
		config.StartLimit = wholeLimit
	}
	return config
}

// start loads the file in a new runner, so that no way sees what another left behind.
func (l *loader) start(ctx context.Context, way Way) (protocol.Hello, error) {
	if l.Compiler != nil {
		prepared, err := l.Compiler.Prepare(ctx, l.module, way)
		if err != nil {
			return protocol.Hello{}, err
		}
		text, err := json.Marshal(prepared)
		if err == nil {
			err = os.WriteFile(l.target.Prepared, text, 0o600)
		}
		if err != nil {
			return protocol.Hello{}, err
		}
	}
	l.target.Way = way
	l.connect()
	return l.client.Hello(ctx)
}

func (l *loader) load(ctx context.Context) error {
	if l.d.Superseded > 0 {
		l.note("Callers get the definition on line %d instead. To reach this one, the file was run one statement at a time", l.d.Superseded)
		return l.stepwise(ctx)
	}
	cause := l.whole(ctx)
	if cause == "" {
		return nil
	}
	l.note("The file was run one statement at a time, because it cannot be loaded whole (%s)", cause)
	return l.stepwise(ctx)
}

const leavesNoFunction = "that leaves no function by this name"

// whole loads all of the file, or says what stands in the way.
func (l *loader) whole(ctx context.Context) (cause string) {
	ways := []Way{Native}
	if l.module.Code != nil {
		ways = []Way{Bundled}
	} else if len(l.module.Imports) > 0 {
		ways = append(ways, Bundled)
	}
	for _, way := range ways {
		hello, err := l.start(ctx, way)
		switch {
		case err != nil:
			first, _, _ := strings.Cut(err.Error(), "\n")
			return first
		case len(hello.Failed) > 0:
			cause = worded(hello.Failed[0])
			continue
		case hello.Unbound:
			return leavesNoFunction
		case cause != "":
			l.note("The file was bundled, because %s cannot load it as it is (%s)", l.Name, cause)
		}
		l.noteReplaced(hello)
		return ""
	}
	return cause
}

func worded(f protocol.Failure) string {
	if f.Line == 0 {
		return f.Error
	}
	return fmt.Sprintf("line %d: %s", f.Line, f.Error)
}

func (l *loader) stepwise(ctx context.Context) error {
	hello, err := l.start(ctx, Stepwise)
	if err != nil {
		return fmt.Errorf("cannot load the file: %w", err)
	}
	var lines []string
	for _, failure := range hello.Failed {
		if l.d.needs(failure.Statement) {
			failure = l.d.firstCause(failure, hello.Failed)
			return fmt.Errorf("it needs line %d, which fails: %s\n%s", failure.Line, failure.Error, l.remedy)
		}
		if name := l.d.setUpBy(failure.Statement); name != "" {
			return fmt.Errorf("it uses %s, which line %d may set up, and that line fails: %s\n%s", name, failure.Line, failure.Error, setUpRemedy)
		}
		l.target.Skip, lines = append(l.target.Skip, failure.Statement), append(lines, fmt.Sprint(failure.Line))
	}
	if hello.Unbound {
		return errors.New("loading the file does not define it: move it out of the branch that is not taken")
	}
	if lines != nil {
		l.note("Lines that fail were left out: %s", strings.Join(lines, ", "))
		l.connect() // so that no restart waits for them again
	}
	l.noteReplaced(hello)
	return nil
}

const setUpRemedy = "The file is run in an empty folder, with no input and few environment variables. Give the set-up a default, or wrap the function in a file that does it."

func (l *loader) noteReplaced(hello protocol.Hello) {
	if hello.Replaced || l.d.Exporter != nil {
		l.note("Its name is given to a wrapper or to another function. That is what callers get, and what was checked")
	}
}

func (l *loader) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}
