//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernels_amd64.h"

CONSTANT(one, 1.0)
CONSTANT(epsilon, 1e-30)
CONSTANT(curveHalf, 0.78016792)
CONSTANT(curveQuarter, 0.33687941)
CONSTANT(curveLinear, -0.0333269)
CONSTANT(curveOffset, -0.08372043)
CONSTANT(toeSlope, 12.92)
CONSTANT(toeTop, 0.04045)
CONSTANT(maxLinear, 16.0)

// ADD_LIGHT adds a colour in memory, times the factor in Y6 if that is positive, to Y0 to Y2.
#define ADD_LIGHT(color) \
	VMAXPS Y14, Y6, Y6 \
	MAD(Y6, (color+0)(BX), Y0) \
	MAD(Y6, (color+4)(BX), Y1) \
	MAD(Y6, (color+8)(BX), Y2)

#define TINT(channel, x) \
	VBROADCASTSS (vertexScratch_tint+4*channel)(DI), Y15 \
	VMULPS       Y15, x, x

// ENCODE converts x to sRGB and stores it in a row.
#define ENCODE(x, row) \
	VMAXPS       Y14, x, x \
	VBROADCASTSS maxLinear<>(SB), Y15 \
	VMINPS       Y15, x, x \
	VSQRTPS      x, Y4 \
	VBROADCASTSS curveOffset<>(SB), Y5 \
	MAD(Y4, curveHalf<>(SB), Y5) \
	VSQRTPS      Y4, Y4 \
	MAD(Y4, curveQuarter<>(SB), Y5) \
	MAD(x, curveLinear<>(SB), Y5) \
	VBROADCASTSS toeSlope<>(SB), Y15 \
	VMULPS       Y15, x, x \
	VBROADCASTSS toeTop<>(SB), Y15 \
	VMINPS       Y15, x, x \
	VMAXPS       x, Y5, x \
	VMOVUPS      x, row(DI)(AX*4)

#define TO_LIGHT(axis, row, dst) \
	VBROADCASTSS (PunctualLight_Position+4*axis)(BX), dst \
	VSUBPS       row(DI)(AX*4), dst, dst

// func shadeAVX2(w *vertexScratch, blocks []vertexBlock, colors []colorBlock)
TEXT ·shadeAVX2(SB), NOSPLIT, $0-56
	MOVQ         w+0(FP), DI
	MOVQ         blocks_base+8(FP), SI
	MOVQ         blocks_len+16(FP), CX
	MOVQ         colors_base+32(FP), R8
	MOVQ         colors_len+40(FP), R9
	XORQ         AX, AX                    // The block's first vertex.
	VBROADCASTSS one<>(SB), Y12
	VBROADCASTSS epsilon<>(SB), Y13
	VXORPS       Y14, Y14, Y14

block:
	CMPQ vertexScratch_used(DI)(AX*1), $0
	JEQ  next

	// The unit normal goes to Y3 to Y5, and the sum of the light to Y0 to Y2.
	VMOVUPS      vertexBlock_nx(SI), Y0
	VMOVUPS      vertexBlock_ny(SI), Y1
	VMOVUPS      vertexBlock_nz(SI), Y2
	DOT(Y0, Y1, Y2, vertexScratch_normals+0, DI, 12, Y3)
	DOT(Y0, Y1, Y2, vertexScratch_normals+4, DI, 12, Y4)
	DOT(Y0, Y1, Y2, vertexScratch_normals+8, DI, 12, Y5)
	DOT3(Y3, Y4, Y5, Y3, Y4, Y5, Y6)
	VMAXPS       Y13, Y6, Y6
	VSQRTPS      Y6, Y6
	VDIVPS       Y6, Y12, Y6
	VMULPS       Y6, Y3, Y3
	VMULPS       Y6, Y4, Y4
	VMULPS       Y6, Y5, Y5
	VBROADCASTSS (vertexScratch_ambient+0)(DI), Y0
	VBROADCASTSS (vertexScratch_ambient+4)(DI), Y1
	VBROADCASTSS (vertexScratch_ambient+8)(DI), Y2

	CMPB    vertexScratch_lighting(DI), $const_PerPixel
	JNE     prelight
	VMOVUPS Y3, EXTRA(0)
	VMOVUPS Y4, EXTRA(1)
	VMOVUPS Y5, EXTRA(2)

