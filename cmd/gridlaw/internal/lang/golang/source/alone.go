package source

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Alone returns only what some expressions in f need, for when an import that
// they do not need spoils the larger unit. It also returns the imports that it
// sheds, and is nil if there are none.
func (o *Folder) Alone(f *File, expressions []string) (u *Unit, shed []string) {
	siblings := slices.DeleteFunc(o.siblings(f.audience()), func(g *File) bool { return g == f })
	offer := newOffer(append([]*File{f}, siblings...))
	roots := identifiers(strings.Join(expressions, "\n"))
	u = o.newUnit(f)
	for _, name := range roots {
		if p := offer.providers[name]; p != nil {
			u.borrow(p)
		}
	}
	// A method that is never named may be called through an interface, so it stays unless it is a risk.
	risky := offer.risky()
	u.complete(offer, true, func(d *decl) bool {
		return d.owner == "" || !risky[d] || d.isAmong(roots) || d.isCalledBy(u.decls)
	})
	needed := foreignImports(u.decls)
	for _, path := range o.around(f, true).Imports() {
		if isForeign(path) && !slices.Contains(needed, path) {
			shed = append(shed, path)
		}
	}
	if shed == nil {
		return nil, nil
	}
	return u, shed
}

// risky returns the methods and constructors that lead to a foreign import, perhaps through other methods.
func (o offer) risky() map[*decl]bool {
	owned := slices.DeleteFunc(slices.Clone(o.decls), func(d *decl) bool { return d.owner == "" })
	risky := map[*decl]bool{}
	var found []*decl
	mark := func(is func(*decl) bool) {
		for _, d := range owned {
			if !risky[d] && is(d) {
				risky[d], found = true, append(found, d)
			}
		}
	}
	mark(func(d *decl) bool { return foreignImports(o.reach(d)) != nil })
	for i := 0; i < len(found); i++ {
		mark(func(d *decl) bool { return found[i].isCalledBy(o.reach(d)) })
	}
	return risky
}

// isAmong reports whether d is a method that has one of those names.
func (d *decl) isAmong(members []string) bool {
	name, isMethod := "", false
	if len(d.names) > 0 {
		name, isMethod = strings.CutPrefix(d.names[0], d.owner+".")
	}
	return isMethod && slices.Contains(members, name)
}

func (d *decl) isCalledBy(users []*decl) bool {
	return slices.ContainsFunc(users, func(user *decl) bool { return d.isAmong(user.members) })
}

func identifiers(text string) (names []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for {
		switch _, tok, name := s.Scan(); tok {
		case token.EOF:
			return names
		case token.IDENT:
			names = append(names, name)
		}
	}
}

// isForeign reports whether an import may be missing, or may not build.
func isForeign(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return !slices.Contains(standardFolders, top)
}

var standardFolders = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect
	regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak`)

// foreignImports returns those that the declarations select from.
func foreignImports(decls []*decl) (paths []string) {
	for _, d := range decls {
		for _, spec := range d.file.syntax.Imports {
			if name, path := ImportOf(spec); isForeign(path) && slices.Contains(d.selects, name) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
