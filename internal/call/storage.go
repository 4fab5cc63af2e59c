package call

import (
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Flat comes first, because a []string that comes with sides is likelier a list of cells than of rows.
var storages = []form.Storage{form.Flat, form.Nested, form.Image, form.Own}

// grids returns the ways to keep a grid as a t in that storage.
func (k *caller) grids(t reflect.Type, storage form.Storage, alphabet string) []gotype.Grid {
	var g gotype.Grid
	var ok bool
	switch adapter := k.adapter(t); {
	case storage == form.Flat:
		g, ok = gotype.Flat(t, alphabet)
	case adapter != nil:
		g = gotype.Grid{Type: t, Cell: adapter.codec(alphabet)}
		ok = storage == form.Own && g.Cell != nil
	case storage == form.Nested:
		g, ok = gotype.Nested(t, alphabet)
	case storage == form.Image && k.Computes:
		return gotype.ComputedImages(t)
	case storage == form.Image && alphabet == "":
		return gotype.Images(t)
	}
	if !ok {
		return nil
	}
	return []gotype.Grid{g}
}

// adapter returns the one that makes a t, or nil.
func (k *caller) adapter(t reflect.Type) *Adapter {
	i := slices.IndexFunc(k.adapters, func(a *Adapter) bool { return a.gridType.AssignableTo(t) })
	if i < 0 {
		return nil
	}
	return k.adapters[i]
}

// describeSource adds to the signature what the type of the source allows.
func (k *caller) describeSource() {
	sig := &k.sig
	switch k.Storage {
	case form.Flat:
		sig.Layouts |= trial.Memory
	case form.Image:
		sig.Layouts |= trial.Padding | trial.Memory | trial.Origins
		sig.NeedsWant = true
	case form.Own:
		k.adapter(k.src.Type).describe(sig)
		if k.Input == trial.ACell && k.Result == trial.Count {
			sig.Layouts &^= trial.Padding // the index in a window may count the cells of its parent
		}
	case form.Nested:
		if outer := k.src.Outer(); outer.Kind() == reflect.Array {
			sig.Rows = outer.Len()
		}
		switch row := k.src.Row(); row.Kind() {
		case reflect.Array:
			sig.Cols = row.Len()
		case reflect.Slice:
			sig.Layouts |= trial.Padding | trial.Memory
		}
	}
}

// A placed grid is ready to be passed.
type placed struct {
	value reflect.Value
	cells []int64 // that it was given
	read  func(*reading) trial.Value
	check func()                   // reports changed guard cells
	is    func(reflect.Value) bool // whether a result is this very grid; may be nil
}

// placeGrids lays out the source and the destination, which is the source if there is no other.
func (k *caller) placeGrids(s *scene) (src, dst *placed) {
	if k.Storage == "" {
		return nil, nil
	}
	in, out := k.Grids(s.Case)
	src = k.reuse(s)
	if src == nil {
		src = k.place(s, k.src, in)
	}
	src.cells = in.Cells
	if !k.Has(form.Destination) || k.Aliased(s.Case) && k.src.Cell.Type == k.dst.Cell.Type {
		return src, src
	}
	return src, k.place(s, k.dst, out)
}

func (k *caller) place(s *scene, as gotype.Grid, g form.Grid) *placed {
	switch k.Storage {
	case form.Nested:
		return s.placeNested(as, g)
	case form.Image:
		return k.placeImage(s, as, g)
	case form.Own:
		return k.adapter(as.Type).place(s, as.Cell, g)
	}
	b := s.buffer(as.Cell, g)
	return &placed{
		value: b.slice(as.Type), read: b.value, check: func() { b.check(s) },
		is: func(v reflect.Value) bool { return v.Kind() == reflect.Slice && v.UnsafePointer() == b.base },
	}
}
