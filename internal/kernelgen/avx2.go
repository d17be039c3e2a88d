package main

import (
	"fmt"
	"slices"
	"strings"
)

// avx2 keeps AX, Y14 and Y15 for scratch. R14 points to the stack slots, aligned so that none crosses a cache line.
var avx2 = &target{
	arch: "amd64", constraint: "!purego", width: 8, indexShift: 3, registers: [2]int{len(avx2Scalars), 14},
	special: avx2Special, operand: avx2Operand,
	prologue: func(slots int) (int, string) {
		if slots == 0 {
			return 0, ""
		}
		return 32 * (slots + 1), "LEAQ 31(SP), R14; ANDQ $-32, R14"
	},
	templates: map[op]string{
		opIf: "CMPQ {a}, [b]", opWhile: "CMPQ {a}, [b]", "&^": "ANDNQ {a}, {b}, {d}",
		less: "CMPQ {a}, [b]; SETLT AX; MOVBQZX AX, {d}", lessEq: "CMPQ {a}, [b]; SETLE AX; MOVBQZX AX, {d}",
		equal: "CMPQ {a}, [b]; SETEQ AX; MOVBQZX AX, {d}", notEqual: "CMPQ {a}, [b]; SETNE AX; MOVBQZX AX, {d}",
		"+": "ADDQ [b], [a]", opIndex: "ADDQ <b>, [a]", "-": "SUBQ [b], [a]", "*": "IMULQ [b], [a]",
		"&": "ANDQ [b], [a]", "|": "ORQ [b], [a]", "^": "XORQ [b], [a]", "<<": "SHLQ <b>, [a]", ">>": "SARQ <b>, [a]",
		"min": "MOVQ [b], AX; CMPQ {a}, AX; CMOVQLT {a}, AX; MOVQ AX, {d}", "max": "MOVQ [b], AX; CMPQ {a}, AX; CMOVQGT {a}, AX; MOVQ AX, {d}",
		"trailingZeros": "TZCNTQ {a}, {d}",

		"load.uint8": "MOVBQZX {i}({a}), {d}", "load.uint16": "MOVWQZX {i}({a}), {d}", "load.uint32": "MOVL {i}({a}), {d}", "load.int32": "MOVLQSX {i}({a}), {d}",
		"store.uint8": "MOVB {b}, {i}({a})", "store.uint16": "MOVW {b}, {i}({a})", "store.uint32": "MOVL {b}, {i}({a})", "store.int32": "MOVL {b}, {i}({a})",
		opLoad: "VMOVUPS {i}({a}), {d}", opStore: "VMOVUPS {b}, {i}({a})", opLoadSplat: "VBROADCASTSS {i}({a}), {d}", opLoadUint16: "VPMOVZXWD {i}({a}), {d}",
		opStoreFloat:  "VMOVSS low{b}, {i}({a})",
		opLoadHalves:  "VMOVUPS {i}({a}), X15; VINSERTF128 $1, {j}({b}), Y15, {d}",
		opStoreHalves: "VMOVUPS low{c}, {i}({a}); VEXTRACTF128 $1, {c}, {j}({b})",
		opStoreUint16: "VEXTRACTI128 $1, {b}, X15; VPACKUSDW X15, low{b}, X15; VMOVUPS X15, {i}({a})",
		opStorePairs: "VUNPCKLPS {c}, {b}, Y14; VUNPCKHPS {c}, {b}, Y15; VMOVUPS X14, {i}({a}); VMOVUPS X15, {i}+16({a});" +
			"VEXTRACTF128 $1, Y14, {i}+32({a}); VEXTRACTF128 $1, Y15, {i}+48({a})",
		opLane:   "VBROADCASTSS 4*{i}+@a@, {d}",
		opGather: "@b@", opGather64: "@b@", opGatherIndexed: "{b}", "prefetch": "PREFETCHT0 {i}({a})",
		"evenLanes": "VSHUFPS $0x88, [b], {a}, {d}", "oddLanes": "VSHUFPS $0xdd, [b], {a}, {d}",

		"Float.Add": "VADDPS [b], {a}, {d}", "Float.Sub": "VSUBPS [b], {a}, {d}", "Float.Mul": "VMULPS [b], {a}, {d}", "Float.Div": "VDIVPS [b], {a}, {d}",
		"Float.Min": "VMINPS [b], {a}, {d}", "Float.Max": "VMAXPS [b], {a}, {d}", "Float.Sqrt": "VSQRTPS [a], {d}", "Float.Floor": "VROUNDPS $9, [a], {d}",
		"Float.Less": "VCMPPS $17, [b], {a}, {d}", "Float.LessEq": "VCMPPS $18, [b], {a}, {d}", "Float.Equal": "VCMPPS $0, [b], {a}, {d}",
		"Float.Trunc": "VCVTTPS2DQ [a], {d}", "Float.Round": "VCVTPS2DQ [a], {d}", "Int.Float": "VCVTDQ2PS [a], {d}",
		opLeast: "VPERM2F128 $1, {a}, {a}, Y15; VMINPS {a}, Y15, Y15; VPERMILPS $0x4e, Y15, Y14; VMINPS Y14, Y15, Y15; VPERMILPS $0xb1, Y15, Y14; VMINPS Y14, Y15, {d}",

		"splat":   "VMOVD {a}, X15; VPBROADCASTD X15, {d}",
		"Int.Add": "VPADDD [b], {a}, {d}", "Int.Sub": "VPSUBD [b], {a}, {d}", "Int.Mul": "VPMULLD [b], {a}, {d}", "mul16": "VPMULLW [b], {a}, {d}",
		"Int.And": "VPAND [b], {a}, {d}", "Int.Or": "VPOR [b], {a}, {d}", "Int.Xor": "VPXOR [b], {a}, {d}",
		"Int.Min": "VPMINSD [b], {a}, {d}", "Int.Max": "VPMAXSD [b], {a}, {d}", "Int.Less": "VPCMPGTD [a], {b}, {d}", "Int.Equal": "VPCMPEQD [b], {a}, {d}",
		"Int.Shl": "VPSLLD ${i}, {a}, {d}", "Int.Shr": "VPSRLD ${i}, {a}, {d}", "Int.Sar": "VPSRAD ${i}, {a}, {d}",

		"Mask.And": "VPAND [b], {a}, {d}", "Mask.Or": "VPOR [b], {a}, {d}", "Mask.AndNot": "VPANDN [a], {b}, {d}", opBits: "VMOVMSKPS {a}, {d}",
		"Mask.Select": "VBLENDVPS {a}, [b], {c}, {d}", "Mask.SelectInt": "VBLENDVPS {a}, [b], {c}, {d}",
	},
}

