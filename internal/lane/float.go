package lane

import "math"

// A Float is a float32 in each lane.
type Float [Count]float32

// Splat returns x in every lane.
func Splat(x float32) Float { return Float{x, x, x, x, x, x, x, x} }

// Add returns a + b.
func (a Float) Add(b Float) Float { return each(a, b, func(a, b float32) float32 { return a + b }) }

// Sub returns a − b.
func (a Float) Sub(b Float) Float { return each(a, b, func(a, b float32) float32 { return a - b }) }

// Mul returns a × b.
func (a Float) Mul(b Float) Float {
	return each(a, b, func(a, b float32) float32 { return float32(a * b) })
}

// Div returns a / b.
func (a Float) Div(b Float) Float { return each(a, b, func(a, b float32) float32 { return a / b }) }

// Min returns the lesser, or b if either is NaN.
func (a Float) Min(b Float) Float { return a.Less(b).Select(a, b) }

// Max returns the greater, or b if either is NaN.
func (a Float) Max(b Float) Float { return b.Less(a).Select(a, b) }

// Sqrt returns the square root.
func (a Float) Sqrt() Float {
	return mapped(a, func(a float32) float32 { return float32(math.Sqrt(float64(a))) })
}

// Floor rounds down.
func (a Float) Floor() Float {
	return mapped(a, func(a float32) float32 { return float32(math.Floor(float64(a))) })
}

// Less returns a < b. Like the other comparisons, it is false if either is NaN.
func (a Float) Less(b Float) Mask { return each(a, b, func(a, b float32) bool { return a < b }) }

// LessEq returns a ≤ b.
func (a Float) LessEq(b Float) Mask { return each(a, b, func(a, b float32) bool { return a <= b }) }

// Equal returns a = b.
func (a Float) Equal(b Float) Mask { return each(a, b, func(a, b float32) bool { return a == b }) }

// MaxConvertible bounds what Trunc and Round can take. Beyond it, and for NaN, processors differ.
const MaxConvertible = 1<<22 - 1

// Trunc converts to integers, rounding towards zero.
func (a Float) Trunc() Int { return mapped(a, func(a float32) int32 { return int32(a) }) }

// Round converts to the nearest integers, and halves to even ones.
func (a Float) Round() Int {
	return mapped(a, func(a float32) int32 { return int32(math.RoundToEven(float64(a))) })
}

// Bits returns the IEEE 754 encoding.
func (a Float) Bits() Int {
	return mapped(a, func(a float32) int32 { return int32(math.Float32bits(a)) })
}

// Least returns the least of the lanes, of which none may be NaN.
func (a Float) Least() float32 { return min(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]) }

// Lane returns the lane with a constant number.
func (a Float) Lane(i int) float32 { return a[i] }
