//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

EIGHT(laneX, 0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0)
EIGHT(laneY, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)
SPLAT(half, 0.5)
SPLAT(one, 1.0)
SPLAT(oneAndAHalf, 1.5)
SPLAT(perFull, 0.00392156862745098)
SPLAT(weightScale, 256.0)
SPLAT(columnBits, 60)
SPLAT(rowBits, 62)
SPLAT(lowByte, 0xff)
SPLAT(alternateBytes, 0x00ff00ff)
SPLAT(halfWords, 0x00800080)
SPLAT(wholeWords, 0x01000100)

// On the stack, each with a lane for every attribute in the order of a vertex: their
// steps across and down, and their values at the first pixel of the packet.
#define PER_X 0
#define PER_Y 32
#define FIRST 64

#define CORNER_AT(i, from, dst) \
	IMUL3L  $vertex__size, (triangle_corners+4*i)(BX), AX \
	VMOVUPS from(R10)(AX*1), dst

// DERIVATIVES finds all the attributes' steps in one direction, from their differences in Y1 and Y2, and
// carries their values in Y13 to pixel (0, 0).
#define DERIVATIVES(second, third, from, slot, steps) \
	VBROADCASTSS second(BX), Y3 \
	VBROADCASTSS third(BX), Y4 \
	VMULPS       Y1, Y3, Y3 \
	VMULPS       Y2, Y4, Y4 \
	VADDPS       Y4, Y3, steps \
	VMOVUPS      steps, slot(SP) \
	VBROADCASTSS from(BX), Y4 \
	VMULPS       Y4, steps, Y3 \
	VADDPS       Y3, Y13, Y13

// SPREAD finds how the i-th attribute differs between a packet's first pixel and each of its lanes.
#define SPREAD(i, dst) \
	VBROADCASTSS (PER_X+4*i)(SP), Y0 \
	VBROADCASTSS (PER_Y+4*i)(SP), Y1 \
	VMULPS       laneX<>(SB), Y0, Y0 \
	VMULPS       laneY<>(SB), Y1, Y1 \
	VADDPS       Y0, Y1, dst

// ATTRIBUTE evaluates the i-th attribute over the packet and multiplies it by Y2.
#define ATTRIBUTE(i, spread, field) \
	VBROADCASTSS (FIRST+4*i)(SP), Y0 \
	VADDPS       spread, Y0, Y0 \
	VMULPS       Y2, Y0, Y0 \
	VMOVUPS      Y0, field(R8)

// PLANES turns to the triangle whose number is in AX, and to eight floats of its vertices.
#define PLANES(from) \
	MOVL   AX, R9 \
	IMUL3Q $triangle__size, AX, AX \
	LEAQ   tileBuffer_triangles(DI)(AX*1), BX \
	CORNER_AT(0, from, Y13) \
	CORNER_AT(1, from, Y1) \
	CORNER_AT(2, from, Y2) \
	VSUBPS Y13, Y1, Y1 \
	VSUBPS Y13, Y2, Y2 \
	DERIVATIVES(triangle_bary1X, triangle_bary2X, triangle_fromX, PER_X, Y14) \
	DERIVATIVES(triangle_bary1Y, triangle_bary2Y, triangle_fromY, PER_Y, Y15)

// PACKET evaluates the planes at the first pixel of the patch at SI, whose position it leaves in Y2 and Y3.
#define PACKET \
	VPBROADCASTD (SI), Y1 \
	VPSRLD       $(const_patchPacketShift-2), Y1, Y0 \
	VPSRLD       $(const_patchPacketShift+3), Y1, Y1 \
	VPAND        columnBits<>(SB), Y0, Y0 \
	VPAND        rowBits<>(SB), Y1, Y1 \
	VCVTDQ2PS    Y0, Y2 \
	VCVTDQ2PS    Y1, Y3 \
	VMULPS       Y14, Y2, Y0 \
	VMULPS       Y15, Y3, Y1 \
	VADDPS       Y13, Y0, Y0 \
	VADDPS       Y1, Y0, Y0 \
	VMOVUPS      Y0, FIRST(SP)

// CLIP_W sets Y2 to w, which is 1 over the weight, given the inverse depth in Y4.
#define CLIP_W \
	VBROADCASTSS tileBuffer_wPerDepth(DI), Y2 \
	VBROADCASTSS tileBuffer_wOffset(DI), Y3 \
	VMULPS       Y4, Y2, Y2 \
	VADDPS       Y3, Y2, Y2 \
	VDIVPS       Y2, Y5, Y2

