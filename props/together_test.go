package props_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/props"
)

// lazy transposes by setting a flag.
type lazy struct {
	cells      []int
	rows, cols int
	turned     bool
}

func (g *lazy) shape() (int, int) {
	if g.turned {
		return g.cols, g.rows
	}
	return g.rows, g.cols
}

func (g *lazy) at(r, c int) int {
	if g.turned {
		r, c = c, r
	}
	return g.cells[r*g.cols+c]
}

func (g *lazy) transpose() { g.turned = !g.turned }
func (g *lazy) halfTurn()  { slices.Reverse(g.cells) }

// flipLR forgets the flag, which no single call on a new grid can show.
func (g *lazy) flipLR() {
	for row := range slices.Chunk(g.cells, max(g.cols, 1)) {
		slices.Reverse(row)
	}
}

var throughLazy = props.Through(props.Adapter[*lazy, int]{
	Build: func(cells []int, rows, cols int) *lazy { return &lazy{cells: cells, rows: rows, cols: cols} },
	Shape: (*lazy).shape,
	At:    (*lazy).at,
})

func together(t *testing.T, subjects ...props.Subject) []string {
	rec := &recorder{TB: t}
	props.CheckTogether(rec, subjects, props.Quick(), throughLazy)
	return rec.errors
}

func TestSequencesFindHiddenState(t *testing.T) {
	transpose := props.Subject{Name: "transpose", Op: props.Transpose, Func: (*lazy).transpose}
	halfTurn := props.Subject{Name: "halfTurn", Op: props.Rotate180, Func: (*lazy).halfTurn}
	if errors := together(t, transpose, halfTurn); errors != nil {
		t.Errorf("accused:\n%s", errors)
	}
	errors := together(t, transpose, halfTurn, props.Subject{Name: "flipLR", Op: props.FlipLR, Func: (*lazy).flipLR})
	if len(errors) != 1 {
		t.Fatalf("want one failure, got:\n%s", errors)
	}
	wantText(t, errors[0], "on one 1×2 grid: transpose, flipLR")
}

func TestRelationsAreReportedBesideEachSubject(t *testing.T) {
	errors := together(t,
		props.Subject{Name: "panics", Op: props.Spiral, Func: func([][]int) []int { panic("no") }},
		props.Subject{Name: "transpose", Op: props.Transpose, Func: (*lazy).transpose},
		props.Subject{Name: "flipLR", Op: props.FlipLR, Func: (*lazy).flipLR},
		props.Subject{Name: "notClockwise", Op: props.RotateCW, Func: func(g [][]int) [][]int {
			out := transposed(g)
			flipUD(out)
			return out
		}},
	)
	wantText(t, strings.Join(errors, ""), "FAIL  panics", "FAIL  notClockwise", "transpose, then flip-lr, is rotate-cw")
}
