package foreign

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Fits reports whether custom or names support some way to call f under c.
func (f *Function) Fits(c trial.Contract) bool {
	subjects, _ := (&loaded{Function: f}).Bind(context.Background(), c) // with no form there are none
	return slices.ContainsFunc(subjects, func(s trial.Subject) bool { return !s.Signature().Guessed })
}

// A loaded function is a trial.Function. Without a library it can be bound, but not run.
type loaded struct {
	*Function
	library *library
}

func (f *loaded) Bind(ctx context.Context, c trial.Contract) (all []trial.Subject, _ error) {
	for _, reading := range f.Readings {
		read := binding{loaded: f, Reading: reading, params: reading.Instances[0].Params}
		for _, packed := range read.packings() {
			b := read
			b.packed = packed
			subjects, err := b.function(c).Bind(ctx, c)
			if err != nil && !errors.Is(err, trial.ErrNoForm) {
				return nil, err
			}
			for _, s := range subjects {
				all = append(all, &subject{s, &b})
			}
		}
	}
	if all == nil {
		return nil, fmt.Errorf("%w for %s fits its parameters and its result", trial.ErrNoForm, c.Op)
	}
	return all, nil
}

// A binding is one reading under one contract. It is a call.Foreign.
type binding struct {
	*loaded
	Reading
	params []Param   // of the first instance; the others differ only in their cells
	packed form.Role // the grid that its one stride does not serve, if any

	plan    form.Plan // of the call that is being made
	current trial.Case
}

