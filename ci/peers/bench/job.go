package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"unsafe"
)

// A move is named by its operation id.
type move string

const (
	transpose move = "transpose"
	rotateCW  move = "rotate-cw"
	flipLR    move = "flip-lr"
	flipUD    move = "flip-ud"
	rotate180 move = "rotate-180"
)

// A job is a move on one shape of grid.
type job struct {
	move             move
	size, rows, cols int // size is a cell's, in bytes
}

func (j job) String() string { return fmt.Sprintf("%d B %d×%d", j.size, j.rows, j.cols) }
func (j job) bytes() int     { return j.size * j.rows * j.cols }
func (j job) turns() bool    { return j.move == transpose || j.move == rotateCW }

// target returns the flat index to which cell (r, c) moves.
func (j job) target(r, c int) int {
	if j.move == flipLR || j.move == rotate180 {
		c = j.cols - 1 - c
	}
	if j.move == flipUD || j.move == rotate180 || j.move == rotateCW {
		r = j.rows - 1 - r
	}
	if j.turns() {
		return c*j.rows + r
	}
	return r*j.cols + c
}

// An entry is a library made ready for one job.
type entry struct {
	run     func()
	answer  func() []byte // nil if the answer replaces the grid
	copying bool          // needs a second copy of the grid
	native  bool
}

// A library prepares to do j on grid, or returns nil if it cannot. It may
// write its answer to spare, which then counts as extra memory.
type library func(j job, grid, spare []byte) *entry

// A score is a library's result, with its time as a multiple of copy's.
type score struct {
	ratio   float64
	extra   int
	copying bool
}

// arena holds the buffers of every job, so that they are paged in only once.
var arena struct{ input, grid, spare []byte }

// measure races the named libraries at j. It returns copy's time in seconds,
// and a score for the in-place pass and each library that can do the job.
func (j job) measure(names []string) (float64, map[string]score, error) {
	n := j.bytes()
	if len(arena.input) < n {
		arena.input, arena.grid, arena.spare = make([]byte, n), make([]byte, n), make([]byte, n)
		_, _ = rand.NewChaCha8([32]byte{}).Read(arena.input) // never fails
	}
	input, grid, spare := arena.input[:n], arena.grid[:n], arena.spare[:n]
	field := []contender{{name: "copy", run: func() { copy(spare, grid) }, correct: func() bool { return bytes.Equal(spare, input) }}}
	field = append(field, inPlacePass(input, grid))
	entries := map[string]*entry{}
	for _, name := range names {
		if libraries[name] == nil || !wanted(name) {
			continue
		}
		if e := libraries[name](j, grid, spare); e != nil {
			entries[name] = e
			field = append(field, contender{name, e.run, func() bool {
				if e.answer != nil {
					return j.solved(input, e.answer())
				}
				return j.solved(input, grid)
			}, e.native})
		}
	}
	results, err := race(func() { copy(grid, input) }, field)
	if err != nil {
		return 0, nil, fmt.Errorf("%s of %v: %w", j.move, j, err)
	}
	scores := map[string]score{"pass": {ratio: results[1].seconds / results[0].seconds}}
	for i, c := range field[2:] {
		r, e := results[i+2], entries[c.name]
		if e.copying {
			r.extra = max(r.extra, n)
		}
		scores[c.name] = score{r.seconds / results[0].seconds, r.extra, e.copying}
	}
	return results[0].seconds, scores, nil
}

// inPlacePass reads and writes each byte once, by exchanging the halves of the
// grid. No move in place can do less.
func inPlacePass(input, grid []byte) contender {
	half := len(grid) / 2
	return contender{
		name:    "pass",
		run:     ours[byte](job{flipUD, 1, 2, half}, grid[:2*half], nil).run,
		correct: func() bool { return bytes.Equal(grid[:half], input[half:2*half]) },
	}
}

// solved reports whether every cell of input is where it belongs in answer.
func (j job) solved(input, answer []byte) bool {
	const block = 16 // columns at a time, to stay in the cache
	for left := 0; left < j.cols; left += block {
		for r := range j.rows {
			for c := left; c < min(left+block, j.cols); c++ {
				if !bytes.Equal(input[(r*j.cols+c)*j.size:][:j.size], answer[j.target(r, c)*j.size:][:j.size]) {
					return false
				}
			}
		}
	}
	return true
}

// cellsOf returns the same memory as cells of type T.
func cellsOf[T any](b []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(*new(T))))
}
