//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twins in kernels.go say what these compute. Products are rounded before they are added, as
// they are there, so that both give the same bits. DI is the bench throughout.

#define CONSTANT(name, value) \
	DATA  name<>(SB)/4, $value \
	GLOBL name<>(SB), RODATA|NOPTR, $4

CONSTANT(one, 1.0)
CONSTANT(half, 0.5)
CONSTANT(signBit, 0x80000000)
CONSTANT(guardBand, 8192.0)
CONSTANT(tiny, 1e-30)
CONSTANT(curveHalf, 0.78016792)
CONSTANT(curveQuarter, 0.33687941)
CONSTANT(curveLinear, -0.0333269)
CONSTANT(curveOffset, -0.08372043)
CONSTANT(toeSlope, 12.92)
CONSTANT(toeTop, 0.04045)
CONSTANT(brightest, 16.0)

// Predicates of VCMPPS, whose operands read backwards: VCMPPS LE, b, a, dst tests a <= b.
#define LT        $0x11
#define LE        $0x12
#define GT        $0x1e
#define UNORDERED $0x03
#define NOT_LE    $0x16

// Modes of VROUNDPS.
#define FLOOR $9
#define CEIL  $10

#define EXTRA(i) (bench_extra+i*(bench_y-bench_x))(DI)(AX*4)
#define SCREEN(field) (bench_screen+field)(DI)

// MAD adds x times a scalar in memory to sum. It spoils Y15.
#define MAD(x, scalar, sum) \
	VBROADCASTSS scalar, Y15 \
	VMULPS       x, Y15, Y15 \
	VADDPS       Y15, sum, sum

// DOT multiplies (x, y, z) by three scalars, step bytes apart. It spoils Y15.
#define DOT(x, y, z, offset, base, step, dst) \
	VBROADCASTSS (offset)(base), dst \
	VMULPS       x, dst, dst \
	MAD(y, (offset+step)(base), dst) \
	MAD(z, (offset+2*step)(base), dst)

// DOT3 multiplies two vectors that are in registers. It spoils Y15.
#define DOT3(x, y, z, a, b, c, dst) \
	VMULPS x, a, dst \
	VMULPS y, b, Y15 \
	VADDPS Y15, dst, dst \
	VMULPS z, c, Y15 \
	VADDPS Y15, dst, dst

// PLACE computes one coordinate in the camera's space from the position in Y0 to Y2.
#define PLACE(axis, dst) \
	DOT(Y0, Y1, Y2, bench_place+4*axis, DI, 12, dst) \
	VBROADCASTSS (bench_place+36+4*axis)(DI), Y15 \
	VADDPS       Y15, dst, dst

// SNAP scales x by Y1 and rounds it to the subpixel grid.
#define SNAP(x) \
	VMULPS Y1, x, x \
	VADDPS Y13, x, x \
	VSUBPS Y13, x, x

// func projectAVX2(w *bench, blocks []vertexBlock)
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
	VBROADCASTSS SCREEN(screen_snapper), Y13
	VBROADCASTSS signBit<>(SB), Y14

