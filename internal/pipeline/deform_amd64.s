//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The Go fallbacks in skinning.go and morph.go say what these compute, to the bit.

// ADD_DELTA adds a field of the delta at SI, times Y0, to the block at BX.
#define ADD_DELTA(from, to) \
	VMULPS  from(SI), Y0, Y1 \
	VADDPS  to(BX), Y1, Y1 \
	VMOVUPS Y1, to(BX)

// func morphAVX2(blocks []vertexBlock, deltas []morphDelta, weights []float32)
TEXT ·morphAVX2(SB), NOSPLIT, $0-72
	MOVQ blocks_base+0(FP), DI
	MOVQ deltas_base+24(FP), SI
	MOVQ deltas_len+32(FP), CX
	MOVQ weights_base+48(FP), R8

morphDelta:
	MOVL         morphDelta_morph(SI), AX
	TESTL        $0x7fffffff, (R8)(AX*4)
	JZ           next
	VBROADCASTSS (R8)(AX*4), Y0
	IMUL3L       $vertexBlock__size, morphDelta_block(SI), BX
	ADDQ         DI, BX
	ADD_DELTA(morphDelta_x, vertexBlock_x)
	ADD_DELTA(morphDelta_y, vertexBlock_y)
	ADD_DELTA(morphDelta_z, vertexBlock_z)
	ADD_DELTA(morphDelta_nx, vertexBlock_nx)
	ADD_DELTA(morphDelta_ny, vertexBlock_ny)
	ADD_DELTA(morphDelta_nz, vertexBlock_nz)

next:
	ADDQ $morphDelta__size, SI
	DECQ CX
	JNZ  morphDelta
	VZEROUPPER
	RET

// The blended transform of each lane builds up in Y0 to Y11, an element to a register.
#define EACH_ELEMENT(STEP) \
	STEP(0, Y0) \
	STEP(1, Y1) \
	STEP(2, Y2) \
	STEP(3, Y3) \
	STEP(4, Y4) \
	STEP(5, Y5) \
	STEP(6, Y6) \
	STEP(7, Y7) \
	STEP(8, Y8) \
	STEP(9, Y9) \
	STEP(10, Y10) \
	STEP(11, Y11)

#define ZERO(i, sum) VXORPS sum, sum, sum

// ADD_JOINT adds an element of the joint at AX, times the weights in Y12.
#define ADD_JOINT(i, sum) \
	VBROADCASTSS (4*i)(R9)(AX*1), Y13 \
	VMULPS       Y12, Y13, Y13 \
	VADDPS       Y13, sum, sum

// MUL_ROW multiplies the vector whose first component is at a field of the source by three elements.
#define MUL_ROW(field, a, b, c, dst) \
	VMULPS (field+0)(SI), a, dst \
	VMULPS (field+32)(SI), b, Y15 \
	VADDPS Y15, dst, dst \
	VMULPS (field+64)(SI), c, Y15 \
	VADDPS Y15, dst, dst

#define MUL_MATRIX(field) \
	MUL_ROW(field, Y0, Y3, Y6, Y12) \
	MUL_ROW(field, Y1, Y4, Y7, Y13) \
	MUL_ROW(field, Y2, Y5, Y8, Y14)

#define STORE(field) \
	VMOVUPS Y12, (field+0)(DI) \
	VMOVUPS Y13, (field+32)(DI) \
	VMOVUPS Y14, (field+64)(DI)

// func skinAVX2(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine)
TEXT ·skinAVX2(SB), NOSPLIT, $0-96
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), CX
	MOVQ skinWeights_base+48(FP), R8
	MOVQ joints_base+72(FP), R9

block:
	EACH_ELEMENT(ZERO)

jointWeights:
	VMOVUPS jointWeights_weights(R8), Y12
	IMUL3L  $48, jointWeights_joint(R8), AX
	EACH_ELEMENT(ADD_JOINT)
	ADDQ    $jointWeights__size, R8
	CMPB    (jointWeights_last-jointWeights__size)(R8), $0
	JEQ     jointWeights

	MUL_MATRIX(vertexBlock_x)
	VADDPS  Y9, Y12, Y12
	VADDPS  Y10, Y13, Y13
	VADDPS  Y11, Y14, Y14
	STORE(vertexBlock_x)
	MUL_MATRIX(vertexBlock_nx)
	STORE(vertexBlock_nx)
	VMOVUPS vertexBlock_u(SI), Y12
	VMOVUPS vertexBlock_v(SI), Y13
	VMOVUPS Y12, vertexBlock_u(DI)
	VMOVUPS Y13, vertexBlock_v(DI)

	ADDQ $vertexBlock__size, SI
	ADDQ $vertexBlock__size, DI
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET
