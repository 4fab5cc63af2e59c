package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// copyRows writes the kernel that copies rows of at least a line. The last
// line of a row overlaps the one before it, so there is no ragged end:
//
//	|--- 0 ---|--- 1 ---|
//	               |--- last ---|
func copyRows() {
	k := begin("copyRows", "copies b to a, prefetching b")
	asm.SUBQ(operand.U8(line), k.width)
	k.eachRows(1, func() {
		next := address(at(k.b, k.ahead))
		copyLine := func(x reg.Register) {
			asm.PREFETCHT0(at(next, x))
			for i := 0; i < line; i += vector {
				asm.VMOVDQU(load(at(k.b, x).Offset(i)), at(k.a, x).Offset(i))
			}
		}
		across(k.width, line, copyLine)
		copyLine(k.width)
		asm.ADDQ(k.aStride, k.a)
		asm.ADDQ(k.bStride, k.b)
	})
}

// swapRows writes the kernel that exchanges rows of at least a vector.
func swapRows() {
	k := begin("swap", "exchanges a and b, prefetching a")
	k.swapRuns(plainRun(), nil)
}

// mirrorRows writes a kernel that exchanges rows and reverses them. It takes
// the longest run that fits.
func mirrorRows(size int) {
	declare(fmt.Sprint("mirror", size), "exchanges a and b, reversing each row and prefetching both",
		"func(a *byte, aStride int, b *byte, bStride, rows, width, ahead, bAhead int)")
	k, bAhead := arguments(), arg("bAhead")
	if size != 3 {
		k.swapRuns(reversedRun(size), bAhead)
		return
	}
	asm.CMPQ(k.width, operand.U8(3*vector))
	asm.JL(operand.LabelRef("short"))
	k.swapRuns(reversedTriples(3*vector), bAhead)
	asm.Label("short")
	k.swapRuns(reversedTriples(24), bAhead)
}

// swapRuns exchanges rows of at least a run, and ends the function. Given a
// distance at which to prefetch b, it walks b's rows from their ends.
// The last runs overlap as in copyRows, so they are read before any write.
func (k kernel) swapRuns(r run, bAhead reg.Register) {
	asm.SUBQ(operand.U8(r.bytes), k.width)
	k.eachRows(1, func() {
		first, last, step := operand.Mem{Base: k.b}, at(k.b, k.width), r.bytes
		if bAhead != nil {
			first, last, step = last, first, -step
		}
		lastA, lastB := r.hold(at(k.a, k.width), r.bytes > vector), r.hold(last, r.bytes > vector)
		b, next := operand.Mem{Base: address(first)}, address(at(k.a, k.ahead))
		across(k.width, r.bytes, func(x reg.Register) {
			for i := 0; i < r.bytes; i += line {
				asm.PREFETCHT0(at(next, x).Offset(i))
				if bAhead != nil { // which the CPU's own prefetcher follows poorly
					asm.PREFETCHT0(b.Idx(bAhead, 1).Offset(i))
				}
			}
			u, v := r.hold(at(k.a, x), false), r.hold(b, false)
			r.store(v, at(k.a, x))
			r.store(u, b)
			asm.ADDQ(operand.I8(step), b.Base)
		})
		r.store(lastB, at(k.a, k.width))
		r.store(lastA, last)
		asm.ADDQ(k.aStride, k.a)
		asm.ADDQ(k.bStride, k.b)
	})
}
