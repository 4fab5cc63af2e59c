package engine

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Cases go to the subject in batches, since a round trip costs more than a tiny case.
const (
	batchCases = 512
	batchCells = 1 << 15
	aloneFrom  = 1 << 12 // a case this heavy waits for those before it, and runs alone
)

// A tally is what came of one source.
type tally struct {
	ran   int
	short bool // cases were left out because the subject is slow
}

func (t tally) describe(source op.Source) string {
	if source.Claim != "" && !t.short {
		return source.Claim
	}
	if t.ran == 1 {
		return "1 of the " + source.Name
	}
	return fmt.Sprintf("%d %s", t.ran, source.Name)
}

// drain runs a source until it ends or shows a fault. Warnings are recorded on the way.
func (k *Checker) drain(s *op.Space, source op.Source) (fault *op.Failure, t tally, err error) {
	deadline := k.spent + max(time.Duration(s.Budget.Patience)*k.limit>>k.cuts, 2*k.limit)
	var batch []trial.Case
	size, cells := 1, 0
	flush := func() bool {
		before := k.spent
		fault, err = k.runBatch(s, batch, &t)
		batch, cells = batch[:0], 0
		if size = min(2*size, batchCases); k.spent-before > k.limit/10 {
			size = 1
		}
		if k.spent > deadline {
			k.cuts, t.short = k.cuts+1, true
		}
		return fault == nil && err == nil && !k.abandoned && k.spent <= deadline
	}
	cases := prepared(s, source, k.ceiling)
	if isolated(k.subject) {
		cases = ahead(cases)
	}
	for c := range cases {
		heavy := weight(s, c) >= aloneFrom
		if heavy && len(batch) > 0 && !flush() {
			return fault, t, err
		}
		if weight(s, c) > k.ceiling {
			t.short = true
			continue
		}
		batch, cells = append(batch, c), cells+c.Area()
		// A subject that keeps state then fails on a case that it has just passed.
		if k.cases+len(batch) < witnesses && !isolated(k.subject) && c.Area() <= lawCells {
			batch, t.ran = append(batch, c), t.ran-1
		}
		if (heavy || len(batch) >= size || cells >= batchCells) && !flush() {
			return fault, t, err
		}
	}
	flush()
	return fault, t, err
}

func (k *Checker) runBatch(s *op.Space, batch []trial.Case, t *tally) (*op.Failure, error) {
	for len(batch) > 0 && !k.abandoned {
		outcomes, err := k.run(k.subject, s, batch)
		if err != nil {
			return nil, err
		}
		// The laws wait, so that the history stays in the order of the calls.
		var sampled []op.Failure
		for i, o := range outcomes {
			c := batch[i]
			t.ran++
			k.cases++
			got, failures := k.judge(s, c, o)
			if fault, err := k.triage(s, failures); fault != nil || err != nil {
				return fault, err
			}
			if got == nil {
				continue
			}
			k.remember(c)
			k.pace(k.subject, s, c, o.Time)
			// Two cases for each doubling: what matches the spec seldom breaks a law.
			if n := uint(max(t.ran, 1)); n%(1<<max(bits.Len(n)-2, 0)) == 0 && c.Type == "" || k.job.Judges == AlgebraOnly {
				sampled = append(sampled, op.Failure{Case: c, Got: got})
			}
		}
		for _, call := range sampled {
			failures, err := k.examine(s, call.Case, *call.Got)
			if err != nil && !k.abandoned {
				return nil, err
			}
			if fault, err := k.triage(s, failures); fault != nil || err != nil {
				return fault, err
			}
		}
		batch = slices.DeleteFunc(batch[len(outcomes):], func(c trial.Case) bool { return weight(s, c) > k.ceiling })
	}
	return nil, nil
}

// triage returns the first fault among the failures of one call, and records its warnings.
func (k *Checker) triage(s *op.Space, failures []op.Failure) (*op.Failure, error) {
	if len(failures) == 0 {
		return nil, nil
	}
	f := failures[0]
	if f.Kind == trial.TimedOut && isFault(s, f) && k.slowing() {
		if k.ceiling = min(k.ceiling, weight(s, f.Case)*3/4); k.abandoned {
			return nil, errors.New("it is too slow to check in this process, even on small grids: limit its domain, or use `gridlaw audit`")
		}
		return nil, nil
	}
	if fault := firstFault(s, failures); fault != nil {
		return fault, nil
	}
	for _, f := range failures {
		if fault := k.warn(s, f); fault != nil {
			return fault, nil
		}
	}
	return nil, nil
}

func joinList(items []string) string { return strings.Join(items, ", ") }

func joinWords(items []string) string {
	if n := len(items) - 1; n > 0 {
		return joinList(items[:n]) + " and " + items[n]
	}
	return joinList(items)
}
