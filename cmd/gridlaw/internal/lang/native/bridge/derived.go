package bridge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
	"github.com/gridlaw/gridlaw/internal/form"
)

func (a Arg) isNumber() bool {
	return a.Source == foreign.Planned && a.Passing == foreign.Value && isInteger(a.Type)
}

func (a Arg) pointsToInteger() bool {
	return a.Passing == foreign.Cells && a.Type.Kind == debuginfo.Pointer && a.Type.Elem.Kind == debuginfo.Integer && a.Type.Elem.Size > 1
}

func (c *Call) count(is func(Arg) bool) (n int) {
	for _, arg := range c.Args {
		if is(arg) {
			n++
		}
	}
	return n
}

// rename gives parameters the names that the proposer knows.
func (c *Call) rename() {
	prefixed := c.count(func(a Arg) bool { return bare(a.Name) == "clda" }) > 0 // as all of CBLAS's extensions are
	untyped := c.count(func(a Arg) bool { return a.Type.Kind == debuginfo.Pointer && a.Type.Elem.Kind == debuginfo.Void }) > 0
	for i := range c.Args {
		arg := &c.Args[i]
		if prefixed && len(arg.Name) > 1 {
			arg.Name = strings.TrimPrefix(strings.ToLower(arg.Name), "c")
		}
		switch side := axisIn(sourceSide, arg.Name); {
		case !arg.isNumber():
		case side != noAxis:
			arg.Name = sideNames[side]
		case untyped && cellSizeName.MatchString(bare(arg.Name)) && c.count(Arg.isNumber) > 2:
			arg.Name = "elemSize"
		}
	}
}

// deriveOthers finds the parameters that follow from the rest, or that the function sets.
func (c *Call) deriveOthers() {
	for i := range c.Args {
		c.deriveOutput(&c.Args[i])
	}
	for i := 1; i < len(c.Args); i++ {
		c.deriveLength(i)
	}
	var strides []int
	for i := range c.Args {
		arg := &c.Args[i]
		name := bare(arg.Name)
		isDestinations := strings.HasPrefix(name, "dst") || strings.HasPrefix(name, "dest")
		switch side := axisIn(resultSide, name); {
		case scaleName.MatchString(name) && c.count(func(a Arg) bool { return bare(a.Name) == "lda" }) > 0:
			c.fixScale(arg)
		case !arg.isNumber():
		case side != noAxis && isDestinations:
			arg.Source = map[axis]foreign.Source{rowAxis: foreign.ResultRows, colAxis: foreign.ResultCols}[side]
		case form.NamesStride(name):
			strides = append(strides, i)
		}
	}
	if len(strides) == 2 && c.count(Arg.IsGrid) == 1 && c.Returned.Passing <= foreign.Value {
		c.Args[strides[1]].Source = foreign.ResultStride
	}
}

// fixScale sets the factor of a BLAS routine to 1. One that is passed by a pointer is complex, as the cells then are.
func (c *Call) fixScale(scale *Arg) {
	isComplex := scale.Passing == foreign.Cells
	scale.Source, scale.Passing, scale.Number = foreign.Fixed, foreign.Value, 1
	for i := range c.Args {
		if arg := &c.Args[i]; isComplex && (arg == scale || arg.Passing == foreign.Cells) {
			arg.Cell.Count = 2
		}
	}
}

// deriveOutput recognises a pointer to one integer, or to a list of lengths.
func (c *Call) deriveOutput(arg *Arg) {
	name := bare(arg.Name)
	isReference := arg.Passing == foreign.Value && arg.Shared && isInteger(arg.Type)
	switch side := axisIn(resultSide, name); {
	case arg.Passing == foreign.RowPointers && rowLengths.MatchString(name):
		arg.Source = foreign.OutRowLengths
	case !arg.pointsToInteger() && !isReference:
	case rowLengths.MatchString(name):
		arg.Source = foreign.RowLengths
	case side != noAxis:
		arg.Source, arg.Passing = map[axis]foreign.Source{rowAxis: foreign.OutRows, colAxis: foreign.OutCols}[side], foreign.Value
	case outLengthName.MatchString(name) && !arg.Const:
		arg.Source, arg.Passing = foreign.OutLength, foreign.Value
	case axisOf(name) != noAxis && name != "row" && name != "col" && name != "r" && name != "c":
		arg.Passing = foreign.Value // a side that the function may change
	}
}

