// Package call adapts a Go function to trial.Subject. It recognises the calling
// form by reflection, lays each case out in guarded memory, and reads the
// result back as codes.
//
// It imports only the standard library and package trial, because it is also
// compiled into the worker that runs inside audited code.
package call

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Function is Go code under test.
type Function struct {
	Adapters []*Adapter // for a library's own grid types
	Mapping  *Mapping   // for a kernel that changes cells as it moves them
	fns      []any
}

// New returns the Function that calls fns, which are one function or the
// instantiations of a generic one.
func New(fns ...any) *Function { return &Function{fns: fns} }

// Bind implements trial.Function.
func (f *Function) Bind(_ context.Context, c trial.Contract) (trial.Subject, error) {
	s := &subject{}
	for _, fn := range f.fns {
		v := reflect.ValueOf(fn)
		if v.Kind() != reflect.Func || v.IsNil() {
			return nil, fmt.Errorf("%w: the subject is %#v, not a function: pass the function itself, without calling it", trial.ErrNoForm, fn)
		}
		for _, form := range f.forms(v, c) {
			if s.form(form.cell.Name) == nil {
				s.forms = append(s.forms, form)
			}
		}
	}
	if len(s.forms) == 0 {
		return nil, fmt.Errorf("%w for %s in %T. The forms, for any cell type T and with or without a trailing error, are:\n\t%s\nWrap the function in one of them, as in:\n\t%s",
			trial.ErrNoForm, c.Op, f.fns[0], strings.Join(Forms(c), "\n\t"), wrapper(c))
	}
	return s, nil
}

// A subject is a function's forms, one for each cell type.
type subject struct{ forms []*form }

func (s *subject) form(cellType string) *form {
	i := slices.IndexFunc(s.forms, func(f *form) bool { return cellType == "" || f.cell.Name == cellType })
	if i < 0 {
		return nil
	}
	return s.forms[i]
}

func (s *subject) Signature() trial.Signature {
	sig := s.forms[0].sig
	for _, f := range s.forms {
		cell := f.cell
		cell.ResultMin, cell.ResultMax = f.sig.ResultMin, f.sig.ResultMax
		sig.Types = append(sig.Types, cell)
	}
	return sig
}

// Run implements trial.Subject. With no limit it keeps no watch, which is for a
// worker, whose parent does.
func (s *subject) Run(ctx context.Context, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	for _, c := range cases {
		if s.form(c.Type) == nil {
			return nil, fmt.Errorf("the subject has no cell type %q", c.Type)
		}
	}
	l := new(leash)
	run := func(c trial.Case) trial.Outcome { return s.form(c.Type).run(c, l, limit > 0) }
	if limit > 0 {
		return watch(ctx, cases, limit, l, run)
	}
	outcomes := make([]trial.Outcome, len(cases))
	for i, c := range cases {
		outcomes[i] = run(c)
	}
	return outcomes, nil
}
