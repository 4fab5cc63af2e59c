package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A run is the least that a row kernel moves: a whole number of cells, in whole
// vectors or in one whose lanes overlap.
type run struct {
	bytes int
	load  func(m operand.Mem, start int) reg.VecVirtual // the vector to store this far into the run
}

func (r run) hold(m operand.Mem, onStack bool) (kept []operand.Op) {
	for start := 0; start < r.bytes; start += vector {
		kept = append(kept, keep(r.load(m, start), onStack))
	}
	return kept
}

func (r run) store(kept []operand.Op, m operand.Mem) {
	if r.bytes < vector {
		storeLanes(fetch(kept[0]), m, m.Offset(r.bytes-lane))
		return
	}
	for i, v := range kept {
		asm.VMOVDQU(fetch(v), m.Offset(i*vector))
	}
}

func plainRun() run {
	return run{vector, func(m operand.Mem, _ int) reg.VecVirtual { return load(m) }}
}

// reversedRun reverses the cells as it loads them: first within each lane, and
// then by exchanging the lanes.
//
//	0 1 2 3|4 5 6 7 → 3 2 1 0|7 6 5 4 → 7 6 5 4|3 2 1 0
func reversedRun(size int) run {
	order := byteOrder(fmt.Sprint("reverse", size), func(i int) int { return mirrored(i%lane, lane, size) })
	return run{vector, func(m operand.Mem, _ int) reg.VecVirtual {
		v := load(m)
		asm.VPSHUFB(order, v, v)
		asm.VPERMQ(operand.U8(0b01_00_11_10), v, v)
		return v
	}}
}

// reversedTriples reverses this many bytes of 3-byte cells. Cells straddle the
// lanes, so each lane takes its bytes from two windows of the run: one starts
// 2 bytes before the lane's mirror image, and one 2 bytes after.
func reversedTriples(bytes int) run {
	const zero = 0x80 // as a byte of VPSHUFB's order
	last := bytes - lane
	window := func(laneStart, shift int) int { return min(max(last-laneStart+shift, 0), last) }
	orders := map[[2]int]reg.VecVirtual{}
	for start := 0; start < bytes; start += vector {
		for _, shift := range []int{-2, 2} {
			name := fmt.Sprintf("reverse%dat%dby%d", bytes, start, shift+2)
			orders[[2]int{start, shift}] = byteOrder(name, func(i int) int {
				laneStart := min(start+i/lane*lane, last)
				from := mirrored(laneStart+i%lane, bytes, 3) - window(laneStart, shift)
				if from < 0 || from >= lane {
					return zero
				}
				return from
			})
		}
	}
	return run{bytes, func(m operand.Mem, start int) reg.VecVirtual {
		part := func(shift int) reg.VecVirtual {
			v := loadLanes(m.Offset(window(start, shift)), m.Offset(window(min(start+lane, last), shift)))
			asm.VPSHUFB(orders[[2]int{start, shift}], v, v)
			return v
		}
		v := part(-2)
		asm.VPOR(part(2), v, v)
		return v
	}}
}

// mirrored returns where byte i of n comes from when cells of this size are reversed.
func mirrored(i, n, size int) int { return n - size - i/size*size + i%size }
