package form

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// The roles that give a rectangle otherwise than by its first cell and its sides.
const (
	End     Role = "end"  // the row or the column after it
	Last    Role = "last" // its last row or column
	Corners Role = "rect" // its first cell and both Ends, as one value
	Box     Role = "box"  // its first cell and its sides, as one value
)

func takesRectangle(c trial.Contract) bool { return slices.Contains(c.Args, trial.Height) }

// rectangleLists returns the further ways to pass the arguments r, c, rows and cols.
func rectangleLists() [][]Param {
	r, c, rows, cols := Param{Argument, 0}, Param{Argument, 1}, Param{Argument, 2}, Param{Argument, 3}
	var lists [][]Param
	for _, far := range []Role{End, Last} {
		lists = append(lists, []Param{r, c, {far, 2}, {far, 3}}, []Param{r, {far, 2}, c, {far, 3}})
	}
	return append(lists, []Param{r, c, cols, rows}, []Param{r, rows, c, cols}, []Param{rows, cols, r, c})
}

// Rectangle returns the four numbers of a Corners or a Box, in the function's order.
func (p Plan) Rectangle(param Param, c trial.Case) [4]int64 {
	a, b := p.Point(c.Args[0], c.Args[1])
	m, n := p.Point(c.Args[2], c.Args[3])
	if p.Encloses {
		m, n = m-a+1, n-b+1
	}
	if param.Role == Box {
		return [4]int64{a, b, m, n}
	}
	return [4]int64{a, b, a + m, b + n}
}

var (
	likeRectangle = compile(`^(r|rg|b)?$|range|rect|box|bounds|region|roi|area|window|crop`)
	startName     = compile(`^([xyrcij]0?|row|col|left|top)$|start|min|begin|from|off`)
	endName       = compile(`^([xyrcij]|row|col)2$|right|bottom|end|max|last|stop`)
	extentName    = compile(`^(crop|new|out|sub|dst|n|num)?([wh]|rows|cols)$|width|height|size|len`)
	acrossName    = compile(`^[xcw][0-2]?$|col|left|right|width`)
	downName      = compile(`^[yrh][0-2]?$|row|top|bottom|height`)
)

// suitsRectangle reports whether the names of the parameters allow the way in which
// p passes a rectangle. Otherwise code that takes a width for a corner would pass.
func (p Plan) suitsRectangle(params []Parameter) bool {
	var order []int          // of the arguments
	var straight, turned int // names that put an argument on its own axis, and on the other
	for i, param := range p.Params {
		if p.family(param) != coordinates {
			continue
		}
		name := plain(params[i].Name)
		if !mayNamePart(name, param) {
			return false
		}
		order = append(order, param.Arg)
		switch across := acrossName.MatchString(name); {
		case across == downName.MatchString(name):
		case across == (param.Arg%2 == 1):
			straight++
		default:
			turned++
		}
	}
	// (x, y, h, w) is also what a mistake in (x, y, w, h) looks like.
	crossed := slices.Equal(order, []int{0, 1, 3, 2}) || slices.Equal(order, []int{1, 0, 2, 3})
	return min(straight, turned) == 0 && (!crossed || straight+turned == len(order))
}

// mayNamePart reports whether that part of a rectangle could go by that name.
func mayNamePart(name string, param Param) bool {
	switch {
	case param.Role == Corners, param.Role == Box:
		return likeRectangle.MatchString(name)
	case param.Role == Pair:
		return true
	case extentName.MatchString(name):
		return param.Role == Argument && param.Arg >= 2
	case endName.MatchString(name):
		return param.Role != Argument
	}
	return param.Arg < 2 || !startName.MatchString(name)
}
