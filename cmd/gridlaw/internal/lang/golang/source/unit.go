package source

import (
	"bytes"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A Unit is a set of declarations from one folder that may build as a package.
type Unit struct {
	Dir string
	// External is set for a package of tests, which imports the folder's own.
	External bool
	// LastResort is set if it leaves out helpers that the file may mean, so its
	// errors may mislead.
	LastResort bool

	whole    map[*File]bool // the files that are taken so
	decls    []*decl
	has      map[*decl]bool
	declared map[string]*decl
}

func (o *Folder) newUnit(f *File) *Unit {
	return &Unit{
		Dir: o.dir, External: f.IsTest() && strings.HasSuffix(f.Package, "_test"),
		whole: map[*File]bool{}, has: map[*decl]bool{}, declared: map[string]*decl{},
	}
}

// addFile adds all of f, and reports whether its names were all new.
func (u *Unit) addFile(f *File) bool {
	u.whole[f] = true
	fresh := true
	for _, d := range f.decls {
		fresh = fresh && !u.clashes(d)
		u.add(d)
	}
	return fresh
}

func (u *Unit) borrow(d *decl) {
	if !u.has[d] && !u.clashes(d) {
		u.add(d)
	}
}

func (u *Unit) add(d *decl) {
	u.decls, u.has[d] = append(u.decls, d), true
	for _, name := range d.names {
		u.declared[name] = d
	}
}

func (u *Unit) clashes(d *decl) bool {
	return slices.ContainsFunc(d.names, func(name string) bool { return u.declared[name] != nil })
}

// Assembly reports whether a function of u has its body elsewhere.
func (u *Unit) Assembly() bool {
	return slices.ContainsFunc(u.decls, func(d *decl) bool { return d.bodiless })
}

// Cgo reports whether u calls C.
func (u *Unit) Cgo() bool {
	return slices.ContainsFunc(u.decls, func(d *decl) bool { return slices.Contains(d.selects, "C") && d.file.imported["C"] })
}

// Render returns u as the files of a package main that has no function main.
// Line directives keep each declaration at its place in the original.
func (u *Unit) Render() [][]byte {
	var files []*File
	parts := map[*File][]*decl{}
	for _, d := range u.decls {
		if parts[d.file] == nil {
			files = append(files, d.file)
		}
		parts[d.file] = append(parts[d.file], d)
	}
	var texts [][]byte
	for _, f := range files {
		texts = append(texts, u.render(f, parts[f]))
	}
	return texts
}

func (u *Unit) render(f *File, decls []*decl) []byte {
	var b bytes.Buffer
	if v := f.syntax.GoVersion; v != "" {
		fmt.Fprintf(&b, "//go:build %s\n\n", v)
	}
	b.WriteString("package main\n")
	whole := u.whole[f]
	u.writeImports(&b, f, decls, whole)
	if whole {
		f.quote(&b, "", f.afterImports(), f.syntax.FileEnd)
		return b.Bytes()
	}
	for _, d := range decls {
		f.quote(&b, d.keyword, d.from, d.to)
	}
	return b.Bytes()
}

// afterImports returns the place where the declarations of f may begin.
func (f *File) afterImports() token.Pos {
	end := max(f.syntax.Name.End(), f.lines.Pos(f.shift))
	if n := len(f.imports); n > 0 {
		end = f.imports[n-1].End()
	}
	if rest := f.text[f.lines.Offset(end):]; bytes.HasPrefix(rest, []byte(";")) {
		end++
	}
	return end
}

// quote writes a part of f under its own position, with any function main renamed.
func (f *File) quote(b *bytes.Buffer, keyword string, from, to token.Pos) {
	at := f.lines.PositionFor(from, false)
	if at.Line == 1 {
		at.Column = max(at.Column-f.shift, 1)
	}
	fmt.Fprintf(b, "%s\n//line %s:%d:%d\n", keyword, f.Path, at.Line, at.Column)
	start := b.Len()
	b.Write(f.text[at.Offset:f.lines.Offset(to)])
	for _, main := range f.mains {
		if from <= main && main < to {
			copy(b.Bytes()[start+int(main-from):], "_   ")
		}
	}
	b.WriteByte('\n')
}

// Declares reports whether u has a declaration of that name.
func (u *Unit) Declares(name string) bool { return u.declared[name] != nil }
