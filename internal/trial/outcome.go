package trial

import (
	"slices"
	"time"
	"unsafe"
)

// An Outcome is what one call did.
type Outcome struct {
	Value    Value
	Troubles []Trouble
	Time     time.Duration // spent on the call
	Extra    int64         // bytes of extra memory, if the case asked to measure
	Trace    Trace         // if the case asked for one
}

// Declined reports whether the subject was not called.
func (o Outcome) Declined() bool { return len(o.Troubles) > 0 && o.Troubles[0].Kind == Declined }

// A Value is any result: a grid, a list (one row), groups (ragged rows),
// points (a row each) or a number (one cell; false and true are 0 and 1).
type Value struct {
	Rows, Cols int
	Cells      []int64
	Lens       []int // the length of each row, only if they differ; Cols is then 0
	Flat       bool  // the result came with no shape of its own
	Floats     bool  // it was computed, and its codes are those of floats
	// Texts shows some codes as the subject gave them. It takes no part in comparing.
	Texts map[int64]string
}

// List returns cells as a result with no shape.
func List(cells ...int64) Value {
	return Value{Rows: 1, Cols: len(cells), Cells: cells, Flat: true}
}

// Grouped returns cells cut into rows of the given lengths.
func Grouped(cells []int64, lens []int) Value {
	v := Value{Rows: len(lens), Cells: cells}
	switch {
	case len(lens) == 0:
	case slices.Min(lens) == slices.Max(lens):
		v.Cols = lens[0]
	default:
		v.Lens = lens
	}
	return v
}

// Split returns the rows of v, which share its cells.
func (v Value) Split() [][]int64 {
	rows, rest := make([][]int64, v.Rows), v.Cells
	for r := range rows {
		n := v.Cols
		if v.Lens != nil {
			n = v.Lens[r]
		}
		rows[r], rest = rest[:n:n], rest[n:]
	}
	return rows
}

// SameShape reports whether v and w have the same rows of the same lengths.
func (v Value) SameShape(w Value) bool {
	return v.Rows == w.Rows && v.Cols == w.Cols && slices.Equal(v.Lens, w.Lens)
}

// Equal reports whether v and w have the same shape and the same bits.
func (v Value) Equal(w Value) bool { return v.SameShape(w) && SameCodes(v.Cells, w.Cells) }

// SameCodes is slices.Equal at the speed of a comparison of memory, which is free if a and b are one slice.
func SameCodes(a, b []int64) bool { return string(BytesOf(a)) == string(BytesOf(b)) }

// BytesOf returns the memory of the codes.
func BytesOf(codes []int64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(codes))), 8*len(codes))
}

// A Trouble is something that went wrong beside the value.
type Trouble struct {
	Kind Kind
	// Detail completes "The subject ...", as in "panics: index out of range".
	// It may hold the subject's own text.
	Detail string
	Line   int // of the source, at which it Panicked; 0 if that is not known
}

// A Kind of trouble is named by the law that it breaks.
type Kind string

// After these troubles there is no value.
const (
	Panicked    Kind = "no-panic"       // or threw
	Refused     Kind = "accepts-input"  // returned an error
	Malformed   Kind = "returns-result" // returned something that is no result of this operation
	Crashed     Kind = "no-crash"       // exited, or died of a signal or a fatal error
	TimedOut    Kind = "ends"
	Flooded     Kind = "bounded-output"
	OutOfStack  Kind = "bounded-stack"
	OutOfMemory Kind = "bounded-memory"
	Raced       Kind = "no-race"
	Faulted     Kind = "no-memory-fault" // touched a guard page
)

// Declined is no fault, and leaves no value: the subject's own type cannot be
// built with that shape or those cells, so the subject was not called.
const Declined Kind = "declined"

// These troubles come with a value.
const (
	Strayed       Kind = "stays-inside"
	SourceChanged Kind = "source-unchanged"
	RowsOverlap   Kind = "independent-rows"
	ResultReused  Kind = "result-is-kept"
	InputChanged  Kind = "input-unchanged"
	SpareWritten  Kind = "spare-capacity-unchanged"
)

// Troubled returns the outcome of a call that gave no value.
func Troubled(kind Kind, detail string) Outcome {
	return Outcome{Troubles: []Trouble{{Kind: kind, Detail: detail}}}
}
