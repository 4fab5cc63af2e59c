//go:build !purego

#include "textflag.h"

// Each vector is summed by adding it to itself, moved along by 1, 2 and 4 cells:
//
//	a  b   c    d    | e      f       g        h
//	a  ab  bc   cd   | e      ef      fg       gh
//	a  ab  abc  abcd | e      ef      efg      efgh
//	a  ab  abc  abcd | abcde  abcdef  abcdefg  abcdefgh

// func sumVectorsAVX2(dst, above, src unsafe.Pointer, n int) uint32
TEXT ·sumVectorsAVX2(SB), NOSPLIT, $0-36
	MOVQ     dst+0(FP), DI
	MOVQ     above+8(FP), BX
	MOVQ     src+16(FP), SI
	MOVQ     n+24(FP), CX
	XORQ     AX, AX
	VPXOR    Y2, Y2, Y2      // the sum so far, in every cell
	VPCMPEQD Y3, Y3, Y3      // as indexes, these pick the last cell

loop:
	VMOVDQU    (SI)(AX*4), Y0
	VPSLLDQ    $4, Y0, Y1
	VPADDD     Y1, Y0, Y0
	VPSLLDQ    $8, Y0, Y1
	VPADDD     Y1, Y0, Y0
	VPSHUFD    $0xff, Y0, Y1
	VPERM2I128 $0x08, Y1, Y1, Y1
	VPADDD     Y1, Y0, Y0
	VPADDD     (BX)(AX*4), Y2, Y1
	VPADDD     Y0, Y1, Y1
	VMOVDQU    Y1, (DI)(AX*4)
	VPERMD     Y0, Y3, Y0
	VPADDD     Y0, Y2, Y2
	ADDQ       $8, AX
	CMPQ       AX, CX
	JLT        loop

	VMOVD X2, AX
	MOVL  AX, ret+32(FP)
	VZEROUPPER
	RET
