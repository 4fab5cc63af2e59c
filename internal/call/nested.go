package call

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// nested holds a grid as a slice or an array of rows, or a pointer to one. A
// row is a slice, an array or a string.
type nested struct {
	param, outer, row reflect.Type
	cell              *codec
}

// header is the layout of every slice. Writing it directly is what lets a grid
// of a million rows be built in a few milliseconds.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

func nestedOf(t reflect.Type, alphabet string) *nested {
	n := &nested{param: t, outer: t}
	if t.Kind() == reflect.Pointer {
		n.outer = t.Elem()
	}
	if n.row = rowElem(n.outer); n.row == nil || rowElem(n.row) == nil {
		return nil
	}
	n.cell = codecOf(rowElem(n.row))
	if n.row.Kind() == reflect.String {
		n.cell = characterCodec()
	}
	if n.cell = n.cell.spelled(alphabet); n.cell == nil {
		return nil
	}
	return n
}

// rowElem returns the element type of a slice, an array or a string.
func rowElem(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return t.Elem()
	case reflect.String:
		return reflect.TypeFor[byte]()
	}
	return nil
}

// span returns the elements of the slice, array or string that is stored at p.
func span(t reflect.Type, p unsafe.Pointer) (unsafe.Pointer, int) {
	switch t.Kind() {
	case reflect.Array:
		return p, t.Len()
	case reflect.String:
		return unsafe.Pointer(unsafe.StringData(*(*string)(p))), len(*(*string)(p))
	}
	return (*header)(p).data, (*header)(p).len
}

func (n *nested) codec() *codec { return n.cell }

// byValue reports whether the function gets a copy that it cannot change.
func (n *nested) byValue() bool { return n.param.Kind() == reflect.Array }

// resizable reports whether the function can change the number of rows.
func (n *nested) resizable() bool {
	return n.param.Kind() == reflect.Pointer && n.outer.Kind() == reflect.Slice && n.row.Kind() != reflect.Array
}

func (n *nested) describe(sig *trial.Signature) {
	sig.Form = "nested"
	if n.outer.Kind() == reflect.Array {
		sig.Rows = n.outer.Len()
	}
	switch n.row.Kind() {
	case reflect.Array:
		sig.Cols = n.row.Len()
	case reflect.Slice:
		sig.Layouts |= trial.Padding | trial.Memory
	}
}

func (n *nested) place(s *scene, g grid) *placed {
	holder := reflect.New(n.outer)
	if n.outer.Kind() == reflect.Slice && g.rows+g.cols > 0 { // 0×0 is the nil slice
		holder.Elem().Set(reflect.MakeSlice(n.outer, g.rows, g.rows))
	}
	if g.cols == 0 || g.Pad > watchedPad {
		g.Pad = 0
	}
	g.Spare = g.Pad // the padding is each row's spare capacity
	b := s.buffer(n.cell, g)
	rows, _ := span(n.outer, holder.UnsafePointer())
	for r := range g.rows {
		switch p := unsafe.Add(rows, uintptr(r)*n.row.Size()); n.row.Kind() {
		case reflect.Slice:
			*(*header)(p) = header{b.row(r), g.cols, g.cols + g.Pad}
		case reflect.String:
			*(*string)(p) = string(unsafe.Slice((*byte)(b.row(r)), g.cols))
		default:
			reflect.Copy(reflect.SliceAt(n.cell.typ, p, n.row.Len()), reflect.SliceAt(n.cell.typ, b.row(r), g.cols))
		}
	}
	arg := holder.Elem()
	if n.param.Kind() == reflect.Pointer {
		arg = holder.Convert(n.param)
	}
	return &placed{
		args: []reflect.Value{arg},
		read: func(k *codec) trial.Value { return n.read(s, k, arg) },
		check: func() {
			if where, reachable := b.stray(); reachable {
				s.trouble(trial.SpareWritten, "writes to the spare capacity %s, as append does", where)
			} else if where != "" {
				s.trouble(trial.Strayed, "writes %s", where)
			}
		},
	}
}

// read returns the cells of v, and reports rows that share memory.
func (n *nested) read(s *scene, k *codec, v reflect.Value) trial.Value {
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			return trial.Value{}
		}
		v = v.Elem()
	}
	base, count := span(n.outer, addressOf(v))
	row := func(r int) (unsafe.Pointer, int) { return span(n.row, unsafe.Add(base, uintptr(r)*n.row.Size())) }
	cells, lens := make([]int64, 0, s.Area()), make([]int, count)
	ascending, end := true, uintptr(0)
	for r := range count {
		p, length := row(r)
		cells, lens[r] = k.read(cells, p, length), length
		ascending, end = ascending && uintptr(p) >= end, uintptr(p)+uintptr(length*k.Size)
	}
	if n.row.Kind() == reflect.Slice && !ascending {
		reportOverlap(s, count, k.Size, row)
	}
	return trial.Grouped(cells, lens)
}

func reportOverlap(s *scene, count, size int, row func(int) (unsafe.Pointer, int)) {
	type extent struct {
		from, to uintptr
		row      int
	}
	extents := make([]extent, 0, count)
	for r := range count {
		if p, n := row(r); n > 0 {
			extents = append(extents, extent{uintptr(p), uintptr(p) + uintptr(n*size), r})
		}
	}
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Or(cmp.Compare(a.from, b.from), a.row-b.row) })
	for i := 1; i < len(extents); i++ {
		if a, b := extents[i-1], extents[i]; b.from < a.to {
			s.trouble(trial.RowsOverlap, "gives rows %d and %d the same memory, so changing one changes the other", a.row, b.row)
			return
		}
	}
}
