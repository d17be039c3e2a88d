package simd

import "math"

// ColumnLength is the most floats that one operation takes.
const ColumnLength = 256

// A Column is one value for each of many pixels. The padding staggers columns over the cache's sets.
type Column [ColumnLength + 16]float32

// A Width is how much of each column to work on: a multiple of 8, from 8 to ColumnLength. Its methods
// are the instructions of a small vector machine, so a formula written with them is written once, runs
// at the speed of the first-level cache, and gives the same bits with or without the assembly.
// The destination, which comes first, may be any of the sources.
type Width int

type operation int

const (
	opMul operation = iota
	opMulAdd
	opScale
	opScaleAdd
	opLerp
	opDiv
	opSqrt
	opMax
	opClamp
	opAtLeast
)

// operands are an operation's columns and scalars.
type operands struct {
	dst, a, b, c *Column
	k, m         float32
}

// Mul sets dst to a·b.
func (w Width) Mul(dst, a, b *Column) { run(opMul, &operands{dst: dst, a: a, b: b}, w) }

// MulAdd sets dst to a·b + c.
func (w Width) MulAdd(dst, a, b, c *Column) { run(opMulAdd, &operands{dst: dst, a: a, b: b, c: c}, w) }

// Scale sets dst to a·k + m.
func (w Width) Scale(dst, a *Column, k, m float32) {
	run(opScale, &operands{dst: dst, a: a, k: k, m: m}, w)
}

// ScaleAdd sets dst to a·k + b.
func (w Width) ScaleAdd(dst, a *Column, k float32, b *Column) {
	run(opScaleAdd, &operands{dst: dst, a: a, b: b, k: k}, w)
}

// Lerp sets dst to a + (b − a)·t.
func (w Width) Lerp(dst, a, b, t *Column) {
	run(opLerp, &operands{dst: dst, a: a, b: b, c: t}, w)
}

// Div sets dst to a/b.
func (w Width) Div(dst, a, b *Column) { run(opDiv, &operands{dst: dst, a: a, b: b}, w) }

// Sqrt sets dst to the square root of a.
func (w Width) Sqrt(dst, a *Column) { run(opSqrt, &operands{dst: dst, a: a}, w) }

// Max sets dst to the greater of a and b, or to b if either is NaN.
func (w Width) Max(dst, a, b *Column) { run(opMax, &operands{dst: dst, a: a, b: b}, w) }

// Clamp sets dst to a, clamped between low and high. NaN gives low.
func (w Width) Clamp(dst, a *Column, low, high float32) {
	run(opClamp, &operands{dst: dst, a: a, k: low, m: high}, w)
}

// AtLeast sets dst to 1 where a ≥ b, and to 0 elsewhere.
func (w Width) AtLeast(dst, a, b *Column) { run(opAtLeast, &operands{dst: dst, a: a, b: b}, w) }

// Fill sets dst to k.
func (w Width) Fill(dst *Column, k float32) { w.Clamp(dst, dst, k, k) }

// Copy sets dst to a.
func (w Width) Copy(dst, a *Column) { copy(dst[:w], a[:w]) }

func runGo(op operation, o *operands, w Width) {
	dst := o.dst[:w]
	a := o.a
	b := o.b
	c := o.c
	for i := range dst {
		switch op {
		case opMul:
			dst[i] = a[i] * b[i]
		case opMulAdd:
			dst[i] = Mad(a[i], b[i], c[i])
		case opScale:
			dst[i] = Mad(a[i], o.k, o.m)
		case opScaleAdd:
			dst[i] = Mad(a[i], o.k, b[i])
		case opLerp:
			dst[i] = Mad(b[i]-a[i], c[i], a[i])
		case opDiv:
			dst[i] = a[i] / b[i]
		case opSqrt:
			dst[i] = float32(math.Sqrt(float64(a[i])))
		case opMax:
			dst[i] = AtLeast(a[i], b[i])
		case opClamp:
			dst[i] = AtMost(AtLeast(a[i], o.k), o.m)
		case opAtLeast:
			dst[i] = step(a[i] >= b[i])
		}
	}
}

func step(reached bool) float32 {
	if reached {
		return 1
	}
	return 0
}

// A Vector is three columns: a direction, a position or a colour for each pixel.
type Vector [3]Column

// Dot sets dst, which is neither a nor b, to their dot product.
func (w Width) Dot(dst *Column, a, b *Vector) {
	w.Mul(dst, &a[0], &b[0])
	w.MulAdd(dst, &a[1], &b[1], dst)
	w.MulAdd(dst, &a[2], &b[2], dst)
}

// Plane sets dst, which is not in a, to a·(x, y, z) + offset.
func (w Width) Plane(dst *Column, a *Vector, x, y, z, offset float32) {
	w.Scale(dst, &a[0], x, offset)
	w.ScaleAdd(dst, &a[1], y, dst)
	w.ScaleAdd(dst, &a[2], z, dst)
}

// Normalize scales v to length 1, and sets length to what it was.
func (w Width) Normalize(v *Vector, length *Column) {
	w.Dot(length, v, v)
	w.Clamp(length, length, 1e-30, math.MaxFloat32)
	w.Sqrt(length, length)
	for i := range v {
		w.Div(&v[i], &v[i], length)
	}
}
