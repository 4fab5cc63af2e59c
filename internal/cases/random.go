package cases

import (
	"iter"

	"pgregory.net/rapid"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// RandomCells is the largest grid of a random search; larger ones have sources of their own.
func RandomCells(s *op.Space) int { return s.Budget.Side * s.Budget.Side }

// Generator draws the cases of a space with rapid.
func Generator(s *op.Space) *rapid.Generator[trial.Case] {
	return rapid.Custom(func(t *rapid.T) trial.Case {
		return Draw(s, RandomCells(s), func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") })
	})
}

// Random is rapid's search. It draws examples, which repeat for a seed and need no testing.T.
var Random = op.Source{Name: "random cases", Cases: func(s *op.Space) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		g, d := Generator(s), NewDice(s.Seed, 9)
		for range s.Budget.Random {
			if !yield(g.Example(d.Below(1 << 30))) {
				return
			}
		}
	}
}}
