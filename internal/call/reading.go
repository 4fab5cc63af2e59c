package call

import (
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A reading collects the codes of one grid. Nearly every grid holds what is
// expected, and its codes are then that very slice, so that none is stored.
type reading struct {
	cell     *gotype.Codec
	codes    []int64 // so far
	expected []int64 // nil once a cell has differed
	size     int     // the likely number of cells
	scratch  []int64
}

func (s *scene) reading(cell *gotype.Codec, expected []int64) *reading {
	return &reading{cell: cell, expected: expected, size: s.Area(), scratch: s.memory.scratch[:]}
}

// add reads n more cells.
func (r *reading) add(base unsafe.Pointer, n int) {
	done := 0
	for done < n && r.expected != nil {
		run := r.cell.Read(r.scratch[:0], r.cell.At(base, done), min(n-done, len(r.scratch)))
		done += len(run)
		if end := len(r.codes) + len(run); end <= len(r.expected) && trial.SameCodes(run, r.expected[len(r.codes):end]) {
			r.codes = r.expected[:end:end]
		} else {
			r.codes, r.expected = slices.Concat(r.codes, run), nil
		}
	}
	if done < n {
		r.codes = slices.Grow(r.codes, max(r.size-len(r.codes), 0))
		r.codes = r.cell.Read(r.codes, r.cell.At(base, done), n-done)
	}
}
