package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"

	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// open returns job with t as its subject.
func (t *Target) open(ctx context.Context, job engine.Job) (_ engine.Job, release func(), err error) {
	if err := cmp.Or(t.Err, ctx.Err()); err != nil {
		return job, nil, err
	}
	job.Name, job.File, job.Line, job.Expr = t.Name, filepath.ToSlash(t.File), t.Line, t.Expr
	job.Params, job.Constants, job.Declare = t.Params, t.Constants, declare
	job.Function, release, err = t.Open(ctx)
	return job, release, err
}

// Identify probes t, and returns job set up for the operation and domain that
// Check would first hold it to. Its Function is nil. The error may be a Mismatch.
func (t *Target) Identify(ctx context.Context, job engine.Job) (engine.Job, error) {
	job, release, err := t.open(ctx, job)
	if err != nil {
		return job, err
	}
	defer release()
	readings, err := t.identify(ctx, job)
	if job.Function = nil; err == nil {
		job.Op, job.Domain = readings[0].Op, readings[0].domain
	}
	return job, err
}

// A Verifier is engine.Verify, or something that wraps it.
type Verifier func(context.Context, engine.Job) (report.Subject, error)

// Check settles which operation t is, and returns its verdict as that. job holds
// the settings of the whole run.
func (t *Target) Check(ctx context.Context, job engine.Job, verify Verifier) (verdict report.Subject) {
	defer func() {
		if p := recover(); p != nil { // the other verdicts are still worth having
			verdict = t.Unchecked(fmt.Errorf("a bug in gridlaw, not in this function: %v\n%s", p, debug.Stack()))
		}
	}()
	job, release, err := t.open(ctx, job)
	if err != nil {
		return t.Unchecked(err)
	}
	defer release()
	readings, err := t.identify(ctx, job)
	if err != nil {
		return t.Unchecked(err)
	}
	for i, r := range readings {
		s := t.holdTo(ctx, job, r, verify)
		if i == 0 || s.Verdict == report.Pass || verdict.Verdict == report.Unmatched {
			verdict = s
		}
		if s.Verdict == report.Pass || s.Verdict == report.Unchecked || ctx.Err() != nil {
			break
		}
	}
	return verdict
}

func (t *Target) holdTo(ctx context.Context, job engine.Job, r reading, verify Verifier) report.Subject {
	job.Op, job.Domain = r.Op, r.domain
	job.Replay = func(o op.Op, token string) string { return t.replay(o, r.domain, token) }
	s, _ := verify(ctx, job) // the error is in s
	if s.Verdict == report.Fail && r.mayBeAnotherProblem(s.Findings[0]) {
		c := s.Findings[0].Case
		return t.Unchecked(Mismatch(fmt.Sprintf("It agrees with %s on the probes but not on a %d×%d grid, and its name does not say that it should. %s",
			r.Op, c.Rows, c.Cols, pinAdvice)))
	}
	notes := r.notes
	if conclusion := t.conclusion(r); conclusion != "" {
		notes = append([]string{conclusion}, notes...)
	}
	s.Notes = append(notes, s.Notes...)
	return s
}

// ordinary is the most cells of a grid on which any problem shows what it is.
const ordinary = 500

// mayBeAnotherProblem reports whether a finding could be a difference of purpose.
// A count of distinct islands passes every probe that has no two alike.
func (r reading) mayBeAnotherProblem(f report.Finding) bool {
	def := r.Op.Def()
	scalar := def.Result == trial.Count || def.Result == trial.Truth
	return !r.claim.vouches() && !labelled(def) && (scalar || r.claim.twisted) && f.Limits == "" && f.Case.Area() <= ordinary
}

// Unchecked returns the verdict on a target that err kept from being checked.
func (t *Target) Unchecked(err error) report.Subject {
	s := report.Subject{
		Name: t.Name, File: filepath.ToSlash(t.File), Line: t.Line,
		Verdict: report.Unchecked, Error: err.Error(), Findings: []report.Finding{},
	}
	if t.Err != nil {
		s.Name = filepath.Base(t.File)
	}
	switch {
	case errors.As(err, new(Mismatch)):
		s.Verdict = report.Unmatched
	case t.strength() == pinned:
		s.Op = t.claims[0].op.Def().ID
	}
	if errors.Is(err, context.Canceled) {
		s.Error = "The audit was interrupted."
	}
	return s
}
