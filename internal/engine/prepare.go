package engine

import (
	"iter"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// prepared yields the cases of a source that are in the space, fitted and
// solved. One that is heavier than ceiling is yielded as it is, to be left out.
func prepared(s *op.Space, source op.Source, ceiling int64) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for c := range source.Cases(s) {
			if len(c.Args) != len(s.Def.Args) {
				continue
			}
			if len(c.Args) > 0 && s.Def.Content.Mend != nil {
				c = c.Clone() // one grid may be shared by cases with different arguments
			}
			if (weight(s, c) > ceiling || s.Fit(&c) && s.Solve(&c)) && !yield(c) {
				return
			}
		}
	}
}

// ahead draws cases on a goroutine of its own, so that the spec works while a
// subject in another process does.
func ahead(cases iter.Seq[trial.Case]) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		chunks, stop := make(chan []trial.Case), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(chunks)
			var chunk []trial.Case
			cells := 0
			send := func() bool {
				select {
				case chunks <- chunk:
					chunk, cells = nil, 0
					return true
				case <-stop:
					return false
				}
			}
			for c := range cases {
				chunk, cells = append(chunk, c), cells+c.Area()
				if (len(chunk) >= batchCases || cells >= batchCells) && !send() {
					return
				}
			}
			send()
		}()
		for chunk := range chunks {
			for _, c := range chunk {
				if !yield(c) {
					return
				}
			}
		}
	}
}
