//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		tuned.copy, tuned.swap = copyRows, swap
		tuned.pack, tuned.step, tuned.unpack = packBands, stepPacked, unpackBands
		tuned.sum = sumRow
		bySize = [...]sized{
			1: {16, 32, gather1, scatter1, exchange1, mirror1, square1},
			2: {8, 16, gather2, scatter2, exchange2, mirror2, square2},
			3: {4, 8, gather3, scatter3, exchange3, mirror3, square3},
			4: {4, 8, gather4, scatter4, exchange4, mirror4, square4},
			8: {2, 4, gather8, scatter8, exchange8, mirror8, square8},
		}
	}
}