// R15 is left alone, since dynamic linking takes it for the address of a constant.
var avx2Scalars = []string{"BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13"}

func avx2Operand(w *assembler, l location, _ bool) string { return avx2Displaced(w, l, 0) }

// avx2Displaced spells a location, or some bytes into one that is in memory.
func avx2Displaced(w *assembler, l location, bytes int) string {
	switch vector := l.value.kind.isVector(); {
	case l.storage == onStack:
		return fmt.Sprintf("%d(R14)", 32*l.index+bytes)
	case l.storage == inRegister && vector:
		return fmt.Sprint("Y", l.index)
	case l.storage == inRegister:
		return avx2Scalars[l.index]
	case !vector:
		return fmt.Sprint("$", l.value.imm)
	}
	if !slices.Contains(w.constants, l.value.bits) {
		w.constants = append(w.constants, l.value.bits)
	}
	return fmt.Sprintf("constants<>+%d(SB)", 32*slices.Index(w.constants, l.value.bits)+bytes)
}

func avx2Special(w *assembler, s *step) string {
	switch s.op {
	case opParam:
		return fmt.Sprintf("%s %s+{i}(FP), {d}", map[int64]string{1: "MOVBQZX", 8: "MOVQ"}[s.extra], s.name)
	case opReturn:
		return strings.Repeat("MOVQ {a}, ret+{i}(FP);", len(s.from)) + "VZEROUPPER; RET"
	case opCopy:
		if s.kind.isVector() {
			return "VMOVUPS {a}, {d}"
		}
		return "MOVQ {a}, {d}"
	case opStoreFloat, opStoreHalves, opStoreUint16:
		last := s.from[len(s.from)-1]
		return strings.NewReplacer("low{b}", fmt.Sprint("X", last.index), "low{c}", fmt.Sprint("X", last.index)).Replace(w.templates[s.op])
	case opGather:
		return avx2Gather("VPBROADCASTD {i}({a})(AX*1)", []int{0, 1, 2, 3, 4, 5, 6, 7}, func(lane int) string {
			return "MOVLQSX " + avx2Displaced(w, s.from[1], 4*lane)
		})
	case opGather64:
		return avx2Gather("VPBROADCASTQ {i}({a})(AX*1)", []int{0, 1, 4, 5}, func(lane int) string {
			return "MOVLQSX " + avx2Displaced(w, s.from[1], 4*(int(s.extra)+lane))
		})
	case opGatherIndexed:
		return avx2Gather("VPBROADCASTQ {i}({a})(AX*8)", []int{0, 1, 4, 5}, func(lane int) string {
			return fmt.Sprintf("MOVWQZX %d({b})", int(s.extra)+2*lane)
		})
	case "+", opIndex, "-", "*", "&", "|", "^", "<<", ">>":
		return avx2TwoAddress(w, s)
	}
	return w.labelledBracket(s, jumps{less: {"JGE", "JLT"}, lessEq: {"JGT", "JLE"}, equal: {"JNE", "JEQ"}, notEqual: {"JEQ", "JNE"}})
}

