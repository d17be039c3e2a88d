//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

EIGHT(laneX, 0, 1, 2, 3, 0, 1, 2, 3)
EIGHT(laneY, 0, 0, 0, 0, 1, 1, 1, 1)
EIGHT(blockX, 0, 8, 16, 24, 32, 40, 48, 56)
SPLAT(seven, 7)
SPLAT(two, 2.0)
SPLAT(four, 4.0)
SPLAT(infinity, 0x7f800000)

// Throughout:
//	SI  the triangle       R8  its number, shifted as in a patch
//	DI  the tile           R9  the next patch to write
//	R10 the end of the triangles
//	Y15 all ones if depth is to be left alone, otherwise zero

#define EDGE(i, field) (triangle_edges+field+4*i)(SI)

// On the stack, for each edge: its steps from one packet to the next, across and down, and its
// greatest value in each block of the current row. Then the same for inverse depth.
#define ACROSS(i) (0+32*i)(SP)
#define DOWN(i)   (96+32*i)(SP)
#define BEST(i)   (192+32*i)(SP)
#define NEAREST   288(SP)

// EDGE_AT evaluates an edge at the pixels (Y3, Y4), and stores its steps.
#define EDGE_AT(i, dst) \
	VPBROADCASTD EDGE(i, edges_perX), Y5 \
	VPBROADCASTD EDGE(i, edges_perY), Y6 \
	VPBROADCASTD EDGE(i, edges_value), dst \
	VPMULLD      Y3, Y5, Y7 \
	VPADDD       Y7, dst, dst \
	VPMULLD      Y4, Y6, Y7 \
	VPADDD       Y7, dst, dst \
	VPSLLD       $2, Y5, Y5 \
	VMOVDQU      Y5, ACROSS(i) \
	VPADDD       Y6, Y6, Y6 \
	VMOVDQU      Y6, DOWN(i)

// START takes the pixel (AX, BX), the first of a packet. It leaves the edges there in Y0 to Y2, the
// part of inverse depth that depends on x in Y8 and, for the next packet across, Y9, and y in Y4.
// DX becomes the patch with an empty mask, and R11 the address of its depth.
#define START \
	VMOVD        AX, X3 \
	VMOVD        BX, X4 \
	VPBROADCASTD X3, Y3 \
	VPBROADCASTD X4, Y4 \
	VPADDD       laneX<>(SB), Y3, Y3 \
	VPADDD       laneY<>(SB), Y4, Y4 \
	EDGE_AT(0, Y0) \
	EDGE_AT(1, Y1) \
	EDGE_AT(2, Y2) \
	VCVTDQ2PS    Y3, Y3 \
	VCVTDQ2PS    Y4, Y4 \
	VBROADCASTSS triangle_invDepth(SI), Y5 \
	VBROADCASTSS triangle_invDepthX(SI), Y6 \
	VADDPS       four<>(SB), Y3, Y9 \
	VMULPS       Y6, Y3, Y8 \
	VMULPS       Y6, Y9, Y9 \
	VADDPS       Y5, Y8, Y8 \
	VADDPS       Y5, Y9, Y9 \
	MOVQ         BX, DX \
	SHLQ         $5, DX \
	ADDQ         AX, DX \
	LEAQ         tile_depth(DI)(DX*8), R11 \
	SHLQ         $(const_patchPacketShift-2), DX \
	ORQ          R8, DX

// PACKET finishes the packet that is n on from START's. Y5 has its edges or-ed together, and Y10
// the part of inverse depth that depends on y. A patch is always written, and kept if it has a pixel.
// Y11 follows the farthest depth.
#define PACKET(n, fromX) \
	VADDPS    Y10, fromX, Y6 \
	VMOVUPS   (32*(n))(R11), Y3 \
	VADDPS    Y13, Y6, Y7 \
	VCMPPS    GE, Y3, Y7, Y7 \
	VANDNPS   Y7, Y5, Y7 \
	VMOVMSKPS Y7, CX \
	VMAXPS    Y3, Y6, Y6 \
	VORPS     Y15, Y5, Y5 \
	VBLENDVPS Y5, Y3, Y6, Y3 \
	VMOVUPS   Y3, (32*(n))(R11) \
	VMINPS    Y3, Y11, Y11 \
	LEAL      ((n)<<const_patchPacketShift)(DX)(CX*1), R14 \
	MOVL      R14, (R9) \
	ADDL      $255, CX \
	SHRL      $8, CX \
	LEAQ      (R9)(CX*4), R9

