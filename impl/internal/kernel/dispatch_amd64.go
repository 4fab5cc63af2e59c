//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		tuned.copy, tuned.swap = copyRows, swap
		tuned.pack, tuned.step, tuned.unpack = packBands, stepPacked, unpackBands
		tuned.sum = sumRow
		tuned.sized = [...]sized{
			1: {16, mirror1, gather1, scatter1, exchange1},
			2: {8, mirror2, gather2, scatter2, exchange2},
			3: {4, mirror3, gather3, scatter3, exchange3},
			4: {4, mirror4, gather4, scatter4, exchange4},
			8: {2, mirror8, gather8, scatter8, exchange8},
		}
	}
}
