package bridge

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
	"github.com/gridlaw/gridlaw/internal/form"
)

// Readings returns what the instances of one function may mean, the likeliest first. doc is its comment.
func Readings(calls []*Call, doc string) (all []foreign.Reading) {
	first := calls[0]
	for _, samples := range first.sampleCounts() {
		var instances []foreign.Instance
		for _, c := range calls {
			for _, n := range samples {
				instances = append(instances, withSamples(c.Instance(), n))
			}
		}
		for _, inBytes := range first.strideUnits(doc) {
			all = append(all, foreign.Reading{Instances: instances, ByteStrides: inBytes})
		}
	}
	if first.byColumns {
		all = append(all, foreign.Reading{Instances: all[0].Instances, ColumnMajor: true})
	}
	if first.count(Arg.IsGrid) == 2 && first.count(func(a Arg) bool { return a.Resizable && a.Passing != foreign.Struct && a.Passing != foreign.Object }) > 0 {
		all = append(all, foreign.Reading{Instances: all[0].Instances, EmptyDestination: true})
	}
	return all
}

// ownGrid returns the first parameter of a type of the subject's own.
func (c *Call) ownGrid() (Arg, bool) {
	i := slices.IndexFunc(c.Args, func(a Arg) bool { return a.Object != nil })
	if i < 0 {
		return Arg{}, false
	}
	return c.Args[i], true
}

// sampleCounts returns, for each reading, the numbers of samples to a cell that it is tried with.
func (c *Call) sampleCounts() [][]int {
	arg, ok := c.ownGrid()
	switch {
	case !ok || arg.Object.Get != "" || arg.Object.Nested:
	case arg.Cell == foreign.Cell{Kind: reflect.Float32} && arg.Object.Channels == nil && arg.Object.isImage() && arg.Layout.TableCols == 0:
		return [][]int{{1}, {3}, {4}}
	case arg.Cell != foreign.Cell{Kind: reflect.Uint8}:
	case arg.Object.Channels != nil && (!arg.Object.MakesStore() || slices.Contains(arg.Object.Inputs, Channels)):
		return [][]int{{3, 4, 1}}
	case arg.Object.Channels != nil, arg.Object.isImage() && arg.Layout.TableCols == 0:
		return [][]int{{1}, {3}, {4}}
	}
	return [][]int{{1}}
}

func withSamples(instance foreign.Instance, n int) foreign.Instance {
	spread := func(p *foreign.Param) {
		if n > 1 && (p.Passing == foreign.Struct || p.Passing == foreign.Object) {
			p.Cell.Count, p.Layout.Samples = n, n
		}
	}
	for i := range instance.Params {
		spread(&instance.Params[i])
	}
	spread(&instance.Result)
	return instance
}

var (
	saysBytes = regexp.MustCompile(`(?i)(stride|pitch)[^.;]*\bbytes\b|byte[- ](stride|pitch)`)
	saysCells = regexp.MustCompile(`(?i)(stride|pitch)[^.;]*\b(elements|cells|pixels|samples|floats|doubles|words)\b`)
)

// strideUnits returns whether strides count bytes, for each reading.
func (c *Call) strideUnits(doc string) []bool {
	stride := ""
	for _, arg := range c.Args {
		switch {
		case arg.Passing == foreign.Struct && arg.Object.Stride != nil:
			stride = bare(arg.Object.Stride.Name)
		case arg.isNumber() && strideName.MatchString(bare(arg.Name)):
			stride = bare(arg.Name)
		}
	}
	takesPointers := c.count(func(a Arg) bool { return a.Passing == foreign.Struct || a.IsGrid() && a.Type.Kind == debuginfo.Pointer }) > 0
	inBytes, inCells := saysBytes.MatchString(doc), saysCells.MatchString(doc)
	switch {
	case stride == "" || !takesPointers || c.Cell().Size() == 1 || strings.HasPrefix(stride, "ld"):
		return []bool{false}
	case strings.Contains(stride, "byte"), inBytes && !inCells:
		return []bool{true}
	case inCells && !inBytes:
		return []bool{false}
	}
	return []bool{false, true}
}

var blockName = regexp.MustCompile(`(\d\d?)[xX](\d\d?)(?:\D|$)`)

// BlockSide returns the 8 of a function such as transpose8x8 that takes flat memory and no sides, or else 0.
func (c *Call) BlockSide() int {
	m := blockName.FindStringSubmatch(c.Name)
	takesSides := c.count(func(a Arg) bool { return a.holdsSides() || a.isNumber() && form.MayNameSide(a.Name) }) > 0
	if m == nil || m[1] != m[2] || takesSides || c.count(func(a Arg) bool { return a.Passing == foreign.Cells }) == 0 {
		return 0
	}
	side, _ := strconv.Atoi(m[1]) // it is digits
	return side
}
