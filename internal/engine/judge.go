package engine

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// lawCells is the largest grid on which the laws that call the subject again are tried.
const lawCells = 256

var (
	// With these troubles there is still a result to judge.
	besideResult = []trial.Kind{trial.Strayed, trial.SourceChanged, trial.RowsOverlap, trial.ResultReused, trial.InputChanged, trial.SpareWritten}
	exhaustion   = []trial.Kind{trial.TimedOut, trial.OutOfStack, trial.OutOfMemory, trial.Flooded}
)

// isFault reports whether f fails its subject even when warnings do not.
func isFault(s *op.Space, f op.Failure) bool {
	switch {
	case f.Case.Area() == 0, f.Kind == trial.InputChanged, f.Kind == trial.SpareWritten:
		return false
	case slices.Contains(exhaustion, f.Kind):
		return weight(s, f.Case) <= smallCells
	}
	return true
}

func firstFault(s *op.Space, failures []op.Failure) *op.Failure {
	for _, f := range failures {
		if isFault(s, f) {
			return &f
		}
	}
	return nil
}

// judge returns the result of a call, if it gave one, and the laws that it broke by itself.
func (k *Checker) judge(s *op.Space, c trial.Case, o trial.Outcome) (got *trial.Value, failures []op.Failure) {
	if !slices.ContainsFunc(o.Troubles, func(t trial.Trouble) bool { return !slices.Contains(besideResult, t.Kind) }) {
		v := s.Op.Conform(c, o.Value)
		got = &v
	}
	for _, t := range o.Troubles {
		failures = append(failures, op.Failure{Case: c, Got: got, Law: op.LawOf(t.Kind), Kind: t.Kind, Detail: t.Detail})
	}
	if got != nil && !got.Equal(c.Want) && (k.job.Judges != AlgebraOnly || !examinable(s, c, *got)) {
		failures = append(failures, op.Failure{Case: c, Got: got, Law: op.MatchesSpec})
	}
	return got, failures
}

// examinable reports whether a result has the shape that the laws count on.
func examinable(s *op.Space, c trial.Case, got trial.Value) bool {
	list := s.Def.Result == trial.Sequence || s.Def.Result == trial.Groups || s.Def.Result == trial.Points
	return list || got.SameShape(c.Want)
}

// attempt runs one fitted and solved case, with the algebraic laws if asked.
func (k *Checker) attempt(s *op.Space, c trial.Case, withLaws bool) (*trial.Value, []op.Failure, error) {
	outcomes, err := k.run(k.subject, s, []trial.Case{c})
	if err != nil {
		return nil, nil, err
	}
	got, failures := k.judge(s, c, outcomes[0])
	if withLaws && len(failures) == 0 {
		failures, err = k.examine(s, c, *got)
	}
	return got, failures, err
}

// undecided is what a law's Ask panics with, to leave the law.
type undecided struct{}

// decide runs a law, and reports "" if it holds or is left undecided.
func decide(law func() string) (broken string) {
	defer func() {
		if p := recover(); p != nil && p != (undecided{}) {
			panic(p)
		}
	}()
	return law()
}

// question returns the case that a law asks about, if it is in the space.
func question(s *op.Space, g spec.Grid[int64], args []int64) (trial.Case, bool) {
	c := trial.Case{Rows: g.Rows(), Cols: g.Cols(), Args: slices.Clone(args)}
	if s.Def.Input == trial.AGrid {
		c.Cells = g.Cells()
	}
	return c, c.Area() > 0 && s.Holds(c) && s.Fit(&c) && s.Solve(&c)
}

// examine applies the operation's laws to a call that has passed so far. If a
// further call fails by itself, that failure is the plainer one to report.
func (k *Checker) examine(s *op.Space, c trial.Case, got trial.Value) (failures []op.Failure, err error) {
	if c.Area() == 0 || c.Area() > lawCells || k.job.Judges == SpecOnly {
		return nil, nil
	}
	exam := op.Exam{Call: s.Op.Call(c), Out: got, Ask: func(g spec.Grid[int64], args ...int64) trial.Value {
		next, ok := question(s, g, args)
		if !ok || weight(s, next) > min(k.ceiling, 1<<12) {
			panic(undecided{})
		}
		answer, found, failed := k.attempt(s, next, false)
		if failed != nil || answer == nil || firstFault(s, found) != nil {
			failures, err = found, failed
			panic(undecided{})
		}
		return *answer
	}}
	for _, law := range s.Def.Laws {
		if broken := decide(func() string { return law.Broken(exam) }); broken != "" {
			return []op.Failure{{Case: c, Got: &got, Law: law, Detail: broken}}, nil
		}
		if failures != nil || err != nil {
			break
		}
	}
	return failures, err
}

// sharpen names a wrong result by the first law that it breaks with no further
// call, which says more than that it differs from the spec.
func sharpen(s *op.Space, f op.Failure) op.Failure {
	if f.Law.Name != op.MatchesSpec.Name || f.Case.Area() == 0 || !examinable(s, f.Case, *f.Got) {
		return f
	}
	exam := op.Exam{Call: s.Op.Call(f.Case), Out: *f.Got, Ask: func(spec.Grid[int64], ...int64) trial.Value { panic(undecided{}) }}
	for _, law := range s.Def.Laws {
		if broken := decide(func() string { return law.Broken(exam) }); broken != "" {
			f.Law, f.Detail = law, broken
			break
		}
	}
	return f
}
