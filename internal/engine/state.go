package engine

import (
	"cmp"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// witnesses is how many of the first calls are kept, and how many of the latest.
const witnesses = 48

// history is what is known of earlier calls, to tell a fault that needs them from one that does not.
type history struct {
	first, latest []trial.Case // small cases that passed
	cuts          int          // sources cut short so far
	pursued       trial.Kind   // of the failure that is being shrunk
}

func (h *history) remember(passed ...trial.Case) {
	for _, c := range passed {
		if c.Area() > 16*lawCells {
			continue
		}
		if c.Before = nil; len(h.first) < witnesses {
			h.first = append(h.first, c)
		}
		if h.latest = append(h.latest, c); len(h.latest) > 2*witnesses {
			h.latest = slices.Delete(h.latest, 0, witnesses)
		}
	}
}

// reduce shrinks a fault, with the earlier calls that it needs. It reports
// whether the subject is steady: wrong on that case whatever came before.
func (k *Checker) reduce(s *op.Space, f op.Failure) (op.Failure, bool) {
	if k.abandoned {
		return f, false
	}
	k.pursued = f.Kind
	counts := func(g op.Failure) bool { return isFault(s, g) }
	if f.Kind == trial.TimedOut { // it was confirmed in a new process
		return k.shrink(s, f, false, counts), false
	}
	algebraic := f.Kind == "" && f.Law.Name != op.MatchesSpec.Name
	again := func(c trial.Case, before ...trial.Case) *op.Failure {
		restart(k.subject)
		c.Before = slices.DeleteFunc(slices.Concat(before, c.Before), func(b trial.Case) bool { return b.Type != c.Type })
		_, failures, _ := k.attempt(s, c, algebraic)
		return firstFault(s, failures)
	}
	if !isolated(k.subject) {
		if spoiled := k.spoiled(s, f); spoiled != nil {
			return *spoiled, false
		}
	}
	if again(f.Case) != nil {
		small := k.shrink(s, f, false, counts)
		if small.Kind == trial.TimedOut || again(small.Case) != nil {
			return small, len(small.Case.Before) == 0 && !k.abandoned && !slices.Contains(exhaustion, small.Kind)
		}
		if isolated(k.subject) {
			return k.shrink(s, f, true, counts), false
		}
		return f, false
	}
	alone, n := f.Case, len(k.latest)
	alone.Before = nil
	for _, before := range [][]trial.Case{{alone}, k.latest[max(n-1, 0):], k.latest[max(n-8, 0):], slices.Concat(k.first, k.latest)} {
		if g := again(f.Case, before...); g != nil {
			return k.shrink(s, *g, true, counts), false
		}
	}
	f.Detail = cmp.Or(f.Detail, "gives a wrong result") + ", but not every time: it has a race, or state that many calls build up"
	return f, false
}

// spoiled looks, in a process that cannot be restarted, for a case that passed
// before and fails now. Shrinking would mislead then, since everything may fail.
func (k *Checker) spoiled(s *op.Space, f op.Failure) *op.Failure {
	suspects := slices.Clone(k.first)
	if n := len(k.latest); n > 0 && sameCall(k.latest[n-1], f.Case) {
		suspects = []trial.Case{f.Case}
	}
	for _, c := range suspects {
		if c.Type != f.Case.Type || len(c.Before) > 0 {
			continue
		}
		_, failures, _ := k.attempt(s, c, false)
		if g := firstFault(s, failures); g != nil {
			g.Case.Before = []trial.Case{c}
			if !sameCall(c, f.Case) {
				g.Case.Before = append(slices.Clone(k.first), f.Case)
			}
			return g
		}
	}
	return nil
}

func sameCall(a, b trial.Case) bool {
	return a.Rows == b.Rows && a.Layout == b.Layout && a.Procs == b.Procs && a.Type == b.Type &&
		a.Cols == b.Cols && slices.Equal(a.Cells, b.Cells) && slices.Equal(a.Args, b.Args)
}
