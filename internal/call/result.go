package call

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/learn"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A reader turns what a function returned into a Value.
type reader func(*scene, []reflect.Value) trial.Value

// takeResult finds how to read the result, and reports whether it can.
func (k *caller) takeResult(out []reflect.Type) bool {
	switch {
	case k.Place != form.Returned:
		return k.takeGridLeft()
	case len(out) == 0:
		return false
	case k.Has(form.Index):
		return k.takeCellOfIndex(out)
	case k.Result.IsScalar():
		return k.takeScalar(out)
	case k.Lists && k.Fills:
		k.result = k.regionReader(out[0])
	case k.Lists:
		k.result = k.regionsReader(out[0])
	case k.ListsPositions():
		k.result = k.pathReader(out[0])
	case k.Result == trial.Points:
		k.result = k.pointsReader(out[0])
	default:
		k.result = k.cellsReader(out[0])
	}
	// A flat grid may come with its new sides, which the cells settle.
	withSides := k.Storage == form.Flat && k.Result.IsGrid() && len(out) == 3 && gotype.AllInts(out[1:])
	return k.result != nil && (len(out) == 1 || withSides)
}

// takeGridLeft reports whether the result can be left in the destination, or in place.
func (k *caller) takeGridLeft() bool {
	switch {
	case k.Storage == "", k.InPlace && !k.Result.IsGrid():
		return false
	case k.InPlace && k.Result == trial.Numbers && k.Alphabet != "": // characters would hold only the cases that change nothing
		return false
	case k.Storage == form.Image && (k.Result != trial.Cells || !k.dst.Writable()):
		return false
	case k.InPlace && k.src.Type.Kind() == reflect.Array: // the function gets a copy
		return false
	}
	k.sig.Square = k.sig.Square || k.InPlace && k.Reshapes && k.shapeIsFixed()
	return k.takeCells(k.dst.Cell)
}

// shapeIsFixed reports whether a function has no way to give its source other sides.
func (k *caller) shapeIsFixed() bool {
	if k.Storage == form.Nested {
		return k.src.Type.Kind() != reflect.Pointer || k.src.Outer().Kind() == reflect.Array || k.src.Row().Kind() == reflect.Array
	}
	if k.Storage == form.Own { // a struct that is passed by value keeps its sides
		return k.adapter(k.src.Type).learned != nil && k.src.Type.Kind() != reflect.Pointer
	}
	return k.Storage == form.Image && k.src.Type.Kind() == reflect.Interface
}

// takeCells settles the type of the result's cells, if they can be of it.
func (k *caller) takeCells(out *gotype.Codec) bool {
	k.out = out
	switch {
	case out == nil:
		return false
	case k.Result == trial.Numbers:
		k.sig.ResultMin, k.sig.ResultMax = out.Min, out.Max
		if k.Labels {
			k.sig.ResultMax /= 2 // labels need not start at 1, nor use every number
		}
		return gotype.IsNumber(out.Type)
	case k.mapping != nil:
		return k.mapping.from == k.src.Cell.Type && k.mapping.to == out.Type
	case k.Storage == form.Image:
		return k.src.Survives(k.dst.Format)
	}
	if k.Computes {
		isScalar := func(c *gotype.Codec) bool { return gotype.IsNumber(c.Type) || c.Class == trial.Bool }
		return out.Type == k.src.Cell.Type || isScalar(out) && isScalar(k.src.Cell)
	}
	k.narrow(out)
	return out.Type == k.src.Cell.Type || gotype.IsNumber(out.Type) && gotype.IsNumber(k.src.Cell.Type)
}

func (k *caller) takeScalar(out []reflect.Type) bool {
	withOK := k.Result == trial.Count && len(out) == 2 && out[1].Kind() == reflect.Bool
	fits := gotype.IsNumber(out[0])
	if k.Result == trial.Truth {
		fits = out[0].Kind() == reflect.Bool
	}
	if !fits || len(out) > 1 && !withOK {
		return false
	}
	scalar := gotype.CodecOf(out[0])
	k.out, k.sig.ResultMin, k.sig.ResultMax = scalar, scalar.Min, scalar.Max
	if withOK {
		k.sig.ResultMin = min(scalar.Min, -1)
	} else if k.Input == trial.ACell && k.Has(form.Source) {
		k.sig.Inside = true // as with an image's PixOffset, the caller sees to the bounds
	}
	k.result = func(_ *scene, out []reflect.Value) trial.Value {
		if withOK && !out[1].Bool() {
			return trial.List(-1)
		}
		if out[0].CanFloat() && out[0].Float() == 0 { // a sum of −0 is still right
			return trial.List(0)
		}
		return trial.List(scalar.Code(out[0]))
	}
	return true
}

