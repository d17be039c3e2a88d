package lane

import "math"

// An Int is an int32 in each lane. Its arithmetic wraps.
type Int [Count]int32

// SplatInt returns x in every lane.
func SplatInt(x int32) Int { return Int{x, x, x, x, x, x, x, x} }

// Add returns a + b.
func (a Int) Add(b Int) Int { return each(a, b, func(a, b int32) int32 { return a + b }) }

// Sub returns a − b.
func (a Int) Sub(b Int) Int { return each(a, b, func(a, b int32) int32 { return a - b }) }

// Mul returns a × b.
func (a Int) Mul(b Int) Int { return each(a, b, func(a, b int32) int32 { return a * b }) }

// MulPairs multiplies both 16-bit halves of each lane of a by b. The products must fit in 16 bits.
func (a Int) MulPairs(b Int) Int { return a.Mul(b) }

// And returns a & b.
func (a Int) And(b Int) Int { return each(a, b, func(a, b int32) int32 { return a & b }) }

// Or returns a | b.
func (a Int) Or(b Int) Int { return each(a, b, func(a, b int32) int32 { return a | b }) }

// Xor returns a ^ b.
func (a Int) Xor(b Int) Int { return each(a, b, func(a, b int32) int32 { return a ^ b }) }

// Min returns the lesser.
func (a Int) Min(b Int) Int { return each(a, b, func(a, b int32) int32 { return min(a, b) }) }

// Max returns the greater.
func (a Int) Max(b Int) Int { return each(a, b, func(a, b int32) int32 { return max(a, b) }) }

// Shl shifts left by a constant.
func (a Int) Shl(n int) Int { return mapped(a, func(a int32) int32 { return a << n }) }

// Shr shifts right by a constant, and shifts in zeros.
func (a Int) Shr(n int) Int { return mapped(a, func(a int32) int32 { return int32(uint32(a) >> n) }) }

// Sar shifts right by a constant, and keeps the sign.
func (a Int) Sar(n int) Int { return mapped(a, func(a int32) int32 { return a >> n }) }

// Less returns a < b.
func (a Int) Less(b Int) Mask { return each(a, b, func(a, b int32) bool { return a < b }) }

// Equal returns a = b.
func (a Int) Equal(b Int) Mask { return each(a, b, func(a, b int32) bool { return a == b }) }

// Float converts to the nearest floats.
func (a Int) Float() Float { return mapped(a, func(a int32) float32 { return float32(a) }) }

// AsFloat is the inverse of [Float.Bits].
func (a Int) AsFloat() Float {
	return mapped(a, func(a int32) float32 { return math.Float32frombits(uint32(a)) })
}
