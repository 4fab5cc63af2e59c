package main

import (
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

// swapRows writes a kernel that exchanges rows of at least a vector. To mirror
// them, it walks b's rows from their ends and reverses each vector.
// The last vectors overlap as in copyRows, so they are read before any write.
func swapRows(name, doc string, size int, mirror bool) {
	k := begin(name, doc+", prefetching a")
	c, reverse := cellsOf(size), func(reg.VecVirtual) {}
	if mirror {
		reverse = c.reverser()
	}
	asm.SUBQ(operand.U8(2*c.span()), k.width)
	k.eachRows(1, func() {
		first, last, step := operand.Mem{Base: k.b}, at(k.b, k.width), 2*c.span()
		if mirror {
			first, last, step = last, first, -step
		}
		store := func(u, v reg.VecVirtual, a, b operand.Mem) {
			reverse(u)
			reverse(v)
			c.store(v, a)
			c.store(u, b)
		}
		u, v := c.load(at(k.a, k.width)), c.load(last)
		b, next := operand.Mem{Base: address(first)}, address(at(k.a, k.ahead))
		across(k.width, 2*c.span(), func(x reg.Register) {
			asm.PREFETCHT0(at(next, x))
			if mirror { // which the CPU's own prefetcher follows poorly
				asm.PREFETCHT0(b.Idx(k.ahead, 1))
			}
			store(c.load(at(k.a, x)), c.load(b), at(k.a, x), b)
			asm.ADDQ(operand.I8(step), b.Base)
		})
		store(u, v, at(k.a, k.width), last)
		asm.ADDQ(k.aStride, k.a)
		asm.ADDQ(k.bStride, k.b)
	})
}
