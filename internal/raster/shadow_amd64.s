//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

SPLAT(half, 0.5)
SPLAT(one, 1.0)
SPLAT(epsilon, 1e-30)
SPLAT(farthest, 32767.0)
SPLAT(fixedOne, 16384.0)
EIGHT(beyondThree, 0, 0xffff0000, 0xffffffff, 0xffffffff, 0, 0, 0, 0)
SPLAT(perWeight, 0.00006103515625)

// DEPTHS converts the packet at an offset from SI, and empties it.
#define DEPTHS(offset, dst) \
	VMOVUPS    (offset)(SI), dst \
	VMOVUPS    Y15, (offset)(SI) \
	VMAXPS     epsilon<>(SB), dst, Y2 \
	VDIVPS     Y2, Y12, Y2 \
	VMULPS     Y13, dst, dst \
	VADDPS     Y2, dst, dst \
	VADDPS     Y14, dst, dst \
	VMAXPS     Y15, dst, dst \
	VMINPS     farthest<>(SB), dst, dst \
	VCVTTPS2DQ dst, dst

// func storeShadowTileAVX2(dst []int16, stride int, t *tile, c *depthConversion)
TEXT ·storeShadowTileAVX2(SB), NOSPLIT, $0-48
	MOVQ         dst_base+0(FP), DI
	MOVQ         stride+24(FP), DX
	MOVQ         t+32(FP), SI
	MOVQ         c+40(FP), AX
	VBROADCASTSS depthConversion_inverse(AX), Y12
	VBROADCASTSS depthConversion_linear(AX), Y13
	VBROADCASTSS depthConversion_offset(AX), Y14
	VXORPS       Y15, Y15, Y15
	MOVQ         $(const_tileSize/const_packetHeight), CX

rows:
	LEAQ (DI)(DX*2), R8
	XORQ AX, AX

	// Packing two packets puts their upper rows in one half of the register and their lower in the other.
pair:
	DEPTHS(tile_depth, Y0)
	DEPTHS(tile_depth+32, Y1)
	VPACKSSDW    Y1, Y0, Y0
	VMOVDQU      X0, (DI)(AX*2)
	VEXTRACTI128 $1, Y0, (R8)(AX*2)
	ADDQ         $64, SI
	ADDQ         $8, AX
	CMPQ         AX, $const_tileSize
	JLT          pair

	LEAQ (DI)(DX*4), DI
	DECQ CX
	JNZ  rows
	VZEROUPPER
	RET

// In the PCF shadow filter DI is the lookup, SI the position of the packet's pixels, and Y15 zero.
#define LOOKUP(field, dst) VBROADCASTSS field(DI), dst

#define TERM(row, axis, dst) \
	VBROADCASTSS (shadowLookup_rows+16*row+4*axis)(DI), Y4 \
	VMULPS       (axis*COLUMN)(SI), Y4, Y4 \
	VADDPS       Y4, dst, dst

#define ROW(row, dst) \
	VBROADCASTSS (shadowLookup_rows+16*row+12)(DI), dst \
	TERM(row, 0, dst) \
	TERM(row, 1, dst) \
	TERM(row, 2, dst)

// CENTRE finds the texel nearest to the coordinate c, and sets after to c + ½ within the map.
#define CENTRE(c, after, texel) \
	VMAXPS     Y14, c, after \
	VMINPS     Y6, after, after \
	VADDPS     half<>(SB), after, after \
	VCVTTPS2DQ after, texel

// LEAST takes the least of X11 and of the three rows around the texel whose offset is in AX.
#define LEAST \
	LEAQ    (R9)(AX*2), BX \
	VPMINSW (BX), X11, X11 \
	VPMINSW (BX)(DX*2), X11, X11 \
	VPMINSW (BX)(DX*4), X11, X11

// SPLINE finds the three weights, given what CENTRE left in last.
#define SPLINE(first, middle, last) \
	VROUNDPS   FLOOR, last, first \
	VSUBPS     first, last, last \
	VSUBPS     last, Y14, first \
	VMULPS     first, first, first \
	VMULPS     half<>(SB), first, first \
	VMULPS     last, last, last \
	VMULPS     half<>(SB), last, last \
	VSUBPS     first, Y14, middle \
	VSUBPS     last, middle, middle

#define TO_FIXED(weight) \
	VMULPS    fixedOne<>(SB), weight, weight \
	VCVTPS2DQ weight, weight

// RUN fills dst with the four texels of a row that begin at a lane's offset, which is on the stack.
#define RUN(lane, dst) \
	MOVL         (4*(lane))(SP), AX \
	VPBROADCASTQ (BX)(AX*2), dst

// RUNS puts those of lanes 0, 1, 4 and 5, counting from a lane, side by side.
#define RUNS(lane, dst) \
	RUN(lane, dst) \
	RUN(lane+1, Y6) \
	RUN(lane+4, Y12) \
	RUN(lane+5, Y13) \
	VPBLENDD $0x0c, Y6, dst, dst \
	VPBLENDD $0xc0, Y13, Y12, Y12 \
	VPBLENDD $0xf0, Y12, dst, dst

