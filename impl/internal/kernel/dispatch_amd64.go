//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var avx2 = table{
	bySize: [...]sized{
		1: {16, 32, gather1, scatter1, exchange1, mirror1, square1},
		2: {8, 16, gather2, scatter2, exchange2, mirror2, square2},
		3: {4, 8, gather3, scatter3, exchange3, mirror3, square3},
		4: {4, 8, gather4, scatter4, exchange4, mirror4, square4},
		8: {2, 4, gather8, scatter8, exchange8, mirror8, square8},
	},
	copy: copyRows, swap: swap,
	pack: packBands, step: stepPacked, unpack: unpackBands,
	sum: sumRow,
}

// tuned returns the routines for this CPU. It reads the flag on every call, so
// that one process can check both paths by changing it while nothing runs here.
func tuned() *table {
	if cpu.X86.HasAVX2 {
		return &avx2
	}
	return &portable
}
