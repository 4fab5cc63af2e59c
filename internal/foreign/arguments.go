package foreign

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

const pointerSize = int(unsafe.Sizeof(uintptr(0)))

// A slot is a gridlaw_slot. Its stride counts bytes.
type slot struct {
	data               unsafe.Pointer
	rows, cols, stride int
	samples            int // in a cell
	byColumns          int // 1 if the lines of an Object are its columns
}

// An invocation is one call on its way.
type invocation struct {
	*binding
	Instance
	values   []reflect.Value // one for each parameter; invalid where the plan gives none
	pair     []reflect.Value // the values of its phantomSides
	roles    []form.Role
	slots    []slot // the last is for the result
	lent     []loan
	releases []func()
	emitted  [][][]byte // the chunks of each slot
}

// A loan is memory that the function is given.
type loan struct {
	start    uintptr
	size     int
	what     string
	role     form.Role // if it is a buffer that package call laid out
	cellSize int
}

func (b *binding) call(instance Instance, args []reflect.Value, out []reflect.Type) []reflect.Value {
	n := len(instance.Params)
	v := &invocation{binding: b, Instance: instance, values: make([]reflect.Value, n), roles: make([]form.Role, n), slots: make([]slot, n+1)}
	defer v.finish()
	b.keepStride(args)
	for at, i := range b.planned() {
		v.values[i], v.roles[i] = args[at], b.plan.Params[at].Role
	}
	v.pair = args[len(args)-len(b.phantomSides()):]
	for i, p := range instance.Params {
		v.slots[i] = v.pass(i, p)
	}
	v.library.call(v)
	for i, p := range instance.Params {
		if p.IsGrid() && !p.Const {
			v.takeBack(i, p)
		}
	}
	return v.results(out)
}

// fenced returns memory against a page that faults, which lasts for the call.
func (v *invocation) fenced(size int, what string) unsafe.Pointer {
	mem, release := call.Fenced(max(size, 1), v.current.Layout.Guard)
	clear(mem)
	start := unsafe.Pointer(unsafe.SliceData(mem))
	if size == 0 && v.current.Layout.Guard != trial.PageBefore {
		start = unsafe.Add(start, 1) // the page itself
	}
	v.releases = append(v.releases, release)
	v.lent = append(v.lent, loan{start: uintptr(start), size: size, what: what})
	return start
}

// name returns what a report calls parameter i.
func (v *invocation) name(i int) string {
	name := "the grid"
	switch {
	case v.roles[i] == form.Destination:
		name = "the destination"
	case v.plan.Has(form.Destination):
		name = "the source"
	}
	if own := v.Params[i].Spelling; own != "" {
		name += " `" + own + "`"
	}
	return name
}

func (v *invocation) lend(i int, start unsafe.Pointer, size int) {
	v.lent = append(v.lent, loan{uintptr(start), size, v.name(i), v.roles[i], v.Params[i].Cell.Size()})
}

// pass returns the slot of parameter i.
func (v *invocation) pass(i int, p Param) slot {
	value, size := reflect.Indirect(v.values[i]), p.Cell.Size()
	switch {
	case p.Source != Planned:
		return v.derive(p)
	case p.Passing == Value:
		holder := reflect.New(value.Type())
		holder.Elem().Set(value)
		if v.ByteStrides && (v.roles[i] == form.SourceStride || v.roles[i] == form.DestinationStride) {
			stride := readInteger(holder.UnsafePointer(), size)
			writeInteger(holder.UnsafePointer(), size, stride*v.Params[slices.Index(v.roles, form.Source)].Cell.Size())
		}
		return slot{data: holder.UnsafePointer()}
	case v.EmptyDestination && v.roles[i] == form.Destination:
		return slot{data: v.fenced(0, v.name(i))}
	case p.storage() == form.Flat:
		v.lend(i, value.UnsafePointer(), value.Len()*size)
		return slot{data: value.UnsafePointer(), rows: 1, cols: value.Len()}
	case p.storage() == form.Own:
		return v.passOwn(i, p, viewOf(v.values[i]))
	}
	g := v.viewOfRows(i, headersOf(value), size)
	if p.Passing == Table {
		return slot{data: v.table(i, g, max(p.Rows, g.rows), p.Cols), rows: g.rows, cols: g.cols}
	}
	v.lend(i, g.data, g.span(size))
	return slot{data: v.rowPointers(i, g), rows: g.rows, cols: g.cols}
}

