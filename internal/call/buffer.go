package call

import (
	"reflect"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A buffer holds a grid among guard cells (g), whose values must not change:
//
//	g g g g [ 1 2 3 g g
//	          4 5 6 ] g g g g
//	offset          pad   spare
type buffer struct {
	*gotype.Codec
	form.Grid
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

func (s *scene) buffer(k *gotype.Codec, g form.Grid) *buffer {
	b := &buffer{Codec: k, Grid: g}
	guard := s.Layout.Guard
	if k.Pointers {
		guard = ""
	}
	if guard != trial.PageBefore {
		b.before = margin + g.Offset
	}
	b.after = g.Spare
	if guard != trial.PageAfter {
		b.after += margin
	}
	n := b.before + b.Span() + b.after
	if k.Pointers {
		b.base = k.At(reflect.MakeSlice(reflect.SliceOf(k.Type), n, n).UnsafePointer(), b.before)
	} else {
		b.base = s.rawMemory(n*k.Size, b.before*k.Size, g.Offset*k.Size, guard)
	}
	b.guards(func(i int) bool {
		k.Put(k.At(b.base, i), b.guardCode(i))
		return true
	})
	count, length := b.runs()
	for r := range count {
		switch run := b.row(r); {
		case g.Cells != nil:
			k.Write(run, g.Cells[r*length:][:length])
		case g.Dirty:
			for i := range length {
				k.Put(k.At(run, i), b.guardCode(r*length+i))
			}
		case !k.Pointers: // pages are reused
			clear(unsafe.Slice((*byte)(run), length*k.Size))
		}
	}
	return b
}

// rawMemory finds size bytes and returns the address that is lead bytes into
// them, offset bytes past an aligned one unless it must lie against a page.
func (s *scene) rawMemory(size, lead, offset int, guard trial.Guard) unsafe.Pointer {
	var mem []byte
	if guard != "" || size >= lazyBytes || s.revocable || s.foreign {
		mem = s.memory.borrow(size + alignment + slack)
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

func (b *buffer) row(r int) unsafe.Pointer {
	if b.Cols == 0 {
		return b.base
	}
	return b.At(b.base, r*b.Stride())
}

// slice returns the buffer as a slice of type t, its spare cells as capacity.
func (b *buffer) slice(t reflect.Type) reflect.Value {
	v := reflect.New(t)
	*(*header)(v.UnsafePointer()) = header{b.base, b.Span(), b.Span() + b.Spare}
	return v.Elem()
}

// runs returns how the cells lie: as one run if there is no padding, or as one for each row.
func (b *buffer) runs() (count, length int) {
	if b.Pad == 0 {
		return 1, b.Rows * b.Cols
	}
	return b.Rows, b.Cols
}

// value reads the grid's cells, row after row.
func (b *buffer) value(cells *reading) trial.Value {
	count, length := b.runs()
	for r := range count {
		cells.add(b.row(r), length)
	}
	return trial.Value{Rows: b.Rows, Cols: b.Cols, Cells: cells.codes}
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
	if !gap(-b.before, 0) {
		return
	}
	for end := b.Cols; b.Pad > 0 && end < b.Span(); end += b.Stride() {
		if !gap(end, end+b.Pad) {
			return
		}
	}
	gap(b.Span(), b.Span()+b.after)
}

func (b *buffer) guardCode(i int) int64 { return b.Guard(b.CellType, i) }

// stray finds a guard cell that changed, and says where it is. It also reports
// whether the cell is padding or spare capacity, which a slice can reach.
func (b *buffer) stray() (where string, reachable bool) {
	for i := range b.guards {
		if b.Get(b.At(b.base, i)) == b.guardCode(i) {
			continue
		}
		return b.Outside(i), 0 <= i && i < b.Span()+b.Spare
	}
	return "", false
}

func (b *buffer) check(s *scene) {
	if where, _ := b.stray(); where != "" {
		s.trouble(trial.Strayed, "writes %s", where)
	}
}
