package call

import (
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/learn"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// An Adapter describes a library's own grid type.
type Adapter struct {
	gridType, cellType reflect.Type
	build              func(learn.Grid) reflect.Value
	read               func(g reflect.Value, rows, cols int) learn.Grid          // is told the sides to expect
	window             func(g reflect.Value, r, c, rows, cols int) reflect.Value // may be nil
	learned            *learn.Type                                               // nil for the user's own
}

// NewAdapter describes the grid type G, with cells of type T. Window may be nil.
func NewAdapter[G, T any](build func([]T, int, int) G, shape func(G) (int, int), at func(G, int, int) T, window func(G, int, int, int, int) G) *Adapter {
	return NewBulkAdapter(build, window, func(g G) ([]T, int, int) {
		rows, cols := shape(g)
		cells := make([]T, 0, rows*cols)
		for r := range rows {
			for c := range cols {
				cells = append(cells, at(g, r, c))
			}
		}
		return cells, rows, cols
	})
}

// NewBulkAdapter is NewAdapter for a type that gives all its cells at once, row after row.
func NewBulkAdapter[G, T any](build func([]T, int, int) G, window func(G, int, int, int, int) G, read func(G) (cells []T, rows, cols int)) *Adapter {
	a := &Adapter{gridType: reflect.TypeFor[G](), cellType: reflect.TypeFor[T]()}
	unwrap := func(v reflect.Value) (g G) {
		reflect.ValueOf(&g).Elem().Set(v)
		return g
	}
	wrap := func(g G) reflect.Value { return reflect.ValueOf(&g).Elem() }
	a.build = func(g learn.Grid) reflect.Value { return wrap(build(g.Cells.Interface().([]T), g.Rows, g.Cols)) }
	a.read = func(v reflect.Value, _, _ int) learn.Grid {
		if !v.Type().AssignableTo(a.gridType) {
			v = v.Elem()
		}
		cells, rows, cols := read(unwrap(v))
		return learn.Grid{Cells: reflect.ValueOf(cells), Rows: rows, Cols: cols}
	}
	if window != nil {
		a.window = func(v reflect.Value, r, c, rows, cols int) reflect.Value {
			return wrap(window(unwrap(v), r, c, rows, cols))
		}
	}
	return a
}

// reads also takes an interface that may hold a G, as a method that returns a view does.
func (a *Adapter) reads(t reflect.Type) bool {
	return t.AssignableTo(a.gridType) || a.gridType.AssignableTo(t)
}

// codec returns that of a cell, or nil if it can hold no label or no letter of the alphabet.
func (a *Adapter) codec(alphabet string) *gotype.Codec {
	if a.learned != nil && a.learned.Text {
		rows, _ := gotype.Nested(reflect.TypeFor[[]string](), alphabet)
		return rows.Cell
	}
	return gotype.CodecOf(a.cellType).Spelled(alphabet)
}

// value reads g, which is expected to have those sides.
func (a *Adapter) value(cells *reading, g reflect.Value, rows, cols int) trial.Value {
	read := a.read(g, rows, cols)
	cells.add(read.Cells.UnsafePointer(), read.Cells.Len())
	return trial.Value{Rows: read.Rows, Cols: read.Cols, Cells: cells.codes}
}

func (a *Adapter) make(b *buffer) (g reflect.Value) {
	orDecline("its grid cannot be built", func() {
		g = a.build(learn.Grid{Cells: b.slice(reflect.SliceOf(a.cellType)), Rows: b.Rows, Cols: b.Cols})
	})
	return g
}

// place builds the grid whole or, if it has padding, as a window.
func (a *Adapter) place(s *scene, cell *gotype.Codec, g form.Grid) *placed {
	pad := min(g.Pad, watchedPad)
	g.Pad = 0
	b := s.buffer(cell, g)
	if a.window != nil && pad > 0 && g.Rows > 0 && g.Cols > 0 {
		return a.placeWindow(s, b, pad)
	}
	return a.placed(a.make(b), b, func() { b.check(s) })
}

// placed returns own, which shows the cells of b, as ready to be passed.
func (a *Adapter) placed(own reflect.Value, b *buffer, check func()) *placed {
	return &placed{
		value: own, check: check,
		read: func(cells *reading) trial.Value { return a.value(cells, own, b.Rows, b.Cols) },
		is: func(v reflect.Value) bool {
			return v.Comparable() && own.Comparable() && v.Interface() == own.Interface()
		},
	}
}

// placeWindow shows the cells of inner as a window of a parent that has a border of guard cells.
func (a *Adapter) placeWindow(s *scene, inner *buffer, pad int) *placed {
	cell, g := inner.Codec, inner.Grid
	wanted, top, left := inner.value(s.reading(cell, g.Cells)).Cells, 1, (pad+1)/2
	g.Rows, g.Cols = g.Rows+top, g.Cols+pad
	g.Cells = make([]int64, g.Rows*g.Cols)
	for i := range g.Cells {
		g.Cells[i] = inner.guardCode(i)
	}
	for r := range inner.Rows {
		copy(g.Cells[(top+r)*g.Cols+left:], wanted[r*inner.Cols:][:inner.Cols])
	}
	b := s.buffer(cell, g)
	parent := a.make(b)
	check := func() {
		b.check(s)
		for i, code := range a.value(s.reading(cell, g.Cells), parent, g.Rows, g.Cols).Cells {
			if code == g.Cells[i] {
				continue
			}
			if r, c := i/g.Cols-top, i%g.Cols-left; r < 0 || c < 0 || c >= inner.Cols {
				s.trouble(trial.Strayed, "writes to (%d,%d), which is outside its window", r, c)
			}
		}
	}
	var window *placed
	orDecline("its window cannot be made", func() {
		window = a.placed(a.window(parent, top, left, inner.Rows, inner.Cols), inner, check)
		if a.learned != nil && !slices.Equal(window.read(s.reading(cell, wanted)).Cells, wanted) {
			panic("it shows other cells")
		}
	})
	return window
}
