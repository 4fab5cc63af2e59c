package op

import (
	"errors"
	"fmt"
)

// A Range is the integers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// Has reports whether v is in r.
func (r Range) Has(v int64) bool { return r.Min <= v && v <= r.Max }

// Clamp returns the member of r that is nearest to v.
func (r Range) Clamp(v int64) int64 { return min(max(v, r.Min), r.Max) }

// Meet returns the part of r that is also in s.
func (r Range) Meet(s Range) Range { return Range{max(r.Min, s.Min), min(r.Max, s.Max)} }

// Empty reports whether r has no member.
func (r Range) Empty() bool { return r.Min > r.Max }

// Pick returns a member of r for any n: the first for 0, and so on round.
func (r Range) Pick(n uint64) int64 {
	span := uint64(r.Max-r.Min) + 1
	if span&(span-1) == 0 { // a power of two, or 0 for 2⁶⁴, needs no division
		return r.Min + int64(n&(span-1))
	}
	return r.Min + int64(n%span)
}

// Sides are the lengths that one side of a grid may have. Zero sets no limit.
type Sides struct{ Min, Max, Multiple int }

// Has reports whether a side may have length n.
func (s Sides) Has(n int) bool {
	return n >= s.Min && (s.Max == 0 || n <= s.Max) && n%s.Step() == 0
}

// IsFixed reports whether a side has only one length.
func (s Sides) IsFixed() bool { return s.Max > 0 && s.Min == s.Max }

// Step returns the distance between allowed lengths.
func (s Sides) Step() int { return max(s.Multiple, 1) }

// Near returns the first allowed length from n up, or else the last one.
func (s Sides) Near(n int) int {
	step := s.Step()
	n = (max(n, s.Min) + step - 1) / step * step
	if s.Max > 0 {
		n = min(n, s.Max/step*step)
	}
	return n
}

// A Domain is what the subject's owner says it accepts. The zero Domain is
// everything that the operation and the cell type allow.
type Domain struct {
	Rows, Cols Sides
	MaxCells   int
	Square     bool
	Shapes     *Shapes // may be nil
	Dense      bool    // no padding, no origin, and a zeroed destination
	Align      int     // bytes
	Values     *Range
	Args       []Range // for the first so many arguments
	Alias      bool    // dst may be src
	Huge       bool    // also try strides that put cells past offset 2³¹
}

func (d Domain) validate(def *Def) error {
	switch {
	case min(d.Rows.Min, d.Rows.Max, d.Rows.Multiple, d.Cols.Min, d.Cols.Max, d.Cols.Multiple, d.MaxCells) < 0:
		return errors.New("the domain has a negative size: give 0 for no limit")
	case max(d.Rows.Min, d.Cols.Min, d.Rows.Multiple, d.Cols.Multiple) > MaxCells:
		return fmt.Errorf("the domain needs a side of over %d cells, which is the limit: allow smaller grids", MaxCells)
	case d.Align < 0 || d.Align > 64 || d.Align&(d.Align-1) != 0:
		return fmt.Errorf("the domain's alignment is %d: give a power of two up to 64 bytes", d.Align)
	case len(d.Args) > len(def.Args):
		return fmt.Errorf("the domain limits %d arguments but %s has %d: remove the extra ranges", len(d.Args), def.ID, len(def.Args))
	}
	return nil
}
