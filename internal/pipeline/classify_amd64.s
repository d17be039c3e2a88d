//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernels_amd64.h"

CONSTANT(one, 1.0)
CONSTANT(half, 0.5)
CONSTANT(signBit, 0x80000000)

// POINT fills dst with the point whose index is at an offset in the triangle block.
#define POINT(offset, dst) \
	MOVWQZX      (offset)(SI), DX \
	VBROADCASTSD vertexScratch_points(DI)(DX*8), dst

// POINTS puts those of lanes 0, 1, 4 and 5, counting from an offset, side by side.
#define POINTS(offset, dst) \
	POINT(offset+0, dst) \
	POINT(offset+2, Y8) \
	POINT(offset+8, Y9) \
	POINT(offset+10, Y10) \
	VPBLENDD $0x0c, Y8, dst, dst \
	VPBLENDD $0xc0, Y10, Y9, Y9 \
	VPBLENDD $0xf0, Y9, dst, dst

// CORNER fetches one corner of eight triangles. Plain loads beat the gather instructions.
#define CORNER(corner, x, y) \
	POINTS(corner, Y6) \
	POINTS(corner+4, Y7) \
	VSHUFPS $0x88, Y7, Y6, x \
	VSHUFPS $0xdd, Y7, Y6, y

// SPAN finds the first pixel centre that the corners span on one axis. It clears the bits of R10
// where no centre is on the screen, and sets those of R11 where there are more than two.
#define SPAN(a, b, c, last, first) \
	VMINPS       b, a, first \
	VMINPS       c, first, first \
	VROUNDPS     CEIL, first, first \
	VMAXPS       b, a, Y8 \
	VMAXPS       c, Y8, Y8 \
	VROUNDPS     FLOOR, Y8, Y8 \
	VSUBPS       first, Y8, Y9 \
	VBROADCASTSS one<>(SB), Y10 \
	VCMPPS       GT, Y10, Y9, Y9 \
	VMOVMSKPS    Y9, DX \
	ORL          DX, R11 \
	VBROADCASTSS SCREEN(last), Y10 \
	VMINPS       Y10, Y8, Y8 \
	VMAXPS       Y15, first, Y9 \
	VCMPPS       LE, Y8, Y9, Y9 \
	VMOVMSKPS    Y9, DX \
	ANDL         DX, R10

// EDGE holds the centres (0, 0), (1, 0), (0, 1) and (1, 1) against the edge from p to q, with the
// signs in Y13 making the inside positive. Y9 to Y12 keep each centre's least value.
#define EDGE(px, py, qx, qy) \
	VMULPS px, qy, Y6 \
	VMULPS qx, py, Y7 \
	VSUBPS Y6, Y7, Y6 \
	VSUBPS py, qy, Y7 \
	VSUBPS qx, px, Y8 \
	VXORPS Y13, Y6, Y6 \
	VXORPS Y13, Y7, Y7 \
	VXORPS Y13, Y8, Y8 \
	VMINPS Y6, Y9, Y9 \
	VADDPS Y7, Y6, Y7 \
	VMINPS Y7, Y10, Y10 \
	VADDPS Y8, Y6, Y6 \
	VMINPS Y6, Y11, Y11 \
	VADDPS Y8, Y7, Y7 \
	VMINPS Y7, Y12, Y12

// func classifyAVX2(w *vertexScratch, triangles []triangleBlock)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-32
	MOVQ         w+0(FP), DI
	MOVQ         triangles_base+8(FP), SI
	MOVQ         triangles_len+16(FP), CX
	XORQ         AX, AX
	VBROADCASTSS half<>(SB), Y14
	VXORPS       Y15, Y15, Y15

block:
	CORNER(triangleBlock_a, Y0, Y1)
	CORNER(triangleBlock_b, Y2, Y3)
	CORNER(triangleBlock_c, Y4, Y5)

	// The winding, by Kahan's difference of products, whose sign is exact.
	VSUBPS       Y0, Y2, Y6
	VSUBPS       Y1, Y5, Y7
	VMULPS       Y6, Y7, Y13
	VFMSUB213PS  Y13, Y7, Y6               // What that product lost to rounding.
	VSUBPS       Y1, Y3, Y7
	VSUBPS       Y0, Y4, Y8
	VFMSUB231PS  Y7, Y8, Y13
	VSUBPS       Y6, Y13, Y13
	VCMPPS       GT, Y15, Y13, Y6
	VMOVMSKPS    Y6, R8                    // Front.
	VCMPPS       LT, Y15, Y13, Y6
	VMOVMSKPS    Y6, R9                    // Back.
	VCMPPS       UNORDERED, Y13, Y13, Y6
	VMOVMSKPS    Y6, DX
	MOVB         DX, vertexScratch_toClip(DI)(AX*1)

	MOVL  $0xff, R10
	XORL  R11, R11
	SPAN(Y0, Y2, Y4, screen_lastX, Y6)
	SPAN(Y1, Y3, Y5, screen_lastY, Y7)
	ANDNL R10, R11, DX
	JZ    verdict

	// Some are small. Relative to their first centre, everything below is exact.
	VSUBPS       Y6, Y0, Y0
	VSUBPS       Y6, Y2, Y2
	VSUBPS       Y6, Y4, Y4
	VSUBPS       Y7, Y1, Y1
	VSUBPS       Y7, Y3, Y3
	VSUBPS       Y7, Y5, Y5
	VBROADCASTSS signBit<>(SB), Y6
	VANDPS       Y6, Y13, Y13
	VMOVAPS      Y14, Y9
	VMOVAPS      Y14, Y10
	VMOVAPS      Y14, Y11
	VMOVAPS      Y14, Y12
	EDGE(Y0, Y1, Y2, Y3)
	EDGE(Y2, Y3, Y4, Y5)
	EDGE(Y4, Y5, Y0, Y1)
	VMAXPS       Y10, Y9, Y9
	VMAXPS       Y12, Y11, Y11
	VMAXPS       Y11, Y9, Y9
	VCMPPS       LE, Y9, Y15, Y9
	VMOVMSKPS    Y9, DX
	ORL          R11, DX
	ANDL         DX, R10

verdict:
	ANDL R10, R8
	ANDL R10, R9
	MOVB R8, vertexScratch_front(DI)(AX*1)
	MOVB R9, vertexScratch_back(DI)(AX*1)
	ADDQ $triangleBlock__size, SI
	INCQ AX
	CMPQ AX, CX
	JB   block
	VZEROUPPER
	RET
