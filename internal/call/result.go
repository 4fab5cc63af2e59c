package call

import (
	"math"
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A reader turns what a function returned into a Value.
type reader func(*scene, []reflect.Value) trial.Value

// takeResult finds how the form gives its result, and reports whether it can.
func (f *form) takeResult(out []reflect.Type, adapters []*Adapter) bool {
	f.sig.ResultMin, f.sig.ResultMax = math.MinInt64, math.MaxInt64
	isGrid := f.Result == trial.Cells || f.Result == trial.Numbers
	isOrder := f.Result == trial.Sequence || f.Result == trial.Groups
	_, fromImage := f.src.(*picture)
	_, fromFlat := f.src.(*flat)

	f.readOnly = trial.InputChanged
	if f.dst != nil || fromImage {
		f.readOnly = trial.SourceChanged
	}
	switch {
	case fromImage && f.Result != trial.Cells && len(out) == 0:
		return false
	case f.dst != nil:
		if fromFlat && f.sig.Form == "flat" {
			f.sig.Form = "two buffers"
		}
		return len(out) == 0 && (isGrid || isOrder && fromFlat) && f.Input == trial.AGrid && f.takeCells(f.dst.codec())
	case len(out) == 0:
		return isGrid && f.src != nil && f.takeInPlace()
	case f.src == nil && f.Input == trial.AGrid: // only an order can do without the cells
		f.result = f.pathReader(out[0])
		return isOrder && len(out) == 1 && f.result != nil
	case f.src != nil && f.Input == trial.AShape:
		return false
	case f.Result == trial.Points:
		f.result = f.pointsReader(out[0])
	case isGrid || isOrder:
		f.result = f.cellsReader(out[0], isGrid, adapters)
		if fromFlat && isGrid && len(out) == 3 && allInts(out[1:]) && f.result != nil {
			return true // and the new sides, which the cells settle
		}
	default:
		return f.takeScalar(out)
	}
	if f.src != nil {
		f.sig.Form += ", returning"
	}
	return len(out) == 1 && f.result != nil
}

func (f *form) takeInPlace() bool {
	f.readOnly, f.sig.InPlace = "", true
	f.sig.Form += ", in place"
	switch src := f.src.(type) {
	case *nested:
		f.sig.Square = f.sig.Square || f.Reshapes && !src.resizable()
		if src.byValue() {
			return false
		}
	case *picture:
		f.sig.Square = f.sig.Square || f.Reshapes && src.param.Kind() == reflect.Interface
		if !src.drawable() {
			return false
		}
	case *flat:
		f.sig.Square = f.sig.Square || f.Reshapes && src.strideType != nil
	}
	return f.takeCells(f.src.codec())
}

// takeCells settles k as the type of the result's cells, if they can be of it.
func (f *form) takeCells(k *codec) bool {
	f.out = k
	switch {
	case k == nil:
		return false
	case f.Result == trial.Numbers:
		f.sig.ResultMin, f.sig.ResultMax = k.Min, k.Max
		return isNumber(k.typ)
	case f.mapping != nil:
		return f.mapping.from == f.src.codec().typ && f.mapping.to == k.typ
	}
	if src, ok := f.src.(*picture); ok {
		dst, _ := f.dst.(*picture)
		return dst == nil || src.survives(dst.format)
	}
	f.narrow(k)
	return k.typ == f.src.codec().typ || isNumber(k.typ) && isNumber(f.src.codec().typ)
}

func (f *form) takeScalar(out []reflect.Type) bool {
	t := out[0]
	withOK := f.Result == trial.Count && len(out) == 2 && out[1].Kind() == reflect.Bool
	if len(out) > 1 && !withOK || f.Result == trial.Truth && t.Kind() != reflect.Bool || f.Result == trial.Count && !isNumber(t) {
		return false
	}
	k := codecOf(t)
	f.sig.ResultMin, f.sig.ResultMax = k.Min, k.Max
	if withOK {
		f.sig.ResultMin = min(k.Min, -1)
	}
	if f.question != nil {
		f.sig.Form = "built, then asked"
	}
	f.result = func(_ *scene, out []reflect.Value) trial.Value {
		if withOK && !out[1].Bool() {
			return trial.List(-1)
		}
		if out[0].CanFloat() && out[0].Float() == 0 { // a sum of −0 is still right
			return trial.List(0)
		}
		return trial.List(k.code(out[0]))
	}
	return true
}

// resultAlphabet spells a result of cells; one of numbers is never spelled.
func (f *form) resultAlphabet() string {
	if f.Result == trial.Numbers {
		return ""
	}
	return f.Alphabet
}

// cellsReader reads a grid or a list of cells, or is nil if t is neither.
func (f *form) cellsReader(t reflect.Type, isGrid bool, adapters []*Adapter) reader {
	alphabet := f.resultAlphabet()
	if src, ok := f.src.(*picture); ok && f.Result != trial.Numbers {
		if f.out = src.codec(); !isGrid || !src.returnsAs(t) {
			return nil
		}
		return func(s *scene, out []reflect.Value) trial.Value { return src.readImage(s, out[0]) }
	}
	if i := slices.IndexFunc(adapters, func(a *Adapter) bool { return a.reads(t) }); isGrid && i >= 0 {
		adapter := adapters[i]
		if !f.takeCells(codecOf(adapter.cellType).spelled(alphabet)) {
			return nil
		}
		return func(s *scene, out []reflect.Value) trial.Value { return adapter.value(f.decoder(s), out[0]) }
	}
	_, fromNested := f.src.(*nested)
	if elem := listElem(t); elem != nil && (!isGrid || !fromNested) && f.takeCells(codecOf(elem).spelled(alphabet)) {
		return func(s *scene, out []reflect.Value) trial.Value { return trial.List(f.readList(s, out[0])...) }
	}
	if n := nestedOf(t, alphabet); n != nil && f.Result != trial.Sequence && f.takeCells(n.cell) {
		return func(s *scene, out []reflect.Value) trial.Value { return n.read(s, f.decoder(s), out[0]) }
	}
	return nil
}

// listElem returns the element type of a slice, an array, a string or an iter.Seq.
func listElem(t reflect.Type) reflect.Type {
	if yielded := yields(t); len(yielded) == 1 {
		return yielded[0]
	}
	return rowElem(t)
}

func (f *form) readList(s *scene, v reflect.Value) []int64 {
	k := f.decoder(s)
	if v.Kind() != reflect.Func {
		base, n := span(v.Type(), addressOf(v))
		return k.read(make([]int64, 0, n), base, n)
	}
	var codes []int64
	s.iterate(v, func(item []reflect.Value) { codes = append(codes, k.code(item[0])) })
	return codes
}

// inPlaceResult reads what a function with no result left in dst.
func (f *form) inPlaceResult(s *scene, dst *placed) trial.Value {
	v := dst.read(f.decoder(s))
	if _, ok := f.src.(*flat); ok {
		v.Flat = true
	}
	return v
}