block:
	VMOVUPS vertexBlock_x(SI), Y0
	VMOVUPS vertexBlock_y(SI), Y1
	VMOVUPS vertexBlock_z(SI), Y2
	PLACE(0, Y3)
	PLACE(1, Y4)
	PLACE(2, Y5)
	VMOVUPS Y3, bench_x(DI)(AX*1)
	VMOVUPS Y4, bench_y(DI)(AX*1)
	VMOVUPS Y5, bench_z(DI)(AX*1)
	VXORPS  Y14, Y5, Y5                    // The distance.

	VBROADCASTSS SCREEN(screen_keep), Y0
	MAD(Y5, SCREEN(screen_divide), Y0)
	VDIVPS       Y0, Y11, Y0
	VMOVUPS      Y0, bench_weight(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_base), Y2
	MAD(Y5, SCREEN(screen_slope), Y2)
	VMULPS       Y0, Y2, Y2
	VMOVUPS      Y2, bench_nearness(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_zoom), Y1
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
	VMOVUPS      Y0, bench_screenX(DI)(AX*1)
	VBROADCASTSS SCREEN(screen_centreY), Y1
	VSUBPS       Y4, Y1, Y1
	VMOVUPS      Y1, bench_screenY(DI)(AX*1)

	VSUBPS       Y10, Y0, Y0
	VSUBPS       Y10, Y1, Y1
	VUNPCKLPS    Y1, Y0, Y2
	VUNPCKHPS    Y1, Y0, Y3
	VMOVUPS      X2, (bench_points+0)(DI)(AX*2)
	VMOVUPS      X3, (bench_points+16)(DI)(AX*2)
	VEXTRACTF128 $1, Y2, (bench_points+32)(DI)(AX*2)
	VEXTRACTF128 $1, Y3, (bench_points+48)(DI)(AX*2)

	ADDQ $vertexBlock__size, SI
	ADDQ $32, AX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

// POINT fills dst with the point whose index is at an offset in the triangle block.
#define POINT(offset, dst) \
	MOVWQZX      (offset)(SI), DX \
	VBROADCASTSD bench_points(DI)(DX*8), dst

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

// func classifyAVX2(w *bench, triangles []triangleBlock)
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
	MOVB         DX, bench_unclipped(DI)(AX*1)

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
	MOVB R8, bench_front(DI)(AX*1)
	MOVB R9, bench_back(DI)(AX*1)
	ADDQ $triangleBlock__size, SI
	INCQ AX
	CMPQ AX, CX
	JB   block
	VZEROUPPER
	RET

// ADD_LIGHT adds a colour in memory, times the share in Y6 if that is positive, to Y0 to Y2.
#define ADD_LIGHT(color) \
	VMAXPS Y14, Y6, Y6 \
	MAD(Y6, (color+0)(BX), Y0) \
	MAD(Y6, (color+4)(BX), Y1) \
	MAD(Y6, (color+8)(BX), Y2)

#define TINT(channel, x) \
	VBROADCASTSS (bench_tint+4*channel)(DI), Y15 \
	VMULPS       Y15, x, x

// ENCODE converts x to sRGB and stores it in a row.
#define ENCODE(x, row) \
	VMAXPS       Y14, x, x \
	VBROADCASTSS brightest<>(SB), Y15 \
	VMINPS       Y15, x, x \
	VSQRTPS      x, Y4 \
	VBROADCASTSS curveOffset<>(SB), Y5 \
	MAD(Y4, curveHalf<>(SB), Y5) \
	VSQRTPS      Y4, Y4 \
	MAD(Y4, curveQuarter<>(SB), Y5) \
	MAD(x, curveLinear<>(SB), Y5) \
	VBROADCASTSS toeSlope<>(SB), Y15 \
	VMULPS       Y15, x, x \
	VBROADCASTSS toeTop<>(SB), Y15 \
	VMINPS       Y15, x, x \
	VMAXPS       x, Y5, x \
	VMOVUPS      x, row(DI)(AX*4)

#define TO_LAMP(axis, row, dst) \
	VBROADCASTSS (Lamp_Position+4*axis)(BX), dst \
	VSUBPS       row(DI)(AX*4), dst, dst

// func shadeAVX2(w *bench, blocks []vertexBlock, colors []colorBlock)
TEXT ·shadeAVX2(SB), NOSPLIT, $0-56
	MOVQ         w+0(FP), DI
	MOVQ         blocks_base+8(FP), SI
	MOVQ         blocks_len+16(FP), CX
	MOVQ         colors_base+32(FP), R8
	MOVQ         colors_len+40(FP), R9
	XORQ         AX, AX                    // The block's first vertex.
	VBROADCASTSS one<>(SB), Y12
	VBROADCASTSS tiny<>(SB), Y13
	VXORPS       Y14, Y14, Y14

