// Package cases holds the sources of cases. A source knows shapes, values and
// layouts; it knows nothing of any one operation, and judges nothing.
package cases

import (
	"math"
	"math/bits"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Dice is a SplitMix64 generator. Fuzz corpora depend on its exact output, so
// it cannot be one that another package is free to change.
type Dice uint64

// NewDice returns the generator for one use of a seed.
func NewDice(seed uint64, use ...int) *Dice {
	d := Dice(seed)
	for _, n := range use {
		d = Dice(d.Uint64() + uint64(n))
	}
	return &d
}

// Uint64 implements rand.Source.
func (d *Dice) Uint64() uint64 {
	*d += 0x9E3779B97F4A7C15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Below returns a number from 0 to n−1.
func (d *Dice) Below(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

// labelRange starts at 1 where it can, so that a cell left at 0 shows.
func labelRange(s *op.Space) (first int64, count int) {
	r := s.Values.Meet(op.Range{Min: 1, Max: math.MaxInt64})
	if r.Max <= r.Min {
		r = s.Values
	}
	return r.Min, int(min(uint64(r.Max-r.Min), op.MaxCells)) + 1
}

// scrambleFrom is the size from which one scrambled labelling stands in for several.
const scrambleFrom = 1 << 17

// Labellings returns how many labellings it takes to tell n cells apart.
func Labellings(s *op.Space, n int) int {
	_, base := labelRange(s)
	k := 1
	for reach := base; reach < n && base > 1 && n < scrambleFrom; reach *= base {
		k++
	}
	return k
}

// Labels returns n distinct cells: 1, 2, 3 and so on. If the cell type is too
// narrow for that, it returns digit k of each label.
func Labels(s *op.Space, n, k int) []int64 {
	if s.Def.Input != trial.AGrid {
		return nil
	}
	first, base := labelRange(s)
	cells := make([]int64, n)
	if n > base && n >= scrambleFrom {
		d := NewDice(uint64(k))
		for i := range cells {
			cells[i] = first + int64(d.Below(base))
		}
		return cells
	}
	// Digit k stays the same for a run of labels. Dividing for each cell would be slow.
	run := int(math.Pow(float64(base), float64(k)))
	filled := 0
	for digit := 0; digit < base && filled < n; digit++ {
		for end := min(filled+run, n); filled < end; filled++ {
			cells[filled] = first + int64(digit)
		}
	}
	for filled < n { // and the digits repeat
		filled += copy(cells[filled:], cells[:filled])
	}
	return cells
}

// TwoValues returns the plainest two cell values: 0 and 1 where they are allowed.
func TwoValues(s *op.Space) (zero, one int64) {
	zero = max(min(s.Values.Clamp(0), s.Values.Max-1), s.Values.Min)
	return zero, min(zero+1, s.Values.Max)
}

// Noise returns n cells that are the zero value, except that density in 256 of
// them hold one of the next few values.
func Noise(s *op.Space, d *Dice, n, density, few int) []int64 {
	if s.Def.Input != trial.AGrid {
		return nil
	}
	zero, one := TwoValues(s)
	others := op.Range{Min: one, Max: one + min(int64(few)-1, s.Values.Max-one)}
	cells := make([]int64, n)
	for i := range cells {
		x := d.Uint64()
		cell := others.Pick(x >> 8) // for every cell, since a branch on chance costs more
		if int(x&255) >= density {
			cell = zero
		}
		cells[i] = cell
	}
	return cells
}

// AnyValues returns n cells from the whole range of the type, so that every bit is used.
func AnyValues(s *op.Space, d *Dice, n int) []int64 {
	cells := make([]int64, n)
	for i := range cells {
		cells[i] = s.Values.Pick(d.Uint64())
	}
	return cells
}

// Densities run from nearly empty, through the point at which regions begin to
// join up, to nearly full.
var (
	densities = []int{128, 80, 154, 30, 230, 6, 253, 256}
	varieties = []int{1, 9, 2, 99}
)

// readOnly is Ordinary for a case whose cells nobody changes, so that its labels need no memory of their own.
func readOnly(s *op.Space, d *Dice, shape Shape) trial.Case {
	content := s.Def.Content
	if first, count := labelRange(s); !content.Blind || content.Mend != nil || s.Def.Input != trial.AGrid || first != 1 || count < shape.Area() {
		return Ordinary(s, d, shape[0], shape[1])
	}
	c := trial.Case{Rows: shape[0], Cols: shape[1], Cells: op.Ascending(shape.Area())}
	c.Args = SomeArgs(s, d, c)
	return c
}

// Ordinary returns an unremarkable case of that shape: labels, or noise if the
// operation reads its cells, with telling arguments.
func Ordinary(s *op.Space, d *Dice, rows, cols int) trial.Case {
	c := trial.Case{Rows: rows, Cols: cols}
	switch {
	case s.Def.Content.Blind:
		c.Cells = Labels(s, rows*cols, 0)
	case s.Def.Own != nil && d.Below(2) == 0: // nothing is known of what it does with them
		c.Cells = AnyValues(s, d, rows*cols)
	default:
		c.Cells = Noise(s, d, rows*cols, densities[d.Below(len(densities))], varieties[d.Below(len(varieties))])
	}
	c.Args = SomeArgs(s, d, c)
	return c
}
