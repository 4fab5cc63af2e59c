package impl

// Integer is the constraint on cells that must be whole numbers.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Number is the constraint on cells that are counted or added.
type Number interface {
	Integer | ~float32 | ~float64
}

// isBlank reports whether v is the 0 of a grid of numbers or of characters.
func isBlank[T Number](v T) bool { return v == 0 || v == '0' || v == '.' }

// A bitset is a set of small numbers.
type bitset []uint64

func newBitset(n int) bitset { return make(bitset, n/64+1) }

func (b bitset) has(i int) bool { return b[uint(i)/64]>>(uint(i)%64)&1 != 0 }

// add puts i in the set and reports whether it is new.
func (b bitset) add(i int) bool {
	had := b.has(i)
	b[uint(i)/64] |= 1 << (uint(i) % 64)
	return !had
}