block:
	CMPQ bench_used(DI)(AX*1), $0
	JEQ  next

	// The unit normal goes to Y3 to Y5, and the sum of the light to Y0 to Y2.
	VMOVUPS      vertexBlock_nx(SI), Y0
	VMOVUPS      vertexBlock_ny(SI), Y1
	VMOVUPS      vertexBlock_nz(SI), Y2
	DOT(Y0, Y1, Y2, bench_normals+0, DI, 12, Y3)
	DOT(Y0, Y1, Y2, bench_normals+4, DI, 12, Y4)
	DOT(Y0, Y1, Y2, bench_normals+8, DI, 12, Y5)
	DOT3(Y3, Y4, Y5, Y3, Y4, Y5, Y6)
	VMAXPS       Y13, Y6, Y6
	VSQRTPS      Y6, Y6
	VDIVPS       Y6, Y12, Y6
	VMULPS       Y6, Y3, Y3
	VMULPS       Y6, Y4, Y4
	VMULPS       Y6, Y5, Y5
	VBROADCASTSS (bench_ambient+0)(DI), Y0
	VBROADCASTSS (bench_ambient+4)(DI), Y1
	VBROADCASTSS (bench_ambient+8)(DI), Y2

	CMPB    bench_lighting(DI), $const_PerPixel
	JNE     prime
	VMOVUPS Y3, EXTRA(0)
	VMOVUPS Y4, EXTRA(1)
	VMOVUPS Y5, EXTRA(2)

prime:
	CMPB   bench_primed(DI), $0
	JEQ    suns
	VADDPS bench_r(DI)(AX*4), Y0, Y0
	VADDPS bench_g(DI)(AX*4), Y1, Y1
	VADDPS bench_b(DI)(AX*4), Y2, Y2

suns:
	MOVQ  bench_suns(DI), BX
	MOVQ  (bench_suns+8)(DI), DX
	TESTQ DX, DX
	JZ    lamps

sun:
	DOT(Y3, Y4, Y5, Sun_Towards, BX, 4, Y6)
	ADD_LIGHT(Sun_Color)
	ADDQ $Sun__size, BX
	DECQ DX
	JNZ  sun

lamps:
	MOVQ  bench_lamps(DI), BX
	MOVQ  (bench_lamps+8)(DI), DX
	TESTQ DX, DX
	JZ    tint

lamp:
	TO_LAMP(0, bench_x, Y7)
	TO_LAMP(1, bench_y, Y8)
	TO_LAMP(2, bench_z, Y9)
	DOT3(Y3, Y4, Y5, Y7, Y8, Y9, Y6)
	DOT3(Y7, Y8, Y9, Y7, Y8, Y9, Y10)
	VMAXPS       Y13, Y10, Y10             // The square of the distance.
	VBROADCASTSS Lamp_Range(BX), Y11
	VMULPS       Y11, Y11, Y11
	VDIVPS       Y11, Y10, Y11
	VMULPS       Y11, Y11, Y11
	VSUBPS       Y11, Y12, Y11
	VMAXPS       Y14, Y11, Y11             // The window.
	CMPL         Lamp_Narrow(BX), $0
	JEQ          falloff

	VBROADCASTSS (Lamp_Cone+0)(BX), Y15
	VMULPS       Y15, Y7, Y7
	MAD(Y8, (Lamp_Cone+4)(BX), Y7)
	MAD(Y9, (Lamp_Cone+8)(BX), Y7)
	VSQRTPS      Y10, Y8
	VDIVPS       Y8, Y7, Y7
	VBROADCASTSS Lamp_Narrow(BX), Y8
	VSUBPS       Y8, Y7, Y7
	VMAXPS       Y14, Y7, Y7
	VMINPS       Y12, Y7, Y7
	VMULPS       Y7, Y7, Y7
	VMULPS       Y7, Y11, Y11