// LINE compares a row of three texels with the depth in Y2, sums the weights in Y4 and Y5 of those that
// are nearer, negated, and adds that times the row's weight to Y10.
#define LINE(weight) \
	RUNS(0, Y0) \
	RUNS(2, Y1) \
	VSHUFPS   $0x88, Y1, Y0, Y6 \
	VSHUFPS   $0xdd, Y1, Y0, Y1 \
	VPCMPGTW  Y6, Y2, Y0 \
	VPCMPGTW  Y1, Y2, Y1 \
	VPMADDWD  Y4, Y0, Y0 \
	VPMADDWD  Y5, Y1, Y1 \
	VPADDD    Y1, Y0, Y0 \
	VCVTDQ2PS Y0, Y0 \
	VMULPS    weight, Y0, Y0 \
	VADDPS    Y0, Y10, Y10 \
	LEAQ      (BX)(DX*2), BX

// func filterShadowAVX2(lit *simd.Column, position *simd.Vector, packets int, l *shadowLookup)
TEXT ·filterShadowAVX2(SB), NOSPLIT, $32-32
	MOVQ    lit+0(FP), R8
	MOVQ    position+8(FP), SI
	MOVQ    packets+16(FP), CX
	MOVQ    l+24(FP), DI
	MOVL    shadowLookup_stride(DI), DX
	MOVQ    shadowLookup_depths(DI), R9
	LEAQ    2(DX)(DX*1), AX
	SUBQ    AX, R9                          // Offsets then lead one texel up and to the left.
	VMOVUPS one<>(SB), Y14
	VXORPS  Y15, Y15, Y15

packet:
	ROW(0, Y0)
	ROW(1, Y1)
	ROW(2, Y2)
	CMPB       shadowLookup_orthographic(DI), $0
	JNE        locate
	ROW(3, Y3)
	VMAXPS     epsilon<>(SB), Y3, Y3
	VDIVPS     Y3, Y14, Y3
	VMULPS     Y3, Y0, Y0
	VMULPS     Y3, Y1, Y1

locate:
	VMAXPS     Y15, Y2, Y2
	VMINPS     farthest<>(SB), Y2, Y2
	VCVTTPS2DQ Y2, Y2
	LOOKUP(shadowLookup_lastCentred, Y6)
	CENTRE(Y0, Y7, Y12)
	CENTRE(Y1, Y9, Y13)
	LOOKUP(shadowLookup_stride, Y6)
	VPMADDWD   Y6, Y13, Y13
	VPADDD     Y13, Y12, Y12
	VMOVDQU    Y12, (SP)

	// Near the camera a packet mostly falls on the texels of its first and last lanes alone. If nothing
	// around those is nearer than any of its pixels, it is wholly lit.
	VPBROADCASTD X12, Y3
	VPBROADCASTD 28(SP), Y4
	VPCMPEQD     Y12, Y3, Y3
	VPCMPEQD     Y12, Y4, Y4
	VPOR         Y4, Y3, Y3
	VMOVMSKPS    Y3, AX
	CMPL         AX, $0xff
	JNE          filter
	VPCMPEQD     X11, X11, X11
	VPSRLW       $1, X11, X11
	MOVL         (SP), AX
	LEAST
	MOVL         28(SP), AX
	LEAST
	VPOR         beyondThree<>(SB), X11, X11
	VPHMINPOSUW  X11, X11
	VPBROADCASTW X11, Y11
	VPCMPGTW     Y11, Y2, Y11
	VMOVAPS      Y14, Y10
	VPTEST       Y11, Y11
	JZ           done

filter:
	VPSLLD $16, Y2, Y3
	VPOR   Y3, Y2, Y2                       // The depth, in both words.
	VMINPS Y1, Y0, Y3
	VMAXPS Y1, Y0, Y4
	LOOKUP(shadowLookup_last, Y5)
	VSUBPS Y4, Y5, Y4
	VMINPS Y4, Y3, Y3
	LOOKUP(shadowLookup_fade, Y4)
	VMULPS Y4, Y3, Y3
	VMAXPS Y15, Y3, Y3
	VMINPS Y14, Y3, Y3                      // How far inside the border.

	VMOVAPS Y7, Y5
	SPLINE(Y4, Y6, Y5)
	SPLINE(Y7, Y8, Y9)
	TO_FIXED(Y4)
	TO_FIXED(Y5)
	VCVTPS2DQ fixedOne<>(SB), Y6
	VPSUBD  Y4, Y6, Y6
	VPSUBD  Y5, Y6, Y6
	VPSLLD  $16, Y6, Y6
	VPOR    Y6, Y4, Y4

	MOVQ    R9, BX
	VXORPS  Y10, Y10, Y10
	LINE(Y7)
	LINE(Y8)
	LINE(Y9)
	VMULPS  perWeight<>(SB), Y10, Y10
	VMULPS  Y3, Y10, Y10
	VADDPS  Y14, Y10, Y10

done:
	VMOVUPS Y10, (R8)
	ADDQ $32, SI
	ADDQ $32, R8
	DECQ CX
	JNZ  packet
	VZEROUPPER
	RET