// avx2TwoAddress does a scalar operation, whose instruction overwrites its first operand.
func avx2TwoAddress(w *assembler, s *step) string {
	mnemonic, _, _ := strings.Cut(w.templates[s.op], " ")
	a, b := s.from[0], s.from[1]
	isResult := func(l location) bool { return l.storage == inRegister && l.index == s.dst.index }
	switch {
	case s.op == opIndex && s.imm > 0:
		return avx2ScaledIndex(s)
	case s.op == "*" && b.storage == isConstant:
		return "IMUL3Q {b}, {a}, {d}"
	case (s.op == "<<" || s.op == ">>") && b.storage == inRegister:
		return "MOVQ {a}, AX;" + mnemonic[:3] + "XQ {b}, AX, {d}"
	case isResult(a):
		return mnemonic + " {b}, {d}"
	case mnemonic == "ADDQ" && a.storage == inRegister && b.storage == inRegister:
		return "LEAQ ({a})({b}*1), {d}"
	case mnemonic == "ADDQ" && a.storage == inRegister && b.storage == isConstant:
		return fmt.Sprintf("LEAQ %d({a}), {d}", b.value.imm)
	case !isResult(b):
		return "MOVQ {a}, {d};" + mnemonic + " {b}, {d}"
	case s.op != "-":
		return mnemonic + " {a}, {d}"
	}
	return "NEGQ {d}; ADDQ {a}, {d}"
}

func avx2ScaledIndex(s *step) string {
	if s.from[0].storage == inRegister {
		return fmt.Sprintf("LEAQ ({a})({b}*%d), {d}", 1<<s.imm)
	}
	return fmt.Sprintf("MOVQ {a}, AX; LEAQ (AX)({b}*%d), {d}", 1<<s.imm)
}

// avx2Gather broadcasts each item and blends it in. The gather instructions are no quicker on any processor, and on
// many they are several times slower.
func avx2Gather(broadcast string, lanes []int, loadIndex func(lane int) string) (template string) {
	width := 8 / len(lanes)
	for i, lane := range lanes {
		half := len(lanes) / 2
		chain := [2]string{"{d}", "Y14"}[i/half] // Two chains of blends are half as long as one.
		template += loadIndex(lane) + ", AX;"
		if i%half == 0 {
			template += fmt.Sprintf("%s, %s;", broadcast, chain)
		} else {
			template += fmt.Sprintf("%s, Y15; VPBLENDD $%#x, Y15, %[3]s, %[3]s;", broadcast, (1<<width-1)<<(width*i), chain)
		}
	}
	return template + "VPBLENDD $0xf0, Y14, {d}, {d}"
}