prelight:
	CMPB   vertexScratch_prelit(DI), $0
	JEQ    suns
	VADDPS vertexScratch_r(DI)(AX*4), Y0, Y0
	VADDPS vertexScratch_g(DI)(AX*4), Y1, Y1
	VADDPS vertexScratch_b(DI)(AX*4), Y2, Y2

suns:
	MOVQ  vertexScratch_suns(DI), BX
	MOVQ  (vertexScratch_suns+8)(DI), DX
	TESTQ DX, DX
	JZ    punctual

sun:
	DOT(Y3, Y4, Y5, Sun_ToLight, BX, 4, Y6)
	ADD_LIGHT(Sun_Color)
	ADDQ $Sun__size, BX
	DECQ DX
	JNZ  sun

punctual:
	MOVQ  vertexScratch_punctual(DI), BX
	MOVQ  (vertexScratch_punctual+8)(DI), DX
	TESTQ DX, DX
	JZ    tint

light:
	TO_LIGHT(0, vertexScratch_x, Y7)
	TO_LIGHT(1, vertexScratch_y, Y8)
	TO_LIGHT(2, vertexScratch_z, Y9)
	DOT3(Y3, Y4, Y5, Y7, Y8, Y9, Y6)
	DOT3(Y7, Y8, Y9, Y7, Y8, Y9, Y10)
	VMAXPS       Y13, Y10, Y10             // The square of the distance.
	VBROADCASTSS PunctualLight_Range(BX), Y11
	VMULPS       Y11, Y11, Y11
	VDIVPS       Y11, Y10, Y11
	VMULPS       Y11, Y11, Y11
	VSUBPS       Y11, Y12, Y11
	VMAXPS       Y14, Y11, Y11             // The window.
	CMPL         PunctualLight_ConeOffset(BX), $0
	JEQ          falloff

	VBROADCASTSS (PunctualLight_ConeAxis+0)(BX), Y15
	VMULPS       Y15, Y7, Y7
	MAD(Y8, (PunctualLight_ConeAxis+4)(BX), Y7)
	MAD(Y9, (PunctualLight_ConeAxis+8)(BX), Y7)
	VSQRTPS      Y10, Y8
	VDIVPS       Y8, Y7, Y7
	VBROADCASTSS PunctualLight_ConeOffset(BX), Y8
	VSUBPS       Y8, Y7, Y7
	VMAXPS       Y14, Y7, Y7
	VMINPS       Y12, Y7, Y7
	VMULPS       Y7, Y7, Y7
	VMULPS       Y7, Y11, Y11

falloff:
	VMULPS       Y11, Y6, Y6
	VSQRTPS      Y10, Y7
	VMULPS       Y10, Y7, Y7
	VDIVPS       Y7, Y6, Y6
	ADD_LIGHT(PunctualLight_Color)
	ADDQ         $PunctualLight__size, BX
	DECQ         DX
	JNZ          light

tint:
	TINT(0, Y0)
	TINT(1, Y1)
	TINT(2, Y2)
	VBROADCASTSS (vertexScratch_tint+12)(DI), Y3
	TESTQ        R9, R9
	JZ           store
	VMULPS       colorBlock_r(R8), Y0, Y0
	VMULPS       colorBlock_g(R8), Y1, Y1
	VMULPS       colorBlock_b(R8), Y2, Y2
	VMULPS       colorBlock_a(R8), Y3, Y3

store:
	ENCODE(Y0, vertexScratch_r)
	ENCODE(Y1, vertexScratch_g)
	ENCODE(Y2, vertexScratch_b)
	VMOVUPS Y3, vertexScratch_a(DI)(AX*4)

next:
	ADDQ $vertexBlock__size, SI
	ADDQ $colorBlock__size, R8
	ADDQ $8, AX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET
