package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Identify starts t and probes it. Unless that fails, it calls use with job set
// up for t, and with what t may be held to, while t's process lives.
func (t *Target) Identify(ctx context.Context, job engine.Job, use func(engine.Job, []identify.Reading)) error {
	return t.run(ctx, job, func(job engine.Job) error {
		readings, err := identify.Readings(ctx, job, t.Request)
		if err == nil {
			use(job, readings)
		}
		return err
	})
}

// bytesPerCell allows for a worker's several copies of a grid.
const bytesPerCell = 128

// run starts t, and calls use with job set up for it.
func (t *Target) run(ctx context.Context, job engine.Job, use func(engine.Job) error) error {
	if err := cmp.Or(t.Err, ctx.Err()); err != nil {
		return err
	}
	function, release, err := t.Open(ctx)
	if err != nil {
		return err
	}
	defer release()
	job.Traceable, _ = function.(trial.Traceable)
	job.MaxCells = int(min(t.audit.Options.Memory/bytesPerCell, op.MaxCells))
	if t.adapt == nil {
		t.Screener, _ = function.(lang.Screener)
		defer func() { t.Screener = nil }()
	}
	if t.law == nil {
		function = t.Insist(function)
	}
	if t.adapt != nil {
		function = t.adapt(function)
	}
	job.Name, job.File, job.Line, job.Expr = t.Name, filepath.ToSlash(t.File), t.Line, t.Expr
	job.Function, job.Constants, job.Grid, job.Declare = function, t.TriedConstants(), t.grid, declare
	job.Tolerance = t.tolerance
	return t.withPartner(ctx, job, use)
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
		verdict.Notes, verdict.Redefinition = append(verdict.Notes, t.notes...), t.redefinition
	}()
	err := t.Identify(ctx, job, func(job engine.Job, readings []identify.Reading) {
		for i, r := range readings {
			s := t.holdTo(ctx, job, r, verify)
			if i == 0 || s.Verdict == report.Pass || verdict.Verdict == report.Unmatched {
				verdict = s
			}
			if s.Verdict == report.Pass || s.Verdict == report.Unchecked || ctx.Err() != nil {
				return
			}
		}
	})
	if err != nil {
		t.Omitted = t.Err == nil && t.Irrelevant(err) && !t.audit.All
		if t.isGuest() && errors.As(err, new(lang.Unbuilt)) && ctx.Err() == nil {
			t.Omitted, t.Err = true, err
		}
		return t.Unchecked(err)
	}
	return verdict
}

func (t *Target) holdTo(ctx context.Context, job engine.Job, r identify.Reading, verify Verifier) report.Subject {
	job.Op, job.Domain, job.Overran = r.Op, r.Domain, r.Overran()
	job.Replay = func(o op.Op, token string) string { return t.replay(o, r.Domain, token) }
	s, _ := verify(ctx, job) // the error is in s
	if s.Verdict == report.Fail {
		if excuse := r.Excuse(s.Findings[0]); excuse != nil {
			return t.Unchecked(excuse)
		}
	}
	if s.Verdict == report.Fail && r.SquaresSuffice != "" && !job.Strict {
		return t.holdToSquares(ctx, job, r, verify, s.Findings[0])
	}
	if s.Verdict == report.Pass && r.Misnamed != nil {
		warning := *r.Misnamed
		if job.Strict {
			s.Verdict, s.Coverage, warning.Severity = report.Fail, "", report.Fault
		}
		s.Findings = append([]report.Finding{warning}, s.Findings...)
	}
	s.Notes = slices.Concat(r.Notes, s.Notes)
	return s
}

// holdToSquares checks t on squares alone and, if it passes, makes a warning of its fault on other shapes.
func (t *Target) holdToSquares(ctx context.Context, job engine.Job, r identify.Reading, verify Verifier, fault report.Finding) report.Subject {
	why := r.SquaresSuffice
	r.Domain.Square, r.SquaresSuffice = true, ""
	s := t.holdTo(ctx, job, r, verify)
	if s.Verdict == report.Pass {
		fault.Severity, fault.Test = report.Warning, ""
		s.Findings = append([]report.Finding{fault}, s.Findings...)
		s.Notes = append(s.Notes, "Right only on square grids, which is a warning because "+why)
	}
	return s
}

// Unchecked returns the verdict on a target that err kept from being checked.
func (t *Target) Unchecked(err error) report.Subject {
	if t.unfit && !errors.As(err, new(identify.Mismatch)) && !errors.Is(err, context.Canceled) {
		err = t.Uncallable(err.Error())
	}
	s := report.Subject{
		Name: t.Name, File: filepath.ToSlash(t.File), Line: t.Line,
		Verdict: report.Unchecked, Error: err.Error(), Findings: []report.Finding{},
	}
	if t.Err != nil {
		s.Name = filepath.Base(t.File)
	}
	var uncallable identify.Uncallable
	switch {
	case errors.As(err, &uncallable):
		s.Verdict, s.Wrapper, s.Uncallable = report.Unmatched, uncallable.Wrapper, true
	case errors.As(err, new(identify.Mismatch)):
		s.Verdict = report.Unmatched
	case t.Strength() == identify.Pinned:
		s.Op = t.Claims[0].Op.Def().ID
	}
	if errors.Is(err, context.Canceled) {
		s.Error = "The audit was interrupted."
	}
	return s
}