// PAIR does two packets side by side.
#define PAIR(row) \
	VMULPS Y12, Y4, Y10 \
	VPOR   Y0, Y1, Y5 \
	VPOR   Y2, Y5, Y5 \
	PACKET(row*const_packetsAcross, Y8) \
	VPADDD ACROSS(0), Y0, Y5 \
	VPADDD ACROSS(1), Y1, Y6 \
	VPADDD ACROSS(2), Y2, Y7 \
	VPOR   Y6, Y5, Y5 \
	VPOR   Y7, Y5, Y5 \
	PACKET(row*const_packetsAcross+1, Y9)

#define STEP_DOWN \
	VPADDD DOWN(0), Y0, Y0 \
	VPADDD DOWN(1), Y1, Y1 \
	VPADDD DOWN(2), Y2, Y2 \
	VADDPS two<>(SB), Y4, Y4

// BEST_CORNERS finds an edge's greatest value in each block of the row at y = Y4. Y14 is zero.
#define BEST_CORNERS(i) \
	VPBROADCASTD EDGE(i, edges_perX), Y5 \
	VPBROADCASTD EDGE(i, edges_perY), Y6 \
	VPBROADCASTD EDGE(i, edges_value), Y0 \
	VPMAXSD      Y14, Y5, Y1 \
	VPMAXSD      Y14, Y6, Y2 \
	VPADDD       Y2, Y1, Y1 \
	VPMULLD      seven<>(SB), Y1, Y1 \
	VPMULLD      blockX<>(SB), Y5, Y5 \
	VPMULLD      Y4, Y6, Y6 \
	VPADDD       Y1, Y0, Y0 \
	VPADDD       Y6, Y5, Y5 \
	VPADDD       Y5, Y0, Y0 \
	VMOVDQU      Y0, BEST(i)

// NEXT_BLOCKS leaves the current row's greatest values of an edge in dst, and steps them down.
#define NEXT_BLOCKS(i, dst) \
	VMOVDQU      BEST(i), dst \
	VPBROADCASTD EDGE(i, edges_perY), Y5 \
	VPSLLD       $3, Y5, Y5 \
	VPADDD       dst, Y5, Y5 \
	VMOVDQU      Y5, BEST(i)

// func coverAVX2(e *tileBuffer, from, to int, dst []patch) int
TEXT ·coverAVX2(SB), NOSPLIT, $320-56
	MOVQ   e+0(FP), AX
	MOVQ   from+8(FP), R8
	MOVQ   to+16(FP), R10
	MOVQ   dst_base+24(FP), R9
	MOVQ   tileBuffer_tile(AX), DI
	IMUL3Q $triangle__size, R8, SI
	IMUL3Q $triangle__size, R10, R10
	LEAQ   tileBuffer_triangles(AX)(SI*1), SI
	LEAQ   tileBuffer_triangles(AX)(R10*1), R10
	SHLQ   $const_patchTriangleShift, R8
	VPXOR  Y14, Y14, Y14
	VPXOR  Y15, Y15, Y15
	CMPB   tileBuffer_pass(AX), $const_passOpaque
	JEQ    triangle
	VPCMPEQD Y15, Y15, Y15

