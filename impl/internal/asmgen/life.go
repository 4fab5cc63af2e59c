package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const bands = 8 // one for each bit of a byte

func packBands() {
	declare("packBands", "is [PackBands] for rows of at least a vector", "func(dst []byte, band *[8][]byte)")
	dst, band := base("dst"), bandRows()
	eachVector("dst", func(x reg.Register) {
		v := load(at(band[bands-1], x))
		for k := bands - 2; k >= 0; k-- {
			asm.VPADDB(v, v, v)
			asm.VPOR(at(band[k], x), v, v)
		}
		asm.VMOVDQU(v, at(dst, x))
	})
}

func unpackBands() {
	declare("unpackBands", "is [UnpackBands] for rows of at least a vector", "func(band *[8][]byte, src []byte)")
	src, band, lowBits := base("src"), bandRows(), allOnes()
	asm.VPABSB(lowBits, lowBits)
	eachVector("src", func(x reg.Register) {
		v := load(at(src, x))
		for _, row := range band {
			asm.VMOVDQU(apply(asm.VPAND, v, lowBits), at(row, x))
			asm.VPSRLQ(operand.U8(1), v, v)
		}
	})
}

func stepPacked() {
	declare("stepPacked", "is [StepPacked] for rows of at least a vector", "func(dst, above, here, below []byte, size int)")
	dst, above, here, below, size := base("dst"), base("above"), base("here"), base("below"), arg("size")
	eachVector("dst", func(left reg.Register) {
		mid := address(at(left, size))
		right := address(at(mid, size))
		a1, a2 := addBits(load(at(above, left)), load(at(above, mid)), load(at(above, right)))
		b1, b2 := addBits(load(at(below, left)), load(at(below, mid)), load(at(below, right)))
		l, r := load(at(here, left)), load(at(here, right))
		ones, carry := addBits(a1, b1, apply(asm.VPXOR, l, r))
		twos, fours := addBits(a2, b2, apply(asm.VPAND, l, r))
		lives := apply(asm.VPAND, apply(asm.VPOR, at(here, mid), ones), apply(asm.VPXOR, twos, carry))
		asm.VMOVDQU(apply(asm.VPANDN, lives, fours), at(dst, left))
	})
}

// addBits adds three vectors bit by bit.
func addBits(a, b, c operand.Op) (sum, carry operand.Op) {
	odd := apply(asm.VPXOR, a, b)
	return apply(asm.VPXOR, odd, c), apply(asm.VPOR, apply(asm.VPAND, a, b), apply(asm.VPAND, odd, c))
}

// bandRows loads the address of each row of the parameter band.
func bandRows() (rows [bands]reg.Register) {
	band := asm.Dereference(asm.Param("band"))
	for k := range rows {
		rows[k] = asm.Load(band.Index(k).Base(), asm.GP64())
	}
	return rows
}

// eachVector repeats body for x = 0, 32, 64 and so on along the named slice,
// and ends the function. The last turn ends where the slice does, and so may
// overlap the one before it.
func eachVector(slice string, body func(x reg.Register)) {
	last := asm.Load(asm.Param(slice).Len(), asm.GP64())
	asm.SUBQ(operand.U8(vector), last)
	across(last, vector, body)
	body(last)
	finish()
}
