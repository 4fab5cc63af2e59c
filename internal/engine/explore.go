package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
)

// explore runs the sources on one space, and returns what they covered and how
// many cases ran.
//
// The first fault usually ends it. But much code is written for narrow limits,
// so when a fault needs an extreme, the run goes on inside the limits that keep
// it out. That shows within which limits the subject is right, and finds any
// fault on ordinary input.
func (k *Checker) explore(s *op.Space) (covered []string, ran int, err error) {
	sources := k.sources(s)
	domain, limited := k.job.Domain, -1 // limited is the index of the finding that domain keeps out
	extreme := false
	for i, rounds := 0, 0; i < len(sources); {
		fault, t, err := k.drain(s, sources[i])
		if ran += t.ran; err != nil {
			return covered, ran, err
		}
		if fault == nil {
			if t.ran > 0 {
				covered = append(covered, t.describe(sources[i]))
			}
			if i++; k.abandoned {
				return append(covered, "and no more after a call that did not end"), ran, nil
			}
			continue
		}
		if limited >= 0 && !extreme {
			return covered, ran, nil
		}
		small, steady := k.reduce(s, *fault)
		next, isExtreme, ok := domain, false, false
		if steady && k.job.Sources == nil && k.job.Judges == AllLaws {
			next, isExtreme, ok = k.narrow(s, domain, small.Case)
		}
		if limited < 0 || !isExtreme {
			k.record(s, small, steady)
		}
		if limited < 0 {
			limited, extreme = len(k.findings)-1, isExtreme
		} else if !isExtreme {
			k.findings[limited].Limits = "It needs an extreme value or size; mend the other fault first."
			return covered, ran, nil
		}
		narrower, err := op.NewSpace(s.Op, next, s.Signature, s.Type.Name)
		if rounds++; !ok || err != nil || rounds > 12 {
			return covered, ran, nil
		}
		narrower.Budget, narrower.Seed, narrower.Constants = s.Budget, s.Seed, s.Constants
		s, domain, sources = narrower, next, k.sources(narrower)
	}
	if limited >= 0 {
		declare := op.Domain.GoOption
		if k.job.Declare != nil {
			declare = k.job.Declare
		}
		k.findings[limited].Limits = fmt.Sprintf("It was right on every case with %s. If that is all it is for, declare it: %s",
			joinWords(domain.Words(s.Def)), declare(domain))
	} else if k.cuts > 0 || k.ceiling < math.MaxInt64 {
		k.noteSlowness()
	}
	return covered, ran, nil
}

func (k *Checker) noteSlowness() {
	note := "it is slow, so some sources of cases were cut short"
	if k.ceiling < math.MaxInt64 {
		note = fmt.Sprintf("sizes stopped growing at %d, in cells or as an argument", k.ceiling)
	}
	if !slices.Contains(k.notes, note) {
		k.notes = append(k.notes, note)
	}
}

// sources returns the job's sources for a space.
func (k *Checker) sources(s *op.Space) []op.Source {
	if k.job.Sources != nil {
		return k.job.Sources
	}
	search := k.job.Search
	if search.Cases == nil {
		search = cases.Random
	}
	return slices.Insert(cases.All(s, search), 0, cases.Given("saved cases", k.job.Saved...))
}
