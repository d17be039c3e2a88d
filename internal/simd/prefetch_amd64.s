//go:build !purego

#include "textflag.h"

// func Prefetch(p unsafe.Pointer, bytes uintptr)
TEXT ·Prefetch(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), SI
	MOVQ bytes+8(FP), DX
	ADDQ SI, DX
	ANDQ $~63, SI

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, DX
	JB         line
	RET
