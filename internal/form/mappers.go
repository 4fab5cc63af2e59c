package form

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// ProposeMappers returns the ways in which f may be a mapper for c, the likeliest first.
func ProposeMappers(f Function, c trial.Contract) (plans []Plan) {
	if !c.Mappable {
		return nil
	}
	for _, p := range f.mapperCalls(c) {
		params := f.split(p.Built, len(p.Params))
		if params == nil || !p.suitsMapper(params, f.Untyped) {
			continue
		}
		for _, size := range f.Sizes.of(p) {
			for _, p.Mapper = range p.readings(params) {
				p.Mapper.Size = size
				plans = append(plans, p)
			}
		}
	}
	return plans
}

// mapperCalls returns a plan for each list of parameters that a mapper may have:
// a position, and before or after it what it is told of the sides.
func (f Function) mapperCalls(c trial.Contract) (plans []Plan) {
	positions := [][]Role{{CellRow, CellCol}, {CellCol, CellRow}, {Cell}}
	if c.Result.IsOrder() {
		positions = append(positions, []Role{Step})
	}
	for _, position := range positions {
		for _, sides := range [][]Role{{Rows, Cols}, {Cols, Rows}, {Bounds}, {Cols}, {Rows}, {Side}, nil} {
			count := len(position) + len(sides)
			if f.split(0, count) == nil && f.split(len(sides), count) == nil { // as for most functions
				continue
			}
			for _, orders := range mapperOrders(c, position, sides) {
				p := Plan{Contract: c, Place: Returned}
				p.Orders = orders
				plans = append(plans, p.taking(0, position, sides))
				if sides != nil {
					plans = append(plans, p.taking(0, sides, position), p.taking(len(sides), sides, position))
				}
			}
		}
	}
	return plans
}

func (p Plan) taking(built int, first, second []Role) Plan {
	p.Built = built
	for _, role := range slices.Concat(first, second) {
		p.Params = append(p.Params, Param{Role: role})
	}
	return p
}

// mapperOrders returns the Orders that those roles may stand in, and that the user has not ruled out.
func mapperOrders(c trial.Contract, position, sides []Role) (all []trial.Orders) {
	widthFirst := len(sides) == 2 && sides[0] == Cols
	if len(sides) == 2 && c.Settled.WidthHeight && c.WidthHeight != widthFirst {
		return nil
	}
	for _, xy := range []bool{true, false} {
		fitsRoles := len(position) == 1 || xy == (position[0] == CellCol)
		if fitsRoles && (!c.Settled.XY || c.XY == xy) {
			all = append(all, trial.Orders{XY: xy, WidthHeight: widthFirst})
		}
	}
	return all
}

var (
	widthName  = compile(`^(src|dst|img)?w$|width|cols|columns|(size|max|n)x$|^x(size|len)|perrow|rowlen`)
	heightName = compile(`^(src|dst|img)?h$|height|rows|(size|max|n)y$|^y(size|len)`)
	squareName = compile(`^[mn]$|size$|side|dim|order`)

	xName, yName = coordinateName(`x`), coordinateName(`y`)
	mapperNames  = map[Role]*pattern{
		CellRow: coordinateName(`r|row|i`),
		CellCol: coordinateName(`c|col|column|j`),
		Cell:    compile(`^(p|pt|point|pos|position|cell|coords?|xy)$`),
		Step:    compile(`^([ikn]|step|pos|position|led|pixel|offset)$|index|idx`),
		Bounds:  compile(`^[br]$|bounds|rect`),
		Side:    squareName,
	}
	inResult = compile(`^(dst|dest|out|new)`)
	inSource = compile(`^(src|source|old)`)
)

// NamesSide reports whether a name is plainly that of a grid's side.
func NamesSide(name string) bool {
	name = plain(name)
	return widthName.MatchString(name) || heightName.MatchString(name) || squareName.MatchString(name)
}

func coordinateName(stem string) *pattern {
	return compile(`^([psdl]|src|source|dst|dest|in|out|old|new|pos|pixel)?(` + stem + `)(0|pos|index|idx)?$`)
}

// suitsMapper reports whether the types and the names of params allow their
// roles. Only names tell a mapper from any other function of integers.
func (p Plan) suitsMapper(params []Parameter, untyped bool) bool {
	// Beside a width or a height, x is the column. Beside rows and cols it may be either.
	xMayBeRow := slices.ContainsFunc(params, func(q Parameter) bool { return plain(q.Name) == "rows" || plain(q.Name) == "cols" })
	for i, param := range p.Params {
		q, role := params[i], param.Role
		name := plain(q.Name)
		isX, isY := xName.MatchString(name), yName.MatchString(name)
		wide, high := widthName.MatchString(name), heightName.MatchString(name)
		vague := !wide && !high && (squareName.MatchString(name) || name == "")
		var named bool
		switch role {
		case CellRow:
			named = isY || isX && xMayBeRow && !p.XY
		case CellCol:
			named = isX || isY && xMayBeRow && !p.XY
		case Rows:
			named = high || vague
		case Cols:
			named = wide || vague
		case Side:
			named = wide || high
		}
		named = named || name == "" || mapperNames[role] != nil && mapperNames[role].MatchString(name)
		if !named || !q.holdsPart(role, untyped) {
			return false
		}
	}
	return true
}

func (q Parameter) holdsPart(role Role, untyped bool) bool {
	switch role {
	case Bounds:
		return q.Rectangle && q.Bounds
	case Cell:
		return untyped || !q.Integer && !q.Rectangle
	}
	return untyped || q.Integer
}

// readings returns what the answers of a mapper may mean. A quarter turn from
// the result to the source is the opposite turn from the source to the result,
// so either passes unless the position's name says which it is.
func (p Plan) readings(params []Parameter) (all []Mapper) {
	if p.Result.IsOrder() {
		m := Mapper{Inverse: p.Has(Step), ToIndex: !p.Has(Step)}
		all = append(all, m)
		if p.EitherAxis {
			m.ByColumns = true
			all = append(all, m)
		}
		return all
	}
	position := slices.IndexFunc(p.Params, func(q Param) bool { return q.Role == CellRow || q.Role == Cell })
	name := plain(params[position].Name)
	for _, toIndex := range []bool{false, true} {
		if !p.Reshapes { // it is its own inverse
			all = append(all, Mapper{ToIndex: toIndex})
			continue
		}
		if !inResult.MatchString(name) {
			all = append(all, Mapper{ToIndex: toIndex}, Mapper{ToIndex: toIndex, ResultSides: true})
		}
		if !inSource.MatchString(name) {
			all = append(all, Mapper{ToIndex: toIndex, Inverse: true}, Mapper{ToIndex: toIndex, Inverse: true, ResultSides: true})
		}
	}
	return all
}
