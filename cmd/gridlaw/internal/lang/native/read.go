package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/bridge"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/compiler"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/outline"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/shim"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// A file is one that the compiler has described.
type file struct {
	path     string // as it was given
	resolved string
	text     *outline.File
	unit     compiler.Unit
	sources  foreign.Sources
	others   map[string]*outline.File // by path, read as they are needed
	entries  int                      // the symbols that have been given out
	together build                    // of all its chosen functions
}

// maxSize is the largest file that is read, in bytes.
const maxSize = 16 << 20

// read returns the functions of a file. One that a walk found is compiled only if it may matter.
func (f *Finder) read(ctx context.Context, path string) ([]*function, error) {
	resolved, err := filepath.Abs(path)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(resolved); err == nil && info.Size() > maxSize {
		return nil, fmt.Errorf("it is larger than %d MiB: move the function to a smaller file", maxSize>>20)
	}
	data, err := os.ReadFile(resolved)
	if err != nil {
		return nil, err
	}
	source := &file{path: path, resolved: resolved, text: outline.Read(string(data), isRust(path)), others: map[string]*outline.File{}}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	chosen := func(fn *outline.Function) bool {
		few := !f.IsGuest(path) && len(source.text.Functions) <= fewFunctions
		if fn.Prototype {
			return compiler.IsHeader(path) && !f.IsGuest(path) && (few || f.Matters(fn.Name, ""))
		}
		return few || f.Matters(fn.Name, stem)
	}
	if f.IsGuest(path) && !slices.ContainsFunc(source.text.Functions, chosen) {
		return nil, nil
	}
	tools, err := f.tools()
	if err != nil {
		return nil, err
	}
	source.unit, source.sources = tools.Unit(resolved, source.text), tools.Sources(resolved)
	object, err := source.unit.Describe(ctx, chosen)
	if err != nil {
		return nil, err
	}
	for _, included := range object.Files {
		if included != resolved && !isRust(path) && source.sources.Own(included) {
			source.text.Include(source.outlineOf(included))
		}
	}
	all := source.functions(object, chosen)
	if !f.IsGuest(path) {
		markEntries(all, func(name string) bool { return f.Matters(name, "") })
	}
	return all, nil
}

// fewFunctions is the most in a file whose templates and prototypes are all taken, whatever their names.
const fewFunctions = 12

func (s *file) outlineOf(path string) *outline.File {
	if path == s.resolved {
		return s.text
	}
	if s.others[path] == nil {
		data, _ := os.ReadFile(path) // it only adds names and constants
		s.others[path] = outline.Read(string(data), isRust(path))
	}
	return s.others[path]
}

// named returns f with the names that its source gives to its parameters.
func (s *file) named(f *debuginfo.Func) *debuginfo.Func {
	source := s.outlineOf(f.File).At(f.Name, f.Line)
	if source == nil || len(source.Params) != len(f.Params) {
		return f
	}
	named := *f
	named.Params = slices.Clone(f.Params)
	for i := range named.Params {
		named.Params[i].Name = cmp.Or(named.Params[i].Name, source.Params[i].Name)
	}
	return &named
}

// functions gathers the instances of each function.
func (s *file) functions(object *debuginfo.Object, chosen func(*outline.Function) bool) (all []*function) {
	described := object.Funcs
	for _, source := range s.text.Functions {
		defined := slices.ContainsFunc(object.Funcs, func(f *debuginfo.Func) bool { return f.Name == source.Name })
		if f := object.Prototypes[shim.PrototypeKey(source)]; f != nil && !defined {
			f.Name, f.File, f.Line = source.Name, s.resolved, source.Line
			described = append(described, f)
		}
	}
	for _, f := range described {
		source := s.text.At(f.Name, f.Line)
		if !isCallable(f, source, isRust(s.path)) {
			continue
		}
		i := slices.IndexFunc(all, func(fn *function) bool { return fn.line == f.Line && fn.bare == f.Name })
		if i < 0 {
			i, all = len(all), append(all, &function{file: s, source: source, bare: f.Name, line: f.Line})
		}
		all[i].add(s.named(f))
	}
	for _, source := range s.text.Functions {
		has := slices.ContainsFunc(all, func(fn *function) bool { return fn.source == source })
		if source.IsGeneric() && !source.Prototype && !has && chosen(source) {
			all = append(all, &function{file: s, source: source, bare: source.Name, line: source.Line, err: errors.New("it compiles with none of the cell types that gridlaw gives a generic")})
		}
	}
	return all
}

// isCallable leaves out closures, constructors and the like.
func isCallable(f *debuginfo.Func, source *outline.Function, rust bool) bool {
	if rust && source != nil {
		_, made := shim.RustCell(f, source)
		return made
	}
	special := f.Constructor || f.Name == "gridlaw_main" || strings.HasPrefix(f.Name, "operator") || strings.ContainsAny(f.Name, "~<") || f.Name == ""
	return !rust && !special
}

// cellOrder ranks the instances of a generic. The first gets the full effort.
var cellOrder = []reflect.Kind{reflect.Int32, reflect.Float64, reflect.Float32, reflect.Uint16, reflect.Uint8}

// add gives fn one more instance, unless it has one for those cells.
func (fn *function) add(f *debuginfo.Func) {
	s := fn.file
	call, err := bridge.File{File: s.text, Rust: isRust(s.path), Named: s.named}.Describe(f, fn.source)
	if err != nil {
		fn.err = cmp.Or(fn.err, err)
		return
	}
	if slices.ContainsFunc(fn.calls, func(old *bridge.Call) bool { return old.Cell() == call.Cell() || len(old.Args) != len(call.Args) }) {
		return
	}
	s.entries++
	call.Symbol = fmt.Sprint(shim.EntryPrefix, s.entries)
	fn.calls = append(fn.calls, call)
	rank := func(c *bridge.Call) uint { return uint(slices.Index(cellOrder, c.Cell().Kind)) }
	slices.SortStableFunc(fn.calls, func(a, b *bridge.Call) int { return cmp.Compare(rank(a), rank(b)) })
}
