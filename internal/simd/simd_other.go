//go:build !amd64 || purego

// Package simd says whether the assembly kernels can run.
package simd

// AVX2 is false: this build has no assembly.
func AVX2() bool { return false }
