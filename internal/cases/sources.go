package cases

import (
	"iter"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// All returns the sources for a space, cheapest first, with search among them.
func All(s *op.Space, search op.Source) []op.Source {
	content := s.Def.Content
	if content.Blind {
		return slices.Concat([]op.Source{Sweep(s)}, content.Own, []op.Source{Boundaries, Hostile, Layouts, Repeats, search, Large, Empty})
	}
	return slices.Concat([]op.Source{TwoValued(s)}, content.Own,
		[]op.Source{Sweep(s), Boundaries, Hostile, Layouts, Repeats, search, Structures, Large, Empty})
}

// Given returns the source of a fixed list. It leaves out the cases that are
// not in the space as they stand, since fitting them would change their point.
func Given(name string, list ...trial.Case) op.Source {
	return op.Source{Name: name, Cases: func(s *op.Space) iter.Seq[trial.Case] {
		return func(yield func(trial.Case) bool) {
			for _, c := range list {
				ours := c.Type == s.Type.Name || c.Type == "" && s.Type.Name == s.Signature.Types[0].Name
				if ours && s.Holds(c) && !yield(c.Clone()) {
					return
				}
			}
		}
	}}
}
