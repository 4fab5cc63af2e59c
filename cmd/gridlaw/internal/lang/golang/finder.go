// Package golang is the audit's Finder for Go. It lists the functions in
// people's files, compiles them into workers without changing those files, and
// calls them there.
package golang

import (
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang/scan"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang/source"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang/toolchain"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Finder is an lang.Finder and an lang.Resolver.
type Finder struct {
	wanted func(*lang.Candidate) bool // nil wants all

	start    sync.Once
	tools    *toolchain.Toolchain // nil if there is none, which stops building but not parsing
	noTools  error
	importer *scan.Importer

	mu        sync.Mutex
	functions map[*lang.Candidate]*function
	programs  map[*source.Unit]*program
	options   lang.Options
}

// A function is what lies behind a candidate.
type function struct {
	*scan.Func
	*origin
}

// An origin is a file in its setting.
type origin struct {
	file   *source.File
	folder *source.Folder
	units  []*source.Unit // the fallbacks are added only if one of its functions is chosen
}

// New returns a Finder, which looks for the go command when it is first used.
func New() *Finder {
	return &Finder{functions: map[*lang.Candidate]*function{}, programs: map[*source.Unit]*program{}}
}

func (g *Finder) ready() {
	g.start.Do(func() {
		g.tools, g.noTools = toolchain.Find(context.Background())
		g.importer = scan.NewImporter(g.tools.Context())
	})
}

// Takes implements lang.Finder. A walk passes by tests and by files for other
// platforms, but not by those tagged "ignore", which marks a file that stands alone.
func (g *Finder) Takes(path string, named bool) bool {
	if filepath.Ext(path) != ".go" || !named && strings.HasSuffix(path, "_test.go") {
		return false
	}
	g.ready()
	return named || source.Selects(g.tools.Context(), path) || source.Selects(g.tools.Context(), path, "ignore")
}

// Want implements lang.Selective.
func (g *Finder) Want(wanted func(*lang.Candidate) bool) { g.wanted = wanted }

// Resolve implements lang.Resolver.
func (g *Finder) Resolve(ctx context.Context, name string) (string, error) {
	if g.ready(); g.tools == nil {
		return "", nil
	}
	return g.tools.Resolve(ctx, name)
}

// Parse implements lang.Finder.
func (g *Finder) Parse(ctx context.Context, files []string) ([]*lang.Candidate, error) {
	g.ready()
	folders, paths := map[string]*source.Folder{}, map[*source.File]string{}
	var candidates []*lang.Candidate
	var origins []*origin
	for _, path := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		from, err := g.read(path, folders)
		if err != nil {
			candidates = append(candidates, &lang.Candidate{File: path, Err: err})
			continue
		}
		origins, paths[from.file] = append(origins, from), path
	}
	wants := func(h source.Heading) bool {
		return paths[h.File] != "" && (g.wanted == nil || g.wanted(&lang.Candidate{Name: h.Name, File: paths[h.File], Doc: h.Doc}))
	}
	scanned := map[*source.Unit]map[string][]*scan.Func{}
	for _, from := range origins {
		unit := from.units[0]
		if scanned[unit] == nil {
			scanned[unit] = g.scan(ctx, unit, wants)
		}
		for _, f := range scanned[unit][from.file.Path] {
			candidates = append(candidates, g.candidate(paths[from.file], &function{f, from}))
		}
	}
	return candidates, ctx.Err()
}

// scan returns the wanted functions of a unit, by their files.
func (g *Finder) scan(ctx context.Context, unit *source.Unit, wants func(source.Heading) bool) map[string][]*scan.Func {
	byFile := map[string][]*scan.Func{}
	if ctx.Err() != nil {
		return byFile
	}
	locate := func(importPath string, far bool) string {
		if g.tools == nil {
			return ""
		}
		return g.tools.Locate(ctx, unit.Dir, importPath, far)
	}
	for _, f := range g.importer.Funcs(unit, wants, locate) {
		byFile[f.File] = append(byFile[f.File], f)
	}
	return byFile
}

// read parses a file, and the others in the folder where it really lies.
func (g *Finder) read(path string, folders map[string]*source.Folder) (*origin, error) {
	resolved, err := filepath.Abs(path)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(resolved)
	if folders[dir] == nil {
		if folders[dir], err = source.Read(dir, g.tools.Context()); err != nil {
			return nil, err
		}
	}
	file, err := folders[dir].File(filepath.Base(resolved))
	if err != nil {
		return nil, err
	}
	if file.Err != nil {
		return nil, syntaxError(path, file.Err)
	}
	return &origin{file, folders[dir], []*source.Unit{folders[dir].Unit(file)}}, nil
}

// syntaxError gives the first error, since the rest mostly follow from it.
func syntaxError(path string, err error) error {
	var list scanner.ErrorList
	if errors.As(err, &list) {
		err = fmt.Errorf("%s:%d:%d: syntax error: %s", path, list[0].Pos.Line, list[0].Pos.Column, list[0].Msg)
	}
	return fmt.Errorf("does not build:\n%w", err)
}

func (g *Finder) candidate(path string, f *function) *lang.Candidate {
	c := &lang.Candidate{
		Name: f.Name, File: path, Line: f.Line, Doc: f.Doc, Params: f.Params, Constants: f.Constants,
		Fits: f.Fitter(), Wrapper: f.wrapper, SeesOnlySquares: f.SeesOnlySquares, Sizes: f.Sizes.Named,
		Open: func(ctx context.Context) (trial.Function, func(), error) { return g.open(ctx, f) },
	}
	if len(f.Instances) > 0 {
		c.Expr = f.Instances[0].Expr
	}
	c.Modes = sync.OnceValue(func() (modes []*lang.Candidate) {
		for _, fixed := range f.Modes(c.Text()) {
			m := g.candidate(path, &function{fixed.Func, f.origin})
			m.Mode, m.Modes = fixed.Mode, nil
			modes = append(modes, m)
		}
		return modes
	})
	g.mu.Lock()
	defer g.mu.Unlock()
	g.functions[c] = f
	return c
}

// Close implements lang.Finder.
func (g *Finder) Close() {
	if g.tools != nil {
		g.tools.Close()
	}
}
