package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A binding is a function tied to one way of calling it.
type binding struct {
	fit     Fit
	subject trial.Subject
	spaces  []*op.Space // one for each cell type that the operation can use
	own     *ownLaw     // set for a law of the user's own

	probes []trial.Case
	seen   []Observation // of the probes
	share  float64       // its score
	passed []trial.Case  // probes
	hang   *op.Failure   // a probe that did not end, in this process
}

// bindings returns each way to call the function, the likeliest first.
func bindings(ctx context.Context, job Job) ([]binding, error) {
	var all []binding
	var firstErr error
	for _, o := range spellings(job.Op) {
		contract := o.Contract()
		contract.Grid = job.Grid
		subjects, err := job.Function.Bind(ctx, contract)
		if err != nil && !errors.Is(err, trial.ErrNoForm) {
			err = RunError{err}
		}
		firstErr = cmp.Or(firstErr, err)
		for _, subject := range subjects {
			b, err := bind(job, o, subject, subject.Signature())
			firstErr = cmp.Or(firstErr, err)
			if err == nil && (!o.Has(op.Characters) || job.Op.Has(op.Characters) || mayHoldCharacters(b.fit.Signature)) {
				all = append(all, b)
			}
		}
	}
	if len(all) == 0 {
		return nil, firstErr
	}
	return all, nil
}

// spellings returns o under each open way to write its cells.
func spellings(o op.Op) []op.Op {
	all, alphabet := []op.Op{o}, o.Def().Content.Alphabet
	if alphabet != "" && !o.Settled(op.Characters) {
		all = append(all, o.With(op.Characters))
	}
	if last := all[len(all)-1]; last.Has(op.Characters) && alphabet[0] == '.' && !o.Settled(op.ZeroBlank) {
		all = append(all, last.With(op.ZeroBlank))
	}
	return all
}

// mayHoldCharacters is false for a compiled function of 8-byte cells, in which nobody keeps text.
func mayHoldCharacters(sig trial.Signature) bool { return sig.Interpreted || sig.Types[0].Size != 8 }

// bind returns the subject with a space for each cell type that the operation can use.
func bind(job Job, o op.Op, subject trial.Subject, sig trial.Signature) (binding, error) {
	b := binding{fit: Fit{Op: o.InOrder(sig.Orders), Signature: sig}, subject: subject}
	var firstErr error
	effort := job.Effort
	for _, t := range sig.Types {
		s, err := op.NewSpace(b.fit.Op, job.Domain, sig, t.Name)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		s.Seed, s.Constants, s.Budget = job.Seed, job.Constants, effort.Budget(sig.Interpreted)
		s.Tolerance, s.Answers = job.Tolerance, job.Answers[effort].For(s.Op)
		b.spaces, effort = append(b.spaces, s), job.Effort.Lighter()
	}
	if len(b.spaces) == 0 {
		return binding{}, firstErr
	}
	return b, nil
}

// inDoubt reports whether it takes probes to choose among the bindings.
func inDoubt(all []binding) bool {
	sig := all[0].fit.Signature
	return len(all) > 1 || sig.Guessed || sig.Assumed
}

// choose probes the bindings in turn, and returns the first of those that do best.
func choose(all []binding, probe func(*binding) error) (binding, error) {
	var wrong []*binding
	for i := range all {
		b := &all[i]
		score, err := b.score(probe, inDoubt(all))
		switch {
		case err != nil:
			return binding{}, err
		case b.hang != nil && (i > 0 || b.guessed()):
			return binding{}, fmt.Errorf("it is wrong as it would usually be called, and does not end as %s in another order: name its parameters, or set its calling convention", b.fit.Op)
		case b.hang != nil, score == 1:
			return *b, nil
		}
		b.share, wrong = score, append(wrong, b)
	}
	wrong, err := ofTruePixelSize(wrong, probe)
	if err != nil {
		return binding{}, err
	}
	var best *binding
	for _, b := range wrong {
		if !b.guessed() && (best == nil || b.share > best.share) {
			best = b
		}
	}
	if best == nil && !slices.ContainsFunc(wrong, func(b *binding) bool { return !b.disproved() }) {
		return binding{}, fmt.Errorf("%w for %s: its grid does not keep its cells in any order that gridlaw knows. Wrap it in a function on plain cells", trial.ErrNoForm, all[0].fit.Op.Def().ID)
	}
	if best == nil {
		guess := "Its parameters' names do not say which is which"
		if sig := all[0].fit.Signature; sig.Note != "" {
			guess = sig.Note
		}
		return binding{}, fmt.Errorf("%w for %s: it is wrong only in ways of calling it that were guessed. %s. Name its parameters as `gridlaw ops %[2]s` does, correct the guess, or wrap it",
			trial.ErrNoForm, all[0].fit.Op.Def().ID, guess)
	}
	return *best, nil
}

// guessed reports whether too little supports this way of calling for it to accuse.
func (b *binding) guessed() bool {
	return b.fit.Signature.Guessed || b.disproved() || b.fit.Signature.Assumed && !slices.ContainsFunc(b.seen, Observation.acted)
}

// disproved reports whether the grid could be built and read this way on no probe.
func (b *binding) disproved() bool {
	return b.fit.Signature.Unproved && len(b.probes) > 0 && len(b.seen) == 0
}

// score returns the share of the probes that agree, or a little less where
// there is other evidence against this way of calling.
func (b *binding) score(probe func(*binding) error, inDoubt bool) (float64, error) {
	const doubt = 0.001
	s := b.spaces[0]
	b.probes = cases.Probes(s)
	padded := *b
	if err := probe(b); err != nil {
		return 0, err
	}
	if b.fit.Agreed < max(b.fit.Tried, min(len(b.probes), 1)) {
		share := float64(b.fit.Agreed) / float64(max(b.fit.Tried, 1))
		if slices.ContainsFunc(b.seen, Observation.changedSource) { // the buffers may be the other way round
			share -= doubt
		}
		if s.Signature.Mapper { // of its many readings, the nearest explains a fault best
			share += doubt * rightShare(b.seen)
		}
		return share, nil
	}
	if sig := s.Signature; !inDoubt || !sig.Flat || !sig.Layouts.Has(trial.Padding) {
		return 1, nil
	}
	// Only padding tells a stride from the number of columns.
	padded.probes = slices.Clone(b.probes)
	for i := range padded.probes {
		padded.probes[i].Layout = trial.Layout{Src: trial.Placement{Pad: 1}, Dst: trial.Placement{Pad: 2}}
		s.Fit(&padded.probes[i])
	}
	err := probe(&padded)
	b.hang = padded.hang
	if padded.fit.Agreed < padded.fit.Tried {
		return 1 - doubt, err
	}
	return 1, err
}

// acted reports whether the function made something else of the cells that it was given.
func (o Observation) acted() bool {
	return o.Got != nil && !slices.Equal(o.Got.Cells, o.Case.Cells) && slices.ContainsFunc(o.Got.Cells, func(v int64) bool { return v != 0 })
}

func (o Observation) changedSource() bool {
	return slices.ContainsFunc(o.Troubles, func(t trial.Trouble) bool { return t.Kind == trial.SourceChanged })
}

// rightShare returns the share of the wanted cells that are in their places.
func rightShare(seen []Observation) float64 {
	right, all := 0, 1
	for _, o := range seen {
		for i, want := range o.Case.Want.Cells {
			all++
			if o.Got != nil && i < len(o.Got.Cells) && o.Got.Cells[i] == want {
				right++
			}
		}
	}
	return float64(right) / float64(all)
}
