package kernel

const (
	vector = 32 // bytes in a register
	line   = 64 // bytes in a cache line
	page   = 4096
)

// A routine is an assembly kernel. Rows and width, in bytes, are a's; neither
// may be 0. It prefetches at a distance of ahead bytes.
type routine func(a *byte, aStride int, b *byte, bStride, rows, width, ahead int)

// sized holds the routines for one size of cell.
type sized struct {
	n                                 int // cells in half a vector; transposes work on blocks of n×2n
	mirror, gather, scatter, exchange routine
}

// fits reports whether k exists and has a block no larger than rows×cols.
func (k *sized) fits(rows, cols int) bool { return k != nil && rows >= k.n && cols >= 2*k.n }

// tuned holds this CPU's routines, which are all nil if it has none.
var tuned struct {
	copy, swap routine
	sized      [9]sized

	pack   func(dst []byte, band *Bands)
	step   func(dst, above, here, below []byte, size int)
	unpack func(band *Bands, src []byte)
	sum    func(dst, above, src *byte, width int) uint32
}

// tunedFor returns the routines for cells of type T, or nil.
func tunedFor[T any]() *sized {
	if size := Size[T](); size < len(tuned.sized) && tuned.sized[size].n > 0 && Plain[T]() {
		return &tuned.sized[size]
	}
	return nil
}

// run calls f on a and b, which has the matching shape.
func run[T any](f routine, a, b Plane[T], ahead int) {
	f((*byte)(a.first), a.stride, (*byte)(b.first), b.stride, a.Rows, a.Cols*Size[T](), ahead)
}
