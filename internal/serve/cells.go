package serve

import (
	"encoding/binary"
	"slices"
)

// Cells travel as the differences between neighbours. A difference that comes
// twice running is followed by the number of times that it comes again. Labels
// rise by one and a move leaves them evenly spaced, so millions take a few bytes.

func appendCells(b []byte, cells []int64) []byte {
	var last, lastStep int64
	for i := 0; i < len(cells); {
		step := cells[i] - last
		b = binary.AppendVarint(b, step)
		last = cells[i]
		i++
		if step == lastStep {
			again := evenRun(cells[i:], last, step)
			b = binary.AppendUvarint(b, uint64(again))
			i, last = i+again, last+int64(again)*step
		}
		lastStep = step
	}
	return b
}

// evenRun counts the first cells that go on from last in equal steps.
func evenRun(cells []int64, last, step int64) int {
	for i, cell := range cells {
		last += step
		if cell != last {
			return i
		}
	}
	return len(cells)
}

// runs yields n cells as runs of equal steps, each with the cell before it.
func (d *Decoder) runs(n int, yield func(at, count int, last, step int64) bool) {
	var last, lastStep int64
	for at := 0; at < n && !d.short; {
		step, count := d.signed(), 1
		if step == lastStep {
			again := d.unsigned()
			if again >= uint64(n-at) {
				d.short = true
				return
			}
			count += int(again)
		}
		if !yield(at, count, last, step) {
			return
		}
		at, last, lastStep = at+count, last+int64(count)*step, step
	}
}

// cells reads a list of cells. If they are those of Likely, it returns that slice.
func (d *Decoder) cells() []int64 {
	length := d.unsigned()
	if length > maxCells {
		d.short = true
		return nil
	}
	n, start := int(length), d.rest
	if n == len(d.Likely) {
		same := true
		d.runs(n, func(at, count int, last, step int64) bool {
			same = evenRun(d.Likely[at:at+count], last, step) == count
			return same
		})
		if same {
			return slices.Clip(d.Likely)
		}
		d.rest = start
	}
	cells := make([]int64, n)
	d.runs(n, func(at, count int, last, step int64) bool {
		for i := range cells[at : at+count] {
			last += step
			cells[at+i] = last
		}
		return true
	})
	return cells
}
