package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A direction says which way a transposing kernel carries cells.
type direction struct {
	name, doc string
	toA, toB  bool
}

var (
	gather   = direction{"gather", "writes b's transpose to a", true, false}
	scatter  = direction{"scatter", "writes a's transpose to b", false, true}
	exchange = direction{"exchange", "gives a and b each other's transpose", true, true}
)

// transpose writes a kernel that works on blocks of n vectors, where a lane
// holds n cells. A vector is one row of a's block, or two rows of b's. The
// loads and stores then do all the crossing of lanes, and each lane is an n×n
// transpose of its own. With n = 2:
//
//	   a            b
//	0 1|2 3        0 4 ─┐ low lanes
//	4 5|6 7   ↔    1 5 ─┘
//	               2 6 ─┐ high lanes
//	               3 7 ─┘
//
// The kernel walks along a's rows, prefetching them, and down b's columns.
func transpose(d direction, size int) {
	k := begin(fmt.Sprint(d.name, size), d.doc)
	c := cellsOf(size)
	n := c.n
	high := asm.GP64() // from a low lane's row of b to its high lane's
	asm.IMUL3Q(operand.U8(n), k.bStride, high)
	k.eachRows(n, func() {
		b := operand.Mem{Base: address(operand.Mem{Base: k.b})}
		across(k.width, 2*c.span(), func(x reg.Register) {
			a := at(k.a, x)
			old, row := make([]operand.Op, n), walk(a, k.aStride)
			for i := range old {
				m := row()
				asm.PREFETCHT0(at(m.Base, k.ahead))
				if d.toB {
					old[i] = keep(c.load(m), d.toA && n > 4 || n > 8)
				}
			}
			if d.toA {
				from, to := walk(b, k.bStride), walk(a, k.aStride)
				shuffle(n, c.held,
					func() reg.VecVirtual {
						m := from()
						if !d.toB { // an exchange's b is in the cache already
							asm.PREFETCHT0(m.Offset(line))
							asm.PREFETCHT0(m.Idx(high, 1).Offset(line))
						}
						return c.loadLanes(m, m.Idx(high, 1))
					},
					func(v reg.VecVirtual) { c.store(v, to()) })
			}
			if d.toB {
				to := walk(b, k.bStride)
				shuffle(n, c.held,
					func() reg.VecVirtual { v := fetch(old[0]); old = old[1:]; return v },
					func(v reg.VecVirtual) { m := to(); c.storeLanes(v, m, m.Idx(high, 1)) })
			}
			asm.LEAQ(b.Idx(high, 2), b.Base)
		})
		down := asm.GP64()
		asm.IMUL3Q(operand.U8(n), k.aStride, down)
		asm.ADDQ(down, k.a)
		asm.ADDQ(operand.U8(c.span()), k.b)
	})
}

// shuffle transposes each lane of n vectors, which it takes from in and hands
// to out in order. It transposes each half of them, then interleaves the two:
//
//	a0 a1 a2 a3 ┬ a0 b0 a1 b1 ┐   a0 b0 c0 d0
//	b0 b1 b2 b3 ┘ a2 b2 a3 b3 ┼   a1 b1 c1 d1
//	c0 c1 c2 c3 ┬ c0 d0 c1 d1 ┤   a2 b2 c2 d2
//	d0 d1 d2 d3 ┘ c2 d2 c3 d3 ┘   a3 b3 c3 d3
func shuffle(n, size int, in func() reg.VecVirtual, out func(reg.VecVirtual)) {
	if n == 1 {
		out(in())
		return
	}
	var first []operand.Op
	shuffle(n/2, size, in, func(v reg.VecVirtual) { first = append(first, keep(v, n > 8 && len(first) >= 4)) })
	shuffle(n/2, size, in, func(second reg.VecVirtual) {
		v := fetch(first[0])
		first = first[1:]
		for _, unpack := range interleave[n/2*size] {
			w := asm.YMM()
			unpack(second, v, w)
			out(w)
		}
	})
}

// interleave gives the instructions for the low and high halves of a lane,
// by the bytes taken at a time.
var interleave = map[int][2]func(...operand.Op){
	1: {asm.VPUNPCKLBW, asm.VPUNPCKHBW},
	2: {asm.VPUNPCKLWD, asm.VPUNPCKHWD},
	4: {asm.VPUNPCKLDQ, asm.VPUNPCKHDQ},
	8: {asm.VPUNPCKLQDQ, asm.VPUNPCKHQDQ},
}

// walk returns a function that yields one row after another, starting at m.
func walk(m operand.Mem, stride reg.Register) func() operand.Mem {
	var p reg.Register
	return func() operand.Mem {
		if p == nil {
			p = address(m)
		} else {
			asm.ADDQ(stride, p)
		}
		return operand.Mem{Base: p}
	}
}

// keep holds v for a later fetch: on the stack if registers are short.
func keep(v reg.VecVirtual, onStack bool) operand.Op {
	if !onStack {
		return v
	}
	m := asm.AllocLocal(vector)
	asm.VMOVDQU(v, m)
	return m
}

func fetch(kept operand.Op) reg.VecVirtual {
	if v, ok := kept.(reg.VecVirtual); ok {
		return v
	}
	return load(kept)
}
