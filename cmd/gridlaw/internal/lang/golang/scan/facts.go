package scan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/library"
)

// The search for a function's constants stops at so many, or so many declarations.
const (
	maxConstants = 256
	maxFollowed  = 128
)

// The facts of a top-level declaration.
type facts struct {
	constants     []int64
	named         []*types.Const // those that it uses by name
	mentions      []types.Object
	reads, writes []types.Object // fields, and the variables that it assigns
	set           bool           // a variable that has a value before main runs
	indexing      form.Indexing
	receiver      bool // a method that uses its receiver
}

// gather notes the facts of every function and variable.
func (s *scanner) gather(files []*ast.File) {
	s.facts = map[types.Object]*facts{}
	var inits []types.Object
	for _, file := range files {
		for _, d := range file.Decls {
			switch d := d.(type) {
			case *ast.FuncDecl:
				obj := s.info.Defs[d.Name]
				s.facts[obj] = s.read(d)
				if d.Name.Name == "init" && d.Recv == nil {
					inits = append(inits, obj)
				}
			case *ast.GenDecl:
				for _, spec := range d.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						s.facts[s.info.Defs[spec.Name]] = s.read(spec)
					case *ast.ValueSpec:
						for _, name := range spec.Names {
							f := s.read(spec)
							f.set = len(spec.Values) > 0
							s.facts[s.info.Defs[name]] = f
						}
					}
				}
			}
		}
	}
	for _, init := range inits {
		for _, obj := range s.facts[init].mentions {
			if _, isVar := obj.(*types.Var); isVar && s.facts[obj] != nil {
				s.facts[obj].set, s.facts[obj].mentions = true, append(s.facts[obj].mentions, init)
			}
		}
	}
}

// read finds the largest constant expressions in node, and the names that it mentions.
func (s *scanner) read(node ast.Node) *facts {
	f := &facts{indexing: library.Indexing(node)}
	var receiver types.Object
	if fn, ok := node.(*ast.FuncDecl); ok && fn.Recv.NumFields() > 0 && len(fn.Recv.List[0].Names) > 0 {
		receiver = s.info.Defs[fn.Recv.List[0].Names[0]]
	}
	ast.Inspect(node, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && s.info.Types[e].Value != nil {
			if v, ok := code(s.info.Types[e].Value); ok {
				f.constants = addConstant(f.constants, v)
			}
			f.named = append(f.named, s.constantsIn(e)...)
			return false
		}
		for _, target := range assigned(n) {
			switch target := target.(type) {
			case *ast.SelectorExpr:
				f.writes = append(f.writes, s.info.Uses[target.Sel])
			case *ast.Ident:
				f.writes = append(f.writes, s.info.Uses[target])
			}
		}
		id, _ := n.(*ast.Ident)
		switch obj := s.info.Uses[id].(type) {
		case nil:
		case *types.Func:
			f.mentions = append(f.mentions, obj.Origin())
		default:
			f.receiver = f.receiver || obj == receiver
			if obj.Parent() == s.pkg.Scope() {
				f.mentions = append(f.mentions, obj)
			} else if v, ok := obj.(*types.Var); ok && v.IsField() {
				f.reads = append(f.reads, v)
			}
		}
		return true
	})
	return f
}

func assigned(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	}
	return nil
}

func addConstant(list []int64, v int64) []int64 {
	if len(list) == maxConstants || slices.Contains(list, v) {
		return list
	}
	return append(list, v)
}

// code returns a whole number, or a string that spells a cell, as a cell's code.
func code(v constant.Value) (int64, bool) {
	if v.Kind() == constant.String {
		text := constant.StringVal(v)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil || len(text) != 1 {
			return n, err == nil
		}
		return int64(text[0]), true
	}
	v = constant.ToInt(v)
	if v.Kind() != constant.Int {
		return 0, false
	}
	if n, ok := constant.Int64Val(v); ok {
		return n, true
	}
	n, ok := constant.Uint64Val(v)
	return int64(n), ok
}

// reach returns the facts of the roots, then of what they mention, nearest first.
func (s *scanner) reach(queue ...types.Object) []*facts {
	var all []*facts
	for i := 0; i < len(queue); i++ {
		all = append(all, s.facts[queue[i]])
		for _, obj := range all[i].mentions {
			if len(queue) == maxFollowed {
				break
			}
			if s.facts[obj] != nil && !slices.Contains(queue, obj) {
				queue = append(queue, obj)
			}
		}
	}
	return all
}

func (s *scanner) constants(roots []types.Object) []int64 {
	var all []int64
	for _, f := range s.reach(roots...) {
		for _, v := range f.constants {
			all = addConstant(all, v)
		}
	}
	return all
}
