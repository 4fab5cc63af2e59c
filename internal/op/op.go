package op

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// An Op is an operation with some of its conventions settled.
type Op struct {
	def         *Def
	conventions []string
}

// Calling conventions change how a subject is called, not what it must answer.
// Those that an Op leaves open are recognised by probing.
const (
	RowsCols    = "rows-cols"
	WidthHeight = "width-height"
	RowCol      = "row-col"
	XY          = "x-y"
	DstSrc      = "dst-src"
	SrcDst      = "src-dst"
	Numbers     = "numbers"
	Characters  = "characters"
	DotBlank    = "dot-blank"
	ZeroBlank   = "zero-blank"
)

var callingChoices = []Choice{
	{Default: RowsCols, Other: WidthHeight},
	{Default: RowCol, Other: XY},
	{Default: DstSrc, Other: SrcDst},
	{Default: Numbers, Other: Characters},
	{Default: DotBlank, Other: ZeroBlank},
}

// New returns def with every convention left open.
func New(def *Def) Op { return Op{def: def} }

// Def returns the definition, which is nil for the zero Op.
func (o Op) Def() *Def { return o.def }

// As returns another definition under the conventions of o.
func (o Op) As(def *Def) Op { return Op{def, o.conventions} }

// With returns o with more conventions settled. A later one replaces its opposite.
func (o Op) With(conventions ...string) Op {
	for _, name := range conventions {
		o.conventions = slices.DeleteFunc(slices.Clone(o.conventions), o.choice(name).has)
		o.conventions = append(o.conventions, name)
	}
	return o
}

func (c Choice) has(name string) bool { return name == c.Default || name == string(c.Other) }

func (o Op) choices() []Choice {
	if o.def == nil {
		return callingChoices
	}
	return slices.Concat(o.def.Choices, callingChoices)
}

// choice returns the choice that has that convention, or the zero Choice.
func (o Op) choice(name string) Choice {
	for _, c := range o.choices() {
		if c.has(name) {
			return c
		}
	}
	return Choice{}
}

// Has reports whether o was given that convention.
func (o Op) Has(convention string) bool { return slices.Contains(o.conventions, convention) }

// Settled reports whether o was given that convention or its opposite.
func (o Op) Settled(convention string) bool {
	return slices.ContainsFunc(o.conventions, o.choice(convention).has)
}

// Conventions lists those of o that are not the default, in a fixed order.
func (o Op) Conventions() []string {
	var names []string
	for _, c := range o.choices() {
		if o.Has(string(c.Other)) {
			names = append(names, string(c.Other))
		}
	}
	return names
}

// Conv lists the conventions that change the answer, as the spec takes them.
func (o Op) Conv() []spec.Convention {
	var conv []spec.Convention
	for _, c := range o.def.Choices {
		if o.Has(string(c.Other)) {
			conv = append(conv, c.Other)
		}
	}
	return conv
}

// Variants returns o under each way to settle the open conventions that change
// its answer, the defaults first.
func (o Op) Variants() []Op {
	all := []Op{o}
	for _, c := range o.def.Choices {
		if !o.Settled(c.Default) {
			for _, v := range all {
				all = append(all, v.With(string(c.Other)))
			}
		}
	}
	return all
}

// Validate reports a convention that the operation does not have.
func (o Op) Validate() error {
	for _, name := range o.conventions {
		if o.choice(name) != (Choice{}) && (name != Characters || o.def.Content.Alphabet != "") {
			continue
		}
		known := []string{WidthHeight, XY, SrcDst}
		if o.def.Content.Alphabet != "" {
			known = append(known, Characters)
		}
		for _, c := range o.def.Choices {
			known = append(known, c.Default, string(c.Other))
		}
		return fmt.Errorf("%s has no convention %q: choose from %s", o.def.ID, name, strings.Join(known, ", "))
	}
	return nil
}

// String returns the id and any conventions, as in "spiral (counter-clockwise)".
func (o Op) String() string {
	if names := o.Conventions(); len(names) > 0 {
		return o.def.ID + " (" + strings.Join(names, ", ") + ")"
	}
	return o.def.ID
}

// Contract returns what a calling form must know of o.
func (o Op) Contract() trial.Contract {
	values := o.def.Content.Values
	c := trial.Contract{
		Op: o.def.ID, Input: o.def.Input, Result: o.def.Result, Reshapes: o.def.Reshapes, Labels: o.def.Labels, Fills: o.def.Fills,
		Mappable: o.def.Content.Blind && o.def.Input == trial.AGrid && len(o.def.Args) == 0, EitherAxis: o.def.EitherAxis,
		Computes: o.def.Own != nil, Copies: o.def.Copies,
		TwoValued: values != nil && values.Max == 1 && !o.Has(string(o.def.Content.Free)),
		Orders:    trial.Orders{WidthHeight: o.Has(WidthHeight), XY: o.Has(XY), SrcDst: o.Has(SrcDst)},
		Settled:   trial.Orders{WidthHeight: o.Settled(WidthHeight), XY: o.Settled(XY), SrcDst: o.Settled(SrcDst)},
	}
	for _, conv := range o.Conv() {
		c.Conventions = append(c.Conventions, string(conv))
	}
	for _, arg := range o.def.Args {
		c.Args = append(c.Args, arg.Role)
		c.Encloses = c.Encloses || arg.Second
	}
	if o.Has(Characters) {
		c.Alphabet = o.def.Content.Alphabet
	}
	if o.Has(ZeroBlank) {
		c.Alphabet = strings.Replace(c.Alphabet, ".", "0", 1)
	}
	return c
}

// InOrder returns o with the conventions of a function that is called in those orders.
func (o Op) InOrder(orders trial.Orders) Op {
	for name, set := range map[string]bool{WidthHeight: orders.WidthHeight, XY: orders.XY, SrcDst: orders.SrcDst} {
		if set {
			o = o.With(name)
		}
	}
	return o
}

// Call returns c as the spec sees it.
func (o Op) Call(c trial.Case) Call {
	call := Call{Rows: c.Rows, Cols: c.Cols, Args: c.Args, Conv: o.Conv(), Type: c.Type}
	if o.def.Input == trial.AGrid {
		call.Grid = lend(c)
	}
	return call
}

// Answer returns the right result for a valid case. It reports false if the
// case is too large for the spec and carries no answer by construction.
func (o Op) Answer(c trial.Case) (trial.Value, bool) {
	if limit := o.def.Content.SpecCells; limit == 0 || c.Area() <= limit {
		return o.def.Spec(o.Call(c)), true
	}
	if p, ok := o.def.PatternOf(c); ok && p.Answer != nil {
		return p.Answer(c.Rows, c.Cols), true
	}
	return trial.Value{}, false
}

// Conform puts a subject's result into the form of c.Want, so far as that
// takes nothing from it: a result with no shape borrows the right one.
func (o Op) Conform(c trial.Case, got trial.Value) trial.Value {
	texts, floats := got.Texts, got.Floats
	if o.def.Tidy != nil && !got.Equal(c.Want) {
		got = o.def.Tidy(o.Call(c), got)
	}
	// Nested rows cannot tell 0×N from N×0, so all empty results are alike.
	if len(got.Cells) == len(c.Want.Cells) && (got.Flat || len(got.Cells) == 0) {
		cells := got.Cells
		got = c.Want
		got.Cells = cells
	}
	got.Texts, got.Floats = texts, floats
	return got
}