// func interpolateAVX2(e *tileBuffer, patches []patch, vertices []pipeline.Vertex)
TEXT ·interpolateAVX2(SB), NOSPLIT, $96-56
	MOVQ    e+0(FP), DI
	MOVQ    patches_base+8(FP), SI
	MOVQ    patches_len+16(FP), CX
	MOVQ    vertices_base+32(FP), R10
	LEAQ    tileBuffer_fragments(DI), R8
	MOVL    $-1, R9                        // The triangle whose planes are in Y6 to Y15.
	MOVBLZX tileBuffer_pass(DI), R11
	VMOVUPS one<>(SB), Y5

patch:
	MOVL (SI), AX
	SHRL $const_patchTriangleShift, AX
	CMPL AX, R9
	JEQ  evaluate

	PLANES(vertex_U)
	SPREAD(0, Y6)
	SPREAD(1, Y7)
	SPREAD(2, Y8)
	SPREAD(3, Y9)
	SPREAD(4, Y10)
	SPREAD(5, Y11)
	SPREAD(6, Y12)

evaluate:
	PACKET

	VBROADCASTSS (FIRST+4*6)(SP), Y4
	VADDPS       Y12, Y4, Y4               // Inverse depth.
	CLIP_W
	ATTRIBUTE(0, Y6, fragments_u)
	ATTRIBUTE(1, Y7, fragments_v)
	ATTRIBUTE(2, Y8, fragments_r)
	ATTRIBUTE(3, Y9, fragments_g)
	ATTRIBUTE(4, Y10, fragments_b)
	CMPL         R11, $const_passOpaque
	JEQ          next                      // That pass reads no more.
	ATTRIBUTE(5, Y11, fragments_a)
	VMOVUPS      Y4, fragments_invDepth(R8)
	VBROADCASTSS triangle_slack(BX), Y3
	VADDPS       Y3, Y4, Y4
	VMOVUPS      Y4, fragments_testDepth(R8)

next:
	ADDQ $4, SI
	ADDQ $32, R8
	DECQ CX
	JNZ  patch
	VZEROUPPER
	RET

// func reconstructAVX2(e *tileBuffer, patches []patch, vertices []pipeline.Vertex)
TEXT ·reconstructAVX2(SB), NOSPLIT, $96-56
	MOVQ         e+0(FP), DI
	MOVQ         patches_base+8(FP), SI
	MOVQ         patches_len+16(FP), CX
	MOVQ         vertices_base+32(FP), R10
	MOVQ         DI, R8
	MOVL         $-1, R9
	VMOVUPS      one<>(SB), Y5
	VBROADCASTSS (tileBuffer_unprojection+unprojection_step)(DI), Y12

patch:
	MOVL (SI), AX
	SHRL $const_patchTriangleShift, AX
	CMPL AX, R9
	JEQ  evaluate
	PLANES(vertex_R)
	SPREAD(4, Y6)
	SPREAD(5, Y7)
	SPREAD(6, Y8)
	SPREAD(7, Y9)

evaluate:
	PACKET
	VADDPS       laneX<>(SB), Y2, Y10
	VADDPS       laneY<>(SB), Y3, Y11
	VBROADCASTSS (FIRST+4*4)(SP), Y4
	VADDPS       Y6, Y4, Y4
	CLIP_W
	ATTRIBUTE(5, Y7, (tileBuffer_extra+0*COLUMN))
	ATTRIBUTE(6, Y8, (tileBuffer_extra+1*COLUMN))
	ATTRIBUTE(7, Y9, (tileBuffer_extra+2*COLUMN))

	VMULPS       Y12, Y10, Y10
	VBROADCASTSS (tileBuffer_unprojection+unprojection_left)(DI), Y0
	VADDPS       Y0, Y10, Y10
	VMULPS       Y2, Y10, Y10
	VMOVUPS      Y10, (tileBuffer_position+0*COLUMN)(R8)
	VMULPS       Y12, Y11, Y11
	VBROADCASTSS (tileBuffer_unprojection+unprojection_top)(DI), Y0
	VSUBPS       Y11, Y0, Y11
	VMULPS       Y2, Y11, Y11
	VMOVUPS      Y11, (tileBuffer_position+1*COLUMN)(R8)
	VBROADCASTSS (tileBuffer_unprojection+unprojection_slope)(DI), Y0
	VBROADCASTSS (tileBuffer_unprojection+unprojection_base)(DI), Y1
	VBROADCASTSS tileBuffer_wPerDepth(DI), Y3
	VMULPS       Y0, Y4, Y4
	VADDPS       Y1, Y4, Y4
	VMULPS       Y3, Y2, Y2
	VSUBPS       Y2, Y4, Y4
	VMOVUPS      Y4, (tileBuffer_position+2*COLUMN)(R8)

	ADDQ $4, SI
	ADDQ $32, R8
	DECQ CX
	JNZ  patch
	VZEROUPPER
	RET

