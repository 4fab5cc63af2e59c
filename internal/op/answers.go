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
	cells  int
}

// NewAnswers returns an empty store for o.
func NewAnswers(o Op) *Answers {
	return &Answers{op: o, byCase: map[question]trial.Value{}}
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

// of is o.Answer. It keeps nothing if a is nil.
func (a *Answers) of(o Op, c trial.Case) (trial.Value, bool) {
	if a == nil {
		return o.Answer(c)
	}
	q := question{rows: c.Rows, cols: c.Cols, args: hash(c.Args)}
	if !o.def.Content.Blind || o.def.Input != trial.AGrid {
		q.cells = hash(c.Cells)
		return a.recall(o, c, q)
	}
	// Where the labels 1, 2, 3 and so on go settles every grid of that shape.
	cells := c.Cells
	c.Cells = Ascending(c.Area())
	moved, ok := a.recall(o, c, q)
	if !isAscending(cells) {
		moved.Cells = lookUp(moved.Cells, cells)
	}
	return moved, ok
}

func (a *Answers) recall(o Op, c trial.Case, q question) (trial.Value, bool) {
	if want, ok := a.byCase[q]; ok {
		return want, true
	}
	want, ok := o.Answer(c)
	if ok && a.hasRoom(len(want.Cells)) {
		a.byCase[q] = want
	}
	return want, ok
}

// lookUp returns the cell that each label stands for.
func lookUp(labels, cells []int64) []int64 {
	found := make([]int64, len(labels))
	for i, label := range labels {
		found[i] = cells[label-1]
	}
	return found
}

func (a *Answers) hasRoom(cells int) bool {
	const entry = 32 // its own size, in cells
	a.cells += cells + entry
	return a.cells <= mostKept
}
