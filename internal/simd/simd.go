// Package simd says whether the assembly kernels can run, and gives their Go twins the arithmetic of
// the vector instructions, so that both compute the same bits.
package simd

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
