//go:build !purego

package impl

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func init() {
	if cpu.X86.HasAVX2 {
		lifePaths = append(lifePaths, lifeLoops{32, packBandsAVX2, stepPackedAVX2, unpackBandsAVX2})
		sumVectors = sumVectorsAVX2
	}
}

//go:noescape
func packBandsAVX2(dst []byte, band *bandRows)

//go:noescape
func stepPackedAVX2(dst, above, here, below []byte, size int)

//go:noescape
func unpackBandsAVX2(band *bandRows, src []byte)

//go:noescape
func sumVectorsAVX2(dst, above, src unsafe.Pointer, n int) uint32
