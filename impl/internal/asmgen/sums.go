package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sumRow writes the kernel for prefix sums. It sums a vector by adding it to
// itself, moved along by 1, 2 and 4 cells:
//
//	a  b   c    d    | e      f       g        h
//	a  ab  bc   cd   | e      ef      fg       gh
//	a  ab  abc  abcd | e      ef      efg      efgh
//	a  ab  abc  abcd | abcde  abcdef  abcdefg  abcdefgh
func sumRow() {
	declare("sumRow", "is [SumRow] for one or more whole vectors of 4-byte integers, and returns their sum", "func(dst, above, src *byte, width int) uint32")
	dst, above, src, width := arg("dst"), arg("above"), arg("src"), arg("width")
	sum, lastCell := asm.YMM(), allOnes() // the sum so far, in every cell
	asm.VPXOR(sum, sum, sum)
	across(width, vector, func(x reg.Register) {
		v, moved, out := load(at(src, x)), asm.YMM(), asm.YMM()
		for _, bytes := range []operand.U8{4, 8} {
			asm.VPSLLDQ(bytes, v, moved)
			asm.VPADDD(moved, v, v)
		}
		asm.VPSHUFD(operand.U8(0xff), v, moved)
		asm.VPERM2I128(operand.U8(0x08), moved, moved, moved)
		asm.VPADDD(moved, v, v)
		asm.VPADDD(at(above, x), sum, out)
		asm.VPADDD(v, out, out)
		asm.VMOVDQU(out, at(dst, x))
		asm.VPERMD(v, lastCell, v)
		asm.VPADDD(v, sum, sum)
	})
	result := asm.GP32()
	asm.VMOVD(sum.AsX(), result)
	asm.Store(result, asm.ReturnIndex(0))
	finish()
}
