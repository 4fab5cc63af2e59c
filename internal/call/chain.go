package call

import (
	"context"
	"reflect"
	"time"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Chain passes one Go grid from call to call, so that state hidden in it,
// such as a lazy transpose or rows that share memory, can show.
type Chain struct{ kept reflect.Value }

// Run calls a subject of this package on the grid that the last call left,
// which must equal the grid of c.
func (ch *Chain) Run(ctx context.Context, on trial.Subject, c trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	defer on.(*subject).occupy(c)()
	memory := new(arena)
	return watch(ctx, []trial.Case{c}, limit, memory, func(c trial.Case) trial.Outcome {
		s := &scene{Case: c, memory: memory, kept: &ch.kept}
		s.protect(func() { on.(*subject).caller(c.Type).play(s) })
		return s.Outcome
	})
}

// reuse returns the grid that the last call of a chain left, or nil if that cannot be the source.
func (k *caller) reuse(s *scene) *placed {
	if s.kept == nil || !s.kept.IsValid() {
		return nil
	}
	v := *s.kept
	p := &placed{value: v, check: func() {}}
	switch adapter := k.adapter(k.src.Type); {
	case k.Storage == form.Nested && v.Type() == k.src.Type:
		p.read = func(cells *reading) trial.Value { return s.readNested(k.src, cells, v) }
	case k.Storage == form.Own && v.Type().AssignableTo(adapter.gridType):
		p.read = func(cells *reading) trial.Value { return adapter.value(cells, v, s.Want.Rows, s.Want.Cols) }
	default:
		return nil
	}
	return p
}
