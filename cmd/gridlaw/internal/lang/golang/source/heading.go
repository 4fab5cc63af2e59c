package source

import (
	"slices"
	"strings"
)

// A Heading is what the syntax alone says of a function, or of a variable that may hold one.
type Heading struct {
	Name, Doc string // a method is "Type.name"
	File      *File
}

// Needed returns the names of the functions that are wanted, and of all the
// declarations that bear on them: what they lead to, and their direct users.
// A method goes by its bare name. It errs towards too many.
func (u *Unit) Needed(wants func(Heading) bool) (wanted, needed map[string]bool) {
	wanted, needed = map[string]bool{}, map[string]bool{}
	owners := map[string]bool{}
	var queue []*decl
	for _, d := range u.decls {
		for _, name := range d.names {
			if (d.isFunc || d.isVar) && wants(Heading{name, d.doc, d.file}) {
				wanted[bare(name)] = true
				if bare(name) != name {
					owners[d.owner] = true
				}
			}
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	isWanted := func(name string) bool { return wanted[bare(name)] }
	unseen := map[string][]*decl{}
	for _, d := range u.decls {
		for _, name := range d.names {
			unseen[bare(name)] = append(unseen[bare(name)], d)
		}
		isConstructor := owners[d.owner] && len(d.names) > 0 && bare(d.names[0]) == d.names[0]
		if d.isInit || isConstructor || slices.ContainsFunc(d.names, isWanted) {
			queue = append(queue, d)
		}
	}
	reached := map[*decl]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !reached[d] {
			reached[d] = true
			for _, name := range d.mentions() {
				queue = append(queue, unseen[name]...)
				delete(unseen, name)
			}
		}
	}
	for _, d := range u.decls {
		if reached[d] || slices.ContainsFunc(d.mentions(), isWanted) {
			for _, name := range d.names {
				needed[bare(name)] = true
			}
		}
	}
	return wanted, needed
}

func (d *decl) mentions() []string { return slices.Concat(d.uses, d.members, d.keys) }

func bare(name string) string { return name[strings.LastIndex(name, ".")+1:] }
