//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This computes what packKernel describes. It is kept by hand for its transposition, which package lane has no
// operation for. DI is the vertex scratch throughout.

#define EXTRA(i) (vertexScratch_extra+i*(vertexScratch_y-vertexScratch_x))(DI)(AX*4)

// MAD adds x times a scalar in memory to sum. It clobbers Y15.
#define MAD(x, scalar, sum) \
	VBROADCASTSS scalar, Y15 \
	VMULPS       x, Y15, Y15 \
	VADDPS       Y15, sum, sum

// TRANSPOSE turns four components of eight vertices into vertices 0 to 3 in the low halves and
// 4 to 7 in the high ones. It clobbers Y12 to Y15.
#define TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Y12 \
	VUNPCKHPS b, a, Y13 \
	VUNPCKLPS d, c, Y14 \
	VUNPCKHPS d, c, Y15 \
	VUNPCKLPD Y14, Y12, a \
	VUNPCKHPD Y14, Y12, b \
	VUNPCKLPD Y15, Y13, c \
	VUNPCKHPD Y15, Y13, d

// MAP_UV applies a row of the UV map, and then the weight in Y8.
#define MAP_UV(row, dst) \
	VBROADCASTSS (vertexScratch_uv+12*row+8)(DI), dst \
	MAD(vertexBlock_u(SI), (vertexScratch_uv+12*row)(DI), dst) \
	MAD(vertexBlock_v(SI), (vertexScratch_uv+12*row+4)(DI), dst) \
	VMULPS       Y8, dst, dst

// KEEP gives the vertex just written its slot, and moves past it only if it is used. That packs
// the vertices without a branch.
#define KEEP(lane) \
	MOVW    R8, (vertexScratch_slots+2*lane)(DI)(AX*2) \
	MOVBQZX (vertexScratch_used+lane)(DI)(AX*1), DX \
	ADDQ    DX, R8 \
	NEGQ    DX \
	ANDQ    $Vertex__size, DX \
	ADDQ    DX, BX

#define PUT_LOW(lane, position, color, invDepth) \
	VMOVUPS position, Vertex_X(BX) \
	VMOVUPS color, Vertex_R(BX) \
	VMOVUPS invDepth, Vertex_InvDepth(BX) \
	KEEP(lane)

#define PUT_HIGH(lane, position, color, invDepth) \
	VEXTRACTF128 $1, position, Vertex_X(BX) \
	VEXTRACTF128 $1, color, Vertex_R(BX) \
	VEXTRACTF128 $1, invDepth, Vertex_InvDepth(BX) \
	KEEP(lane)

// func packByHand(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) int
TEXT ·packByHand(SB), NOSPLIT, $0-72
	MOVQ w+0(FP), DI
	MOVQ blocks_base+8(FP), SI
	MOVQ blocks_len+16(FP), CX
	MOVQ dst_base+32(FP), BX
	MOVQ first+56(FP), R8                  // The next slot.
	XORQ AX, AX                            // The block's first vertex.

block:
	CMPQ vertexScratch_used(DI)(AX*1), $0
	JEQ  next

	VMOVUPS vertexScratch_weight(DI)(AX*4), Y8
	VMOVUPS vertexScratch_screenX(DI)(AX*4), Y0
	VMOVUPS vertexScratch_screenY(DI)(AX*4), Y1
	MAP_UV(0, Y2)
	MAP_UV(1, Y3)
	VMULPS  vertexScratch_r(DI)(AX*4), Y8, Y4
	VMULPS  vertexScratch_g(DI)(AX*4), Y8, Y5
	VMULPS  vertexScratch_b(DI)(AX*4), Y8, Y6
	VMULPS  vertexScratch_a(DI)(AX*4), Y8, Y7
	VXORPS  Y9, Y9, Y9
	VXORPS  Y10, Y10, Y10
	VXORPS  Y11, Y11, Y11
	CMPB    vertexScratch_lighting(DI), $const_PerVertex
	JEQ     write
	VMULPS  EXTRA(0), Y8, Y9
	VMULPS  EXTRA(1), Y8, Y10
	VMULPS  EXTRA(2), Y8, Y11

write:
	PREFETCHT0 1024(BX)                    // The output has mostly left the cache since the last frame.
	PREFETCHT0 1088(BX)
	PREFETCHT0 1152(BX)
	PREFETCHT0 1216(BX)
	PREFETCHT0 1280(BX)
	PREFETCHT0 1344(BX)
	VMOVUPS vertexScratch_invDepth(DI)(AX*4), Y8
	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y4, Y5, Y6, Y7)
	TRANSPOSE(Y8, Y9, Y10, Y11)
	PUT_LOW(0, X0, X4, X8)
	PUT_LOW(1, X1, X5, X9)
	PUT_LOW(2, X2, X6, X10)
	PUT_LOW(3, X3, X7, X11)
	PUT_HIGH(4, Y0, Y4, Y8)
	PUT_HIGH(5, Y1, Y5, Y9)
	PUT_HIGH(6, Y2, Y6, Y10)
	PUT_HIGH(7, Y3, Y7, Y11)

next:
	ADDQ $vertexBlock__size, SI
	ADDQ $8, AX
	DECQ CX
	JNZ  block
	SUBQ first+56(FP), R8
	MOVQ R8, ret+64(FP)
	VZEROUPPER
	RET
