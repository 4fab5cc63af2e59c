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

// A judge holds outcomes to the laws of one space. It makes no calls.
type judge struct {
	space  *op.Space
	excuse func(op.Failure) bool // may be nil
}

// outcome returns the result of a call, if it gave one, and the laws that it broke by itself.
func (j judge) outcome(c trial.Case, o trial.Outcome) (got *trial.Value, failures []op.Failure) {
	if o.Declined() {
		return nil, nil
	}
	leavesNoResult := func(t trial.Trouble) bool { return !slices.Contains(besideResult, t.Kind) }
	if !slices.ContainsFunc(o.Troubles, leavesNoResult) {
		v := j.space.Op.Conform(c, o.Value)
		got = &v
	}
	for _, t := range o.Troubles {
		failures = append(failures, op.Failure{Case: c, Got: got, Law: op.LawOf(t.Kind), Kind: t.Kind, Detail: t.Detail})
	}
	if got != nil && j.space.Def.Own == nil && !got.Equal(c.Want) {
		mismatch := op.Failure{Case: c, Got: got, Law: op.MatchesSpec}
		failures = append(failures, mismatch)
		if j.excused(mismatch) && !j.wellShaped(c, *got) {
			got = nil // no law could be applied to it
		}
	}
	for i := range failures {
		failures[i].Case = c.Clone() // a source may share its cells, and a failure goes through many hands
	}
	return got, slices.DeleteFunc(failures, j.excused)
}

func (j judge) excused(f op.Failure) bool { return j.excuse != nil && j.excuse(f) }

// wellShaped reports whether a result has the shape that the laws count on.
func (j judge) wellShaped(c trial.Case, got trial.Value) bool {
	result := j.space.Def.Result
	return result.IsOrder() || result == trial.Points || got.SameShape(c.Want)
}

// isFault reports whether f fails its subject even when warnings do not.
func (j judge) isFault(f op.Failure) bool {
	switch {
	case f.Case.Area() == 0, f.Kind == trial.InputChanged, f.Kind == trial.SpareWritten:
		return false
	case slices.Contains(exhaustion, f.Kind):
		return sizeOf(j.space, f.Case) <= smallSize
	}
	return true
}

func (j judge) firstFault(failures []op.Failure) *op.Failure {
	if i := slices.IndexFunc(failures, j.isFault); i >= 0 {
		return &failures[i]
	}
	return nil
}

// An asker makes a further call for a law. A nil answer leaves the law undecided.
type asker func(g spec.Grid[int64], args []int64) *trial.Value

// exam returns what a law is told of a call.
func (j judge) exam(c trial.Case, got trial.Value, ask asker) op.Exam {
	return op.Exam{Call: j.space.Op.Call(c), Out: got, Want: c.Want, Subject: "f", Ask: func(g spec.Grid[int64], args ...int64) trial.Value {
		return orUndecided(ask(g, args))
	}}
}

// brokenLaw returns the first of the operation's laws that a call breaks, or nil.
func (j judge) brokenLaw(c trial.Case, exam op.Exam) *op.Failure {
	for _, law := range j.space.Def.Laws {
		f := op.Failure{Case: c, Got: &exam.Out, Law: law}
		exam.Equal = func(left, right op.Side) bool {
			equal := j.equal(left.Value, right.Value)
			if !equal {
				f.Sides = []op.Side{left, right}
			}
			return equal
		}
		decide(func() { f.Detail = law.Broken(exam) })
		if f.Detail != "" && !j.excused(f) {
			f.Case = c.Clone()
			return &f
		}
	}
	return nil
}

// equal compares the sides of an equation. Nested rows cannot tell one empty grid from another.
func (j judge) equal(left, right trial.Value) bool {
	equal := len(left.Cells)+len(right.Cells) == 0 || j.space.Snap(left, right).Equal(right)
	if equal && j.space.Def.Own != nil {
		requireReadable(j.space, left)
	}
	return equal
}

// sharpen names a wrong result by the first law that it breaks with no further
// call, which says more than that it differs from the spec.
func (j judge) sharpen(f op.Failure) op.Failure {
	if f.Law.Name != op.MatchesSpec.Name || f.Case.Area() == 0 || !j.wellShaped(f.Case, *f.Got) {
		return f
	}
	if broken := j.brokenLaw(f.Case, j.exam(f.Case, *f.Got, func(spec.Grid[int64], []int64) *trial.Value { return nil })); broken != nil {
		return *broken
	}
	return f
}

// undecided is the panic that leaves a law whose question has no answer.
type undecided struct{}

func orUndecided(answer *trial.Value) trial.Value {
	if answer == nil {
		panic(undecided{})
	}
	return *answer
}

// decide runs a law until it ends or is left undecided.
func decide(law func()) {
	defer func() {
		if p := recover(); p != nil && p != (undecided{}) {
			panic(p)
		}
	}()
	law()
}
