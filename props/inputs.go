package props

import (
	"pgregory.net/rapid"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/library"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// An Input is a valid grid for an operation, with the operation's own arguments.
// For one that takes only a shape, the cells are 0.
type Input struct {
	Grid spec.Grid[int]
	Args []int
}

// Inputs generates valid inputs of o for properties of your own: a sorted grid
// for [SearchSorted], one with a zero for [Distance]. Of the options, only
// [Within] and the efforts apply. It panics if the domain has no case in it.
func Inputs(o Op, options ...Option) *rapid.Generator[Input] {
	return rapid.Map(cases.Generator(library.Space(op.Op(o), options)), func(c trial.Case) Input {
		return Input(library.InputOf(c))
	})
}
