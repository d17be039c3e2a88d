//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

EIGHT(laneBit, 1, 2, 4, 8, 16, 32, 64, 128)
SPLAT(half, 0.5)
SPLAT(one, 1.0)
SPLAT(full, 255.0)
SPLAT(lowByte, 0xff)
SPLAT(alphaByte, 0xff000000)

// SATURATE loads a field of the fragments, clamped between 0 and 1.
#define SATURATE(field, dst) \
	VMOVUPS field(R8), dst \
	VMAXPS  Y15, dst, dst \
	VMINPS  Y14, dst, dst

// SCALE multiplies a channel by Y9 and adds the half that makes truncation round.
#define SCALE(channel) \
	VMULPS Y9, channel, channel \
	VADDPS Y13, channel, channel

// OVER adds to a channel the fraction Y7 of the old one.
#define OVER(old, channel) \
	VCVTDQ2PS old, old \
	VMULPS    Y7, old, old \
	VADDPS    old, channel, channel

#define PACK(channel, shift) \
	VCVTTPS2DQ channel, channel \
	VPSLLD     $shift, channel, channel \
	VPOR       channel, Y4, Y4

#define CONSTANTS \
	LEAQ    tileBuffer_fragments(DI), R8 \
	VMOVUPS full<>(SB), Y9 \
	VMOVDQU laneBit<>(SB), Y12 \
	VMOVUPS half<>(SB), Y13 \
	VMOVUPS one<>(SB), Y14 \
	VPXOR   Y15, Y15, Y15

// PIXELS turns to the patch at SI: AX is its packet, BX its first row, Y10 the old pixels and Y11 the mask.
#define PIXELS \
	MOVL         (SI), AX \
	SHRL         $const_patchPacketShift, AX \
	ANDL         $(const_tilePackets-1), AX \
	MOVL         AX, BX \
	ANDL         $~(const_packetsAcross-1), BX \
	ADDL         AX, BX \
	SHLL         $4, BX \
	LEAQ         tileBuffer_color(DI)(BX*1), BX \
	VMOVDQU      (BX), X10 \
	VINSERTI128  $1, (4*const_tileSize)(BX), Y10, Y10 \
	VPBROADCASTD (SI), Y11 \
	VPAND        Y12, Y11, Y11 \
	VPCMPEQD     Y12, Y11, Y11

// PUT adds green and blue to the pixels in Y4, and writes those in the mask.
#define PUT \
	PACK(Y5, 8) \
	PACK(Y6, 16) \
	VBLENDVPS    Y11, Y4, Y10, Y4 \
	VMOVDQU      X4, (BX) \
	VEXTRACTI128 $1, Y4, (4*const_tileSize)(BX)

// func mergeAVX2(e *tileBuffer, patches []patch)
TEXT ·mergeAVX2(SB), NOSPLIT, $0-32
	MOVQ e+0(FP), DI
	MOVQ patches_base+8(FP), SI
	MOVQ patches_len+16(FP), CX
	CONSTANTS
	MOVQ    tileBuffer_tile(DI), R9
	MOVBLZX tileBuffer_pass(DI), R10

patch:
	PIXELS
	SATURATE(fragments_r, Y4)
	SATURATE(fragments_g, Y5)
	SATURATE(fragments_b, Y6)
	CMPL         R10, $const_passOpaque
	JEQ          solid
	SATURATE(fragments_a, Y7)
	CMPL         R10, $const_passBlended
	JEQ          blend

	SHLL         $5, AX
	VMOVUPS      tile_depth(R9)(AX*1), Y0
	VBROADCASTSS tileBuffer_cutoff(DI), Y1
	VCMPPS       GE, Y1, Y7, Y1
	VMOVUPS      fragments_testDepth(R8), Y2
	VCMPPS       GE, Y0, Y2, Y2
	VPAND        Y1, Y11, Y11
	VPAND        Y2, Y11, Y11
	VMOVUPS      fragments_invDepth(R8), Y1
	VMAXPS       Y0, Y1, Y1
	VBLENDVPS    Y11, Y1, Y0, Y0
	VMOVUPS      Y0, tile_depth(R9)(AX*1)
	CMPB         tileBuffer_depthOnly(DI), $0
	JNE          next

solid:
	SCALE(Y4)
	SCALE(Y5)
	SCALE(Y6)
	VCVTTPS2DQ Y4, Y4
	VPOR       alphaByte<>(SB), Y4, Y4

store:
	PUT

next:
	ADDQ         $4, SI
	ADDQ         $32, R8
	DECQ         CX
	JNZ          patch
	VZEROUPPER
	RET

blend:
	VMULPS     full<>(SB), Y7, Y9
	VSUBPS     Y7, Y14, Y7
	VADDPS     Y13, Y9, Y8
	SCALE(Y4)
	SCALE(Y5)
	SCALE(Y6)
	VMOVDQA    Y10, Y0
	UNPACK
	OVER(Y0, Y4)
	OVER(Y1, Y5)
	OVER(Y2, Y6)
	OVER(Y3, Y8)
	VCVTTPS2DQ Y4, Y4
	PACK(Y8, 24)
	JMP        store

// KEEP sets a channel to the fragments' value, plus the fraction of the old one that the tile buffer says.
#define KEEP(field, old, channel) \
	SATURATE(field, channel) \
	SCALE(channel) \
	SATURATE((tileBuffer_dstFactor-tileBuffer_fragments+field), Y7) \
	OVER(old, channel) \
	VMINPS Y9, channel, channel

// func combineAVX2(e *tileBuffer, patches []patch)
TEXT ·combineAVX2(SB), NOSPLIT, $0-32
	MOVQ e+0(FP), DI
	MOVQ patches_base+8(FP), SI
	MOVQ patches_len+16(FP), CX
	CONSTANTS

patch:
	PIXELS
	VMOVDQA    Y10, Y0
	UNPACK
	KEEP(fragments_r, Y0, Y4)
	KEEP(fragments_g, Y1, Y5)
	KEEP(fragments_b, Y2, Y6)
	KEEP(fragments_a, Y3, Y8)
	VCVTTPS2DQ Y4, Y4
	PACK(Y8, 24)
	PUT
	ADDQ       $4, SI
	ADDQ       $32, R8
	DECQ       CX
	JNZ        patch
	VZEROUPPER
	RET
