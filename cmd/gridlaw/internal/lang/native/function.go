package native

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/mode"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/bridge"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/outline"
	"github.com/gridlaw/gridlaw/internal/foreign"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A function is what lies behind a candidate.
type function struct {
	file           *file
	source         *outline.Function // nil if a macro wrote it
	bare           string
	line           int
	calls          []*bridge.Call
	err            error // why it has none
	mode           mode.Mode
	entry, offered bool            // as in lang.Candidate
	fixed          map[int]float64 // the values of the mode, by the index of the argument
}

var ownerName = regexp.MustCompile(`(\w+)(?:<.*>)?$`)

// name returns it as --func takes it.
func (fn *function) name() string {
	name := fn.bare
	if fn.source != nil && (len(fn.calls) == 0 || fn.calls[0].Owner != nil || isRust(fn.file.path)) {
		if m := ownerName.FindStringSubmatch(fn.source.Owner); m != nil {
			name = m[1] + "." + name
		}
	}
	if fn.mode != nil {
		return fn.mode.Name(name)
	}
	return name
}

func (fn *function) doc() string {
	if fn.source == nil {
		return ""
	}
	return fn.file.text.Doc(fn.source.First)
}

// open returns the indexes of the arguments that are left for a plan.
func (fn *function) open() (indexes []int) {
	if len(fn.calls) == 0 {
		return nil
	}
	for i, arg := range fn.calls[0].Args {
		if _, isFixed := fn.fixed[i]; arg.Source == foreign.Planned && !isFixed {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (fn *function) candidate() *lang.Candidate {
	c := &lang.Candidate{Name: fn.name(), File: fn.file.path, Line: fn.line, Doc: fn.doc(), Mode: fn.mode}
	c.Entry, c.Offered, c.OwnsShape = fn.entry, fn.offered, fn.ownsShape()
	for _, i := range fn.open() {
		c.Params = append(c.Params, fn.calls[0].Args[i].Name)
	}
	if fn.source != nil {
		c.Constants, _ = fn.file.text.Constants(fn.source)
	}
	if fn.mayBeHelper() {
		c.Helps = func(caller string) bool { return caller != fn.bare && fn.file.text.Calls(caller, fn.source) }
	}
	described := sync.OnceValue(fn.describe)
	c.Fits = func(contract trial.Contract) bool { return described().Fits(contract) }
	return c
}

var (
	orderName = regexp.MustCompile(`(?i)(?:(row)|col(?:umn)?)_?major`)
	xFirst    = regexp.MustCompile(`\[x\b[^\]]*\]\[y\b`)
	yFirst    = regexp.MustCompile(`\[y\b[^\]]*\]\[x\b`)
)

// These find rows of whole words, as in a BMP file, and of one bit to a cell. Tiles also divide by 8, but multiply again.
var (
	roundsRows   = regexp.MustCompile(`(?:\*3|\b3\*[\w.>-]+)\)?(?:\+3\)|%4)|\+31\)(?:/32|>>5)\)?(?:\*4|<<2)`)
	packsBits    = regexp.MustCompile(`(?i)(?:width|\bw|cols)_?(?:\+7\))?(?:/8|>>3)\b`)
	stepsByEight = regexp.MustCompile(`(?:\*|\+=)8\b|\b8\*|<<3\b`)
)

// describe returns it as a worker is told it. It has no readings if it cannot be called.
func (fn *function) describe() *foreign.Function {
	f := &foreign.Function{Name: fn.bare}
	if len(fn.calls) == 0 || slices.ContainsFunc(fn.open(), func(i int) bool { return fn.calls[0].Args[i].Chooses() }) {
		return f
	}
	for _, v := range fn.mode {
		if m := orderName.FindStringSubmatch(v.Label()); m != nil {
			f.Order = map[bool]foreign.Order{true: foreign.ByRows, false: foreign.ByColumns}[m[1] != ""]
		}
	}
	f.Side = fn.calls[0].BlockSide()
	f.Readings = bridge.Readings(fn.calls, fn.doc())
	for _, reading := range f.Readings {
		for _, instance := range reading.Instances {
			for i, value := range fn.fixed {
				instance.Params[i].Source, instance.Params[i].Number = foreign.Fixed, value
			}
		}
	}
	if fn.source == nil {
		return f
	}
	values, named := fn.file.text.Constants(fn.source)
	f.Sizes = form.SizesOf(named, nil, values)
	body := strings.ReplaceAll(fn.source.Body(), " ", "")
	f.OwnRows = fn.calls[0].Cell() == foreign.Cell{Kind: reflect.Uint8} && (roundsRows.MatchString(body) || packsBits.MatchString(body) && !stepsByEight.MatchString(body))
	if xFirst.MatchString(body) {
		f.Indexing |= form.XFirst
	}
	if yFirst.MatchString(body) {
		f.Indexing |= form.YFirst
	}
	return f
}
