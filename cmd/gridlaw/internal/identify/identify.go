// Package identify says which operation a function is. Claims reads its name,
// and Readings weighs that against its behaviour, by the rules in rules.go.
package identify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Request is a function to identify.
type Request struct {
	*lang.Candidate
	Claims []Claim   // the strongest first; a Pinned one stands alone
	Limits op.Domain // what the user says that it accepts
	ByName bool      // the user asked for this function, or described it
	// Screener is the running function, if it is one.
	Screener lang.Screener
}

// Strength returns that of the strongest claim.
func (r Request) Strength() Strength {
	if len(r.Claims) == 0 {
		return Silent
	}
	return r.Claims[0].Strength
}

// A Mismatch says why a function is held to no operation.
type Mismatch string

func (m Mismatch) Error() string { return string(m) }

// Readings probes job's function and returns what it may be held to, the likeliest
// first. It is right if it is right under any. The error may be a Mismatch.
func Readings(ctx context.Context, job engine.Job, request Request) ([]Reading, error) {
	if request.Mode != nil && len(request.Claims) == 0 {
		return nil, Mismatch("It refuses this value, or was not written for it.")
	}
	q := newInquiry(ctx, job, request)
	defer q.prober.Restart()
	size, fixed := q.ownSize()
	if !fixed {
		return q.decide()
	}
	request.Limits = withSize(request.Limits, size)
	found, err := Readings(ctx, job, request)
	for i := range found {
		found[i].Notes = append(found[i].Notes, fmt.Sprintf("Checked only on %d×%d grids, because its constants fix that size", size.Rows, size.Cols))
	}
	return found, err
}

// decide applies the first rule that finds a reading.
func (q *inquiry) decide() ([]Reading, error) {
	for _, rule := range rules {
		found := rule.find(q)
		switch err := cmp.Or(q.ctx.Err(), q.fatal); {
		case err != nil:
			return nil, err
		case len(found) == 0:
			continue
		case rule.rejects:
			return nil, q.unmatched(found[0].mismatch())
		}
		for i, r := range found {
			found[i].rule, found[i].Notes = rule.name, append(q.conclusion(r), r.Notes...)
			found[i].unsaid = q.Offered && !r.claim.named() && !r.claim.described
			found[i].Misnamed = q.misnaming(r)
			if r.Domain.Args != nil && q.Limits.Args == nil {
				found[i].Notes = append(found[i].Notes, "Given no negative amount, since puzzles set none: name it with --func and --op to try those too")
			}
		}
		return found, nil
	}
	switch {
	case q.refusal != nil && (q.ByName || q.Strength() == Pinned):
		return nil, q.refusal
	case q.ByName:
		return nil, fmt.Errorf("%w: add --op to see the signatures that an operation accepts", trial.ErrNoForm)
	}
	return nil, q.unmatched("It cannot be called as any operation.")
}

// An inquiry is what the rules know of one function.
type inquiry struct {
	Request
	// named and others probe it, once, as the operations that it is named for and as the rest.
	named, others func() []Reading

	ctx     context.Context
	job     engine.Job
	prober  engine.Prober
	fatal   error // why it cannot be probed at all
	refusal error // why the first operation did not fit
}

func newInquiry(ctx context.Context, job engine.Job, request Request) *inquiry {
	q := &inquiry{Request: request, ctx: ctx, job: job}
	q.named, q.others = sync.OnceValue(q.probeNamed), sync.OnceValue(q.probeOthers)
	// A new process for each of a hundred readings would cost more than all their probes.
	q.prober.KeepProcess = true
	return q
}

// Limits on the hangs and crashes of a function while it is probed.
const (
	maxDeathsNamed  = 8 // for each operation that it is named for
	maxDeathsOthers = 4 // for all the others together
)

func (q *inquiry) probeNamed() (all []Reading) {
	for _, c := range q.Claims {
		if c.named() {
			all = append(all, q.probe(c, q.domainFor(c), maxDeathsNamed)...)
		}
	}
	if all == nil && q.SeesOnlySquares {
		all = q.probeSquares()
	}
	if all == nil && !errors.Is(q.refusal, trial.ErrNoForm) {
		q.fatal = cmp.Or(q.fatal, q.refusal) // such as a domain with no case in it
	}
	return all
}

