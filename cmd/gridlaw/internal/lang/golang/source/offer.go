package source

import "slices"

// An offer is the declarations that a unit may borrow.
type offer struct {
	decls     []*decl
	providers map[string]*decl // the first of each name
	reached   map[*decl][]*decl
	impliedBy map[symbol][]int // indexes of decls
}

// A symbol is a name as one file declares it or, with no file, as any does.
type symbol struct {
	file *File
	name string
}

// symbol returns what a name in f may stand for.
func (f *File) symbol(name string) symbol {
	if f.declares[name] {
		return symbol{f, name}
	}
	return symbol{name: name}
}

// An audience is the files that have the same siblings.
type audience struct {
	pkg   string
	tests bool
}

func (f *File) audience() audience { return audience{f.Package, f.IsTest()} }

// siblings returns the files from which an audience may borrow.
func (o *Folder) siblings(a audience) []*File {
	return slices.DeleteFunc(o.files(a.tests), func(g *File) bool {
		related := g.Package == a.pkg || g.Package == "" || a.pkg == ""
		return !related || !g.builds
	})
}

// offer returns what f and its siblings declare.
func (o *Folder) offer(f *File) offer {
	o.mu.Lock()
	defer o.mu.Unlock()
	all, known := o.offers[f.audience()]
	if !known {
		all = newOffer(o.siblings(f.audience()))
		o.offers[f.audience()] = all
	}
	return all
}

func newOffer(files []*File) offer {
	o := offer{providers: map[string]*decl{}, reached: map[*decl][]*decl{}, impliedBy: map[symbol][]int{}}
	for _, f := range files {
		for _, d := range f.decls {
			o.decls = append(o.decls, d)
			for _, name := range d.names {
				if first := o.providers[name]; first == nil || first.file.Err != nil {
					o.providers[name] = d
				}
			}
		}
	}
	for i, d := range o.decls {
		for _, s := range o.triggers(d) {
			o.impliedBy[s] = append(o.impliedBy[s], i)
		}
	}
	return o
}

// triggers returns the symbols for whose sake d is needed without being named: the type of
// which it is a method or a constructor or, if it runs at the start, the variables that it may set.
func (o offer) triggers(d *decl) (symbols []symbol) {
	if d.owner != "" {
		return []symbol{d.file.symbol(d.owner)}
	}
	if d.runsAtStart() {
		for _, user := range o.reach(d) {
			for _, name := range user.uses {
				symbols = append(symbols, user.file.symbol(name))
			}
		}
	}
	return symbols
}

func (d *decl) runsAtStart() bool { return d.isInit || d.isVar && d.names == nil }

// reach returns d, and all that it names directly or through others.
func (o offer) reach(d *decl) []*decl {
	if known := o.reached[d]; known != nil {
		return known
	}
	all, seen := []*decl{d}, map[*decl]bool{d: true}
	for i := 0; i < len(all); i++ {
		for _, name := range all[i].uses {
			if p := o.meaning(all[i].file, name); p != nil && !seen[p] {
				all, seen[p] = append(all, p), true
			}
		}
	}
	o.reached[d] = all
	return all
}

// meaning returns the declaration that a name in f stands for, or nil.
func (o offer) meaning(f *File, name string) *decl {
	switch {
	case f.imported[name]:
		return nil
	case f.declares[name]:
		return f.decls[slices.IndexFunc(f.decls, func(d *decl) bool { return slices.Contains(d.names, name) })]
	}
	return o.providers[name]
}

// complete borrows what u names, and those that it implies and wants. If shadow
// is set, they hide the built-in functions and the standard packages.
func (u *Unit) complete(o offer, shadow bool, wants func(*decl) bool) {
	var implied []int
	for next := 0; next < len(u.decls); {
		for ; next < len(u.decls); next++ {
			d := u.decls[next]
			implied = append(implied, o.implied(d)...)
			for _, name := range slices.Concat(d.uses, d.keys) {
				if p := o.providers[name]; p != nil && !d.file.imported[name] && (shadow || !d.isStandard(name)) {
					u.borrow(p)
				}
			}
		}
		slices.Sort(implied)
		implied = slices.Compact(implied)
		for _, i := range implied {
			if d := o.decls[i]; !u.has[d] && wants(d) {
				u.borrow(d)
			}
		}
	}
}

// implied returns the indexes of the declarations that come with d.
func (o offer) implied(d *decl) (all []int) {
	for _, name := range d.names {
		all = slices.Concat(all, o.impliedBy[symbol{d.file, name}], o.impliedBy[symbol{name: name}])
	}
	return slices.DeleteFunc(all, func(i int) bool { return o.decls[i].runsAtStart() && !d.isVar })
}
