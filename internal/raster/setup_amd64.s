//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

SPLAT(subpixels, 256.0)
SPLAT(perSubpixel, 0.00390625)
SPLAT(minusPerSubpixel, -0.00390625)
SPLAT(maxCoordinate, const_maxCoordinate)
SPLAT(halfPixel, const_halfPixel)
SPLAT(lastInTile, 63)
SPLAT(magnitude, 0x7fffffff)
EIGHT(roundInwards, 255, 255, 0, 0, 0, 0, 0, 0)
EIGHT(firstPixel, 0, 0, 0x80000000, 0x80000000, 0, 0, 0, 0)

// Doubles, as pairs of words.
EIGHT(minusPerSubpixelWide, 0, 0xbf700000, 0, 0xbf700000, 0, 0xbf700000, 0, 0xbf700000)
EIGHT(beyondTheTile, 0, 0x41d00000, 0, 0x41d00000, 0, 0x41d00000, 0, 0x41d00000)
EIGHT(minusBeyondTheTile, 0, 0xc1d00000, 0, 0xc1d00000, 0, 0xc1d00000, 0, 0xc1d00000)

// In both kernels SI is the indices, R8 the vertices and R9 their number.

// CORNER loads an index, and the offset of its vertex. It leaves if there is no such vertex.
#define CORNER(i, index, offset, leave) \
	MOVWLZX (2*i)(SI), index \
	CMPQ    index, R9 \
	JAE     leave \
	IMUL3L  $vertex__size, index, offset

// FIXED converts the corners at AX, BX and DX to subpixels: (ax, ay, bx, by) in X0 and (cx, cy, cx, cy)
// in X1. Whatever cannot be converted becomes the least integer.
#define FIXED \
	VMOVQ      vertex_X(R8)(AX*1), X0 \
	VMOVHPS    vertex_X(R8)(BX*1), X0, X0 \
	VMOVDDUP   vertex_X(R8)(DX*1), X1 \
	VMULPS     subpixels<>(SB), X0, X0 \
	VMULPS     subpixels<>(SB), X1, X1 \
	VCVTTPS2DQ X0, X0 \
	VCVTTPS2DQ X1, X1

// EXTENT leaves the corners' (left, top, right, bottom) in X2.
#define EXTENT \
	VPSHUFD  $0x4e, X0, X3 \
	VPMINSD  X3, X0, X2 \
	VPMAXSD  X3, X0, X3 \
	VPMINSD  X1, X2, X2 \
	VPMAXSD  X1, X3, X3 \
	VPBLENDD $0x0c, X3, X2, X2

// PIXELS turns that into the pixel centres that it spans.
#define PIXELS \
	VPADDD roundInwards<>(SB), X2, X2 \
	VPSRAD $const_subpixelBits, X2, X2

// func locateAVX2(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, limits *[4]int32)
TEXT ·locateAVX2(SB), NOSPLIT, $0-80
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), CX
	MOVQ    vertices_base+24(FP), R8
	MOVQ    vertices_len+32(FP), R9
	MOVQ    indices_base+48(FP), SI
	MOVQ    limits+72(FP), AX
	VMOVDQU (AX), X8

triangle:
	MOVL $-1, R10                          // Nowhere.
	CORNER(0, AX, AX, store)
	CORNER(1, BX, BX, store)
	CORNER(2, DX, DX, store)
	FIXED
	EXTENT
	VPABSD    X2, X4
	VPMINUD   maxCoordinate<>(SB), X4, X5
	VPCMPEQD  X4, X5, X4                   // Within range.
	VPSUBD    halfPixel<>(SB), X2, X2
	PIXELS
	VPMAXSD   firstPixel<>(SB), X2, X2
	VPMINSD   X8, X2, X2
	VPSHUFD   $0x44, X2, X5
	VPSHUFD   $0xee, X2, X6
	VPCMPGTD  X6, X5, X5                   // Empty.
	VPANDN    X4, X5, X4
	VMOVMSKPS X4, BX
	VPSRAD    $6, X2, X2
	VPACKSSDW X2, X2, X2
	VPACKUSWB X2, X2, X2
	VMOVD     X2, AX
	CMPL      BX, $15
	CMOVLEQ   AX, R10

store:
	MOVL R10, (DI)
	ADDQ $4, DI
	ADDQ $6, SI
	DECQ CX
	JNZ  triangle
	RET

// func setUpAVX2(e *tileBuffer, dst []triangle, vertices []pipeline.Vertex, indices []uint16) int
TEXT ·setUpAVX2(SB), NOSPLIT, $0-88
	MOVQ     e+0(FP), AX
	MOVQ     dst_base+8(FP), DI
	MOVQ     dst_len+16(FP), CX
	MOVQ     vertices_base+32(FP), R8
	MOVQ     vertices_len+40(FP), R9
	MOVQ     indices_base+56(FP), SI
	XORQ     R13, R13                      // The count.
	VMOVDDUP tileBuffer_x(AX), X13
	VPADDD   halfPixel<>(SB), X13, X13
	VMOVSS   tileBuffer_tolerance(AX), X14
	VPXOR    X15, X15, X15

