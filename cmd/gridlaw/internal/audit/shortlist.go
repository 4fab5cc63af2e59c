package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/op"
)

// consider returns a target for each function of a file that is asked for, or
// whose signature fits an operation.
func (a *Audit) consider(s source) ([]*Target, error) {
	if first := s.functions[0]; first.Err != nil {
		t := &Target{Request: identify.Request{Candidate: first}, audit: a, finder: s.finder}
		t.Omitted = t.isGuest() || !a.matters(first.File)
		return []*Target{t}, nil
	}
	entries, err := a.config.entries(s.functions[0].File, s.functions)
	if err != nil {
		return nil, err
	}
	var targets []*Target
	defined := map[string]int{}
	for _, f := range s.functions {
		defined[f.Name]++
		asked := a.asks(s, f)
		onlyModes := a.Funcs != nil && !asked
		if onlyModes && !a.asksForMode(s, f) {
			continue
		}
		t := &Target{Request: identify.Request{Candidate: f, ByName: asked || entries[f] != nil}, onlyModes: onlyModes, audit: a, finder: s.finder}
		e := cmp.Or(entries[f], new(entry))
		onlyLaws := e.Given() && e.def == nil && a.def == nil && e.Skip == ""
		if a.laws != nil || onlyLaws && len(identify.NameClaims(f)) == 0 {
			continue // lawTargets has it
		}
		t.grid, t.redefinition = e.Grid, defined[f.Name]-1
		conventions := e.Conventions
		if e.def != nil && a.def != nil && e.def != a.def { // the entry is about another operation
			if !asked {
				continue
			}
			conventions = nil
		}
		switch {
		case asked && a.def != nil:
			t.pin(op.New(a.def))
		case e.def != nil:
			t.pin(op.New(e.def))
		case t.ByName || a.All || a.def != nil || onlyModes || a.config.lists(f.File) || !identify.IsSilent(f):
			t.claim()
		}
		if a.Funcs == nil {
			t.Skip = e.Skip
		}
		if err := t.configure(conventions, e.domain, e.Constants); err != nil {
			return nil, err
		}
		if err := t.addModes(s, entries); err != nil {
			return nil, err
		}
		if t.ByName || t.onlyModes || t.Claims != nil || t.modes != nil {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

// asks reports whether --func names c, which is a function of s or a mode of one.
func (a *Audit) asks(s source, c *lang.Candidate) bool {
	return slices.ContainsFunc(a.Funcs, func(name string) bool { return slices.Contains(called(s.functions, name), c) })
}

func (a *Audit) asksForMode(s source, f *lang.Candidate) bool {
	someMode := slices.ContainsFunc(a.Funcs, func(name string) bool { return strings.Contains(name, f.BareName()+"(") })
	return someMode && slices.ContainsFunc(modesOf(f), func(m *lang.Candidate) bool { return a.asks(s, m) })
}

// claim gives t the claims that its signature fits. It also gets any others,
// no weaker, that its name makes, so that the report accounts for it.
func (t *Target) claim() {
	t.Claims = identify.Claims(t.Candidate)
	if t.audit.def != nil {
		return
	}
	named := slices.DeleteFunc(identify.NameClaims(t.Candidate), t.accountsFor)
	if len(named) > 0 {
		t.unfit = t.Strength() == identify.Silent && !t.ByName && !t.onlyModes
		t.Claims = slices.Concat(t.Claims, named)
		slices.SortStableFunc(t.Claims, func(a, b identify.Claim) int { return cmp.Compare(b.Strength, a.Strength) })
		t.Omitted = t.unfit && !t.audit.All && !t.LooksLikeGridCode()
	}
}

// accountsFor reports whether the claims of t make c needless. The n of
// rotate(grid, n) fits an operation's argument, and may yet be a side.
func (t *Target) accountsFor(c identify.Claim) bool {
	if c.Strength != t.Strength() {
		return c.Strength < t.Strength()
	}
	return slices.ContainsFunc(t.Claims, func(fit identify.Claim) bool {
		return fit.Strength == c.Strength && len(fit.Op.Def().Args) <= len(c.Op.Def().Args)
	})
}

func (t *Target) pin(o op.Op) { t.Claims = []identify.Claim{{Op: o, Strength: identify.Pinned}} }

// configure gives t its own conventions, domain and constants, and then those of the flags.
// Each operation takes the conventions that it has.
func (t *Target) configure(conventions []string, domain op.Domain, constants Constants) (err error) {
	for i := range t.Claims {
		for _, name := range slices.Concat(conventions, t.audit.Conventions) {
			if o := t.Claims[i].Op.With(name); o.Validate() == nil {
				t.Claims[i].Op = o
			}
		}
	}
	t.given = constants
	if t.audit.Constants != nil {
		t.given = t.audit.Constants
	}
	t.Limits = domain
	own := DomainFlags(&t.Limits)
	t.audit.Domain.VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			err = cmp.Or(err, own.Set(f.Name, cmp.Or(f.Value.String(), ".."))) // a side with no limit prints as ""
		}
	})
	return err
}

