package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// square writes the kernel that transposes a square in place, in blocks one
// vector wide and as many cells high. It exchanges each block on or above the
// diagonal with its partner. It takes them in groups of 2×2, so that both halves
// of a cache line are used while it is near, and takes the groups along slants,
// since those of one column would crowd into a few cache sets:
//
//	0 1 6 8
//	. 2 7 9
//	. . 3 4
//	. . . 5
func square(size int) {
	declare(fmt.Sprint("square", size), "transposes a square of whole blocks in place", "func(first *byte, stride, side int)")
	first, s, side := arg("first"), stridesOf(arg("stride")), arg("side")
	c := cellsOf(size)
	block := operand.U8(2 * c.n)
	cell := func(row, col reg.Register) reg.Register {
		p := address(operand.Mem{Base: row})
		asm.IMULQ(s.one, p)
		asm.ADDQ(first, p)
		for bit := 1; bit <= size; bit *= 2 {
			if size&bit != 0 {
				asm.LEAQ(operand.Mem{Base: p, Index: col, Scale: uint8(bit)}, p)
			}
		}
		return p
	}
	top, row, col := asm.GP64(), asm.GP64(), asm.GP64()
	asm.XORQ(col, col)
	asm.Label("slant")
	asm.XORQ(top, top)
	asm.Label("column")
	asm.MOVQ(top, row)
	asm.Label("block")
	c.exchangeBlocks(cell(row, col), cell(col, row), s)
	asm.CMPQ(row, top)
	asm.JNE(operand.LabelRef("next"))
	asm.ADDQ(block, row)
	asm.CMPQ(row, col)
	asm.JLE(operand.LabelRef("block"))
	asm.Label("next")
	asm.ADDQ(block, col)
	asm.CMPQ(col, side)
	asm.JGE(operand.LabelRef("edge"))
	asm.TESTQ(operand.U32(block), col)
	asm.JNE(operand.LabelRef("column"))
	asm.ADDQ(2*block, top)
	asm.JMP(operand.LabelRef("column"))
	asm.Label("edge") // the next slant starts one group further from the diagonal
	asm.SUBQ(top, col)
	asm.ADDQ(block, col)
	asm.ANDQ(operand.I32(-2*int32(block)), col)
	asm.CMPQ(col, side)
	asm.JL(operand.LabelRef("slant"))
	finish()
}

// exchangeBlocks gives the blocks at a and b, which may be the same, each
// other's transpose.
func (c cells) exchangeBlocks(a, b reg.Register, s strides) {
	var held []operand.Op
	// As many rows as the second transpose leaves registers for; the rest go on the stack.
	inRegisters := map[int]int{1: 0, 2: 5, 3: 5, 4: 8, 8: 4}[c.size]
	c.turnBlock(a, s, func(v reg.VecVirtual) { held = append(held, keep(v, len(held) >= inRegisters)) })
	asm.CMPQ(a, b)
	asm.JE(operand.LabelRef("diagonal"))
	toA := s.walk(operand.Mem{Base: a}, 0)
	c.turnBlock(b, s, func(v reg.VecVirtual) { c.store(v, toA()) })
	asm.Label("diagonal")
	toB := s.walk(operand.Mem{Base: b}, 0)
	for _, v := range held {
		c.store(fetch(v), toB())
	}
}

// turnBlock hands out the rows of the transpose of the block at p, in order.
// The left half of the block makes the first half of them.
func (c cells) turnBlock(p reg.Register, s strides, out func(reg.VecVirtual)) {
	for half := range 2 {
		corner := operand.Mem{Base: p, Disp: half * c.span()}
		low, high := s.walk(corner, 0), s.walk(corner, c.n)
		shuffle(c.n, c.held, func() reg.VecVirtual { return c.loadLanes(low(), high()) }, out)
	}
}

// strides holds the multiples of a stride with which one instruction can reach
// any of eight rows.
type strides struct{ one, three, five, seven reg.Register }

func stridesOf(one reg.Register) strides {
	three := address(operand.Mem{Base: one, Index: one, Scale: 2})
	return strides{one, three, address(operand.Mem{Base: one, Index: one, Scale: 4}), address(operand.Mem{Base: one, Index: three, Scale: 2})}
}

// walk returns a function that yields one row after another, starting this
// many rows below m.
func (s strides) walk(m operand.Mem, row int) func() operand.Mem {
	return func() operand.Mem {
		for ; row >= 8; row -= 8 {
			m.Base = address(operand.Mem{Base: m.Base, Index: s.one, Scale: 8})
		}
		next := [8]operand.Mem{m, m.Idx(s.one, 1), m.Idx(s.one, 2), m.Idx(s.three, 1), m.Idx(s.one, 4), m.Idx(s.five, 1), m.Idx(s.three, 2), m.Idx(s.seven, 1)}[row]
		row++
		return next
	}
}
