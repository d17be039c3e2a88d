//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernels_amd64.h"

CONSTANT(one, 1.0)
CONSTANT(half, 0.5)
CONSTANT(signBit, 0x80000000)
CONSTANT(guardBand, 8192.0)

// TRANSFORM computes one coordinate in view space from the position in Y0 to Y2.
#define TRANSFORM(axis, dst) \
	DOT(Y0, Y1, Y2, vertexScratch_modelView+4*axis, DI, 12, dst) \
	VBROADCASTSS (vertexScratch_modelView+36+4*axis)(DI), Y15 \
	VADDPS       Y15, dst, dst

// SNAP scales x by Y1 and rounds it to the subpixel grid.
#define SNAP(x) \
	VMULPS Y1, x, x \
	VADDPS Y13, x, x \
	VSUBPS Y13, x, x

// func projectAVX2(w *vertexScratch, blocks []vertexBlock)
TEXT ·projectAVX2(SB), NOSPLIT, $0-32
	MOVQ         w+0(FP), DI
	MOVQ         blocks_base+8(FP), SI
	MOVQ         blocks_len+16(FP), CX
	XORQ         AX, AX                    // The block's offset in a row.
	VBROADCASTSS SCREEN(screen_near), Y8
	VBROADCASTSS SCREEN(screen_far), Y9
	VBROADCASTSS half<>(SB), Y10
	VBROADCASTSS one<>(SB), Y11
	VBROADCASTSS guardBand<>(SB), Y12
	VBROADCASTSS SCREEN(screen_snapMagic), Y13
	VBROADCASTSS signBit<>(SB), Y14

block:
	VMOVUPS vertexBlock_x(SI), Y0
	VMOVUPS vertexBlock_y(SI), Y1
	VMOVUPS vertexBlock_z(SI), Y2
	TRANSFORM(0, Y3)
	TRANSFORM(1, Y4)
	TRANSFORM(2, Y5)
	VMOVUPS Y3, vertexScratch_x(DI)(AX*1)
	VMOVUPS Y4, vertexScratch_y(DI)(AX*1)
	VMOVUPS Y5, vertexScratch_z(DI)(AX*1)
	VXORPS  Y14, Y5, Y5                    // The distance.

	VBROADCASTSS SCREEN(screen_wOffset), Y0
	MAD(Y5, SCREEN(screen_wPerDepth), Y0)
	VDIVPS       Y0, Y11, Y0
	VMOVUPS      Y0, vertexScratch_weight(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_base), Y2
	MAD(Y5, SCREEN(screen_slope), Y2)
	VMULPS       Y0, Y2, Y2
	VMOVUPS      Y2, vertexScratch_invDepth(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_pixelsPerUnit), Y1
	VMULPS       Y0, Y1, Y1
	SNAP(Y3)
	SNAP(Y4)

	// A comparison that fails sets every bit, which is a NaN.
	VCMPPS  NOT_LE, Y5, Y8, Y6
	VCMPPS  NOT_LE, Y9, Y5, Y7
	VORPS   Y7, Y6, Y6
	VANDNPS Y3, Y14, Y7
	VCMPPS  NOT_LE, Y12, Y7, Y7
	VORPS   Y7, Y6, Y6
	VANDNPS Y4, Y14, Y7
	VCMPPS  NOT_LE, Y12, Y7, Y7
	VORPS   Y7, Y6, Y6

	VBROADCASTSS SCREEN(screen_centreX), Y0
	VADDPS       Y3, Y0, Y0
	VORPS        Y6, Y0, Y0
	VMOVUPS      Y0, vertexScratch_screenX(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_centreY), Y1
	VSUBPS       Y4, Y1, Y1
	VMOVUPS      Y1, vertexScratch_screenY(DI)(AX*1)

	VSUBPS       Y10, Y0, Y0
	VSUBPS       Y10, Y1, Y1
	VUNPCKLPS    Y1, Y0, Y2
	VUNPCKHPS    Y1, Y0, Y3
	VMOVUPS      X2, (vertexScratch_points+0)(DI)(AX*2)
	VMOVUPS      X3, (vertexScratch_points+16)(DI)(AX*2)
	VEXTRACTF128 $1, Y2, (vertexScratch_points+32)(DI)(AX*2)
	VEXTRACTF128 $1, Y3, (vertexScratch_points+48)(DI)(AX*2)

	ADDQ $vertexBlock__size, SI
	ADDQ $32, AX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET
