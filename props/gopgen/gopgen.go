// Package gopgen brings gridlaw's inputs to gopter. It is apart from package
// props because gopter adds many modules to the graph of whoever imports it.
package gopgen

import (
	"iter"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/library"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/shrink"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/props"
)

// Inputs is [props.Inputs] for gopter: it generates values of type [props.Input].
// Its shrinker is the one that props.Check uses, so it keeps inputs valid and
// reaches the smallest grid.
func Inputs(o props.Op, options ...props.Option) gopter.Gen {
	s := library.Space(op.Op(o), options)
	shrinker := func(value any) gopter.Shrink {
		// Gopter drops a shrink without notice, so the candidates cannot come from a coroutine.
		var smaller []trial.Case
		for c := range shrink.Candidates(s, library.Input(value.(props.Input)).Case(s)) {
			smaller = append(smaller, c)
			if len(smaller) == mostCandidates {
				break
			}
		}
		return func() (any, bool) {
			if len(smaller) == 0 {
				return nil, false
			}
			next := smaller[0]
			smaller = smaller[1:]
			return props.Input(library.InputOf(next)), true
		}
	}
	valid := casesOf(s)
	return func(params *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(props.Input(library.InputOf(valid(params).Result.(trial.Case))), shrinker)
	}
}

const mostCandidates = 20_000

// casesOf generates the cases of a space. They grow with gopter's size.
func casesOf(s *op.Space) gopter.Gen {
	limit := cases.RandomCells(s)
	return func(params *gopter.GenParameters) *gopter.GenResult {
		size := int64(max(params.MaxSize, 1))
		side := gen.Weighted([]gen.WeightedGen{
			{Weight: 4, Gen: gen.Int64Range(1, min(size, 12))},
			{Weight: 3, Gen: gen.Int64Range(1, size)},
			{Weight: 1, Gen: gen.Int64Range(1, size*size)}, // a long thin grid, once it is cut to the limit
		})
		shape := cases.Shape{number(side, params), number(side, params)}
		choose := func(n int) int { return params.Rng.Intn(n) } // making a generator for each would cost more than the case
		return gopter.NewGenResult(cases.DrawNear(s, limit, shape, choose), gopter.NoShrinker)
	}
}

// number draws from a generator of int64. Those of int work by reflection, which is slow.
func number(g gopter.Gen, params *gopter.GenParameters) int { return int(g(params).Result.(int64)) }

// Search makes gopter run the random search of a check, in place of rapid. Its
// grids grow as the search goes on, and it repeats for a seed. A failure is
// shrunk and explained like any other.
func Search() props.Option {
	return func(s *library.Settings) { s.Search = op.Source{Name: cases.Random.Name, Cases: search} }
}

// search has gopter's runner test one property: that the check, given a case, asks for another.
func search(s *op.Space) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		parameters := gopter.DefaultTestParametersWithSeed(int64(s.Seed))
		parameters.MinSuccessfulTests = s.Budget.Random
		parameters.MaxSize = 2 * s.Budget.Side // so that the later half can have any side
		valid := casesOf(s)
		// prop.ForAll would recover the panics that must pass through yield, and print every case.
		goesOn := gopter.Prop(func(params *gopter.GenParameters) *gopter.PropResult {
			return gopter.NewPropResult(yield(valid(params).Result.(trial.Case)), "")
		})
		goesOn.Check(parameters)
	}
}