// In the samplers DI is the texture, BX its texels, R8 the fragments and Y15 zero.

// WRAP_WITH turns the coordinate c into a texel's number, given an axis's fields. It clobbers Y13.
#define WRAP_WITH(perPeriod, period, fold, last, c) \
	VMULPS     c, perPeriod, Y13 \
	VROUNDPS   FLOOR, Y13, Y13 \
	VMULPS     period, Y13, Y13 \
	VSUBPS     Y13, c, c \
	VSUBPS     c, fold, Y13 \
	VMINPS     Y13, c, c \
	VMAXPS     Y15, c, c \
	VMINPS     last, c, c \
	VCVTTPS2DQ c, c

#define TEXEL(from, lane, dst) \
	MOVL         (from+4*lane)(R8), AX \
	VPBROADCASTD (BX)(AX*4), dst

// FETCH loads the eight texels whose numbers are in a field of the fragments. Plain loads beat the
// gather instruction. It clobbers Y12 to Y14.
#define FETCH(from, dst) \
	TEXEL(from, 0, dst) \
	TEXEL(from, 1, Y12) \
	TEXEL(from, 2, Y13) \
	TEXEL(from, 3, Y14) \
	VPBLENDD     $0x02, Y12, dst, dst \
	VPBLENDD     $0x08, Y14, Y13, Y13 \
	VPBLENDD     $0x0c, Y13, dst, dst \
	TEXEL(from, 4, Y12) \
	TEXEL(from, 5, Y13) \
	VPBLENDD     $0x20, Y13, Y12, Y12 \
	TEXEL(from, 6, Y13) \
	TEXEL(from, 7, Y14) \
	VPBLENDD     $0x80, Y14, Y13, Y13 \
	VPBLENDD     $0xc0, Y13, Y12, Y12 \
	VPBLENDD     $0xf0, Y12, dst, dst

#define MODULATE_BY(channel, field) \
	VCVTDQ2PS channel, channel \
	VMULPS    perFull<>(SB), channel, channel \
	VMULPS    field(R8), channel, channel \
	VMOVUPS   channel, field(R8)

// MODULATE multiplies the fragments by the texels in Y0.
#define MODULATE \
	UNPACK \
	MODULATE_BY(Y0, fragments_r) \
	MODULATE_BY(Y1, fragments_g) \
	MODULATE_BY(Y2, fragments_b) \
	CMPB texture_hasAlpha(DI), $0 \
	JEQ  modulated \
	MODULATE_BY(Y3, fragments_a) \
modulated:

// func sampleNearestAVX2(t *texture, first *float32, packets int)
TEXT ·sampleNearestAVX2(SB), NOSPLIT, $0-24
	MOVQ         t+0(FP), DI
	MOVQ         texture_texels(DI), BX
	VBROADCASTSS (texture_across+axis_size)(DI), Y8
	VBROADCASTSS (texture_down+axis_size)(DI), Y9
	VPBROADCASTD texture_width(DI), Y10
	VPXOR        Y15, Y15, Y15

	VBROADCASTSS (texture_across+axis_perPeriod)(DI), Y2
	VBROADCASTSS (texture_across+axis_period)(DI), Y3
	VBROADCASTSS (texture_across+axis_fold)(DI), Y4
	VBROADCASTSS (texture_across+axis_last)(DI), Y5
	VBROADCASTSS (texture_down+axis_perPeriod)(DI), Y6
	VBROADCASTSS (texture_down+axis_period)(DI), Y7
	VBROADCASTSS (texture_down+axis_fold)(DI), Y11
	VBROADCASTSS (texture_down+axis_last)(DI), Y12

	// Two short loops overlap their iterations better than one long chain. Texel numbers replace u.
	MOVQ first+8(FP), R8
	MOVQ packets+16(FP), CX

