package bridge

import (
	"regexp"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

var (
	// shapeName is that of a parameter, or of a type, that holds both sides.
	shapeName = regexp.MustCompile(`(?i)(size|shape|dims?|dimensions?|extents?|resolution)(_?(2[diu]?|t))?$|^(sz|res|wh)$`)
	// pairPattern matches a Rust parameter that is taken apart, as in "(w, h): (usize, usize)".
	pairPattern = regexp.MustCompile(`^&?\s*[(\[]\s*(?:mut\s+)?(\w+)\s*,\s*(?:mut\s+)?(\w+)\s*[)\]]\s*:`)
)

func (a Arg) holdsSides() bool { return a.Source == foreign.Sides }

// findSides recognises a tuple, an array or a small struct that holds both sides.
func (c *Call) findSides() {
	if c.count(func(a Arg) bool { return a.isNumber() && axisIn(sideWord, a.Name) != noAxis }) > 0 {
		return
	}
	for i := range c.Args {
		arg := &c.Args[i]
		cell, isPair := arg.integerPair()
		if !isPair || c.count(Arg.IsGrid) == 0 {
			continue
		}
		parts := c.partsOf(i)
		switch first, second := axisIn(sideWord, parts[0]), axisIn(sideWord, parts[1]); {
		case first != noAxis && second != noAxis && first != second:
			parts = [2]string{sideNames[first], sideNames[second]}
		case shapeName.MatchString(arg.Name), shapeName.MatchString(qualifiers.ReplaceAllString(arg.Type.Held().Name, "")) && arg.Type.Held().Kind == debuginfo.Struct:
			parts = [2]string{"dim1", "dim2"} // probes settle their order
		default:
			continue
		}
		arg.Source, arg.Passing, arg.Cell, arg.Parts = foreign.Sides, foreign.Value, cell, parts
		return
	}
}

// integerPair returns the cell of a parameter that may hold two integers and no more.
func (a Arg) integerPair() (foreign.Cell, bool) {
	one := foreign.Cell{Kind: a.Cell.Kind}
	isArray := a.pointsToInteger() && a.Const // in C, const int dims[2] is a pointer
	isPair := a.Cell.Count == 2 && (a.Passing == foreign.Value || a.Passing == foreign.Cells && a.Type.Kind == debuginfo.Pointer)
	return foreign.Cell{Kind: one.Kind, Count: 2}, (isArray || isPair) && one.IsInteger() && one.Size() > 1
}

// partsOf returns the names that a pattern or a struct gives to the two halves of argument i.
func (c *Call) partsOf(i int) (parts [2]string) {
	if c.Source != nil {
		if at := i + len(c.Source.Params) - len(c.Args); at >= 0 {
			if m := pairPattern.FindStringSubmatch(c.Source.Params[at].Text); m != nil {
				return [2]string(m[1:])
			}
		}
	}
	fields := slices.SortedFunc(slices.Values(c.Args[i].Type.Held().Fields), func(a, b debuginfo.Field) int { return a.Offset - b.Offset })
	if len(fields) == len(parts) {
		parts = [2]string{fields[0].Name, fields[1].Name}
	}
	return parts
}
