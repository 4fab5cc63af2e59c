package form

import (
	"slices"
	"strings"
)

// A pairNames lists the names that leave no doubt which of two like parameters is which.
type pairNames struct{ first, second []string }

func pair(first, second string) pairNames {
	return pairNames{strings.Fields(first), strings.Fields(second)}
}

// Neither x nor y is here, since people use them for row and column as often as not.
var (
	sideNames       = pair("rows nrows numrows rowcount h height", "cols ncols numcols colcount columns w width")
	coordinateNames = pair("r row sr r1 row1 startrow", "c col column sc c1 col1 startcol")
	gridNames       = pair("dst dest destination out output next", "src source in input cur current")
)

func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (n pairNames) has(name string) bool {
	return slices.Contains(n.first, name) || slices.Contains(n.second, name)
}

// order reports whether the second comes before the first, if params name both.
func (n pairNames) order(params []Parameter) (reversed, named bool) {
	index := func(names []string) int {
		return slices.IndexFunc(params, func(p Parameter) bool { return slices.Contains(names, plain(p.Name)) })
	}
	first, second := index(n.first), index(n.second)
	return second < first, first >= 0 && second >= 0
}

var (
	gridName         = compile(`^(grid|matrix|mat|board|image|img|cells|pixels|pix|data)$`)
	strideName       = compile(`stride|pitch|linesize|rowbytes|bytesper(row|line)|^ld.?$`)
	leadingDimension = compile(`^ld.?$`) // the stride of BLAS, between rows or between columns
	amountName       = compile(`^(k|radius|sigma|level|limit|amount|factor|scale|times|passes|iter(ation)?s?|thresh(old)?|(k|kernel|window|tile|block)(size)?)$`)
	cellName         = compile(`colou?r|^(target|value|val|fill)$`)
)

// isNamed reports whether a name plainly belongs to a family.
func isNamed(name string, f family) bool {
	switch name = plain(name); f {
	case grids:
		return gridNames.has(name) || gridName.MatchString(name)
	case strides:
		return strideName.MatchString(name)
	case sides:
		return sideNames.has(name)
	case depths:
		return channelsName.MatchString(name)
	case coordinates:
		return coordinateNames.has(name)
	}
	return f == cellValues && cellName.MatchString(name)
}

// These names allow a role, and prove nothing.
var (
	likeSide        = compile(`(?i)^_*((n|num|no|max|src|source|img|image|grid|board|matrix)_?)?([mnrchwxy]|(row|col|column|dim|dimension)s?|width|height|size|side|len|length|order|num|lines|wd|ht|[xy]_?(res|dim))_?(count|size|len|num|[12])?$`)
	likeWidth       = compile(`(?i)^[cw]$|col|width|stride`)
	likeDestination = compile(`(?i)^(b|t|to|tr|res|ans)$|dst|dest|out|result|target|new|transposed|rotated|label|^(sums?|table|integral)$`)
	likeStride      = compile(strideName.String() + `|step|^[abds]s$|^s[abd]$`)
	notASide        = compile(amountName.String() + `|^[xy][01]$|first|last|start|begin|end|from|^to$|top|bottom|left|right|offset|mode|flag`)
	likeSize        = compile(`(?i)^(n|size)$`)
)

func isRowLength(name string) bool { return rowLengthName.MatchString(plain(name)) }

// NamesStride reports whether a name is plainly that of a stride.
func NamesStride(name string) bool { return isNamed(name, strides) && !isNamed(name, depths) }

// MayNameSide reports whether a side of a grid could go by that name.
func MayNameSide(name string) bool { return likeSide.MatchString(name) }

// mayBeNamed reports whether a parameter in that role could go by that name. It
// keeps rotate(grid, k) from being given a side or a buffer.
func (a arranger) mayBeNamed(name string, role Role) bool {
	switch role {
	case Source:
		return !likeSize.MatchString(name)
	case Destination:
		return likeDestination.MatchString(name)
	case SourceStride, DestinationStride:
		return likeStride.MatchString(plain(name))
	case Channels:
		return isNamed(name, depths) || likeChannels.MatchString(plain(name)) || mayBeChannels.MatchString(plain(name))
	case Rows, Cols, Side:
		if a.onlyCols() {
			return likeWidth.MatchString(name) || isRowLength(name) || a.grids == 0 && MayNameSide(name)
		}
		if role == Side && a.strided && isNamed(name, sides) {
			return false // in (pixels, stride, height) the stride is the width
		}
		takesOnlySides := len(a.params) == len(a.sides)
		return MayNameSide(name) || takesOnlySides && (len(name) == 1 || len(a.sides) == 2)
	}
	return true
}

var strideWord = compile(`stride|pitch|linesize|step|^ld`)

// isStrideOf reports whether a stride is named after a grid, as srcStride, lda and ds are.
func isStrideOf(stride, grid string) bool {
	stem := strideWord.ReplaceAllString(plain(stride), "")
	if len(stride) == 2 {
		stem = strings.Replace(stem, "s", "", 1)
	}
	return stem != "" && strings.HasPrefix(plain(grid), stem)
}