// viewOfRows describes the rows that package call has laid out, evenly spaced in one buffer.
func (v *invocation) viewOfRows(i int, rows []header, size int) *view {
	if len(rows) == 0 {
		return &view{data: v.fenced(0, v.name(i))}
	}
	g := &view{data: rows[0].data, rows: len(rows), cols: rows[0].len, stride: rows[0].len * size}
	if len(rows) > 1 {
		g.stride = int(uintptr(rows[1].data) - uintptr(g.data))
	}
	return g
}

func (v *invocation) rowPointers(i int, g *view) unsafe.Pointer {
	list := v.fenced(g.rows*pointerSize, "the row pointers of "+v.name(i))
	for r := range g.rows {
		unsafe.Slice((*uintptr)(list), g.rows)[r] = uintptr(g.data) + uintptr(r*g.stride)
	}
	return list
}

// table copies a grid into the corner of a two-dimensional array.
func (v *invocation) table(i int, g *view, rows, cols int) unsafe.Pointer {
	size := v.Params[i].Cell.Size()
	table := v.fenced(rows*cols*size, v.name(i))
	v.fill(&view{table, rows, cols, cols * size}, g, size, v.Params[i].Rows)
	return table
}

func (v *invocation) fill(table, g *view, size, mostRows int) {
	if g.cols > table.cols || g.rows > table.rows || mostRows > 0 && g.rows > mostRows {
		fail(trial.Declined, "its array is too small")
	}
	copyView(table, g, g.rows, size)
}

func copyView(to, from *view, rows, size int) {
	for r := range rows {
		copy(to.row(r, size), from.row(r, size))
	}
}

// derive returns the slot of a parameter that follows from the others.
func (v *invocation) derive(p Param) slot {
	number := p.Number
	want := v.current.Want
	switch p.Source {
	case Sides:
		size := p.Cell.Size() / len(v.pair)
		pair := reflect.New(p.Cell.goType()).UnsafePointer()
		for i, side := range v.pair {
			writeInteger(unsafe.Add(pair, i*size), size, int(side.Int()))
		}
		return slot{data: pair}
	case Length:
		number = float64(reflect.Indirect(v.values[p.Of]).Len())
	case RowLengths:
		rows, size := headersOf(reflect.Indirect(v.values[p.Of])), p.Cell.Size()
		list := v.fenced(max(len(rows), 1)*size, "`"+p.Spelling+"`")
		for r, row := range rows {
			writeInteger(unsafe.Add(list, r*size), size, row.len)
		}
		return slot{data: list}
	case ResultRows:
		number = float64(want.Rows)
	case ResultCols:
		number = float64(want.Cols)
	case ResultStride:
		src, dst := v.plan.Grids(trial.Case{Rows: v.current.Rows, Cols: v.current.Cols, Want: want, Layout: v.current.Layout})
		number = float64(dst.Cols + src.Pad)
	case OutLength, OutRows, OutCols:
		number = unset
	case OutRowLengths:
		return slot{data: unsafe.Pointer(new(uintptr))}
	}
	holder := reflect.New(p.Cell.goType())
	first := reflect.NewAt(scalars[p.Cell.Kind], holder.UnsafePointer()).Elem()
	switch {
	case p.Cell.Kind == reflect.Bool:
		first.SetBool(number != 0)
	case first.CanFloat():
		first.SetFloat(number)
	default:
		writeInteger(holder.UnsafePointer(), int(first.Type().Size()), int(number))
	}
	return slot{data: holder.UnsafePointer()}
}

// unset is in each number that the function should set.
const unset = -1

func readInteger(at unsafe.Pointer, size int) int {
	switch size {
	case 1:
		return int(*(*uint8)(at))
	case 2:
		return int(*(*uint16)(at))
	case 4:
		return int(*(*int32)(at))
	}
	return int(*(*int64)(at))
}

func writeInteger(at unsafe.Pointer, size, n int) {
	switch size {
	case 1:
		*(*uint8)(at) = uint8(n)
	case 2:
		*(*uint16)(at) = uint16(n)
	case 4:
		*(*int32)(at) = int32(n)
	case 8:
		*(*int64)(at) = int64(n)
	}
}
