package catalog

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

var updates = []*op.Def{
	update(func(in op.Call) grid { return spec.SetZeroes(in.Grid) }, op.Def{
		ID: "set-zeroes", Name: "SetZeroes", Does: "clears the row and column of each zero",
		Definition: "a zero clears its row and its column", Cost: "O(R·C); none",
		Content: op.Content{Numeric: true, Specials: true, Own: []op.Source{fewZeros}, Patterns: []op.Pattern{ones, zeros, farFirst, farLast}},
		Laws:    []op.Law{onlyClears, commutes(symmetries)},
		Slips:   []op.Slip{slipMove("takes the zeros that it has just written for zeros of the input", zeroesSpreading)},
	}),
	update(func(in op.Call) grid { return spec.Life(in.Grid, in.Conv...) }, op.Def{
		ID: "life", Name: "Life", Does: "steps Conway's Life",
		Definition: "one step of Conway's rule on cells 0 and 1; wrapping counts all eight offsets, even where they repeat", Cost: "O(R·C); O(C)",
		Choices: []op.Choice{border},
		Content: op.Content{Numeric: true, Values: bits, Alphabet: "01", Own: []op.Source{neighbourhoods}, Patterns: []op.Pattern{ones, checkerboard, comb}},
		Laws:    []op.Law{commutes(symmetries), local, keepsStillLifes, carriesGlider},
		Slips:   lifeSlips(),
	}),
	update(func(in op.Call) grid { return spec.FloodFill(in.Grid, arg(in, 0), arg(in, 1), in.Args[2], in.Conv...) }, op.Def{
		ID: "flood-fill", Name: "FloodFill", Does: "fills the region",
		Definition: "recolours the region of equal cells that holds (r, c)", Cost: "O(R·C); a stack of spans",
		Args:    append(slices.Clone(point), op.Arg{Name: "colour", Role: trial.Cell}),
		Choices: []op.Choice{neighbours},
		Fills:   true,
		Content: op.Content{NonEmpty: true, Mend: newColour, Patterns: []op.Pattern{zeros, checkerboard, comb, serpentine, whorl, meander}},
		Laws:    []op.Law{onlyRecolours, idempotent, sameColour, commutes(symmetries)},
		Slips: append(slices.Clip(fillSlips), slipMove("recolours every cell of that colour, connected or not", func(in op.Call) grid {
			old := in.Grid.At(arg(in, 0), arg(in, 1))
			return relabel(in.Grid, func(v int64) int64 {
				if v == old {
					return in.Args[2]
				}
				return v
			})
		})),
	}),
}

func update(next func(op.Call) grid, def op.Def) *op.Def {
	def.Family, def.Input, def.Result = op.Update, trial.AGrid, trial.Cells
	def.Spec = func(in op.Call) trial.Value { return op.Take(next(in)) }
	return &def
}

// newColour is for a fill that leaves it to its caller to see that the colours differ.
func newColour(s *op.Space, c *trial.Case) bool {
	old, colours := c.Cells[c.Args[0]*int64(c.Cols)+c.Args[1]], s.ArgRange(2, c.Rows, c.Cols)
	if !s.Signature.NewColour || c.Args[2] != old {
		return true
	}
	c.Args[2] = colours.Pick(uint64(old-colours.Min) + 1)
	return c.Args[2] != old
}

func zeroesSpreading(in op.Call) grid {
	rows := in.Grid.ToRows()
	for _, p := range spec.RowMajor(in.Rows, in.Cols) {
		if rows[p.Row][p.Col] == 0 {
			clear(rows[p.Row])
			for _, row := range rows {
				row[p.Col] = 0
			}
		}
	}
	return spec.Build(in.Rows, in.Cols, func(r, c int) int64 { return rows[r][c] })
}

// everyChange reports whether each cell that the subject changed passes ok.
func everyChange(e op.Exam, ok func(before, after int64) bool) bool {
	return slices.EqualFunc(e.Grid.Cells(), e.Out.Cells, func(before, after int64) bool { return after == before || ok(before, after) })
}

var onlyClears = op.Law{
	Name: "only-clears", Rule: "a cell is either kept or cleared",
	Broken: func(e op.Exam) string {
		return unless(everyChange(e, func(_, after int64) bool { return after == 0 }), "changes a cell to something other than 0")
	},
}

var onlyRecolours = op.Law{
	Name: "only-recolors", Rule: "only cells of the seed's colour change, and only to the new colour",
	Broken: func(e op.Exam) string {
		old := e.Grid.At(arg(e.Call, 0), arg(e.Call, 1))
		return unless(everyChange(e, func(before, after int64) bool { return before == old && after == e.Args[2] }),
			"changes a cell of another colour, or to another colour")
	},
}

var idempotent = op.Law{
	Name: "idempotent", Rule: "filling again changes nothing",
	Broken: func(e op.Exam) string {
		return unless(e.Equal(e.Apply(e.Result(), e.Args...), e.Result()), "changes its own result when it is called again")
	},
}

var sameColour = op.Law{
	Name: "same-color", Rule: "filling with the region's own colour changes nothing",
	Broken: func(e op.Exam) string {
		own := e.Grid.At(arg(e.Call, 0), arg(e.Call, 1))
		return unless(same(e.Ask(e.Grid, e.Args[0], e.Args[1], own), e.Grid), "changes the grid when it fills a region with its own colour")
	},
}
