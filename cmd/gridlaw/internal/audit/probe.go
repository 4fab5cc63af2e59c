package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A reading is how a function did on the probes of one operation.
type reading struct {
	engine.Fit
	claim  claim
	domain op.Domain
	tally
	notes []string
}

// A tally is what the probes showed beyond right or wrong.
type tally struct {
	likeness, graded float64 // the shares of right cells, summed, and how many were summed
	mutates          bool    // it returned a result and also changed its input
	overlaps         int     // results of the right shape whose rows share memory
	trouble          string  // the first that left no result
	answers          []int64 // the first two different values in its results
}

// whole reports whether every probe agreed.
func (r reading) whole() bool { return r.Tried > 0 && r.Agreed == r.Tried }

// most reports whether the probes agreed too well for chance or for a different problem.
func (r reading) most() bool {
	def := r.Op.Def()
	switch {
	case def.Result == trial.Truth: // a constant is right half the time
		return 4*r.Agreed >= 3*r.Tried && r.Agreed > 0
	case 2*r.overlaps > r.Tried: // that garbles any answer, and is right for no operation
		return true
	case labelled(def) && r.likeness > r.graded*2/3:
		// One wrong cell spoils a probe, but labels do not land in place by luck.
		return true
	}
	return 2*r.Agreed > r.Tried
}

// labelled reports whether the cells of a result are all different, so that each is evidence.
func labelled(def *op.Def) bool { return def.Content.Blind || def.Input == trial.AShape }

func (r reading) score() float64 {
	return float64(r.Agreed)/float64(max(r.Tried, 1)) + r.likeness/max(r.graded, 1)/100
}

// A prober stands between the engine's probes and a function. It takes the
// tallies, and gives up on a function that keeps killing its process.
type prober struct {
	job     engine.Job
	op      op.Op
	tallies map[string]*tally // by contract
	lives   int
	tired   bool
	afresh  bool // each probe gets a new process, until one disagrees
	last    trial.Subject
	broken  error // the function could not be run at all
	refusal error // why the first operation could not be tried
}

var errTired = errors.New("it keeps hanging or crashing")

// read probes each variant of a claim that the function can be called as. It
// stops once lives calls have killed the process.
func (p *prober) read(ctx context.Context, c claim, domain op.Domain, lives int) []reading {
	var all []reading
	p.lives, p.tired = lives, false
	for _, variant := range c.op.Variants() {
		if p.broken != nil || p.tired || ctx.Err() != nil {
			break
		}
		job := p.job
		job.Function, job.Op, job.Domain = p, variant, domain
		p.op, p.tallies = variant, map[string]*tally{}
		fit, err := engine.Probe(ctx, job)
		switch {
		case p.tired:
			all = append(all, reading{Fit: engine.Fit{Op: variant}, claim: c, domain: domain, tally: tally{trouble: "keeps hanging or crashing"}})
		case err == nil:
			r := reading{Fit: fit, claim: c, domain: domain}
			if t := p.tallies[fmt.Sprint(fit.Op.Contract())]; t != nil {
				r.tally = *t
			}
			all = append(all, r)
		case p.refusal == nil:
			p.refusal = err
		}
	}
	return all
}

// restart clears whatever state the probes left.
func (p *prober) restart() {
	if s, ok := p.last.(trial.Isolated); ok {
		s.Restart()
	}
}

// Bind makes a prober a trial.Function.
func (p *prober) Bind(ctx context.Context, c trial.Contract) (trial.Subject, error) {
	s, err := p.job.Function.Bind(ctx, c)
	if err != nil {
		if !errors.Is(err, trial.ErrNoForm) {
			p.broken = err
		}
		return nil, err
	}
	key := fmt.Sprint(c)
	p.last, p.tallies[key] = s, new(tally)
	return probed{s, p, p.tallies[key]}, nil
}

type probed struct {
	trial.Subject
	*prober
	*tally
}

// deadly are the troubles that cost a process, and often a wait.
var deadly = []trial.Kind{trial.TimedOut, trial.Flooded, trial.OutOfMemory, trial.OutOfStack, trial.Crashed}

// Restart does nothing, because a new process for each of a hundred readings
// would cost more than all their probes.
func (probed) Restart() {}

func (s probed) Run(ctx context.Context, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	if s.tired = s.lives <= 0; s.tired {
		return nil, errTired
	}
	if s.afresh {
		s.restart()
		cases = cases[:1]
	}
	outcomes, err := s.Subject.Run(ctx, cases, limit)
	if err != nil {
		s.broken = err
	}
	for i, outcome := range outcomes {
		s.note(cases[i], outcome)
	}
	return outcomes, err
}

func (s probed) note(c trial.Case, outcome trial.Outcome) {
	for _, t := range outcome.Troubles {
		switch {
		case t.Kind == trial.InputChanged:
			s.mutates = true
		case t.Kind == trial.RowsOverlap && outcome.Value.SameShape(c.Want):
			s.overlaps++
		case s.trouble == "" && outcome.Value.Cells == nil:
			s.trouble = t.Detail
		}
		if slices.Contains(deadly, t.Kind) {
			s.lives--
			return // a hang says nothing of what the function is for
		}
	}
	got, right := s.op.Conform(c, outcome.Value).Cells, 0
	for _, cell := range got {
		if len(s.answers) < 2 && !slices.Contains(s.answers, cell) {
			s.answers = append(s.answers, cell)
		}
	}
	if s.afresh && !slices.Equal(got, c.Want.Cells) {
		s.lives--
	}
	for i, cell := range c.Want.Cells[:min(len(got), len(c.Want.Cells))] {
		if got[i] == cell {
			right++
		}
	}
	s.likeness += float64(right) / float64(max(len(got), len(c.Want.Cells), 1))
	s.graded++
}
