// Package source makes buildable packages out of Go files as people keep them:
// without a package clause or imports, or beside files that clash with them.
// It works on text in memory and changes no file.
package source

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A File is one parsed source file.
type File struct {
	Path    string
	Package string // "" if it has no package clause
	Err     error  // its syntax errors

	builds   bool   // the go command would select it on this machine
	text     []byte // with a package clause
	shift    int    // the length of that clause, if it was supplied
	lines    *token.File
	syntax   *ast.File   // once it is parsed, without its declarations
	mains    []token.Pos // of the names of its functions main
	imports  []*ast.GenDecl
	decls    []*decl
	declares map[string]bool
	imported map[string]bool // by name
}

// A decl is a top-level declaration, the least that is borrowed from a file.
type decl struct {
	file     *File
	keyword  string // set if it was cut out of a group
	from, to token.Pos
	names    []string // a method is "Type.name"
	owner    string   // the type of which it is a method or a constructor
	doc      string   // of a function or a variable
	isFunc   bool
	isVar    bool
	isInit   bool
	bodiless bool
	uses     []string // names from outside the declaration
	selects  []string // those of them that stand before a dot
	members  []string // names that stand after a dot
	keys     []string // keys of composite literals, which may be such names
}

func parse(path string, text []byte) *File {
	f := &File{Path: path, declares: map[string]bool{}, imported: map[string]bool{}, text: bytes.TrimPrefix(text, []byte("\uFEFF"))}
	DisarmLineDirectives(f.text)
	if firstToken(f.text) != token.PACKAGE {
		const clause = "package main;"
		f.text, f.shift = append([]byte(clause), f.text...), len(clause)
	}
	fset := token.NewFileSet()
	f.syntax, f.Err = parser.ParseFile(fset, path, f.text, parser.ParseComments|parser.AllErrors)
	f.lines = fset.File(f.syntax.FileStart)
	if f.shift == 0 {
		f.Package = f.syntax.Name.Name
	}
	for _, spec := range f.syntax.Imports {
		name, _ := ImportOf(spec)
		f.imported[name] = true
	}
	for _, d := range f.syntax.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			f.addFunc(d)
		case *ast.GenDecl:
			f.addGroup(d)
		}
	}
	f.syntax.Decls, f.syntax.Comments, f.syntax.Unresolved, f.syntax.Scope = nil, nil, nil, nil // a large tree would not fit in memory
	return f
}

// DisarmLineDirectives makes plain comments of them, so that each position is
// one in the file itself, and not in what it was generated from.
func DisarmLineDirectives(text []byte) {
	if !bytes.Contains(text, []byte("//line ")) && !bytes.Contains(text, []byte("/*line ")) {
		return
	}
	var s scanner.Scanner
	lines := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(lines, text, nil, scanner.ScanComments)
	for pos, tok, comment := s.Scan(); tok != token.EOF; pos, tok, comment = s.Scan() {
		if tok == token.COMMENT && strings.HasPrefix(comment[2:], "line ") {
			text[lines.Offset(pos)+2] = 'L'
		}
	}
}

func firstToken(text []byte) token.Token {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	_, tok, _ := s.Scan()
	return tok
}

// IsTest reports whether f is a _test.go file.
func (f *File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

func (f *File) addFunc(fn *ast.FuncDecl) {
	d, name := f.add(fn, fn.Doc), fn.Name.Name
	d.isFunc, d.bodiless, d.doc = true, fn.Body == nil, fn.Doc.Text()
	switch {
	case fn.Recv.NumFields() > 0:
		d.owner = typeName(fn.Recv.List[0].Type)
		name = d.owner + "." + name
	case name == "init":
		d.isInit = true
		return
	case name == "main":
		f.mains = append(f.mains, fn.Name.Pos())
		return
	case fn.Type.Results.NumFields() > 0 && IsConstructor(name):
		d.owner = typeName(fn.Type.Results.List[0].Type)
	}
	d.declare(name)
}

var constructor = regexp.MustCompile(`(?i)^(new|make|create|build|init)|construct|from`)

// IsConstructor reports whether name is a usual one for a function that makes a value.
func IsConstructor(name string) bool { return constructor.MatchString(name) }

func (f *File) addGroup(group *ast.GenDecl) {
	if group.Tok == token.IMPORT {
		if len(f.decls) == 0 {
			f.imports = append(f.imports, group)
		}
		return
	}
	var d *decl
	for _, spec := range group.Specs {
		switch {
		case group.Tok != token.CONST && group.Lparen.IsValid(): // constants stay together, for iota
			d = f.add(spec, nil)
			d.keyword = group.Tok.String()
		case d == nil:
			d = f.add(group, group.Doc)
		}
		d.isVar = group.Tok == token.VAR
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.declare(spec.Name.Name)
		case *ast.ValueSpec:
			if d.isVar {
				d.doc = cmp.Or(spec.Doc.Text(), group.Doc.Text())
			}
			for _, id := range spec.Names {
				d.declare(id.Name)
			}
		}
	}
}

func (d *decl) declare(name string) {
	if name != "_" {
		d.names, d.file.declares[name] = append(d.names, name), true
	}
}

func (f *File) add(node ast.Node, doc *ast.CommentGroup) *decl {
	d := &decl{file: f, from: node.Pos(), to: node.End()}
	if doc != nil {
		d.from = doc.Pos() // it may hold directives
	}
	d.collect(node)
	slices.Sort(d.members)
	d.members = slices.Clone(slices.Compact(d.members))
	f.decls = append(f.decls, d)
	return d
}

// collect notes the names that node takes from outside itself.
func (d *decl) collect(node ast.Node) {
	note := func(list *[]string, e ast.Expr) bool {
		id, ok := e.(*ast.Ident)
		// The parser's own resolution needs no types, and these files may have none.
		topLevel := ok && (id.Obj == nil || id.Obj == d.file.syntax.Scope.Lookup(id.Name))
		if topLevel && id.Name != "_" && !slices.Contains(*list, id.Name) {
			*list = append(*list, id.Name)
		}
		return ok
	}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			note(&d.uses, n)
		case *ast.SelectorExpr:
			note(&d.selects, n.X)
			d.members = append(d.members, n.Sel.Name)
			d.collect(n.X)
			return false
		case *ast.KeyValueExpr:
			if note(&d.keys, n.Key) {
				d.collect(n.Value)
				return false
			}
		case *ast.FuncDecl:
			if n.Recv != nil {
				d.collect(n.Recv)
			}
			d.collect(n.Type)
			if n.Body != nil {
				d.collect(n.Body)
			}
			return false
		}
		return true
	})
}

// typeName returns the T of T, *T or T[U].
func typeName(e ast.Expr) string {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.Ident:
			return n.Name
		case *ast.StarExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr:
		default:
			return ""
		}
	}
	return ""
}
