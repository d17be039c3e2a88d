//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// AVX2 reports whether the processor has every instruction that the kernels use.
func AVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT }

func run(op operation, o *operands, w Width) {
	if AVX2() {
		_ = o.dst[:ColumnLength][w-1]
		runAVX2(op, o, w)
	} else {
		runGo(op, o, w)
	}
}

//go:noescape
func runAVX2(op operation, o *operands, w Width)

// Prefetch asks for so many bytes from p on to be brought into the cache. It reads nothing, so they need
// not all be part of one object.
//
//go:noescape
func Prefetch(p unsafe.Pointer, bytes uintptr)
