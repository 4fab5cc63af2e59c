package kernel

const (
	vector = 32 // bytes in a register
	line   = 64 // bytes in a cache line
	page   = 4096
)

// A routine is a kernel that moves bytes. Rows and width, in bytes, are a's;
// neither may be 0. Assembly prefetches at a distance of ahead bytes.
type routine func(a *byte, aStride int, b *byte, bStride, rows, width, ahead int)

// sized holds the routines for one size of cell.
type sized struct {
	rows, cols                int // a block of a, which is the least that can be transposed; powers of two
	gather, scatter, exchange routine

	// mirror takes rows of at least cols cells, and prefetches b too.
	mirror func(a *byte, aStride int, b *byte, bStride, rows, width, ahead, bAhead int)

	// square transposes, in place, a square of whole cols×cols blocks.
	square func(first *byte, stride, side int)
}

// fits reports whether k exists and has a block no larger than rows×cols.
func (k *sized) fits(rows, cols int) bool { return k != nil && rows >= k.rows && cols >= k.cols }

// A table holds the routines of one CPU path. Those that it lacks are nil.
type table struct {
	bySize     [9]sized
	copy, swap routine

	pack   func(dst []byte, band *Bands)
	step   func(dst, above, here, below []byte, size int)
	unpack func(band *Bands, src []byte)
	sum    func(dst, above, src *byte, width int) uint32
}

var portable = table{bySize: wordRoutines()}

// HasAssembly reports whether this CPU runs any of the assembly.
func HasAssembly() bool { return tuned() != &portable }

// tunedFor returns the routines for cells of type T, or nil.
func tunedFor[T any]() *sized {
	bySize := &tuned().bySize
	if size := Size[T](); size < len(bySize) && bySize[size].rows > 0 && Plain[T]() {
		return &bySize[size]
	}
	return nil
}

// run calls f on a and b, which has the matching shape.
func run[T any](f routine, a, b Plane[T], ahead int) {
	f((*byte)(a.first), a.stride, (*byte)(b.first), b.stride, a.Rows, a.Cols*Size[T](), ahead)
}
