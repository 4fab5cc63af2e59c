package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cells loads and stores vectors of one size of cell. Three-byte cells are
// spread to four bytes while in a register, so every shuffle serves them too:
//
//	memory  aaabbbcccddd  ↔  lane  aaa.bbb.ccc.ddd.
type cells struct {
	size         int // bytes in memory
	held         int // bytes in a register
	n            int // cells in a lane
	spread, pack reg.VecVirtual
}

func cellsOf(size int) cells {
	if size != 3 {
		return cells{size: size, held: size, n: lane / size}
	}
	return cells{
		size: 3, held: 4, n: 4,
		spread: byteOrder("spread", func(i int) int { return i%lane/4*3 + i%4 }),
		pack:   byteOrder("pack", func(i int) int { return i%lane/3*4 + i%lane%3 }),
	}
}

// span returns the bytes of memory that fill a lane.
func (c cells) span() int { return c.n * c.size }

// load reads a vector from one row.
func (c cells) load(m operand.Mem) reg.VecVirtual {
	if c.size == 3 {
		return c.loadLanes(m, m.Offset(c.span()))
	}
	return load(m)
}

func (c cells) store(v reg.VecVirtual, m operand.Mem) {
	if c.size == 3 {
		c.storeLanes(v, m, m.Offset(c.span()))
		return
	}
	asm.VMOVDQU(v, m)
}

// loadLanes reads each lane of a vector from a place of its own.
func (c cells) loadLanes(low, high operand.Mem) reg.VecVirtual {
	if c.size != 3 {
		return loadLanes(low, high)
	}
	v := asm.YMM()
	// Exactly 12 bytes each, since the next may be unreadable.
	asm.VPBROADCASTQ(low, v)
	for _, part := range []struct {
		broadcast func(...operand.Op)
		from      operand.Mem
		dwords    operand.U8
	}{
		{asm.VPBROADCASTD, low.Offset(8), 0b0000_0100},
		{asm.VPBROADCASTQ, high, 0b0011_0000},
		{asm.VPBROADCASTD, high.Offset(8), 0b0100_0000},
	} {
		w := asm.YMM()
		part.broadcast(part.from, w)
		asm.VPBLENDD(part.dwords, w, v, v)
	}
	asm.VPSHUFB(c.spread, v, v)
	return v
}

func loadLanes(low, high operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTI128(low, v)
	asm.VINSERTI128(operand.U8(1), high, v, v)
	return v
}

func storeLanes(v reg.VecVirtual, low, high operand.Mem) {
	asm.VMOVDQU(v.AsX(), low)
	asm.VEXTRACTI128(operand.U8(1), v, high)
}

func (c cells) storeLanes(v reg.VecVirtual, low, high operand.Mem) {
	if c.size != 3 {
		storeLanes(v, low, high)
		return
	}
	w := asm.XMM()
	asm.VPSHUFB(c.pack, v, v)
	asm.VEXTRACTI128(operand.U8(1), v, w)
	asm.VMOVQ(v.AsX(), low)
	asm.VPEXTRD(operand.U8(2), v.AsX(), low.Offset(8))
	asm.VMOVQ(w, high)
	asm.VPEXTRD(operand.U8(2), w, high.Offset(8))
}

var orders = map[string]operand.Mem{}

// byteOrder returns the operand that has VPSHUFB fill byte i of a vector from
// byte from(i) of the same lane.
func byteOrder(name string, from func(i int) int) reg.VecVirtual {
	if _, ok := orders[name]; !ok {
		order := make([]byte, vector)
		for i := range order {
			order[i] = byte(from(i))
		}
		orders[name] = asm.ConstData(name, operand.String(order))
	}
	return load(orders[name])
}
