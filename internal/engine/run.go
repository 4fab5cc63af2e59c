package engine

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// smallCells is the largest grid on which running out of time, stack or memory is a fault.
const smallCells = 500

// confirmFactor times the limit is what a call gets before it is said never to end.
const confirmFactor = 10

var errAbandoned = errors.New("an earlier call is still running, and Go cannot stop it")

// A runner calls a subject within its limits, and learns how much it can take.
type runner struct {
	ctx   context.Context
	limit time.Duration

	spent     time.Duration // in the subject
	ceiling   int64         // the heaviest case that it is still given
	fastest   time.Duration // of the calls on small grids
	slowest   time.Duration
	abandoned bool // a call in this process did not end
}

func newRunner(ctx context.Context, limit time.Duration) *runner {
	call.Ballast()
	return &runner{ctx: ctx, limit: limit, ceiling: math.MaxInt64, fastest: limit}
}

// weight is the most steps that an honest subject might loop for: its cells, or an argument.
func weight(s *op.Space, c trial.Case) int64 {
	w := int64(c.Area())
	for i, v := range c.Args {
		if s.Def.Args[i].Role == trial.Number {
			w = max(w, v, -(v + 1))
		}
	}
	for _, before := range c.Before {
		w = max(w, weight(s, before))
	}
	if s.Def.Input == trial.ACell {
		return 1
	}
	return w
}

// allowance is the time that c may fairly take.
func (r *runner) allowance(s *op.Space, c trial.Case) time.Duration {
	cellsPerLimit := 1 << 19
	if s.Signature.Interpreted {
		cellsPerLimit = 1 << 14
	}
	return r.limit + time.Duration(float64(r.limit)*float64(c.Area())/float64(cellsPerLimit))
}

// call runs the first one or more of the cases, once.
func (r *runner) call(subject trial.Subject, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	if r.abandoned {
		return nil, errAbandoned
	}
	outcomes, err := subject.Run(r.ctx, cases, limit)
	for _, o := range outcomes {
		r.spent += o.Time
		if timedOut(o) {
			r.spent += max(limit-o.Time, 0)
			r.abandoned = !isolated(subject)
		}
	}
	return outcomes, err
}

// run is call with the limits that decide a verdict. A heavy case must come alone.
func (r *runner) run(subject trial.Subject, s *op.Space, cases []trial.Case) ([]trial.Outcome, error) {
	full := confirmFactor * r.limit
	if weight(s, cases[len(cases)-1]) > smallCells {
		full = max(full, 4*r.allowance(s, cases[len(cases)-1]))
	}
	if !isolated(subject) || weight(s, cases[0]) > smallCells {
		return r.call(subject, cases, full)
	}
	outcomes, err := r.call(subject, cases, r.limit)
	for i, o := range outcomes {
		if timedOut(o) && err == nil && !r.slowing() {
			confirmed, err := r.call(subject, cases[i:i+1], full)
			return append(outcomes[:i], confirmed...), err
		}
	}
	return outcomes, err
}

// pace learns from a call that ended. Sizes stop growing at the first that is
// slow, which a second call must confirm, since the machine may have stalled.
func (r *runner) pace(subject trial.Subject, s *op.Space, c trial.Case, took time.Duration) {
	w, fair := weight(s, c), r.allowance(s, c)
	if w <= smallCells {
		r.fastest = min(r.fastest, took)
	}
	if took <= fair/2 && (w > smallCells || took <= max(2*r.slowest, r.limit/100)) {
		return
	}
	if w > smallCells && r.ceiling <= w {
		return
	}
	again, err := r.run(subject, s, []trial.Case{c})
	if err != nil || timedOut(again[0]) {
		return
	}
	if took = min(took, again[0].Time); w <= smallCells {
		r.slowest = max(r.slowest, took)
	}
	if took > fair/2 && (w > smallCells || r.slowing()) {
		r.ceiling = min(r.ceiling, w)
	}
}

// slowing reports whether the subject's time grows steeply even on small grids,
// so that a timeout on one more is no sign of an endless loop.
func (r *runner) slowing() bool { return r.slowest > r.limit/100 && r.slowest > 50*r.fastest }

func timedOut(o trial.Outcome) bool {
	return len(o.Troubles) > 0 && o.Troubles[0].Kind == trial.TimedOut
}

func isolated(subject trial.Subject) bool {
	_, ok := subject.(trial.Isolated)
	return ok
}

func restart(subject trial.Subject) {
	if s, ok := subject.(trial.Isolated); ok {
		s.Restart()
	}
}
