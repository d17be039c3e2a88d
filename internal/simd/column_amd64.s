//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// runGo says what each operation computes. One loop serves them all: it loads a into Y0, does the
// operation's instructions, and stores Y0. The scalars k and m are in Y2 and Y3.

#define B (R9)(AX*4)
#define C (R10)(AX*4)

#define BEGIN(op, loop, other) \
	CMPQ    DX, $op \
	JNE     other \
loop: \
	VMOVUPS (R8)(AX*4), Y0

#define FINISH(loop, other) \
	VMOVUPS Y0, (DI)(AX*4) \
	ADDQ    $8, AX \
	CMPQ    AX, CX \
	JLT     loop \
	VZEROUPPER \
	RET \
other:

// func runAVX2(op operation, o *operands, w Width)
TEXT ·runAVX2(SB), NOSPLIT, $0-24
	MOVQ         op+0(FP), DX
	MOVQ         o+8(FP), SI
	MOVQ         w+16(FP), CX
	MOVQ         operands_dst(SI), DI
	MOVQ         operands_a(SI), R8
	MOVQ         operands_b(SI), R9
	MOVQ         operands_c(SI), R10
	VBROADCASTSS operands_k(SI), Y2
	VBROADCASTSS operands_m(SI), Y3
	XORQ         AX, AX

	BEGIN(const_opMul, mul, notMul)
	VMULPS B, Y0, Y0
	FINISH(mul, notMul)

	BEGIN(const_opMulAdd, mulAdd, notMulAdd)
	VMULPS B, Y0, Y0
	VADDPS C, Y0, Y0
	FINISH(mulAdd, notMulAdd)

	BEGIN(const_opScale, scale, notScale)
	VMULPS Y2, Y0, Y0
	VADDPS Y3, Y0, Y0
	FINISH(scale, notScale)

	BEGIN(const_opScaleAdd, scaleAdd, notScaleAdd)
	VMULPS Y2, Y0, Y0
	VADDPS B, Y0, Y0
	FINISH(scaleAdd, notScaleAdd)

	BEGIN(const_opLerp, lerp, notLerp)
	VMOVUPS B, Y1
	VSUBPS  Y0, Y1, Y1
	VMULPS  C, Y1, Y1
	VADDPS  Y0, Y1, Y0
	FINISH(lerp, notLerp)

	BEGIN(const_opDiv, div, notDiv)
	VDIVPS B, Y0, Y0
	FINISH(div, notDiv)

	BEGIN(const_opSqrt, sqrt, notSqrt)
	VSQRTPS Y0, Y0
	FINISH(sqrt, notSqrt)

	BEGIN(const_opMax, max, notMax)
	VMAXPS B, Y0, Y0
	FINISH(max, notMax)

	BEGIN(const_opClamp, clamp, notClamp)
	VMAXPS Y2, Y0, Y0
	VMINPS Y3, Y0, Y0
	FINISH(clamp, notClamp)

	BEGIN(const_opAtLeast, atLeast, notAtLeast)
	VCMPPS    $0x1d, B, Y0, Y0
	VPSRLD    $31, Y0, Y0
	VCVTDQ2PS Y0, Y0
	FINISH(atLeast, notAtLeast)

	VZEROUPPER
	RET