triangle:
	VBROADCASTSS triangle_invDepthY(SI), Y12
	VBROADCASTSS triangle_slack(SI), Y13

	// A triangle within two packets each way is tiny, and one within two by four is small. Neither is
	// worth testing blocks for. The packets are shifted back if they would overhang the tile.
	MOVL    triangle_left(SI), AX
	MOVL    triangle_top(SI), BX
	ANDL    $~3, AX
	ANDL    $~1, BX
	MOVL    triangle_right(SI), CX
	MOVL    triangle_bottom(SI), R12
	SUBL    AX, CX
	SUBL    BX, R12
	ORL     R12, CX
	CMPL    CX, $8
	JAE     large
	MOVL    $(const_tileSize-8), CX
	CMPL    AX, CX
	CMOVLHI CX, AX
	CMPL    R12, $4
	JAE     small
	MOVL    $(const_tileSize-4), CX
	CMPL    BX, CX
	CMOVLHI CX, BX
	START
	PAIR(0)
	STEP_DOWN
	PAIR(1)
	JMP     next

small:
	CMPL    BX, CX
	CMOVLHI CX, BX
	START
	PAIR(0)
	STEP_DOWN
	PAIR(1)
	STEP_DOWN
	PAIR(2)
	STEP_DOWN
	PAIR(3)
	JMP     next

large:
	// R13 gets a bit for each column of blocks that the box spans.
	MOVL triangle_right(SI), CX
	SHRL $3, CX
	MOVL $2, R13
	SHLL CX, R13
	MOVL AX, CX
	SHRL $3, CX
	MOVL $1, AX
	SHLL CX, AX
	SUBL AX, R13
	ANDL $0xff, R13

	ANDL         $~7, BX
	VMOVD        BX, X4
	VPBROADCASTD X4, Y4
	BEST_CORNERS(0)
	BEST_CORNERS(1)
	BEST_CORNERS(2)

	// The same for inverse depth, at y = 0. Twice the slack leaves room for any rounding.
	VBROADCASTSS triangle_invDepthX(SI), Y5
	VBROADCASTSS triangle_invDepth(SI), Y0
	VMAXPS       Y14, Y5, Y1
	VMAXPS       Y14, Y12, Y2
	VADDPS       Y2, Y1, Y1
	VCVTDQ2PS    seven<>(SB), Y2
	VCVTDQ2PS    blockX<>(SB), Y3
	VFMADD231PS  Y2, Y1, Y0
	VFMADD231PS  Y3, Y5, Y0
	VFMADD231PS  two<>(SB), Y13, Y0
	VMOVUPS      Y0, NEAREST

row:
	// R12 gets the blocks of this row that no edge rules out and that are that pass the hierarchical Z test.
	NEXT_BLOCKS(0, Y0)
	NEXT_BLOCKS(1, Y1)
	NEXT_BLOCKS(2, Y2)
	VMOVD        BX, X4
	VPBROADCASTD X4, Y4
	VCVTDQ2PS    Y4, Y4
	VFMADD213PS  NEAREST, Y12, Y4
	VCMPPS       LT, tile_hiZ(DI)(BX*4), Y4, Y4
	VPOR         Y1, Y0, Y0
	VPOR         Y4, Y2, Y2
	VPOR         Y2, Y0, Y0
	VMOVMSKPS    Y0, R12
	ANDNL        R13, R12, R12
	JZ           nextRow

block:
	TZCNTL   R12, AX
	SHLL     $3, AX
	START
	VMOVUPS  infinity<>(SB), Y11
	PAIR(0)
	STEP_DOWN
	PAIR(1)
	STEP_DOWN
	PAIR(2)
	STEP_DOWN
	PAIR(3)

	VEXTRACTF128 $1, Y11, X3
	VMINPS       X3, X11, X11
	VPERMILPS    $0x4e, X11, X3
	VMINPS       X3, X11, X11
	VMOVSHDUP    X11, X3
	VMINPS       X3, X11, X11
	SHRL         $3, AX
	ADDL         BX, AX
	VMOVSS       X11, tile_hiZ(DI)(AX*4)
	BLSRL        R12, R12
	JNZ          block

nextRow:
	ADDL $8, BX
	CMPL BX, triangle_bottom(SI)
	JLE  row

next:
	ADDQ $(1<<const_patchTriangleShift), R8
	ADDQ $triangle__size, SI
	CMPQ SI, R10
	JB   triangle
	SUBQ dst_base+24(FP), R9
	SHRQ $2, R9
	MOVQ R9, ret+48(FP)
	VZEROUPPER
	RET
