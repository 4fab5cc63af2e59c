//go:build !purego

// The loops of life_words.go, 32 bytes at a time.

#include "textflag.h"

// A loop runs with AX = 0, 32, 64 and so on along a row of CX bytes. Its last
// turn ends where the row does, and so may overlap the one before it.
#define LOOP \
	SUBQ $32, CX \
	XORQ AX, AX  \
loop:

#define END \
	CMPQ    AX, CX  \
	JEQ     done    \
	ADDQ    $32, AX \
	CMPQ    AX, CX  \
	CMOVQGT CX, AX  \
	JMP     loop    \
done:               \
	VZEROUPPER      \
	RET

// BANDS loads the address of each row of the bandRows at BX.
#define BANDS \
	MOVQ (0*24)(BX), SI  \
	MOVQ (1*24)(BX), DI  \
	MOVQ (2*24)(BX), R8  \
	MOVQ (3*24)(BX), R9  \
	MOVQ (4*24)(BX), R10 \
	MOVQ (5*24)(BX), R11 \
	MOVQ (6*24)(BX), R12 \
	MOVQ (7*24)(BX), R13

#define PACK(band) \
	VPADDB Y0, Y0, Y0 \
	VPOR   (band)(AX*1), Y0, Y0

#define UNPACK(band) \
	VPAND   Y0, Y2, Y1       \
	VMOVDQU Y1, (band)(AX*1) \
	VPSRLQ  $1, Y0, Y0

// ADDBITS adds a, b and c bit by bit, leaving the sum in a and the carry in b.
#define ADDBITS(a, b, c) \
	VPXOR a, b, Y8  \
	VPAND a, b, b   \
	VPXOR c, Y8, a  \
	VPAND c, Y8, Y8 \
	VPOR  Y8, b, b

// func packBandsAVX2(dst []byte, band *bandRows)
TEXT ·packBandsAVX2(SB), NOSPLIT, $0-32
	MOVQ dst_base+0(FP), DX
	MOVQ dst_len+8(FP), CX
	MOVQ band+24(FP), BX
	BANDS
	LOOP
	VMOVDQU (R13)(AX*1), Y0
	PACK(R12)
	PACK(R11)
	PACK(R10)
	PACK(R9)
	PACK(R8)
	PACK(DI)
	PACK(SI)
	VMOVDQU Y0, (DX)(AX*1)
	END

// func unpackBandsAVX2(band *bandRows, src []byte)
TEXT ·unpackBandsAVX2(SB), NOSPLIT, $0-32
	MOVQ band+0(FP), BX
	MOVQ src_base+8(FP), DX
	MOVQ src_len+16(FP), CX
	BANDS
	VPCMPEQB Y2, Y2, Y2
	VPABSB   Y2, Y2     // 1 in every byte
	LOOP
	VMOVDQU (DX)(AX*1), Y0
	UNPACK(SI)
	UNPACK(DI)
	UNPACK(R8)
	UNPACK(R9)
	UNPACK(R10)
	UNPACK(R11)
	UNPACK(R12)
	UNPACK(R13)
	END

// func stepPackedAVX2(dst, above, here, below []byte, size int)
TEXT ·stepPackedAVX2(SB), NOSPLIT, $0-104
	MOVQ dst_base+0(FP), DX
	MOVQ dst_len+8(FP), CX
	MOVQ above_base+24(FP), R8
	MOVQ here_base+48(FP), R9
	MOVQ below_base+72(FP), R10
	MOVQ size+96(FP), BX
	LOOP
	LEAQ    (AX)(BX*1), SI      // the middle column
	LEAQ    (AX)(BX*2), DI      // the right column
	VMOVDQU (R8)(AX*1), Y0
	VMOVDQU (R8)(SI*1), Y1
	ADDBITS(Y0, Y1, (R8)(DI*1))
	VMOVDQU (R10)(AX*1), Y2
	VMOVDQU (R10)(SI*1), Y3
	ADDBITS(Y2, Y3, (R10)(DI*1))
	VMOVDQU (R9)(AX*1), Y5
	VPXOR   (R9)(DI*1), Y5, Y4
	VPAND   (R9)(DI*1), Y5, Y5
	ADDBITS(Y0, Y2, Y4)         // ones, carry
	ADDBITS(Y1, Y3, Y5)         // twos, fours
	VPOR    (R9)(SI*1), Y0, Y0
	VPXOR   Y2, Y1, Y1
	VPAND   Y1, Y0, Y0
	VPANDN  Y0, Y3, Y0
	VMOVDQU Y0, (DX)(AX*1)
	END
