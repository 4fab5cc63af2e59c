package op

import (
	"hash/maphash"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// Answers keeps the spec's answers for several subjects of one operation, which
// must be checked one at a time.
type Answers struct {
	op     Op
	byCase map[question]trial.Value
	// An operation that only moves cells has one answer for all grids of a shape.
	byShape map[question]route
	cells   int
}

// NewAnswers returns an empty store for o.
func NewAnswers(o Op) *Answers {
	return &Answers{op: o, byCase: map[question]trial.Value{}, byShape: map[question]route{}}
}

// For returns a if it holds the answers of o, and otherwise nil.
func (a *Answers) For(o Op) *Answers {
	if a == nil || a.op.def != o.def || !slices.Equal(a.op.Conv(), o.Conv()) {
		return nil
	}
	return a
}

// mostKept is the number of cells after which answers are no longer kept.
const mostKept = 24 << 20

// A question is what an answer depends on. Its lists are known by their hashes.
type question struct {
	rows, cols  int
	args, cells uint64
}

var hashSeed = maphash.MakeSeed()

func hash(codes []int64) uint64 { return maphash.Bytes(hashSeed, trial.BytesOf(codes)) }

// A route is an answer that gives, for each cell, its index in the input.
type route struct {
	shape trial.Value
	from  []int32
}

// of is o.Answer. It keeps nothing if a is nil.
func (a *Answers) of(o Op, c trial.Case) (trial.Value, bool) {
	if a == nil {
		return o.Answer(c)
	}
	q := question{rows: c.Rows, cols: c.Cols, args: hash(c.Args)}
	if o.def.Content.Blind && o.def.Input == trial.AGrid {
		return a.route(o, c, q).follow(c.Cells), true
	}
	q.cells = hash(c.Cells)
	if want, ok := a.byCase[q]; ok {
		return want, true
	}
	want, ok := o.Answer(c)
	if ok && a.hasRoom(len(want.Cells)) {
		a.byCase[q] = want
	}
	return want, ok
}

func (a *Answers) route(o Op, c trial.Case, q question) route {
	if r, ok := a.byShape[q]; ok {
		return r
	}
	c.Cells = Ascending(c.Area())
	moved, _ := o.Answer(c) // the spec of a move takes any size
	r := route{shape: moved, from: make([]int32, len(moved.Cells))}
	r.shape.Cells = nil
	for i, label := range moved.Cells {
		r.from[i] = int32(label - 1)
	}
	if a.hasRoom(len(r.from)) {
		a.byShape[q] = r
	}
	return r
}

func (r route) follow(cells []int64) trial.Value {
	moved := make([]int64, len(r.from))
	for i, from := range r.from {
		moved[i] = cells[from]
	}
	r.shape.Cells = moved
	return r.shape
}

func (a *Answers) hasRoom(cells int) bool {
	const entry = 32 // its own size, in cells
	a.cells += cells + entry
	return a.cells <= mostKept
}