// deriveLength recognises the number of rows or cells of the parameter before, as in LeetCode's "int **grid, int gridSize, int *gridColSize".
func (c *Call) deriveLength(i int) {
	grid, arg := &c.Args[i-1], &c.Args[i]
	if arg.Source == foreign.RowLengths && (i < 2 || c.Args[i-1].Source != foreign.Length) {
		arg.Source = foreign.Planned
	}
	if !arg.isNumber() || !grid.IsGrid() {
		return
	}
	suffix := strings.TrimPrefix(bare(arg.Name), bare(grid.Name))
	switch {
	case grid.Passing == foreign.RowPointers && i+1 < len(c.Args) && c.Args[i+1].Source == foreign.RowLengths:
		c.Args[i+1].Of, grid.Shapeless = i-1, false
	case grid.Passing == foreign.Cells && lengthName.MatchString(suffix) && bare(arg.Name) != "size" && c.count(Arg.isNumber) > 1:
	case grid.Passing == foreign.Table && grid.Type.Kind == debuginfo.Pointer && axisOf(arg.Name) == rowAxis && c.count(Arg.isNumber) == 1:
	default:
		return
	}
	arg.Source, arg.Of = foreign.Length, i-1
}

// shapeGrids adds what the source says of each grid's shape.
func (file File) shapeGrids(c *Call) {
	takesSides := c.count(Arg.holdsSides) > 0 || c.count(func(a Arg) bool { return a.isNumber() && form.MayNameSide(a.Name) && !isCoordinate(a.Name) }) > 0
	takesRows := c.count(func(a Arg) bool { return a.Source == foreign.Length }) > 0
	for i := range c.Args {
		switch arg := &c.Args[i]; {
		case arg.Passing == foreign.Table && arg.Type.Kind == debuginfo.Slice, arg.Passing == foreign.Table && takesRows:
		case arg.Passing == foreign.Table:
			arg.Shapeless = takesSides
			if arg.Rows == 0 {
				arg.Rows = file.tableRows(c, *arg)
			}
		case arg.Passing == foreign.List || arg.Passing == foreign.Lists:
			arg.Resizable = arg.Shared && arg.Type.Kind != debuginfo.Slice && c.Source != nil && resizes(c.Source.Body(), arg.Spelling)
		}
	}
}

func isCoordinate(name string) bool { return name == "x" || name == "y" }

// tableRows returns those that its declaration gives, or a constant such as M in the function. Otherwise it is a square.
func (file File) tableRows(c *Call, table Arg) int {
	if c.Source == nil {
		return table.Cols
	}
	for _, p := range c.Source.Params {
		if rows, ok := file.Rows(p); ok && p.Name == table.Spelling {
			return int(rows)
		}
	}
	_, named := file.Constants(c.Source)
	for _, constant := range named {
		if form.MayNameSide(constant.Name) && constant.Value != table.Cols && constant.Value > 0 {
			return constant.Value
		}
	}
	return table.Cols
}

// resizes reports whether a body may give a container another length.
func resizes(body, name string) bool {
	name = regexp.QuoteMeta(name)
	return regexp.MustCompile(`\b` + name + `\s*=[^=]|\b` + name + `\s*(\.|->)\s*(resize|assign|clear|push|emplace|truncate|pop|insert|erase|drain|extend|append)|` +
		`\b` + name + `\.swap\([^,]*\)|\b(swap|replace|take)\(([^()]*, *)?` + name + `[,)]`).MatchString(body)
}

// Chooses reports whether only a mode can set the parameter.
func (a Arg) Chooses() bool { return a.Type.Target().Kind == debuginfo.Enum && !a.isOrientation() }

var orientationName = regexp.MustCompile(`(?i)orient|exif`)

// isOrientation reports whether it is an enum of the EXIF tags, which an operation can set.
func (a Arg) isOrientation() bool {
	t := a.Type.Target()
	for tag := int64(1); tag <= 8; tag++ {
		if !slices.ContainsFunc(t.Values, func(e debuginfo.Enumerator) bool { return e.Value == tag }) {
			return false
		}
	}
	return orientationName.MatchString(a.Name + " " + t.Name)
}
