// Package simd says whether the assembly kernels can run, and gives their Go fallbacks the arithmetic of
// the vector instructions, so that both compute the same bits.
package simd

import "math"

// Mad returns a·b + c, rounding the product first. Processors that fuse the two would give other bits.
func Mad(a, b, c float32) float32 { return float32(a*b) + c }

// AtLeast returns the greater of x and limit, or limit if either is NaN.
func AtLeast(x, limit float32) float32 {
	if x > limit {
		return x
	}
	return limit
}

// AtMost returns the lesser of x and limit, or limit if either is NaN.
func AtMost(x, limit float32) float32 {
	if x < limit {
		return x
	}
	return limit
}

// Saturate clamps x between 0 and 1, and takes NaN as 0.
func Saturate(x float32) float32 { return AtMost(AtLeast(x, 0), 1) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
