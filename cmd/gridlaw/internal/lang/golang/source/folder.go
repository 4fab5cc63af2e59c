package source

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// maxSize is the largest file that is read, in bytes.
const maxSize = 16 << 20

// A Folder is the Go files of one directory. Each is parsed when it is first needed, as tests seldom are.
type Folder struct {
	dir    string
	names  []string
	byName map[string]func() (*File, error)
	wholes map[string]*Unit // by package name; nil if its files clash

	mu     sync.Mutex
	offers map[audience]offer
}

// Read lists the Go files in dir. The context says which of them build together.
func Read(dir string, context build.Context) (*Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	o := &Folder{dir: dir, byName: map[string]func() (*File, error){}, wholes: map[string]*Unit{}, offers: map[audience]offer{}}
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), ".go") || e.IsDir() {
			continue
		}
		o.names = append(o.names, e.Name())
		o.byName[e.Name()] = sync.OnceValues(func() (*File, error) {
			f, err := read(filepath.Join(dir, e.Name()))
			if err == nil {
				f.builds = Selects(context, f.Path)
			}
			return f, err
		})
	}
	return o, nil
}

// File returns the file of that name.
func (o *Folder) File(name string) (*File, error) {
	if parsed := o.byName[name]; parsed != nil {
		return parsed()
	}
	return nil, fmt.Errorf("%s is not a .go file", filepath.Join(o.dir, name))
}

// files returns those that can be read, with or without the tests.
func (o *Folder) files(tests bool) (all []*File) {
	for _, name := range o.names {
		if !tests && strings.HasSuffix(name, "_test.go") {
			continue
		}
		if f, err := o.File(name); err == nil {
			all = append(all, f)
		}
	}
	return all
}

func read(path string) (*File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxSize:
		return nil, fmt.Errorf("%s is larger than %d MiB: move the function to a smaller file", path, maxSize>>20)
	case strings.ContainsAny(path, "\r\n"):
		return nil, fmt.Errorf("%q has a line break in its path, which Go cannot build: rename it", path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, text), nil
}

// Declares reports whether a file of the folder, other than the one called except, declares name at its top level.
func (o *Folder) Declares(name, except string) bool {
	return slices.ContainsFunc(o.files(true), func(f *File) bool { return f.declares[name] && filepath.Base(f.Path) != except })
}

// Selects reports whether the name and the build constraints of a file suit
// the context, with any further tags.
func Selects(context build.Context, path string, tags ...string) bool {
	context.BuildTags = slices.Concat(context.BuildTags, tags)
	ok, err := context.MatchFile(filepath.Split(path))
	return ok || err != nil // so that the error is reported when the file is read
}

// Unit returns the package in which to build f: all of its own if that hangs
// together, or else f with only what it needs from its siblings.
func (o *Folder) Unit(f *File) *Unit {
	if whole := o.whole(f); whole != nil {
		return whole
	}
	return o.around(f, true)
}

// Fallbacks returns smaller packages for f, in the order to try them if first,
// its Unit, does not build.
func (o *Folder) Fallbacks(f *File, first *Unit) (units []*Unit) {
	last := first
	for _, shadow := range []bool{true, false} {
		if u := o.around(f, shadow); len(u.decls) != len(last.decls) {
			units, last = append(units, u), u
		}
	}
	return units
}

// Builds reports whether `go test` could compile f, so far as parsing can tell.
func (o *Folder) Builds(f *File) bool {
	return f.IsTest() && f.builds && f.Package != "" || o.whole(f) != nil
}

func (o *Folder) whole(f *File) *Unit {
	member := func(g *File) bool { return g.Package == f.Package && g.builds && !g.IsTest() }
	if f.Package == "" || !member(f) {
		return nil
	}
	u, seen := o.wholes[f.Package]
	if seen {
		return u
	}
	u = o.newUnit(f)
	for _, g := range o.files(false) {
		if member(g) && (g.Err != nil || !u.addFile(g)) {
			u = nil
			break
		}
	}
	o.wholes[f.Package] = u
	return u
}

// around returns f with the declarations that it needs from its siblings. If
// shadow is set, theirs hide the built-in functions and the standard packages.
func (o *Folder) around(f *File, shadow bool) *Unit {
	u := o.newUnit(f)
	u.LastResort = !shadow
	u.addFile(f)
	u.complete(o.offer(f), shadow, func(*decl) bool { return true })
	return u
}
