package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/stored"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// ConfigName is the name of the per-function file.
const ConfigName = "gridlaw.json"

const configFormat = 1

// A config is the per-function file. docs/audit.md describes it.
type config struct {
	Format    int      `json:"format"`
	Functions []*entry `json:"functions"`

	path   string
	byFile map[string][]*entry // by real path
	byPath sync.Map            // the same by the paths that were asked about, since each function asks
}

type entry struct {
	File        string                     `json:"file"` // from the folder of the config
	Func        string                     `json:"func"`
	Op          string                     `json:"op"`
	Conventions []string                   `json:"conventions"`
	Domain      map[string]json.RawMessage `json:"domain"`
	Constants   Constants                  `json:"constants"`
	Grid        trial.Recipe               `json:"grid"`
	Skip        string                     `json:"skip"` // the reason
	Laws

	def    *op.Def
	laws   []law
	domain op.Domain
}

// findConfig returns the nearest per-function file, or "".
func findConfig() string {
	for _, name := range configPlaces() {
		if _, err := os.Lstat(name); err == nil {
			return name
		}
	}
	return ""
}

// configPlaces returns where one may be, from the current folder up to the root of its repository.
func configPlaces() (names []string) {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		names = append(names, filepath.Join(dir, ConfigName))
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || report.RealPath(dir) == filepath.Dir(report.RealPath(dir)) {
			return names
		}
	}
}

// readConfig returns an empty config if path is "".
func readConfig(path string) (*config, error) {
	c := &config{path: path, byFile: map[string][]*entry{}}
	if path == "" {
		return c, nil
	}
	data, err := stored.Read(path)
	if err == nil {
		err = stored.Decode(data, configFormat, c)
	}
	for i := 0; err == nil && i < len(c.Functions); i++ {
		if bad := c.add(c.Functions[i]); bad != nil {
			err = fmt.Errorf("entry %d: %w", i+1, bad)
		}
	}
	if err != nil {
		return nil, stored.Explain("per-function file", path, err, "correct it, as docs/audit.md describes")
	}
	return c, nil
}

func (c *config) add(e *entry) error {
	if e == nil || e.File == "" || e.Func == "" {
		return errors.New(`it needs a "file" and a "func"`)
	}
	file := filepath.FromSlash(e.File)
	if !filepath.IsAbs(file) {
		file = filepath.Join(filepath.Dir(c.path), file)
	}
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("there is no file %q", e.File)
	}
	file = report.RealPath(file)
	if slices.ContainsFunc(c.byFile[file], func(other *entry) bool { return other.Func == e.Func }) {
		return fmt.Errorf("%s in %s is listed twice", e.Func, e.File)
	}
	c.byFile[file] = append(c.byFile[file], e)

	var err error
	if e.def, err = lookup(e.Op, e.Conventions); err != nil {
		return err
	}
	if e.laws, err = e.parse(filepath.Dir(c.path)); err != nil {
		return err
	}
	if e.Tolerance != 0 && !e.Given() {
		return errors.New(`a "tolerance" is for "against" or "laws", and it has neither`)
	}
	if !slices.Contains([]string{"", "rows", "columns"}, e.Grid.Order) {
		return fmt.Errorf(`the order of a grid is "rows" or "columns", not %q`, e.Grid.Order)
	}
	flags := DomainFlags(&e.domain)
	for _, name := range slices.Sorted(maps.Keys(e.Domain)) {
		value := string(e.Domain[name])
		_ = json.Unmarshal(e.Domain[name], &value) // a number or a truth value stays as it is written
		if flags.Lookup(name) == nil {
			var known []string
			flags.VisitAll(func(f *pflag.Flag) { known = append(known, f.Name) })
			return fmt.Errorf("a domain has no %q, only %s", name, strings.Join(known, ", "))
		}
		if err := flags.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// lookup returns the operation with that id, or nil for "", having checked
// that it has the conventions. With no id, some operation must have each.
func lookup(id string, conventions []string) (*op.Def, error) {
	if id != "" {
		o, err := catalog.Lookup(id)
		if err != nil {
			return nil, err
		}
		return o.Def(), o.With(conventions...).Validate()
	}
	for _, name := range conventions {
		if !slices.ContainsFunc(catalog.All(), func(def *op.Def) bool { return op.New(def).With(name).Validate() == nil }) {
			return nil, fmt.Errorf("no operation has the convention %q: 'gridlaw ops OP' lists those of one", name)
		}
	}
	return nil, nil
}

// listed returns the real path of each file that has a function to check.
func (c *config) listed() (files []string) {
	for _, file := range slices.Sorted(maps.Keys(c.byFile)) {
		if slices.ContainsFunc(c.byFile[file], func(e *entry) bool { return e.Skip == "" }) {
			files = append(files, file)
		}
	}
	return files
}

// of returns the entries of a file.
func (c *config) of(file string) []*entry {
	if len(c.byFile) == 0 {
		return nil
	}
	entries, known := c.byPath.Load(file)
	if !known {
		entries = c.byFile[report.RealPath(file)]
		c.byPath.Store(file, entries)
	}
	return entries.([]*entry)
}

func (c *config) lists(file string) bool { return c.of(file) != nil }

// entries returns the entry of each function of one file that has one.
func (c *config) entries(file string, functions []*lang.Candidate) (map[*lang.Candidate]*entry, error) {
	found := map[*lang.Candidate]*entry{}
	for _, e := range c.of(file) {
		matches := called(functions, e.Func)
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s lists %s, but %s has no such function: correct or remove the entry", c.path, e.Func, e.File)
		}
		for _, f := range matches {
			found[f] = e
		}
	}
	return found, nil
}

// called returns the functions of one file that have this name or, if none
// has, the methods that do. For a name such as Rotate(90) it returns that mode of each.
func called(functions []*lang.Candidate, name string) []*lang.Candidate {
	function, _, hasMode := strings.Cut(name, "(")
	if !hasMode {
		return calledPlainly(functions, name)
	}
	var modes []*lang.Candidate
	for _, f := range calledPlainly(functions, function) {
		modes = append(modes, modesOf(f)...)
	}
	return slices.DeleteFunc(modes, func(m *lang.Candidate) bool { return m.Mode.Name(function) != name })
}

func calledPlainly(functions []*lang.Candidate, name string) []*lang.Candidate {
	var exact, methods []*lang.Candidate
	for _, f := range functions {
		if f.Name == name {
			exact = append(exact, f)
		} else if f.BareName() == name {
			methods = append(methods, f)
		}
	}
	if exact != nil {
		return exact
	}
	return methods
}
