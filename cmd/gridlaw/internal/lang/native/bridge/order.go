package bridge

import (
	"regexp"
	"strings"

	"github.com/gridlaw/gridlaw/internal/foreign"
)

// mayBeColumnMajor reports whether the grid type of c may keep each column
// together. Mostly that takes a sign in the source, since exchanged sides are also a common fault.
func (file File) mayBeColumnMajor(c *Call) bool {
	arg, ok := c.ownGrid()
	o, l := arg.Object, arg.Layout
	switch {
	case !ok || l.Square || l.Storage == foreign.Table:
		return false
	case l.Storage == foreign.Cells && !o.isImage():
		return true
	case o.Rows == nil || o.Cols == nil || o.Stride != nil || o.Channels != nil || o.hasAccessor || o.TakesCells() || c.Source == nil:
		return false
	case o.Nested && o.MakesStore(): // the shim sees which it is
		return true
	}
	count, body := file.CountSpaceless, strings.ReplaceAll(c.Source.Body(), " ", "")
	if o.Nested || l.Storage == foreign.RowPointers {
		return o.isImage() && count(`\[x\]\[y\]`) > count(`\[y\]\[x\]`)
	}
	// A transpose multiplies by both sides, so only the code around the function tells.
	elsewhere := func(side string) int {
		times := `\*(?:\w+(?:\.|->))?` + regexp.QuoteMeta(side)
		index := regexp.MustCompile(times + `\+|\+\w+` + times + `\]`)
		return count(index.String()) - len(index.FindAllString(body, -1))
	}
	return count(saysColumnMajor) > 0 || elsewhere(o.Rows.Name) > elsewhere(o.Cols.Name)
}

const saysColumnMajor = `(?i)col(umn)?[-_]?major`
