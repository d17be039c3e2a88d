//go:build !amd64 || purego

package simd

import "unsafe"

// AVX2 is false: this build has no assembly.
func AVX2() bool { return false }

func run(op operation, o *operands, w Width) { runGo(op, o, w) }

// Prefetch does nothing in this build.
func Prefetch(unsafe.Pointer, uintptr) {}
