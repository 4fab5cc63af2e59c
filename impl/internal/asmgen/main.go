// Command asmgen writes package kernel's AVX2 assembly. It is a module of its
// own so that users of impl do not inherit avo. Run go generate in this folder.
package main

//go:generate go run . -out ../kernel/avx2_amd64.s -stubs ../kernel/avx2_amd64.go -pkg kernel

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lane   = 16 // bytes within which AVX2 shuffles
	vector = 32 // bytes in a register
	line   = 64 // bytes in a cache line
)

func main() {
	asm.ConstraintExpr("!purego")
	copyRows()
	swapRows()
	for _, size := range []int{1, 2, 3, 4, 8} {
		mirrorRows(size)
		transpose(gather, size)
		transpose(scatter, size)
		transpose(exchange, size)
		square(size)
	}
	packBands()
	stepPacked()
	unpackBands()
	sumRow()
	asm.Generate()
}

// declare starts a function.
func declare(name, doc, signature string) {
	labels = map[string]int{}
	asm.TEXT(name, 0, signature)
	asm.Pragma("noescape")
	asm.Doc(name + " " + doc + ".")
}

// labels counts the uses of each label in the function being written.
var labels map[string]int

// label marks this place, with a number after the name if that is taken.
func label(name string) operand.LabelRef {
	labels[name]++
	if n := labels[name]; n > 1 {
		name = fmt.Sprint(name, n)
	}
	asm.Label(name)
	return operand.LabelRef(name)
}

// finish ends a function.
func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

func arg(name string) reg.Register   { return asm.Load(asm.Param(name), asm.GP64()) }
func base(slice string) reg.Register { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }

// A kernel is a move's function being written. All have the same parameters:
// two planes, and the rows and width in bytes of the first.
type kernel struct {
	a, aStride, b, bStride, rows, width, ahead reg.Register
}

func begin(name, doc string) kernel {
	declare(name, doc, "func(a *byte, aStride int, b *byte, bStride, rows, width, ahead int)")
	return arguments()
}

func arguments() kernel {
	return kernel{arg("a"), arg("aStride"), arg("b"), arg("bStride"), arg("rows"), arg("width"), arg("ahead")}
}

// eachRows repeats body, which must advance a and b, for every n rows, and
// ends the function.
func (k kernel) eachRows(n int, body func()) {
	top := label("rows")
	body()
	asm.SUBQ(operand.U8(n), k.rows)
	asm.JG(top)
	finish()
}

// across repeats body for x = 0, step, 2·step and so on below end, at least once.
func across(end reg.Register, step int, body func(x reg.Register)) {
	x := asm.GP64()
	asm.XORQ(x, x)
	top := label("across")
	body(x)
	asm.ADDQ(operand.U8(step), x)
	asm.CMPQ(x, end)
	asm.JL(top)
}

func at(base, index reg.Register) operand.Mem { return operand.Mem{Base: base, Index: index, Scale: 1} }

// address returns a new register that holds m's address.
func address(m operand.Mem) reg.Register {
	p := asm.GP64()
	asm.LEAQ(m, p)
	return p
}

func load(m operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVDQU(m, v)
	return v
}

// apply returns a new register that holds the result of an instruction.
func apply(instruction func(a, b, result operand.Op), a, b operand.Op) reg.VecVirtual {
	v := asm.YMM()
	instruction(a, b, v)
	return v
}

func allOnes() reg.VecVirtual {
	v := asm.YMM()
	asm.VPCMPEQB(v, v, v)
	return v
}
