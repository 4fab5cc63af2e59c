package call

import (
	"context"
	"reflect"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Chain passes one Go grid from call to call, so that state hidden in it,
// such as a lazy transpose or rows that share memory, can show.
type Chain struct{ kept reflect.Value }

// An adopter can pass on a grid that it did not lay out. It returns nil if the type is not its own.
type adopter interface {
	adopt(*scene, reflect.Value) *placed
}

// Run calls a subject of this package on the grid that the last call left,
// which must equal the grid of c.
func (ch *Chain) Run(ctx context.Context, on trial.Subject, c trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	l := new(leash)
	return watch(ctx, []trial.Case{c}, limit, l, func(c trial.Case) trial.Outcome {
		s := &scene{Case: c, leash: l, kept: &ch.kept}
		s.protect(func() { on.(*subject).form(c.Type).play(s) })
		return s.Outcome
	})
}

func (n *nested) adopt(s *scene, v reflect.Value) *placed {
	if v.Type() != n.param {
		return nil
	}
	return &placed{args: []reflect.Value{v}, read: func(k *codec) trial.Value { return n.read(s, k, v) }, check: func() {}}
}

func (a *adapted) adopt(_ *scene, v reflect.Value) *placed {
	if !v.Type().AssignableTo(a.gridType) {
		return nil
	}
	return &placed{args: []reflect.Value{v}, read: func(k *codec) trial.Value { return a.value(k, v) }, check: func() {}}
}