// takeCellOfIndex reads the cell that an index stands for, as that cell's own index.
func (k *caller) takeCellOfIndex(out []reflect.Type) bool {
	withOK := len(out) == 3 && out[2].Kind() == reflect.Bool
	if len(out) != 2 && !withOK || !gotype.AllInts(out[:2]) {
		return false
	}
	k.sig.Inside = !withOK || !k.Has(form.Rows)
	k.result = func(s *scene, out []reflect.Value) trial.Value {
		if withOK && !out[2].Bool() {
			return trial.List(-1)
		}
		r, c := k.point(out[0], out[1])
		if !s.Contains(r, c) {
			s.trouble(trial.Strayed, "gives (%d,%d), which is outside the grid, for index %d", r, c, k.Integer(form.Param{Role: form.Index}, s.Case))
		}
		return trial.List(r*int64(s.Cols) + c)
	}
	return true
}

// resultAlphabet spells a result of cells; one of numbers is never spelled.
func (k *caller) resultAlphabet() string {
	if k.Result == trial.Numbers {
		return ""
	}
	return k.Alphabet
}

// cellsReader reads a grid or a list of cells, or is nil if t is neither.
func (k *caller) cellsReader(t reflect.Type) reader {
	alphabet, isGrid := k.resultAlphabet(), k.Result.IsGrid()
	if k.Storage == form.Image && k.Result != trial.Numbers {
		if !isGrid || !k.src.ReturnsAs(t) {
			return nil
		}
		k.out = k.src.Cell
		return func(s *scene, out []reflect.Value) trial.Value { return k.readImage(s, out[0], s.Want.Cells) }
	}
	if i := slices.IndexFunc(k.adapters, func(a *Adapter) bool { return a.reads(t) }); isGrid && i >= 0 {
		adapter := k.adapters[i]
		if !k.takeCells(adapter.codec(alphabet)) {
			return nil
		}
		if learned := adapter.learned; learned != nil && learned.OrderUnseen && k.Storage == form.Own && !adapter.reads(k.src.Type) {
			k.sig.Guessed = true // the source's order says nothing of another type's
		}
		return func(s *scene, out []reflect.Value) trial.Value {
			return adapter.value(k.decoder(s), out[0], s.Want.Rows, s.Want.Cols)
		}
	}
	if t.Kind() == reflect.Interface && t.NumMethod() > 0 && k.Storage == form.Nested && k.Result == trial.Cells && k.takeCells(k.src.Cell) {
		return k.readDynamic
	}
	mayBeList := !isGrid || k.Storage != form.Nested
	if elem := gotype.Elem(t); elem != nil && mayBeList && k.takeCells(gotype.CodecOf(elem).Spelled(alphabet)) {
		return func(s *scene, out []reflect.Value) trial.Value {
			return trial.List(s.readList(k.decoder(s), out[0])...)
		}
	}
	if rows, ok := gotype.Nested(t, alphabet); ok && k.Result != trial.Sequence && k.takeCells(rows.Cell) {
		return func(s *scene, out []reflect.Value) trial.Value { return s.readNested(rows, k.decoder(s), out[0]) }
	}
	return nil
}

// readDynamic reads nested rows that come in an interface.
func (k *caller) readDynamic(s *scene, out []reflect.Value) trial.Value {
	if out[0].IsNil() {
		panic(learn.Malformed("returns nil"))
	}
	rows, ok := gotype.Nested(out[0].Elem().Type(), k.Alphabet)
	if !ok || rows.Cell.Type != k.out.Type {
		panic(declined(fmt.Sprintf("its result is a %s, which cannot be read", out[0].Elem().Type())))
	}
	return s.readNested(rows, k.decoder(s), out[0].Elem())
}

func (s *scene) readList(cells *reading, v reflect.Value) []int64 {
	if v.Kind() != reflect.Func {
		cells.add(span(v.Type(), gotype.AddressOf(v)))
		return cells.codes
	}
	var codes []int64
	s.iterate(v, func(item []reflect.Value) { codes = append(codes, cells.cell.Code(item[0])) })
	return codes
}
