package call

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// header is the layout of every slice. Writing it directly is what lets a grid
// of a million rows be built in a few milliseconds.
type header struct {
	data     unsafe.Pointer
	len, cap int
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

func (s *scene) placeNested(as gotype.Grid, g form.Grid) *placed {
	outer, row := as.Outer(), as.Row()
	if outer.Kind() == reflect.Array && outer.Len() != g.Rows || row.Kind() == reflect.Array && row.Len() != g.Cols {
		panic(declined("its destination is an array of another size"))
	}
	holder := reflect.New(outer)
	if outer.Kind() == reflect.Slice && g.Rows+g.Cols > 0 { // 0×0 is the nil slice
		holder.Elem().Set(reflect.MakeSlice(outer, g.Rows, g.Rows))
	}
	if g.Cols == 0 || g.Pad > watchedPad {
		g.Pad = 0
	}
	g.Spare = g.Pad // the padding is each row's spare capacity
	b := s.buffer(as.Cell, g)
	rows, _ := span(outer, holder.UnsafePointer())
	for r := range g.Rows {
		switch p := unsafe.Add(rows, uintptr(r)*row.Size()); row.Kind() {
		case reflect.Slice:
			*(*header)(p) = header{b.row(r), g.Cols, g.Cols + g.Pad}
		case reflect.String:
			*(*string)(p) = string(unsafe.Slice((*byte)(b.row(r)), g.Cols))
		default:
			reflect.Copy(reflect.SliceAt(as.Cell.Type, p, row.Len()), reflect.SliceAt(as.Cell.Type, b.row(r), g.Cols))
		}
	}
	arg := holder.Elem()
	if as.Type.Kind() == reflect.Pointer {
		arg = holder.Convert(as.Type)
	}
	return &placed{
		value: arg,
		is: func(v reflect.Value) bool {
			return arg.Kind() == reflect.Pointer && v.Comparable() && v.Interface() == arg.Interface()
		},
		read: func(cells *reading) trial.Value { return s.readNested(as, cells, arg) },
		check: func() {
			if where, reachable := b.stray(); reachable && !s.foreign {
				s.trouble(trial.SpareWritten, "writes to the spare capacity %s, as append does", where)
			} else if where != "" {
				s.trouble(trial.Strayed, "writes %s", where)
			}
		},
	}
}

// readNested returns the cells of v, and reports rows that share memory.
func (s *scene) readNested(as gotype.Grid, cells *reading, v reflect.Value) trial.Value {
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			return trial.Value{}
		}
		v = v.Elem()
	}
	rowType := as.Row()
	base, count := span(as.Outer(), gotype.AddressOf(v))
	row := func(r int) (unsafe.Pointer, int) { return span(rowType, unsafe.Add(base, uintptr(r)*rowType.Size())) }
	lens, size := make([]int, count), cells.cell.Size
	ascending, end := true, uintptr(0)
	for r := range count {
		p, length := row(r)
		cells.add(p, length)
		lens[r] = length
		ascending, end = ascending && uintptr(p) >= end, uintptr(p)+uintptr(length*size)
	}
	if rowType.Kind() == reflect.Slice && !ascending {
		reportOverlap(s, count, size, row)
	}
	return trial.Grouped(cells.codes, lens)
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
