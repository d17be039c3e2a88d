// What the kernels share. Their Go fallbacks say what they compute, to the bit.

#define EIGHT(name, a, b, c, d, e, f, g, h) \
	DATA  name<>+0(SB)/4, $a \
	DATA  name<>+4(SB)/4, $b \
	DATA  name<>+8(SB)/4, $c \
	DATA  name<>+12(SB)/4, $d \
	DATA  name<>+16(SB)/4, $e \
	DATA  name<>+20(SB)/4, $f \
	DATA  name<>+24(SB)/4, $g \
	DATA  name<>+28(SB)/4, $h \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define SPLAT(name, x) EIGHT(name, x, x, x, x, x, x, x, x)

// Predicates of VCMPPS, whose operands read backwards: VCMPPS GE, b, a, dst tests a >= b.
#define GE $0x1d
#define LT $0x11

#define FLOOR $9

// A packet's part of a column is 32 bytes, and columns are this far apart.
#define COLUMN (fragments_v-fragments_u)

#define fragments_r (fragments_rgb+0*COLUMN)
#define fragments_g (fragments_rgb+1*COLUMN)
#define fragments_b (fragments_rgb+2*COLUMN)

// UNPACK splits the pixels in Y0 into their channels, in Y0 to Y3.
#define UNPACK \
	VPSRLD $8, Y0, Y1 \
	VPSRLD $16, Y0, Y2 \
	VPSRLD $24, Y0, Y3 \
	VPAND  lowByte<>(SB), Y0, Y0 \
	VPAND  lowByte<>(SB), Y1, Y1 \
	VPAND  lowByte<>(SB), Y2, Y2
