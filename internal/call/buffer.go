package call

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A grid is what a holder is asked to lay out.
type grid struct {
	rows, cols int
	cells      []int64 // nil leaves them zero, or dirty
	trial.Placement
	dst bool
}

// A buffer holds a grid among guard cells (g), whose values must not change:
//
//	g g g g [ 1 2 3 g g
//	          4 5 6 ] g g g g
//	offset          pad   spare
type buffer struct {
	*codec
	grid
	base          unsafe.Pointer // of the first cell
	before, after int            // guard cells at the two ends
}

const (
	alignment  = 64      // of the first cell, in bytes, when there is no offset
	margin     = 4       // guard cells at each end, beyond what the layout asks
	slack      = 64      // unwatched bytes after them, so that a longer overrun spares the heap
	watchedPad = 256     // the most guard cells that are watched at each end of a gap
	lazyBytes  = 1 << 30 // a buffer this large is mostly padding, and is never touched whole
)

func (s *scene) buffer(k *codec, g grid) *buffer {
	b := &buffer{codec: k, grid: g}
	guard := s.Layout.Guard
	if k.pointers {
		guard = ""
	}
	if guard != trial.PageBefore {
		b.before = margin + g.Offset
	}
	b.after = g.Spare
	if guard != trial.PageAfter {
		b.after += margin
	}
	n := b.before + b.span() + b.after
	if k.pointers {
		b.base = k.at(reflect.MakeSlice(reflect.SliceOf(k.typ), n, n).UnsafePointer(), b.before)
	} else {
		b.base = s.rawMemory(n*k.Size, b.before*k.Size, g.Offset*k.Size, guard)
	}
	b.guards(func(i int) bool {
		k.put(k.at(b.base, i), b.guardCode(i))
		return true
	})
	for r := range g.rows {
		switch row := b.row(r); {
		case g.cells != nil:
			k.write(row, g.cells[r*g.cols:][:g.cols])
		case s.Layout.Dirty:
			for c := range g.cols {
				k.put(k.at(row, c), b.guardCode(r*g.cols+c))
			}
		case !k.pointers: // pages are reused
			clear(unsafe.Slice((*byte)(row), g.cols*k.Size))
		}
	}
	return b
}

// rawMemory finds size bytes and returns the address that is lead bytes into
// them, offset bytes past an aligned one unless it must lie against a page.
func (s *scene) rawMemory(size, lead, offset int, guard trial.Guard) unsafe.Pointer {
	var mem []byte
	if guard != "" || size >= lazyBytes || s.tiny {
		mem = s.leash.borrow(size + alignment + slack)
	} else {
		mem = make([]byte, size+alignment+slack)
	}
	start := unsafe.Pointer(unsafe.SliceData(mem))
	switch guard {
	case trial.PageAfter:
		lead += len(mem) - size
	case "":
		lead += -(int(uintptr(start)) + lead - offset) & (alignment - 1)
	}
	return unsafe.Add(start, lead)
}

func (b *buffer) stride() int { return b.cols + b.Pad }

// span counts the cells from the first to the last.
func (b *buffer) span() int {
	if b.rows == 0 || b.cols == 0 {
		return 0
	}
	return (b.rows-1)*b.stride() + b.cols
}

func (b *buffer) row(r int) unsafe.Pointer {
	if b.cols == 0 {
		return b.base
	}
	return b.at(b.base, r*b.stride())
}

// slice returns the buffer as a slice of type t, its spare cells as capacity.
func (b *buffer) slice(t reflect.Type) reflect.Value {
	return reflect.SliceAt(b.typ, b.base, b.span()+b.Spare).Slice(0, b.span()).Convert(t)
}

// value reads the grid's cells with k, row after row.
func (b *buffer) value(k *codec) trial.Value {
	cells := make([]int64, 0, b.rows*b.cols)
	for r := range b.rows {
		cells = k.read(cells, b.row(r), b.cols)
	}
	return trial.Value{Rows: b.rows, Cols: b.cols, Cells: cells}
}

// guards yields the index of each guard cell, counted from the first cell.
func (b *buffer) guards(yield func(int) bool) {
	gap := func(from, to int) bool {
		for i := from; i < to; i++ {
			if i == from+watchedPad {
				i = max(i, to-watchedPad)
			}
			if !yield(i) {
				return false
			}
		}
		return true
	}
	ok := gap(-b.before, 0)
	for end := b.cols; ok && b.Pad > 0 && end < b.span(); end += b.stride() {
		ok = gap(end, end+b.Pad)
	}
	_ = ok && gap(b.span(), b.span()+b.after)
}

// guardCode differs between neighbours and between source and destination, so
// that copying one guard cell over another shows too.
func (k *codec) guardCode(i int, dst bool) int64 {
	n := int64(uint(i) % 23)
	if dst {
		n += 23
	}
	if k.Max >= 255 {
		return 200 + n
	}
	return k.Max - n%(k.Max-max(k.Min, 0)+1)
}

func (b *buffer) guardCode(i int) int64 { return b.codec.guardCode(i, b.dst) }

// stray finds a guard cell that changed, and says where it is. It also reports
// whether the cell is padding or spare capacity, which a slice can reach.
func (b *buffer) stray() (where string, reachable bool) {
	for i := range b.guards {
		if b.get(b.at(b.base, i)) == b.guardCode(i) {
			continue
		}
		name := "grid"
		if b.dst {
			name = "destination"
		}
		switch {
		case i < 0:
			return fmt.Sprintf("before the start of the %s", name), false
		case i >= b.span():
			return fmt.Sprintf("past the end of the %s", name), i < b.span()+b.Spare
		}
		return fmt.Sprintf("past the end of row %d of the %s", i/b.stride(), name), true
	}
	return "", false
}

func (b *buffer) check(s *scene) {
	if where, _ := b.stray(); where != "" {
		s.trouble(trial.Strayed, "writes %s", where)
	}
}