locate:
	VMULPS  fragments_u(R8), Y8, Y0
	VMULPS  fragments_v(R8), Y9, Y1
	WRAP_WITH(Y2, Y3, Y4, Y5, Y0)
	WRAP_WITH(Y6, Y7, Y11, Y12, Y1)
	VPMULLD Y10, Y1, Y1
	VPADDD  Y1, Y0, Y0
	VMOVDQU Y0, fragments_u(R8)
	ADDQ    $32, R8
	DECQ    CX
	JNZ     locate

	MOVQ first+8(FP), R8
	MOVQ packets+16(FP), CX

fetch:
	FETCH(fragments_u, Y0)
	MODULATE
	ADDQ $32, R8
	DECQ CX
	JNZ  fetch
	VZEROUPPER
	RET

// BILINEAR_TAPS finds the texels on either side of a coordinate, and the second's weight in both words.
#define BILINEAR_TAPS(axis, field, first, second, weight) \
	VBROADCASTSS (axis+axis_size)(DI), weight \
	VMULPS       field(R8), weight, weight \
	VSUBPS       half<>(SB), weight, weight \
	VROUNDPS     FLOOR, weight, second \
	VSUBPS       second, weight, weight \
	VMAXPS       Y15, weight, weight \
	VMULPS       weightScale<>(SB), weight, weight \
	VADDPS       half<>(SB), weight, weight \
	VCVTTPS2DQ   weight, weight \
	VPSLLD       $16, weight, first \
	VPOR         first, weight, weight \
	VADDPS       half<>(SB), second, first \
	VADDPS       oneAndAHalf<>(SB), second, second \
	VBROADCASTSS (axis+axis_perPeriod)(DI), Y0 \
	VBROADCASTSS (axis+axis_period)(DI), Y1 \
	VBROADCASTSS (axis+axis_fold)(DI), Y2 \
	VBROADCASTSS (axis+axis_last)(DI), Y3 \
	WRAP_WITH(Y0, Y1, Y2, Y3, first) \
	WRAP_WITH(Y0, Y1, Y2, Y3, second)

// CORNER fetches the texels of one column and row, by way of u.
#define CORNER(column, row, dst) \
	VPADDD  column, row, dst \
	VMOVDQU dst, fragments_u(R8) \
	FETCH(fragments_u, dst)

// MIX_WORDS blends b into a, two channels a lane, leaving the result in the high bytes.
#define MIX_WORDS(a, b, weight) \
	VPMULLW Y12, a, a \
	VPMULLW weight, b, b \
	VPADDW  b, a, a \
	VPADDW  halfWords<>(SB), a, a

// MIX blends the texels b into a. It clobbers b, and Y12 to Y14.
#define MIX(a, b, weight) \
	VMOVDQU wholeWords<>(SB), Y12 \
	VPSUBW  weight, Y12, Y12 \
	VPSRLW  $8, a, Y13 \
	VPSRLW  $8, b, Y14 \
	VPAND   Y11, a, a \
	VPAND   Y11, b, b \
	MIX_WORDS(a, b, weight) \
	MIX_WORDS(Y13, Y14, weight) \
	VPSRLW  $8, a, a \
	VPANDN  Y13, Y11, Y13 \
	VPOR    Y13, a, a

// func sampleBilinearAVX2(t *texture, first *float32, packets int)
TEXT ·sampleBilinearAVX2(SB), NOSPLIT, $0-24
	MOVQ         t+0(FP), DI
	MOVQ         first+8(FP), R8
	MOVQ         packets+16(FP), CX
	MOVQ         texture_texels(DI), BX
	VPBROADCASTD texture_width(DI), Y10
	VMOVDQU      alternateBytes<>(SB), Y11
	VPXOR        Y15, Y15, Y15

packet:
	BILINEAR_TAPS(texture_across, fragments_u, Y4, Y5, Y8)
	BILINEAR_TAPS(texture_down, fragments_v, Y6, Y7, Y9)
	VPMULLD Y10, Y6, Y6
	VPMULLD Y10, Y7, Y7
	CORNER(Y4, Y6, Y0)
	CORNER(Y5, Y6, Y1)
	CORNER(Y4, Y7, Y2)
	CORNER(Y5, Y7, Y3)
	MIX(Y0, Y1, Y8)
	MIX(Y2, Y3, Y8)
	MIX(Y0, Y2, Y9)
	MODULATE
	ADDQ    $32, R8
	DECQ    CX
	JNZ     packet
	VZEROUPPER
	RET
