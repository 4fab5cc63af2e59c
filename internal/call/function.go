// Package call carries out a plan on a Go function. It lays each case out in
// guarded memory, and reads the result back as codes.
//
// It imports nothing outside this module, because it is also compiled into the
// worker that runs inside audited code.
package call

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/learn"
	"github.com/gridlaw/gridlaw/internal/repro"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Function is Go code under test.
type Function struct {
	Indexing form.Indexing
	Source   learn.Source   // for grid types of its own
	Types    []reflect.Type // that may stand for an interface
	Names    []string       // of its parameters, if they are known
	Adapters []*Adapter     // for a library's own grid types
	Mapping  *Mapping       // for a kernel that changes cells as it moves them
	Sizes    form.Sizes     // that a mapper may be written for
	Foreign  Foreign        // if it only passes its arguments on
	// Hold, if set, prepares the process for some calls, until release is called.
	Hold    func() (release func())
	fns     []any
	lessons sync.Map // by lessonKey
}

// New returns the Function that calls fns, which are one function or the
// instantiations of a generic one.
func New(fns ...any) *Function { return &Function{fns: fns} }

// Bind implements trial.Function.
func (f *Function) Bind(_ context.Context, c trial.Contract) ([]trial.Subject, error) {
	var subjects []trial.Subject
	var unlearned error
	for _, fn := range f.fns {
		v := reflect.ValueOf(fn)
		if v.Kind() != reflect.Func || v.IsNil() {
			return nil, fmt.Errorf("%w: the subject is %#v, not a function: pass the function itself, without calling it", trial.ErrNoForm, fn)
		}
		own, err := f.subjects(v, c)
		unlearned = cmp.Or(unlearned, err)
		for i, s := range subjects {
			s.(*subject).join(own, i)
		}
		if subjects == nil {
			for _, s := range own {
				s.hold = f.Hold
				subjects = append(subjects, s)
			}
		}
	}
	if subjects == nil && unlearned != nil {
		return nil, fmt.Errorf("%w for %s: %w", trial.ErrNoForm, c.Op, unlearned)
	}
	if subjects == nil {
		return nil, noForm{c, f.fns[0]}
	}
	return subjects, nil
}

// A subject is one plan of a function, with a caller for each cell type.
type subject struct {
	callers []*caller
	hold    func() (release func()) // may be nil
	waited  atomic.Int64
}

// occupy sets the process up for c, and keeps it so until release is called.
func (s *subject) occupy(c trial.Case) (release func()) {
	if s.hold == nil {
		return occupy(c)
	}
	outer, inner := s.hold(), occupy(c)
	return func() {
		inner()
		outer()
	}
}

// Waited returns how long all its runs have waited for those of other subjects in this process.
func (s *subject) Waited() time.Duration { return time.Duration(s.waited.Load()) }

// join adds the cell types of another instantiation, from its nearest plan. That is most likely at the same index.
func (s *subject) join(others []*subject, index int) {
	if len(others) == 0 {
		return
	}
	own := s.callers[0]
	if index < len(others) {
		others = slices.Concat(others[index:index+1], others)
	}
	i := slices.IndexFunc(others, func(o *subject) bool {
		return o.callers[0].Orders == own.Orders && o.callers[0].Pixels == own.Pixels && slices.Equal(o.callers[0].Params, own.Params)
	})
	for _, k := range others[max(i, 0)].callers {
		if s.caller(k.cell.Name) == nil {
			s.callers = append(s.callers, k)
		}
	}
}

func (s *subject) caller(cellType string) *caller {
	i := slices.IndexFunc(s.callers, func(k *caller) bool { return cellType == "" || k.cell.Name == cellType })
	if i < 0 {
		return nil
	}
	return s.callers[i]
}

func (s *subject) Signature() trial.Signature {
	sig := s.callers[0].sig
	sig.Adapters = nil
	for _, k := range s.callers {
		cell := k.cell
		cell.ResultMin, cell.ResultMax = k.sig.ResultMin, k.sig.ResultMax
		sig.Types, sig.Adapters = append(sig.Types, cell), append(sig.Adapters, k.sig.Adapters...)
	}
	return sig
}

// Run implements trial.Subject. With no limit it keeps no watch, which is for a
// worker, whose parent does.
func (s *subject) Run(ctx context.Context, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	for _, c := range cases {
		if s.caller(c.Type) == nil {
			return nil, fmt.Errorf("the subject has no cell type %q", c.Type)
		}
	}
	memory := arenas.Get().(*arena)
	run := func(c trial.Case) trial.Outcome { return s.caller(c.Type).run(c, memory, limit > 0) }
	if limit > 0 && len(cases) > 0 {
		start := time.Now()
		defer s.occupy(cases[0])()
		s.waited.Add(int64(time.Since(start)))
		outcomes, err := watch(ctx, sameSetUp(cases), limit, memory, run)
		if err == nil && len(outcomes[len(outcomes)-1].Troubles) == 0 { // or a call may still be using it
			arenas.Put(memory)
		}
		return outcomes, err
	}
	defer arenas.Put(memory)
	outcomes := make([]trial.Outcome, len(cases))
	for i, c := range cases {
		func() {
			defer s.occupy(c)() // the function may end this goroutine
			outcomes[i] = run(c)
		}()
	}
	return outcomes, nil
}

// Reproduce implements trial.Reproducer.
func (s *subject) Reproduce(_ context.Context, name string, c trial.Case, kind trial.Kind) string {
	k := s.caller(c.Type)
	if k == nil || k.mapping != nil || k.errorSaysNo || k.Computes {
		return ""
	}
	return repro.Test(repro.Function{Plan: k.Plan, Expr: name, Value: k.fn, Query: k.query, Src: k.src, Dst: k.dst, Out: k.out}, c, kind)
}
