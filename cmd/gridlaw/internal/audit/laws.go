package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
)

// Laws are those of the user's own that a function is held to, as flags or gridlaw.json give them.
type Laws struct {
	Against   string   `json:"against"` // FILE:FUNC
	Laws      []string `json:"laws"`
	Tolerance float64  `json:"tolerance"`
}

// Given reports whether there is any.
func (l Laws) Given() bool { return l.Against != "" || len(l.Laws) > 0 }

// A law is one of them, understood.
type law struct {
	def  *op.Def
	flag []string // that asks for it from the current folder
	// file and function name its partner, if it has one.
	file, function string
}

const lawNames = "identity-after:N, idempotent, permutes, commutes-with:OP,..., undone-by:FILE:FUNC, same-as:FILE:FUNC or holds:WORDS"

// parse reads the laws, whose files are found from dir.
func (l Laws) parse(dir string) (all []law, _ error) {
	texts := l.Laws
	if l.Against != "" {
		texts = append([]string{"same-as:" + l.Against}, texts...)
	}
	for _, text := range texts {
		next, err := parseLaw(text, dir)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other law) bool { return other.def.ID == next.def.ID }) {
			return nil, fmt.Errorf("the law %s is given twice: remove one, or rename its function", next.def.ID)
		}
		all = append(all, next)
	}
	return all, nil
}

func parseLaw(text, dir string) (l law, err error) {
	l.flag = []string{"--law", text}
	switch name, arg, _ := strings.Cut(text, ":"); {
	case text == "idempotent":
		l.def = catalog.Idempotent
	case text == "permutes":
		l.def = catalog.Permutes
	case name == "holds" && arg != "":
		l.def = catalog.Holds(arg)
	case name == "identity-after":
		times, bad := strconv.Atoi(arg)
		if bad != nil {
			return l, fmt.Errorf("the law %q has no count: write it as identity-after:4", text)
		}
		l.def, err = catalog.IdentityAfter(times)
	case name == "commutes-with":
		l.def, err = commutesWith(strings.Split(arg, ","))
	case name == "same-as":
		err = l.findPartner(arg, dir)
		l.def, l.flag = catalog.SameAs(l.function, nil), []string{"--against", l.file + ":" + l.function}
	case name == "undone-by":
		err = l.findPartner(arg, dir)
		l.def, l.flag[1] = catalog.UndoneBy(l.function, nil), name+":"+l.file+":"+l.function
	default:
		err = fmt.Errorf("there is no law %q: choose from %s", text, lawNames)
	}
	return l, err
}

func commutesWith(ids []string) (*op.Def, error) {
	moves := make([]op.Op, len(ids))
	for i, id := range ids {
		var err error
		if moves[i], err = catalog.Lookup(strings.TrimSpace(id)); err != nil {
			return nil, err
		}
	}
	return catalog.CommutesWith(moves...)
}

func (l *law) findPartner(place, dir string) error {
	i := strings.LastIndex(place, ":")
	if i < 1 || i == len(place)-1 {
		return fmt.Errorf("%q names no function: write it as FILE:FUNC, such as reference.py:blur", place)
	}
	l.file, l.function = filepath.FromSlash(place[:i]), place[i+1:]
	if !filepath.IsAbs(l.file) {
		l.file = filepath.Join(dir, l.file)
	}
	if info, err := os.Stat(l.file); err != nil || info.IsDir() {
		return fmt.Errorf("there is no file %q for the function %s: correct the path", l.file, l.function)
	}
	return nil
}

// A partner is the second function of a law.
type partner struct {
	*lang.Candidate
	finder lang.Finder
}

func (a *Audit) partnerOf(ctx context.Context, l law) (*partner, error) {
	i := slices.IndexFunc(a.Finders, func(f lang.Finder) bool { return f.Takes(l.file, true) })
	if i < 0 {
		return nil, fmt.Errorf("%s is in no language that gridlaw reads: give a Go, Python, JavaScript or TypeScript file", l.file)
	}
	a.partners[l.file] = true
	functions, err := a.Finders[i].Parse(ctx, []string{l.file})
	if err == nil && len(functions) > 0 {
		err = functions[0].Err
	}
	if err != nil { // only the functions that need it are errors
		return &partner{Candidate: &lang.Candidate{Name: l.function, Err: err}}, nil //nolint:nilerr
	}
	named := called(functions, l.function)
	if len(named) == 0 {
		return nil, fmt.Errorf("there is no function %s in %s: correct the name after the colon", l.function, l.file)
	}
	return &partner{named[len(named)-1], a.Finders[i]}, nil
}

// lawTargets returns a target for each law of each function of a file.
func (a *Audit) lawTargets(ctx context.Context, s source) (targets []*Target, _ error) {
	if a.Own == nil || a.def != nil || s.functions[0].Err != nil {
		return nil, nil
	}
	entries, _ := a.config.entries(s.functions[0].File, s.functions) // consider has reported any error
	for _, f := range s.functions {
		e := cmp.Or(entries[f], new(entry))
		laws := e.laws
		if a.Own.Given() {
			laws = a.laws
		}
		if a.Funcs != nil && !a.asks(s, f) || a.Funcs == nil && e.Skip != "" {
			continue
		}
		for _, l := range laws {
			t := &Target{Request: identify.Request{Candidate: f, ByName: true}, audit: a, finder: s.finder, grid: e.Grid}
			t.law, t.tolerance = &l, cmp.Or(a.Own.Tolerance, e.Tolerance)
			t.pin(op.New(l.def))
			err := t.configure(e.Conventions, e.domain, e.Constants)
			if err == nil && l.file != "" {
				t.partner, err = a.partnerOf(ctx, l)
			}
			if err != nil {
				return nil, err
			}
			targets = append(targets, t)
		}
	}
	return targets, nil
}

// withPartner starts the partner of t's law, if it has one, and calls use.
func (t *Target) withPartner(ctx context.Context, job engine.Job, use func(engine.Job) error) error {
	p := t.partner
	if p == nil {
		return use(job)
	}
	err := p.Err
	if err == nil {
		var release func()
		if job.Partner.Function, release, err = p.Open(ctx); err == nil {
			defer release()
		}
	}
	if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		return fmt.Errorf("the %s %s cannot be run: %w", t.law.def.Own.Partner, p.Name, err)
	}
	job.Partner.Name = p.Name
	if job.Partner.Name == job.Name { // an equation must tell them apart
		job.Partner.Name = filepath.Base(p.File) + ":" + p.Name
	}
	return use(job)
}
