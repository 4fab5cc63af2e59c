package form

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// Replaced is the value that a fill replaces: that of the cell where it starts.
const Replaced Role = "old"

var replacedName = compile(`old|target|empty|from|prev|orig|src|source|start|init|cur|base|match`)

// fillLists returns the further ways to pass a cell and a colour: with the
// colour that is replaced, and with no colour, for a function that lists the region.
func fillLists(lists [][]Param) (more [][]Param) {
	for _, list := range lists {
		cell, colour := list[:len(list)-1], list[len(list)-1]
		old := Param{Replaced, colour.Arg}
		more = append(more, slices.Concat(cell, []Param{old, colour}), slices.Concat(cell, []Param{colour, old}), cell)
	}
	return more
}

// fillPlans keeps the plans that are given a colour, and adds those that list the region instead.
func fillPlans(plans []Plan) (all []Plan) {
	var listing []Plan
	for _, p := range plans {
		if slices.ContainsFunc(p.Params, p.IsCell) {
			all = append(all, p)
		}
		if p.Place == Returned && !p.Has(Replaced) {
			p.Lists = true
			listing = append(listing, p)
		}
	}
	return append(all, listing...)
}

// Filled returns the grid with a list of (row, col) recoloured. The error completes "The subject ...".
func Filled(c trial.Case, region [][2]int64) (trial.Value, error) {
	v, err := listed(c, [][][2]int64{region})
	for i, mark := range v.Cells {
		switch {
		case mark == 0:
			v.Cells[i] = c.Cells[i]
		case c.Cells[i] == c.Args[2]: // it is in another region, and must not pass for untouched
			v.Cells[i] = trial.Alien
		default:
			v.Cells[i] = c.Args[2]
		}
	}
	return v, err
}
