//go:build !amd64 || purego

package simd

// AVX2 is false: this build has no assembly.
func AVX2() bool { return false }