falloff:
	VMULPS       Y11, Y6, Y6
	VSQRTPS      Y10, Y7
	VMULPS       Y10, Y7, Y7
	VDIVPS       Y7, Y6, Y6
	ADD_LIGHT(Lamp_Color)
	ADDQ         $Lamp__size, BX
	DECQ         DX
	JNZ          lamp

tint:
	TINT(0, Y0)
	TINT(1, Y1)
	TINT(2, Y2)
	VBROADCASTSS (bench_tint+12)(DI), Y3
	TESTQ        R9, R9
	JZ           store
	VMULPS       colorBlock_r(R8), Y0, Y0
	VMULPS       colorBlock_g(R8), Y1, Y1
	VMULPS       colorBlock_b(R8), Y2, Y2
	VMULPS       colorBlock_a(R8), Y3, Y3

store:
	ENCODE(Y0, bench_r)
	ENCODE(Y1, bench_g)
	ENCODE(Y2, bench_b)
	VMOVUPS Y3, bench_a(DI)(AX*4)

next:
	ADDQ $vertexBlock__size, SI
	ADDQ $colorBlock__size, R8
	ADDQ $8, AX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

// TRANSPOSE turns four components of eight vertices into vertices 0 to 3 in the low halves and
// 4 to 7 in the high ones. It spoils Y12 to Y15.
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
	VBROADCASTSS (bench_uv+12*row+8)(DI), dst \
	MAD(vertexBlock_u(SI), (bench_uv+12*row)(DI), dst) \
	MAD(vertexBlock_v(SI), (bench_uv+12*row+4)(DI), dst) \
	VMULPS       Y8, dst, dst

// KEEP gives the vertex just written its slot, and moves past it only if it is used. That packs
// the vertices without a branch.
#define KEEP(lane) \
	MOVW    R8, (bench_slots+2*lane)(DI)(AX*2) \
	MOVBQZX (bench_used+lane)(DI)(AX*1), DX \
	ADDQ    DX, R8 \
	NEGQ    DX \
	ANDQ    $Vertex__size, DX \
	ADDQ    DX, BX

#define PUT_LOW(lane, place, color, nearness) \
	VMOVUPS place, Vertex_X(BX) \
	VMOVUPS color, Vertex_R(BX) \
	VMOVUPS nearness, Vertex_Nearness(BX) \
	KEEP(lane)

#define PUT_HIGH(lane, place, color, nearness) \
	VEXTRACTF128 $1, place, Vertex_X(BX) \
	VEXTRACTF128 $1, color, Vertex_R(BX) \
	VEXTRACTF128 $1, nearness, Vertex_Nearness(BX) \
	KEEP(lane)

// func packAVX2(w *bench, blocks []vertexBlock, dst []Vertex, first int) int
TEXT ·packAVX2(SB), NOSPLIT, $0-72
	MOVQ w+0(FP), DI
	MOVQ blocks_base+8(FP), SI
	MOVQ blocks_len+16(FP), CX
	MOVQ dst_base+32(FP), BX
	MOVQ first+56(FP), R8                  // The next slot.
	XORQ AX, AX                            // The block's first vertex.

block:
	CMPQ bench_used(DI)(AX*1), $0
	JEQ  next

	VMOVUPS bench_weight(DI)(AX*4), Y8
	VMOVUPS bench_screenX(DI)(AX*4), Y0
	VMOVUPS bench_screenY(DI)(AX*4), Y1
	MAP_UV(0, Y2)
	MAP_UV(1, Y3)
	VMULPS  bench_r(DI)(AX*4), Y8, Y4
	VMULPS  bench_g(DI)(AX*4), Y8, Y5
	VMULPS  bench_b(DI)(AX*4), Y8, Y6
	VMULPS  bench_a(DI)(AX*4), Y8, Y7
	VXORPS  Y9, Y9, Y9
	VXORPS  Y10, Y10, Y10
	VXORPS  Y11, Y11, Y11
	CMPB    bench_lighting(DI), $const_PerVertex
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
	VMOVUPS bench_nearness(DI)(AX*4), Y8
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
