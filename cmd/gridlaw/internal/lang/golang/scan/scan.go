// Package scan lists the functions of a unit of Go source that a worker could
// call, with what their types and their text say about them. It builds nothing,
// and it tolerates code that does not compile.
package scan

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang/source"
	"github.com/gridlaw/gridlaw/internal/form"
)

// A Func is a function, a variable that holds one, or a method.
type Func struct {
	Name      string // "rotate" or "Matrix.Rotate"
	Exported  bool   // by its own name, whatever its receiver
	File      string
	Line      int
	Doc       string
	Params    []string
	Constants []int64
	Indexing  form.Indexing
	Sizes     form.Sizes
	// Instances are the ways to call it: one, several for a generic, or none.
	Instances []Instance
	Imports   []string // the import specs that they need
	// SeesOnlySquares says that it is unexported, and that the files which use it show only square grids.
	SeesOnlySquares bool

	scanner *scanner
}

// An Instance is a function value.
type Instance struct {
	Expr string // valid in the function's package
	Cell string // the cell type of a generic one

	signature *types.Signature
}

// A scanner holds one unit, with as many of its types as could be worked out.
type scanner struct {
	fset         *token.FileSet
	pkg          *types.Package
	info         *types.Info
	facts        map[types.Object]*facts
	declared     []form.Constant
	constructors map[*types.Named][]*types.Func
	users        map[types.Object][]*view
	implemented  map[types.Type][]types.Type // by interface
}

// Funcs returns the functions of u that are wanted, and any of the same names, in the order of the source.
func (im *Importer) Funcs(u *source.Unit, wants func(source.Heading) bool, locate Locator) []*Func {
	wanted, needed := u.Needed(wants)
	if wanted == nil {
		return nil
	}
	s := &scanner{fset: im.fset, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	var files []*ast.File
	for _, text := range u.Render() {
		// What cannot be parsed is for the compiler to report.
		f, _ := parser.ParseFile(s.fset, "", text, parser.ParseComments|parser.SkipObjectResolution)
		hollow(f, needed)
		files = append(files, f)
	}
	s.pkg = check(s.fset, "main", files, s.info, im.around(files, locate))
	s.implemented = map[types.Type][]types.Type{}
	s.gather(files)
	s.users = s.views(files)
	s.declared = declaredIn(s.pkg.Scope())
	s.constructors = constructorsIn(s.pkg.Scope())

	var funcs []*Func
	add := func(id *ast.Ident, docs ...*ast.CommentGroup) {
		if wanted[id.Name] {
			funcs = append(funcs, s.describe(id, docs...))
		}
	}
	for _, file := range files {
		for _, d := range file.Decls {
			switch d := d.(type) {
			case *ast.FuncDecl:
				add(d.Name, d.Doc)
			case *ast.GenDecl:
				for _, spec := range d.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok {
						for _, name := range spec.Names {
							add(name, spec.Doc, d.Doc)
						}
					}
				}
			}
		}
	}
	s.info, s.facts, s.users = nil, nil, nil // each Func keeps s, and these hold all of the syntax
	return slices.DeleteFunc(funcs, func(f *Func) bool { return f == nil })
}

// check works out what types it can. Without info it skips function bodies.
func check(fset *token.FileSet, path string, files []*ast.File, info *types.Info, importer importFunc) *types.Package {
	config := types.Config{
		Importer: importer, FakeImportC: true, IgnoreFuncBodies: info == nil,
		Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(error) {},
	}
	pkg, _ := config.Check(path, fset, files, info)
	return pkg
}

// describe returns nil unless id declares something that can be called.
func (s *scanner) describe(id *ast.Ident, docs ...*ast.CommentGroup) *Func {
	obj := s.info.Defs[id]
	if obj == nil || id.Name == "_" || id.Name == "init" {
		return nil
	}
	signature, ok := obj.Type().Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	at := s.fset.Position(id.Pos())
	f := &Func{Name: id.Name, Exported: id.IsExported(), File: at.Filename, Line: at.Line, Indexing: s.indexing(obj, signature), scanner: s}
	for _, doc := range docs {
		f.Doc = cmp.Or(f.Doc, doc.Text())
	}
	roots := []types.Object{obj}
	if _, isVar := obj.(*types.Var); isVar && !s.facts[obj].set {
		return nil
	} else if isVar || signature.Recv() == nil {
		for _, args := range s.typeArguments(f, id.Name, signature.TypeParams(), id.Pos()) {
			if signature, ok := args.typ.Underlying().(*types.Signature); ok {
				f.Instances = append(f.Instances, s.plain(f, obj, Instance{id.Name + args.list, args.cell, signature}))
			}
		}
	} else if maker := s.method(f, obj.(*types.Func)); maker != nil {
		roots = append(roots, maker)
	}
	if len(f.Instances) > 0 {
		for p := range f.Instances[0].signature.Params().Variables() {
			f.Params = append(f.Params, p.Name())
		}
		f.Constants = s.constants(roots)
		f.SeesOnlySquares = onlySquares(f, s.users[obj])
		f.Sizes = s.sizes(roots, f.Constants)
	}
	return f
}

// spell writes t as the package would, and notes the imports that this needs.
func (s *scanner) spell(f *Func, t types.Type) string {
	return types.TypeString(t, s.qualifier(f))
}

func (s *scanner) qualifier(f *Func) types.Qualifier {
	return func(p *types.Package) string {
		if p == s.pkg {
			return ""
		}
		if spec := `"` + p.Path() + `"`; !slices.Contains(f.Imports, spec) {
			f.Imports = append(f.Imports, spec)
		}
		return p.Name()
	}
}