triangle:
	CORNER(0, R10, AX, next)
	CORNER(1, R11, BX, next)
	CORNER(2, R12, DX, next)
	MOVL    R10, (triangle_corners+0)(DI)
	MOVL    R11, (triangle_corners+4)(DI)
	MOVL    R12, (triangle_corners+8)(DI)
	FIXED
	VPSUBD  X13, X0, X0
	VPSUBD  X13, X1, X1
	EXTENT
	PIXELS
	VPMAXSD X15, X2, X2
	VPMINSD lastInTile<>(SB), X2, X2
	VMOVDQU X2, triangle_left(DI)

	// An edge to a lane: their starts in X2 and X3, and their steps in X4 and X5.
	VSHUFPS $0x08, X1, X0, X2
	VSHUFPS $0x5d, X1, X0, X3
	VPSHUFD $0x09, X3, X4
	VPSHUFD $0x09, X2, X5
	VPSUBD  X3, X4, X4
	VPSUBD  X5, X2, X5
	VMOVDQU X4, (triangle_edges+edges_perX)(DI)
	VMOVDQU X5, (triangle_edges+edges_perY)(DI)

	// Their values at the origin, negated. Doubles hold these exactly.
	VCVTDQ2PD   X2, Y2
	VCVTDQ2PD   X3, Y3
	VCVTDQ2PD   X4, Y6
	VCVTDQ2PD   X5, Y7
	VMULPD      Y6, Y2, Y2
	VFMADD231PD Y7, Y3, Y2

	// Twice perX, plus one if perY is positive, is positive for just the top and left edges.
	VPCMPGTD   X15, X5, X6
	VPADDD     X4, X4, X7
	VPSUBD     X6, X7, X7
	VPCMPGTD   X15, X7, X7
	VPCMPEQD   X15, X7, X7
	VCVTDQ2PD  X7, Y7
	VSUBPD     Y7, Y2, Y7
	VMULPD     minusPerSubpixelWide<>(SB), Y7, Y7
	VROUNDPD   FLOOR, Y7, Y7
	VMINPD     beyondTheTile<>(SB), Y7, Y7
	VMAXPD     minusBeyondTheTile<>(SB), Y7, Y7
	VCVTPD2DQY Y7, X7
	VMOVDQU    X7, (triangle_edges+edges_value)(DI)

	// The three values add up to the area.
	VEXTRACTF128 $1, Y2, X3
	VUNPCKHPD    X2, X2, X6
	VSUBSD       X2, X15, X2
	VADDSD       X6, X3, X3
	VSUBSD       X3, X2, X2
	VUCOMISD     X15, X2
	JLS          next
	VCVTSD2SS    X2, X2, X2
	VMOVSS       subpixels<>(SB), X3
	VDIVSS       X2, X3, X3
	VBROADCASTSS X3, X3

	// The second corner's barycentric coordinate follows the third edge, and the third corner's the first.
	VPUNPCKHDQ  X5, X4, X6
	VPUNPCKLDQ  X5, X4, X7
	VPUNPCKLQDQ X7, X6, X6
	VCVTDQ2PS   X6, X6
	VMULPS      X3, X6, X6
	VMOVUPS     X6, triangle_bary1X(DI)
	VCVTDQ2PS   X0, X0
	VMULPS      minusPerSubpixel<>(SB), X0, X0
	VMOVQ       X0, triangle_fromX(DI)

	// The plane of inverse depth.
	VBROADCASTSS vertex_InvDepth(R8)(AX*1), X1
	VBROADCASTSS vertex_InvDepth(R8)(BX*1), X2
	VBROADCASTSS vertex_InvDepth(R8)(DX*1), X3
	VPBLENDD     $0x0c, X3, X2, X2
	VSUBPS       X1, X2, X2
	VMULPS       X6, X2, X2
	VUNPCKHPD    X2, X2, X3
	VADDPS       X3, X2, X2
	VMOVQ        X2, triangle_invDepthX(DI)
	VMULPS       X2, X0, X0
	VMOVSHDUP    X0, X3
	VADDSS       X0, X1, X1
	VADDSS       X3, X1, X1
	VMOVSS       X1, triangle_invDepth(DI)

	VANDPS    magnitude<>(SB), X2, X2
	VANDPS    magnitude<>(SB), X1, X1
	VMOVSHDUP X2, X3
	VADDSS    X3, X2, X2
	VMULSS    perSubpixel<>(SB), X2, X2
	VMULSS    X14, X1, X1
	VADDSS    X1, X2, X2
	VMOVSS    X2, triangle_slack(DI)
	ADDQ      $triangle__size, DI
	INCQ      R13

next:
	ADDQ $6, SI
	DECQ CX
	JNZ  triangle
	MOVQ R13, ret+80(FP)
	VZEROUPPER
	RET
