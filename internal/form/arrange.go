package form

import (
	"cmp"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A family is roles that keep their order among themselves, wherever they stand.
type family int

const (
	grids family = iota
	strides
	sides
	depths
	coordinates
	amounts
	cellValues
)

func (p Plan) family(param Param) family {
	switch param.Role {
	case Source, Destination:
		return grids
	case SourceStride, DestinationStride:
		return strides
	case Rows, Cols, Side, Bounds, RowLength:
		return sides
	case Channels:
		return depths
	}
	return map[trial.Arg]family{
		trial.Row: coordinates, trial.Col: coordinates, trial.Height: coordinates, trial.Width: coordinates,
		trial.Number: amounts, trial.Cell: cellValues,
	}[p.Args[param.Arg]]
}

// An arranger deals the roles of one plan out to a function's parameters.
type arranger struct {
	Function
	input
	params    []Parameter
	customary Plan
}

// orders returns each way to settle those Orders that matter and are open.
// The user settles them first, and then the names of the parameters.
func (a arranger) orders(c trial.Contract) []trial.Orders {
	choices := func(matters, settled, value bool, names pairNames) []bool {
		switch reversed, named := names.order(a.params); {
		case !matters:
			return []bool{false}
		case settled:
			return []bool{value}
		case named:
			return []bool{reversed}
		}
		return []bool{false, true}
	}
	hasPoints := slices.Contains(c.Args, trial.Row) || c.Result.IsOrder() && a.grids == 0
	var all []trial.Orders
	// With no types, a destination is known by its name alone.
	for _, srcDst := range choices(a.grids == 2, c.Settled.SrcDst && !a.Untyped, c.SrcDst, gridNames) {
		for _, xy := range choices(hasPoints, c.Settled.XY, c.XY, coordinateNames) {
			for _, widthHeight := range choices(a.has(Rows), c.Settled.WidthHeight, c.WidthHeight, sideNames) {
				all = append(all, trial.Orders{WidthHeight: widthHeight, XY: xy, SrcDst: srcDst})
			}
		}
	}
	return all
}

// proposals returns the arrangements that the names support best and, of those,
// the tidiest. The customary one stays, since names can mislead, unless they leave no doubt.
func (a arranger) proposals() []proposal {
	var all []proposal
	a.extend(nil, a.customary.Params, func(params []Param) {
		if p := a.weigh(params); !takesRectangle(p.Contract) || p.suitsRectangle(a.params) {
			all = append(all, p)
		}
	})
	if all == nil {
		return nil
	}
	compare := func(p, q proposal) int { return cmp.Or(p.named-q.named, q.runs-p.runs) }
	best := slices.MaxFunc(all, compare)
	settled := true
	for i, param := range best.Params {
		settled = settled && (param.Role.IsGrid() || isNamed(a.params[i].Name, best.family(param)))
	}
	all = slices.DeleteFunc(all, func(p proposal) bool {
		return a.crossesSides(p.Plan) || compare(p, best) < 0 && (settled || !slices.Equal(p.Params, a.customary.Params))
	})
	for _, p := range all {
		p.matchStrides(a.params)
	}
	return all
}

// crossesSides reports whether p gives the rows to a parameter that is named for
// the columns, or the reverse, though the user did not ask for that. One name is enough to tell.
func (a arranger) crossesSides(p Plan) bool {
	namedAs := func(role Role, names []string) bool {
		i := slices.Index(p.Params, Param{Role: role})
		return slices.Contains(names, plain(a.params[i].Name))
	}
	if p.Settled.WidthHeight || !p.Has(Rows) || !p.Has(Cols) {
		return false
	}
	return namedAs(Rows, sideNames.second) || namedAs(Cols, sideNames.first)
}

// extend yields each way to give the roles that are left to the next parameters.
func (a arranger) extend(dealt, left []Param, yield func([]Param)) {
	if len(left) == 0 {
		yield(slices.Clone(dealt))
	}
	var tried []family
	for i, next := range left {
		family := a.customary.family(next)
		if !slices.Contains(tried, family) && a.allows(len(dealt), next) {
			a.extend(append(dealt, next), slices.Delete(slices.Clone(left), i, i+1), yield)
		}
		tried = append(tried, family)
	}
}

// allows reports whether parameter i can play a role.
func (a arranger) allows(i int, param Param) bool {
	p, built := a.params[i], a.customary.Built
	isArgument := a.customary.family(param) >= coordinates
	switch {
	case built > 0 && isArgument != (i >= built):
		return false
	case param.Role == Bounds:
		return p.Bounds
	case param.Role == Side && isRowLength(p.Name):
		return false
	case (a.Untyped || a.unusual(param.Role)) && !a.mayBeNamed(p.Name, param.Role):
		return false
	case a.Untyped || a.customary.IsCell(param):
		return true
	case param.Role == Corners, param.Role == Box:
		return p.Rectangle && p.Box == (param.Role == Box)
	case param.Role.IsGrid():
		return slices.Contains(p.Storages, a.storage)
	}
	if param.Role == Pair {
		return p.Point && a.customary.family(param) == coordinates
	}
	return p.Integer
}

// weigh returns the plan with that arrangement, and the evidence for it.
func (a arranger) weigh(params []Param) proposal {
	p := proposal{Plan: a.customary}
	p.Params = params
	moved := !slices.Equal(params, a.customary.Params)
	for i, param := range params {
		name, family := a.params[i].Name, p.family(param)
		named := isNamed(name, family) || param.Role == Bounds
		if param.Role == Replaced {
			named = replacedName.MatchString(plain(name))
			p.Guessed = p.Guessed || !named // it may be the colour of a boundary
		}
		if named {
			p.named++
		}
		if family > strides && (i == 0 || p.family(params[i-1]) != family) {
			p.runs++
		}
		// The n of rotate(grid, n) may be a number of turns.
		spareSide := family == sides && a.knowsShape() && !a.Untyped
		// With no types, the k of shift(k, nums) may as well be the grid.
		lateGrid := param.Role == Source && a.Untyped && slices.ContainsFunc(params[:i], func(q Param) bool { return p.family(q) >= coordinates })
		// A step may as well be the size of a pixel.
		vague := family == strides && plain(name) == "step" && (moved || a.Untyped)
		vagueChannels := family == depths && mayBeChannels.MatchString(plain(name))
		unnamed := moved && !param.Role.IsGrid() && !a.mayBeNamed(name, param.Role) && (family != sides || !a.leavesOnlySides(params))
		p.Guessed = p.Guessed || !named && (spareSide || lateGrid || vague || vagueChannels || unnamed) || p.miscasts(name, family)
		p.mayBeColumnMajor = p.mayBeColumnMajor || family == strides && leadingDimension.MatchString(plain(name))
	}
	return p
}

// leavesOnlySides reports whether the sides are known by elimination: every stride is plainly named, and only two integers remain.
func (a arranger) leavesOnlySides(params []Param) bool {
	for i, param := range params {
		name := a.params[i].Name
		switch family := a.customary.family(param); {
		case family > sides, family == strides && !NamesStride(name), family == sides && (notASide.MatchString(plain(name)) || NamesStride(name)):
			return false
		}
	}
	return a.strided && a.has(Rows) && !a.Untyped
}

// miscasts reports whether p takes a radius for a side, or the one stride of two grids for a further
// argument. Only a law of the user's own leaves it open how many of those there are.
func (p Plan) miscasts(name string, f family) bool {
	if f == amounts {
		return p.Computes && p.Has(Destination) && p.Storage == Flat && !p.Has(SourceStride) && isNamed(name, strides)
	}
	return p.Computes && f != grids && amountName.MatchString(plain(name))
}

// matchStrides exchanges two strides whose names say that they stand in the other order than their grids.
func (p Plan) matchStrides(params []Parameter) {
	if !p.Has(DestinationStride) {
		return
	}
	at := func(role Role) int { return slices.Index(p.Params, Param{Role: role}) }
	belongs := func(stride, grid Role) bool { return isStrideOf(params[at(stride)].Name, params[at(grid)].Name) }
	crossed := belongs(SourceStride, Destination) || belongs(DestinationStride, Source)
	if crossed && !belongs(SourceStride, Source) && !belongs(DestinationStride, Destination) {
		i, j := at(SourceStride), at(DestinationStride)
		p.Params[i], p.Params[j] = p.Params[j], p.Params[i]
	}
}