// planned returns the indexes of the parameters that a plan gives roles to.
func (b *binding) planned() (indexes []int) {
	for i, p := range b.params {
		if p.Source == Planned {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// phantoms names the integers that plans are shown after the function's own parameters, and that it is not passed one by one.
func (b *binding) phantoms() (names []string) {
	if b.hasOneStride() {
		names = append(names, "stride")
	}
	return append(names, b.phantomSides()...)
}

// phantomSides names the last two phantoms, if its sides come in one value or are not passed at all.
func (b *binding) phantomSides() []string {
	if i := slices.IndexFunc(b.params, func(p Param) bool { return p.Source == Sides }); i >= 0 {
		return b.params[i].Parts[:]
	}
	if b.Side > 0 {
		return []string{"rows", "cols"}
	}
	return nil
}

// function returns the Go functions that stand for the instances.
func (b *binding) function(c trial.Contract) *call.Function {
	var fns []any
	var adapters []*call.Adapter
	for _, instance := range b.Instances {
		var in, out []reflect.Type
		for _, i := range b.planned() {
			in = append(in, instance.Params[i].goType())
		}
		for range b.phantoms() {
			in = append(in, reflect.TypeFor[int64]())
		}
		if t := b.resultType(instance.Result, c); t != nil {
			out = append(out, t)
		}
		for _, p := range append(slices.Clip(instance.Params), instance.Result) {
			if p.storage() == form.Own {
				adapters = append(adapters, adapter(p))
			}
		}
		fns = append(fns, reflect.MakeFunc(reflect.FuncOf(in, out, false), func(args []reflect.Value) []reflect.Value {
			return b.call(instance, args, out)
		}).Interface())
	}
	f := call.New(fns...)
	f.Foreign, f.Adapters, f.Indexing, f.Sizes = b, adapters, b.Indexing, b.Sizes
	for _, i := range b.planned() {
		f.Names = append(f.Names, b.params[i].Name)
	}
	f.Names = append(f.Names, b.phantoms()...)
	return f
}

// resultType returns nil for no result, and for a number that only says how the work went.
func (b *binding) resultType(result Param, c trial.Contract) reflect.Type {
	isNumber := result.Passing == Value && (result.Cell.IsInteger() || result.Cell.Kind == reflect.Bool)
	switch {
	case result.Passing == Nothing:
		return nil
	case isNumber && c.Result == trial.Truth:
		return reflect.TypeFor[bool]()
	case isNumber && !c.Result.IsScalar() && slices.ContainsFunc(b.params, func(p Param) bool { return p.IsGrid() && !p.Const }):
		return nil
	}
	return result.goType()
}

func (b *binding) Name() string { return b.Function.Name }

// Propose shows the proposer a grid that does not know its sides as a flat one, which needs them too.
func (b *binding) Propose(seen form.Function, c trial.Contract) (plans []form.Plan) {
	planned, shapeless := b.planned(), false
	seen.Params.List = slices.Clone(seen.Params.List)
	for at, i := range planned {
		p, shown := b.params[i], &seen.Params.List[at]
		shown.Storages = nil
		switch {
		case p.Shapeless:
			shown.Storages, shapeless = []form.Storage{form.Flat}, true
		case p.IsGrid():
			shown.Storages = []form.Storage{p.storage()}
		}
	}
	if seen.Constructor != nil {
		return nil
	}
	seen.Pixels = seen.Pixels && !shapeless
	for _, p := range form.Propose(seen, c) {
		if shapeless && p.Storage == form.Flat {
			p.Storage = form.Nested
		}
		p.ColumnMajor = p.ColumnMajor || b.ColumnMajor || b.Order == ByColumns
		isRepeat := len(plans) > 0 && reflect.DeepEqual(p, plans[len(plans)-1])
		if b.allows(p) && !isRepeat {
			plans = append(plans, b.amountOrders(p)...)
		}
	}
	return plans
}

// in returns the parameter that has a role in a plan. It is the zero Param if there is none.
func (b *binding) in(p form.Plan, role form.Role) Param {
	at, planned := slices.Index(p.Params, form.Param{Role: role}), b.planned()
	if at < 0 || at >= len(planned) {
		return Param{}
	}
	return b.params[planned[at]]
}

func (b *binding) allows(p form.Plan) bool {
	src, dst := b.in(p, form.Source), b.in(p, form.Destination)
	knowsLength := src.Passing == List || slices.ContainsFunc(b.params, func(p Param) bool { return p.Source == Length }) || b.Instances[0].HasLengths
	lacksRows := p.Has(form.Source) && p.Has(form.Cols) && !p.Has(form.Rows)
	switch {
	case p.ColumnMajor && (b.Order == ByRows || p.HasPixels()):
		return false
	case dst.Const, p.InPlace && src.Const, lacksRows && (src.Shapeless || !knowsLength):
		return false
	case p.Has(form.Source) && src.storage() != p.Storage, p.Has(form.Destination) && dst.storage() != p.Storage:
		return false
	case p.Storage == form.Nested && (p.Has(form.SourceStride) || p.Size != form.Size{}):
		return false
	case b.hasOneStride() && !slices.Contains([]form.Role{form.SourceStride, form.DestinationStride}, p.Params[len(b.planned())].Role):
		return false
	case b.phantomSides() != nil && slices.ContainsFunc(p.Params[len(p.Params)-2:], func(q form.Param) bool { return q.Role != form.Rows && q.Role != form.Cols }):
		return false
	case b.ByteStrides && p.Storage != form.Own && (!p.Has(form.SourceStride) || p.Pixels.PixelStrides):
		return false
	}
	return !b.EmptyDestination || dst.Resizable
}

func (b *binding) restrides() bool {
	return slices.ContainsFunc(b.params, func(p Param) bool { return p.Source == ResultStride })
}

func (b *binding) Describe(p form.Plan, sig *trial.Signature) {
	sig.Layouts &^= trial.Threads
	src := b.in(p, form.Source)
	sig.Sides = sig.Sides || src.Layout.HasSides || slices.ContainsFunc(b.params, func(p Param) bool { return p.Source == RowLengths })
	reshapesInPlace := p.InPlace && p.Reshapes
	switch {
	case b.restrides():
		sig.Square = p.Has(form.Side)
	case b.sharesStride() && p.Reshapes, src.Layout.Square, reshapesInPlace && p.Storage == form.Own && !src.Resizable:
		sig.Square = true
	}
	if reshapesInPlace && p.Storage == form.Own || src.Passing == Table {
		sig.Layouts &^= trial.Padding
	}
	switch table := src.Layout; {
	case b.Side > 0:
		sig.Rows, sig.Cols = b.Side, b.Side
	case src.Passing == Table && src.Shapeless:
		sig.MaxSide = min(src.Rows, src.Cols)
	case src.Passing == Table:
		sig.Rows, sig.Cols = src.Rows, src.Cols
	case table.TableCols > 0 && table.Cols.Size == 0:
		sig.Rows, sig.Cols = table.TableRows, table.TableCols
	case table.TableCols > 0:
		sig.MaxSide = min(table.TableRows, table.TableCols)
	case table.Cols.Size > 0 && table.Cols.Size < 4:
		sig.MaxSide = 1<<(8*table.Cols.Size-1) - 1
	}
	sig.Guessed = sig.Guessed || b.OwnRows && b.library != nil // it still fits, so that it is tried
	if b.packed != "" {
		sig.Note = strings.TrimSuffix(packedNotes[b.packed]+". "+sig.Note, ". ")
	}
	if b.ByteStrides {
		sig.Form += ", strides in bytes"
	}
	if p.Storage == form.Own {
		sig.Form = strings.Replace(sig.Form, string(form.Own), src.Layout.Name, 1)
		sig.Assumed, sig.Unproved = src.Layout.Assumed, true
		sig.Note = strings.TrimSuffix(src.Layout.Note+". "+sig.Note, ". ")
	}
}

func (b *binding) Begin(p form.Plan, c *trial.Case) {
	switch {
	case b.hasOneStride():
		b.padForOneStride(c)
	case b.restrides() && (c.Want.Rows != c.Rows || c.Want.Cols != c.Cols):
		c.Layout.Src.Pad = 0 // only a dense result is sure to fit where the source was
	}
	b.plan, b.current = p, *c
}
