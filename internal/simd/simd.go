// Package simd says whether the vector forms of the kernels can run. It also gives scalar code, the kernels'
// Go forms included, the arithmetic of package lane.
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

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Bit returns 1 for true and 0 for false.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
