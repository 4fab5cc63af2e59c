package kernel

import (
	"encoding/binary"
	"unsafe"
)

const (
	// Word is the length in bytes of the shortest row that Life's loops take.
	Word    = 8
	lowBits = 0x0101010101010101
)

// Bands holds the same row of each of Life's bands, one for each bit of a byte.
type Bands = [8][]byte

// The loops below have no register to spare for bounds or limits. They take
// rows of at least a word, point at the last word of each, and count an offset
// up to 0. The first word overlaps the second, so there is no ragged end:
//
//	|-first-|
//	     |- -16 -|-- -8 -|-- 0 --|

func lastWord(row []byte) unsafe.Pointer { return unsafe.Pointer(&row[len(row)-Word]) }

func nextWord(i int) int { return (i + Word) &^ (Word - 1) }

// PackBands sets bit k of each byte of dst to the same byte of band k.
func PackBands(dst []byte, band *Bands) {
	if tuned().pack != nil && len(dst) >= vector {
		tuned().pack(dst, band)
		return
	}
	to := lastWord(dst)
	b0, b1, b2, b3 := lastWord(band[0]), lastWord(band[1]), lastWord(band[2]), lastWord(band[3])
	b4, b5, b6, b7 := lastWord(band[4]), lastWord(band[5]), lastWord(band[6]), lastWord(band[7])
	for i := Word - len(dst); i <= 0; i = nextWord(i) {
		w := word(b7, i)*2 + word(b6, i)
		w = w*2 + word(b5, i)
		w = w*2 + word(b4, i)
		w = w*2 + word(b3, i)
		w = w*2 + word(b2, i)
		w = w*2 + word(b1, i)
		setWord(to, i, w*2+word(b0, i))
	}
}

// UnpackBands is the inverse of PackBands.
func UnpackBands(band *Bands, src []byte) {
	if tuned().unpack != nil && len(src) >= vector {
		tuned().unpack(band, src)
		return
	}
	from := lastWord(src)
	b0, b1, b2, b3 := lastWord(band[0]), lastWord(band[1]), lastWord(band[2]), lastWord(band[3])
	b4, b5, b6, b7 := lastWord(band[4]), lastWord(band[5]), lastWord(band[6]), lastWord(band[7])
	for i := Word - len(src); i <= 0; i = nextWord(i) {
		setWord(b0, i, word(from, i)&lowBits)
		setWord(b1, i, word(from, i)>>1&lowBits)
		setWord(b2, i, word(from, i)>>2&lowBits)
		setWord(b3, i, word(from, i)>>3&lowBits)
		setWord(b4, i, word(from, i)>>4&lowBits)
		setWord(b5, i, word(from, i)>>5&lowBits)
		setWord(b6, i, word(from, i)>>6&lowBits)
		setWord(b7, i, word(from, i)>>7&lowBits)
	}
}

// StepPacked applies the rule to the packed row here. It and the rows above and
// below it have a border of size bytes at each end, which dst lacks.
func StepPacked(dst, above, here, below []byte, size int) {
	if tuned().step != nil && len(dst) >= vector {
		tuned().step(dst, above, here, below, size)
		return
	}
	to, a, h, b := lastWord(dst), lastWord(above), lastWord(here), lastWord(below)
	for i := Word - len(dst); i <= 0; i = nextWord(i) {
		mid, left := i-size, i-2*size
		a1, a2 := addBits(word(a, i), word(a, mid), word(a, left))
		b1, b2 := addBits(word(b, i), word(b, mid), word(b, left))
		h1, h2 := word(h, i)^word(h, left), word(h, i)&word(h, left)
		ones, carry := addBits(a1, b1, h1)
		twos, fours := addBits(a2, b2, h2)
		// Exactly one two, and a one or a live cell: 3 neighbours, or 2 and alive.
		setWord(to, i, (ones|word(h, mid))&(twos^carry)&^fours)
	}
}

// word and setWord go through package binary, as some CPUs refuse an unaligned load.

func word(p unsafe.Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64((*[Word]byte)(unsafe.Add(p, i))[:])
}

func setWord(p unsafe.Pointer, i int, w uint64) {
	binary.LittleEndian.PutUint64((*[Word]byte)(unsafe.Add(p, i))[:], w)
}

// addBits adds three words bit by bit.
func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