// choose returns the targets that are worth running.
func (a *Audit) choose(files [][]*Target) []*Target {
	if a.def != nil {
		return a.chooseFor(a.def, files)
	}
	return slices.DeleteFunc(slices.Concat(files...), func(t *Target) bool {
		return t.Err == nil && !t.ByName && !t.onlyModes && t.modes == nil && !a.All && !t.Offered && t.Strength() == identify.Silent
	})
}

// chooseFor returns the targets for one operation. The function of each file
// that is best named for it is held to it, and its helpers are left alone. If
// none is so named, any function that fits may be meant.
func (a *Audit) chooseFor(def *op.Def, files [][]*Target) []*Target {
	var fit, named, unnamed []*Target
	for _, file := range files {
		best := identify.Suggested
		for _, t := range file {
			namedForAny := t.Strength() >= identify.Suggested
			t.Claims = slices.DeleteFunc(t.Claims, func(c identify.Claim) bool { return c.Op.Def() != def })
			if len(t.Claims) == 0 || t.onlyModes {
				continue
			}
			fit, best = append(fit, t), max(best, t.Strength())
			if !namedForAny {
				unnamed = append(unnamed, t)
			}
		}
		named = append(named, slices.DeleteFunc(slices.Clone(file), func(t *Target) bool { return t.Strength() != best })...)
	}
	chosen := map[*Target]bool{}
	raise := func(targets []*Target, to identify.Strength) {
		for _, t := range targets {
			chosen[t], t.Claims[0].Strength = true, to
		}
	}
	switch {
	case named != nil:
		raise(named, identify.Pinned)
	case len(fit) == 1:
		raise(fit, identify.Pinned)
	case len(unnamed) == 1:
		raise(unnamed, identify.Pinned)
	default:
		raise(fit, identify.Mentioned)
		raise(unnamed, identify.Suggested)
	}
	return slices.DeleteFunc(slices.Concat(files...), func(t *Target) bool {
		return t.Err == nil && !chosen[t] && !t.onlyModes && (!a.All || len(t.Claims) == 0)
	})
}

// declared returns the targets of a program that says what it does.
func (a *Audit) declared() ([]*Target, error) {
	var targets []*Target
	for _, c := range a.Declared {
		otherName := a.Funcs != nil && !slices.Contains(a.Funcs, c.Name)
		otherOp := a.def != nil && a.def != c.Op.Def()
		if otherName || otherOp {
			continue
		}
		t := &Target{Request: identify.Request{Candidate: c, ByName: true}, audit: a}
		t.pin(c.Op)
		if err := t.configure(nil, c.Domain, nil); err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	if targets == nil && a.def != nil {
		return nil, fmt.Errorf("the program does not declare %s: drop --op to check what it declares", a.def.ID)
	}
	return targets, a.missing(targets)
}

// Guess says why t is on the shortlist.
func (t *Target) Guess() string {
	var ids []string
	for _, c := range t.Claims {
		if c.Strength == t.Strength() {
			ids = append(ids, c.Op.String())
		}
	}
	list := strings.Join(ids, " or ")
	switch {
	case t.Err != nil:
		return "cannot be read: " + t.Err.Error()
	case t.Skip != "":
		return "skipped: " + t.Skip
	case t.modes != nil && t.Strength() < identify.Pinned:
		var names []string
		for _, m := range t.modes {
			names = append(names, m.Name)
		}
		return "may have the modes " + strings.Join(names, ", ")
	case ids == nil:
		return "its signature fits no operation"
	case t.unfit:
		return "is named like " + list + ", in no usual form"
	case t.Strength() == identify.Silent:
		return "its signature fits"
	case t.Strength() == identify.Mentioned:
		return "mentions " + list
	case t.Strength() < identify.Promised:
		return "may be " + list
	}
	return "held to " + list
}
