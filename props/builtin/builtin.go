// Package builtin pairs each operation with its functions in package impl, which
// get the same checks as anyone else's.
package builtin

import (
	"slices"

	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/library"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/props"
)

// A row pairs an operation with one function.
type row struct {
	op   props.Op
	name string
	fn   any
}

// A table lists functions for one cell type, under some conventions.
type table func(conv []impl.Convention) []row

// Subjects returns every function of impl that does o, or all of them if o is
// not given, under each convention. A generic one comes with several cell types.
func Subjects(ops ...props.Op) []props.Subject {
	if len(ops) == 0 {
		ops = props.Ops()
	}
	var all []props.Subject
	for _, o := range ops {
		for _, variant := range op.Op(o).Variants() {
			all = append(all, subjectsOf(variant)...)
		}
	}
	return all
}

// groups are the tables of each kind of function, one for each cell type. The
// first type gets the full effort, unless the group only repeats another's work.
var groups = []struct {
	tables []table
	light  bool
}{
	{tables: []table{moves[uint32], moves[uint8], moves[uint16], moves[float64], moves[[3]byte], moves[complex128], moves[string]}},
	{tables: []table{kernels[uint8]}},
	{tables: []table{kernels[uint16]}},
	{tables: []table{kernels[float64]}},
	{tables: []table{kernels[[3]byte]}},
	{tables: []table{views[int32], views[uint8], views[string]}, light: true},
	{tables: []table{orients}, light: true},
	{tables: []table{appends[int32], appends[uint8], appends[string]}},
	{tables: []table{shapes}, light: true},
	{tables: []table{integers[int32], integers[uint8], integers[int16], integers[int64]}},
	{tables: []table{bytewise[uint8], bytewise[int16], bytewise[int32], bytewise[uint64]}},
	{tables: []table{wideLife}},
	{tables: []table{numbers[int], numbers[int16], numbers[int32], numbers[uint8], numbers[float32], numbers[float64]}},
	{tables: []table{alternatives[int], alternatives[uint8]}, light: true},
}

func subjectsOf(o op.Op) []props.Subject {
	var conv []impl.Convention
	for _, c := range o.Conv() {
		conv = append(conv, impl.Convention(c))
	}
	var subjects []props.Subject
	for _, group := range groups {
		for i, first := range group.tables[0](conv) {
			if op.Op(first.op).Def() != o.Def() {
				continue
			}
			var fns []any
			for _, table := range group.tables {
				fns = append(fns, table(conv)[i].fn)
			}
			options := slices.Clone(adapters)
			// An order's other convention is its mirror image, and two conventions add nothing to each alone.
			if group.light || len(conv) > 1 || len(conv) > 0 && o.Def().Content.Blind {
				options = append(options, lighter)
			}
			subjects = append(subjects, props.Subject{Name: "impl." + first.name, Op: props.Op(o), Func: fns, Options: options})
		}
	}
	return subjects
}

func lighter(s *library.Settings) { s.Effort = s.Effort.Lighter() }

var adapters = slices.Concat(
	adapt[uint8](), adapt[uint16](), adapt[int16](), adapt[int32](), adapt[uint32](), adapt[int](), adapt[int64](), adapt[uint64](),
	adapt[float32](), adapt[float64](), adapt[[3]byte](), adapt[complex128](), adapt[string](),
)

func adapt[T any]() []props.Option {
	grid := call.NewBulkAdapter(
		func(cells []T, rows, cols int) *impl.Grid[T] { return must(impl.Wrap(cells, rows, cols)) },
		nil,
		func(g *impl.Grid[T]) ([]T, int, int) { return g.Cells(), g.Rows(), g.Cols() },
	)
	return []props.Option{
		func(s *library.Settings) { s.Go.Adapters = append(s.Go.Adapters, grid) },
		props.Through(props.Adapter[impl.View[T], T]{
			Build: func(cells []T, rows, cols int) impl.View[T] {
				return must(must(impl.WrapStrided(cells, rows, cols, cols)).Window(0, 0, rows, cols))
			},
			Shape: func(v impl.View[T]) (int, int) { return v.Rows(), v.Cols() },
			At:    impl.View[T].At,
			Window: func(v impl.View[T], r, c, rows, cols int) impl.View[T] {
				return must(v.Window(r, c, rows, cols))
			},
		}),
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
