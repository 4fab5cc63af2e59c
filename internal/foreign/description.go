// Package foreign makes Go functions of native ones, so that package call can
// carry out plans on them. Each argument crosses in a slot, which a shim in the
// function's own language turns into the type that it takes.
//
// It is compiled into the worker. The auditor binds the same functions, without
// a library, to see what they fit.
package foreign

import (
	"reflect"

	"github.com/gridlaw/gridlaw/internal/form"
)

// A Function describes a native one.
type Function struct {
	Name string
	// Readings are the things that its signature may mean, the likeliest first. Probes choose.
	Readings []Reading
	Indexing form.Indexing
	Sizes    form.Sizes
	Order    Order
	Side     int // of a kernel for one square block, which is not told it
	// OwnRows says that it seems to work out a size of row that no plan gives it.
	OwnRows bool
}

// An Order says which cells lie together, where a mode of the function settles that.
type Order int

// The orders.
const (
	EitherOrder Order = iota
	ByRows
	ByColumns
)

// A Reading settles what types leave open.
type Reading struct {
	Instances        []Instance // one for each cell type
	ByteStrides      bool       // strides count bytes, not cells
	ColumnMajor      bool       // the cells of a Struct or an Object run down its columns
	EmptyDestination bool       // a destination that can grow is passed with no cells
}

// An Instance is one entry of the shim.
type Instance struct {
	Symbol string
	Params []Param
	Result Param
	// HasLengths says that its Cells come with their number, as slices do.
	HasLengths bool
}

// A Param is a parameter or a result.
type Param struct {
	Name     string // as the proposer is told it
	Spelling string // as the source has it
	Passing  Passing
	Cell     Cell
	Source   Source
	Of       int       // the parameter that a Source measures
	Number   float64   // of a Fixed parameter
	Parts    [2]string // of Sides, in the order of memory

	Const      bool   // its cells cannot be written
	Shared     bool   // the caller sees what is done to a container, which is otherwise a copy
	Resizable  bool   // the function may give it another shape
	Rows, Cols int    // of a Table; Rows is 0 if the type leaves it open
	Shapeless  bool   // its rows come without their number or their length
	Layout     Layout // of a Struct or an Object
	Indirect   bool   // a result is a pointer to its Struct
}

// A Passing is what a slot holds.
type Passing int

// The passings. A shim answers for a List, Lists or an Object by emitting its cells.
const (
	Nothing     Passing = iota
	Value               // one Cell
	Cells               // the guarded buffer itself
	RowPointers         // a pointer to each row of that buffer
	Table               // a copy, in rows of a fixed length
	Struct              // a C struct that points into the buffer
	List                // a container, which the shim fills from the buffer
	Lists               // a container of containers, which it fills through row pointers
	Object              // a type of the subject's own, which it builds from the buffer
)

// A Source is where a parameter's value comes from.
type Source int

// The sources. The function itself sets those from OutLength on.
const (
	Planned      Source = iota
	Fixed               // Param.Number
	Sides               // both, in one value; Param.Parts names them
	Length              // of a list, or the number of rows
	RowLengths          // a list with the length of each row
	ResultRows          // the sides that the result should have
	ResultCols          //
	ResultStride        // the stride of a result that replaces its source
	OutLength           // of the result: its cells, or its rows
	OutRows
	OutCols
	OutRowLengths // a pointer to a list of them
)

// A Cell is a number, or Count of them side by side, as in a pixel or a point.
type Cell struct {
	Kind  reflect.Kind
	Count int
}

// A Layout says where a struct keeps its grid.
type Layout struct {
	Name                               string
	Size                               int
	Data, Rows, Cols, Stride, Channels Field
	Switches                           []Field // that may change the order of its cells, unless they stay zero
	Storage                            Passing // of Data: Cells, RowPointers or Table
	TableRows, TableCols               int     // both are 0 for cells that follow the struct
	Square                             bool    // it has one side
	HasSides                           bool    // in fields
	ChannelBits                        bool    // Channels counts bits, not samples
	Assumed                            bool    // it has further fields, which are left zero
	Samples                            int     // the numbers of Data that make a Cell, or 0
	Note                               string  // for the report
}

// A Field is a place in a struct. Its Size is 0 if there is none.
type Field struct{ Offset, Size int }

var scalars = func() map[reflect.Kind]reflect.Type {
	byKind := map[reflect.Kind]reflect.Type{}
	for _, v := range []any{false, int8(0), int16(0), int32(0), int64(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0} {
		byKind[reflect.TypeOf(v).Kind()] = reflect.TypeOf(v)
	}
	return byKind
}()

func (c Cell) goType() reflect.Type {
	if c.Count > 0 {
		return reflect.ArrayOf(c.Count, scalars[c.Kind])
	}
	return scalars[c.Kind]
}

// Size returns its bytes.
func (c Cell) Size() int { return int(scalars[c.Kind].Size()) * max(c.Count, 1) }

// IsInteger reports whether it is one integer.
func (c Cell) IsInteger() bool {
	return c.Count == 0 && reflect.Int8 <= c.Kind && c.Kind <= reflect.Uint64
}

// IsGrid reports whether the parameter holds cells.
func (p Param) IsGrid() bool { return p.Passing > Value && p.Source == Planned }

// storage returns the form in which package call keeps its cells.
func (p Param) storage() form.Storage {
	switch p.Passing {
	case Cells, List:
		return form.Flat
	case RowPointers, Table, Lists:
		return form.Nested
	case Struct, Object:
		return form.Own
	}
	return ""
}

func (p Param) goType() reflect.Type {
	cell := p.Cell.goType()
	rows := reflect.SliceOf(reflect.SliceOf(cell))
	switch {
	case p.Passing == Value:
		return cell
	case p.storage() == form.Flat:
		return reflect.SliceOf(cell)
	case p.storage() == form.Own:
		return viewType(p)
	case p.Resizable:
		return reflect.PointerTo(rows)
	}
	return rows
}
