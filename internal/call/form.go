package call

import (
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A form is a function with a way to call it. Its parameters are, in order,
//
//	[dst] [src] [sides] [the operation's own arguments]
//
// and a holder knows how to make the first two.
type form struct {
	trial.Contract
	fn       reflect.Value
	sig      trial.Signature
	cell     trial.CellType
	src, dst holder // nil when there is no such parameter
	sides    []reflect.Type
	args     []func(int64) reflect.Value
	question func(built reflect.Value) reflect.Value // the method of a built object that takes the args
	result   reader                                  // nil if the result is left in dst or src
	out      *codec                                  // reads the result's cells
	mapping  *Mapping
	readOnly trial.Kind // the trouble if src is changed; "" if it may be
}

// A holder is one way to keep a grid in Go values.
type holder interface {
	codec() *codec
	describe(*trial.Signature)
	place(*scene, grid) *placed
}

// A placed grid is ready to be passed.
type placed struct {
	args  []reflect.Value
	read  func(*codec) trial.Value
	check func()                   // reports changed guard cells
	is    func(reflect.Value) bool // whether a result is this very grid; may be nil
}

// place lays out the source and the destination, which is the source if there is no other.
func (f *form) place(s *scene) (src, dst *placed) {
	if f.src == nil {
		return nil, nil
	}
	in := grid{rows: s.Rows, cols: s.Cols, cells: s.Cells, Placement: s.Layout.Src}
	out := grid{rows: s.Want.Rows, cols: s.Want.Cols, Placement: s.Layout.Dst, dst: true}
	if f.Result == trial.Sequence || f.Result == trial.Groups {
		out.rows, out.cols = 1, s.Area()
	}
	sameShape := in.rows == out.rows && in.cols == out.cols
	if f.sig.InPlace && !sameShape {
		in.Pad, in.Spare = 0, 0 // a window cannot change its shape
	}
	if h, ok := f.src.(adopter); ok && s.kept != nil && s.kept.IsValid() {
		src = h.adopt(s, *s.kept)
	}
	if src == nil {
		src = f.src.place(s, in)
	}
	if f.dst == nil || s.Layout.Alias && sameShape && f.src.codec().typ == f.dst.codec().typ {
		return src, src
	}
	return src, f.dst.place(s, out)
}

func (f *form) arguments(s *scene, src, dst *placed) []reflect.Value {
	var in []reflect.Value
	switch {
	case f.dst != nil && f.SrcDst:
		in = slices.Concat(src.args, dst.args)
	case f.dst != nil:
		in = slices.Concat(dst.args, src.args)
	case f.src != nil:
		in = slices.Clone(src.args)
	}
	sides := []int{s.Rows, s.Cols}
	if f.WidthHeight {
		slices.Reverse(sides)
	}
	for i, t := range f.sides {
		in = append(in, reflect.ValueOf(sides[len(sides)-len(f.sides)+i]).Convert(t))
	}
	switch {
	case f.question != nil:
		return in
	case f.Input == trial.ACell:
		return append(f.ownArguments(s), in...)
	}
	return append(in, f.ownArguments(s)...)
}

func (f *form) ownArguments(s *scene) []reflect.Value {
	if len(f.args) < len(s.Args) { // the inverse of flat-index
		return []reflect.Value{f.args[0](flatIndexOf(s))}
	}
	codes := slices.Clone(s.Args)
	for i, role := range f.Args {
		if f.XY && role == trial.Row {
			codes[i], codes[i+1] = codes[i+1], codes[i]
		}
	}
	in := make([]reflect.Value, len(codes))
	for i, code := range codes {
		in[i] = f.args[i](code)
	}
	return in
}