// probeSquares is for a guessed way of calling, which a wrong answer on an oblong has ruled out.
func (q *inquiry) probeSquares() (all []Reading) {
	for _, c := range keep(q.Claims, Claim.named) {
		squares := q.domainFor(c)
		squares.Square = true
		for _, r := range keep(q.probe(c, squares, maxDeathsNamed), Reading.allAgree) {
			r.Notes = []string{"Checked only on square grids, because it is unexported and the files that use it show no others"}
			all = append(all, r)
		}
	}
	return all
}

func (q *inquiry) probeOthers() (all []Reading) {
	each, together := 1, maxDeathsOthers
	if q.Offered { // it has no other chance
		each, together = maxDeathsNamed, 3*maxDeathsNamed
	}
	limit := q.prober.Deaths + together
	for _, c := range q.Claims {
		if !c.named() && q.prober.Deaths < limit {
			all = append(all, q.probe(c, q.domainFor(c), each)...)
		}
	}
	return all
}

// domainFor leaves out the ranges of arguments that a guessed operation lacks, and the amounts that a puzzle does.
func (q *inquiry) domainFor(c Claim) op.Domain {
	d := q.Limits
	if c.Strength >= Pinned {
		return d
	}
	d.Args = d.Args[:min(len(d.Args), len(c.Op.Def().Args))]
	if q.answersPuzzle() {
		d, _ = withoutNegatives(d, c.Op.Def())
	}
	return d
}

// probe returns a reading for each variant of a claim that the function can be called as.
func (q *inquiry) probe(c Claim, domain op.Domain, maxDeaths int) (all []Reading) {
	q.prober.MaxDeaths = q.prober.Deaths + maxDeaths
	for _, variant := range c.Op.Variants() {
		if q.fatal != nil || q.ctx.Err() != nil {
			break
		}
		job := q.job
		job.Op, job.Domain, job.Function = variant, domain, q.function(c, domain)
		fit, seen, err := q.prober.Probe(q.ctx, job)
		switch {
		case err == nil:
			all = append(all, Reading{Fit: fit, Domain: domain, claim: c, seen: seen, trouble: firstTrouble(seen)})
		case errors.Is(err, lang.ErrDies):
			q.prober.Deaths++
			return append(all, Reading{Fit: engine.Fit{Op: variant}, Domain: domain, claim: c})
		case errors.Is(err, lang.ErrDiffers):
			all = append(all, Reading{Fit: engine.Fit{Op: variant}, Domain: domain, claim: c})
		case errors.Is(err, engine.ErrTooManyDeaths):
			return append(all, Reading{Fit: engine.Fit{Op: variant}, Domain: domain, claim: c, trouble: "keeps hanging or crashing"})
		case errors.As(err, new(engine.RunError)):
			q.fatal = err
		default:
			q.refusal = cmp.Or(q.refusal, err)
		}
	}
	return all
}

// retry probes the operation of r alone in a domain, and returns a reading if every probe agrees.
func (q *inquiry) retry(r Reading, domain op.Domain, maxDeaths int) []Reading {
	c := r.claim
	c.Op = r.Op
	for _, choice := range c.Op.Def().Choices {
		if !c.Op.Settled(choice.Default) {
			c.Op = c.Op.With(choice.Default)
		}
	}
	return keep(q.probe(c, domain, maxDeaths), Reading.allAgree)
}

// conclusion returns a note on why the function is held to r, unless that is plain.
func (q *inquiry) conclusion(r Reading) []string {
	var note string
	switch {
	case r.claim.Strength == Pinned && slices.Equal(r.claim.Op.Conv(), r.Op.Conv()):
		return nil
	case r.claim.Strength == Pinned:
		note = fmt.Sprintf("Comes nearest to %s", r.Op)
	case r.allAgree():
		note = fmt.Sprintf("Behaves as %s", r.Op)
	case r.explained != "":
		note = fmt.Sprintf("Held to %s: %s", r.Op, r.explained)
	case r.claim.described && !r.claim.named():
		note = fmt.Sprintf("Held to %s: its words describe that, and %d of %d probes agree in full", r.Op, r.Agreed, r.Tried)
	case !r.claim.named():
		note = fmt.Sprintf("Held to %s: of the flips and turns it comes closest to that (%d of %d probes agree in full)", r.Op, r.Agreed, r.Tried)
	case r.claim.Strength == Promised:
		note = fmt.Sprintf("Held to %s, %s", r.Op, cmp.Or(r.claim.because, "as its name promises"))
	default:
		note = fmt.Sprintf("Held to %s: its name suggests it, and it comes close on the probes (%d of %d agree in full)", r.Op, r.Agreed, r.Tried)
	}
	return []string{note}
}
