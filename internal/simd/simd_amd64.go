//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Enabled reports whether the processor has every instruction that the kernels use. It never changes.
var Enabled = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// Prefetch asks for so many bytes from p on to be brought into the cache. It reads nothing, so they need
// not all be part of one object.
//
//go:noescape
func Prefetch(p unsafe.Pointer, bytes uintptr)
