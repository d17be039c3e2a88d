//go:build !amd64 || purego

package simd

import "unsafe"

// Prefetch does nothing in this build.
func Prefetch(unsafe.Pointer, uintptr) {}
