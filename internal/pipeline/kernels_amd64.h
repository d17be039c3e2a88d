// The Go fallbacks in project.go, classify.go, shade.go and pack.go say what these compute. Products are rounded before they are added, as
// they are there, so that both give the same bits. DI is the vertex scratch throughout.

#define CONSTANT(name, value) \
	DATA  name<>(SB)/4, $value \
	GLOBL name<>(SB), RODATA|NOPTR, $4

// Predicates of VCMPPS, whose operands read backwards: VCMPPS LE, b, a, dst tests a <= b.
#define LT        $0x11
#define LE        $0x12
#define GT        $0x1e
#define UNORDERED $0x03
#define NOT_LE    $0x16

// Modes of VROUNDPS.
#define FLOOR $9
#define CEIL  $10

#define EXTRA(i) (vertexScratch_extra+i*(vertexScratch_y-vertexScratch_x))(DI)(AX*4)
#define SCREEN(field) (vertexScratch_screen+field)(DI)

// MAD adds x times a scalar in memory to sum. It clobbers Y15.
#define MAD(x, scalar, sum) \
	VBROADCASTSS scalar, Y15 \
	VMULPS       x, Y15, Y15 \
	VADDPS       Y15, sum, sum

// DOT multiplies (x, y, z) by three scalars, step bytes apart. It clobbers Y15.
#define DOT(x, y, z, offset, base, step, dst) \
	VBROADCASTSS (offset)(base), dst \
	VMULPS       x, dst, dst \
	MAD(y, (offset+step)(base), dst) \
	MAD(z, (offset+2*step)(base), dst)

// DOT3 multiplies two vectors that are in registers. It clobbers Y15.
#define DOT3(x, y, z, a, b, c, dst) \
	VMULPS x, a, dst \
	VMULPS y, b, Y15 \
	VADDPS Y15, dst, dst \
	VMULPS z, c, Y15 \
	VADDPS Y15, dst, dst
