package engine

import (
	"iter"
	"math/bits"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Cases go to the subject in batches, since a round trip costs more than a tiny case.
const (
	batchCases = 512
	batchCells = 1 << 15
	aloneFrom  = 1 << 12 // the size from which a case is a batch of its own
)

// prepared yields the cases of a source that are in the space, fitted and
// solved. One above the ceiling is yielded unsolved, to be left out.
// It sets dropped if any other case is not yielded.
func prepared(s *op.Space, source op.Source, ceiling int64, dropped *bool) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		var c trial.Case // outside the loop, or each would be allocated
		for c = range source.Cases(s) {
			if len(c.Args) > 0 && s.Def.Content.Mend != nil {
				c = c.Clone() // one grid may be shared by cases with different arguments
			}
			usable := s.Fit(&c) && (sizeOf(s, c) > ceiling || s.Solve(&c))
			if !usable {
				*dropped = true
			} else if !yield(c) {
				return
			}
		}
	}
}

// batches cuts cases into batches of 1, 1, 1, 1, 2, 2, 4, 4 and so on. The cuts
// depend on the cases alone, since they decide where the laws are applied.
func batches(s *op.Space, cases iter.Seq[trial.Case]) iter.Seq[[]trial.Case] {
	return func(yield func([]trial.Case) bool) {
		var batch []trial.Case
		var count uint
		cells := 0
		flush := func() bool {
			full := batch
			batch, cells = make([]trial.Case, 0, len(full)), 0
			return len(full) == 0 || yield(full)
		}
		for c := range cases {
			alone := sizeOf(s, c) >= aloneFrom
			if alone && !flush() {
				return
			}
			batch = append(batch, c)
			cells += c.Area()
			count++
			length := min(uint(1)<<max(bits.Len(count)-2, 0), batchCases)
			full := alone || count%length == 0 || cells >= batchCells
			if full && !flush() {
				return
			}
		}
		flush()
	}
}

// ahead draws batches on a goroutine of its own, so that the spec works while a
// subject in another process does.
func ahead(batches iter.Seq[[]trial.Case]) iter.Seq[[]trial.Case] {
	return func(yield func([]trial.Case) bool) {
		drawn, stop := make(chan []trial.Case), make(chan struct{})
		defer close(stop)
		var bad error
		go func() {
			defer close(drawn)
			defer catchBadDefinition(func(err error) { bad = err })
			for batch := range batches {
				select {
				case drawn <- batch:
				case <-stop:
					return
				}
			}
		}()
		for batch := range drawn {
			if !yield(batch) {
				return
			}
		}
		if bad != nil {
			panic(op.BadDefinition{Err: bad})
		}
	}
}
