package main

import (
	"fmt"
	"strings"
)

// neon keeps R16, R17, V30 and V31 for scratch. An operand is spelled as a bare number, since a vector register
// goes by two letters.
var neon = &target{
	arch: "arm64", constraint: "go1.27 && !purego", width: 4, indexShift: 63, registers: [2]int{16, 30},
	special:  neonSpecial,
	operand:  func(_ *assembler, l location, _ bool) string { return neonOperand(l) },
	prologue: func(slots int) (int, string) { return 16 * (slots + min(slots, 1)), "" },
	templates: map[op]string{
		opIf: "CMP <b>, {a}", opWhile: "CMP <b>, {a}",
		less: "CMP <b>, {a}; CSET LT, {d}", lessEq: "CMP <b>, {a}; CSET LE, {d}", equal: "CMP <b>, {a}; CSET EQ, {d}", notEqual: "CMP <b>, {a}; CSET NE, {d}",
		"+": "ADD <b>, {a}, {d}", opIndex: "ADD <b>, {a}, {d}", "-": "SUB <b>, {a}, {d}", "*": "MUL {b}, {a}, {d}",
		"&^": "BIC {b}, {a}, {d}", "&": "AND <b>, {a}, {d}", "|": "ORR <b>, {a}, {d}", "^": "EOR <b>, {a}, {d}", "<<": "LSL <b>, {a}, {d}", ">>": "ASR <b>, {a}, {d}",
		"min": "CMP {b}, {a}; CSEL LT, {a}, {b}, {d}", "max": "CMP {b}, {a}; CSEL GT, {a}, {b}, {d}",
		"trailingZeros": "RBIT {a}, {d}; CLZ {d}, {d}",

		"load.uint8": "MOVBU {i}({a}), {d}", "load.uint16": "MOVHU {i}({a}), {d}", "load.uint32": "MOVWU {i}({a}), {d}", "load.int32": "MOVW {i}({a}), {d}",
		"store.uint8": "MOVB {b}, {i}({a})", "store.uint16": "MOVH {b}, {i}({a})", "store.uint32": "MOVW {b}, {i}({a})", "store.int32": "MOVW {b}, {i}({a})",
		opLoad: "FMOVQ {i}({a}), F{d}", opStore: "FMOVQ F{b}, {i}({a})", opStoreFloat: "FMOVS F{b}, {i}({a})",
		opLoadSplat:   "ADD ${i}, {a}, R16; VLD1R (R16), [V{d}.S4]",
		opLoadUint16:  "FMOVD {i}({a}), F31; VUXTL V31.H4, V{d}.S4",
		opStoreUint16: "VXTN V{b}.S4, V31.H4; FMOVD F31, {i}({a})",
		opStorePairs:  "VZIP1 V{c}.S4, V{b}.S4, V30.S4; VZIP2 V{c}.S4, V{b}.S4, V31.S4; FMOVQ F30, {i}({a}); FMOVQ F31, {i}+16({a})",
		opLane:        "VDUP V{a}.S[{i}], V{d}.S4",
		opGather:      "{b}", opGather64: "{b}",
		"evenLanes": neonBinary("VUZP1", "S4"), "oddLanes": neonBinary("VUZP2", "S4"),

		"Float.Add": neonBinary("VFADD", "S4"), "Float.Sub": neonBinary("VFSUB", "S4"), "Float.Mul": neonBinary("VFMUL", "S4"), "Float.Div": neonBinary("VFDIV", "S4"),
		"Float.Min":  "VFCMGT V{a}.S4, V{b}.S4, V31.S4; VBSL V{b}.B16, V{a}.B16, V31.B16; VMOV V31.B16, V{d}.B16",
		"Float.Max":  "VFCMGT V{b}.S4, V{a}.S4, V31.S4; VBSL V{b}.B16, V{a}.B16, V31.B16; VMOV V31.B16, V{d}.B16",
		"Float.Sqrt": "VFSQRT V{a}.S4, V{d}.S4", "Float.Floor": "VFRINTM V{a}.S4, V{d}.S4",
		"Float.Less": "VFCMGT V{a}.S4, V{b}.S4, V{d}.S4", "Float.LessEq": "VFCMGE V{a}.S4, V{b}.S4, V{d}.S4", "Float.Equal": neonBinary("VFCMEQ", "S4"),
		"Float.Trunc": "VFCVTZS V{a}.S4, V{d}.S4", "Float.Round": "VFRINTN V{a}.S4, V{d}.S4; VFCVTZS V{d}.S4, V{d}.S4", "Int.Float": "VSCVTF V{a}.S4, V{d}.S4",
		opLeast: "VFMIN V{b}.S4, V{a}.S4, V31.S4; VFMINV V31.S4, V31; VDUP V31.S[0], V{d}.S4",

		"splat":   "VDUP {a}, V{d}.S4",
		"Int.Add": neonBinary("VADD", "S4"), "Int.Sub": neonBinary("VSUB", "S4"), "Int.Mul": neonBinary("VMUL", "S4"), "mul16": neonBinary("VMUL", "H8"),
		"Int.And": neonBinary("VAND", "B16"), "Int.Or": neonBinary("VORR", "B16"), "Int.Xor": neonBinary("VEOR", "B16"),
		"Int.Min": neonBinary("VSMIN", "S4"), "Int.Max": neonBinary("VSMAX", "S4"), "Int.Less": "VCMGT V{a}.S4, V{b}.S4, V{d}.S4", "Int.Equal": neonBinary("VCMEQ", "S4"),
		"Int.Shl": "VSHL ${i}, V{a}.S4, V{d}.S4", "Int.Shr": "VUSHR ${i}, V{a}.S4, V{d}.S4", "Int.Sar": "VSSHR ${i}, V{a}.S4, V{d}.S4",

		"Mask.And": neonBinary("VAND", "B16"), "Mask.Or": neonBinary("VORR", "B16"), "Mask.AndNot": neonBinary("VBIC", "B16"),
		"Mask.Select": neonSelect, "Mask.SelectInt": neonSelect,
		"sumLanes": "VORR V{b}.B16, V{a}.B16, V31.B16; VADDV V31.S4, V31; VMOV V31.S[0], {d}",
	},
}

const neonSelect = "VMOV V{a}.B16, V31.B16; VBSL V{c}.B16, V{b}.B16, V31.B16; VMOV V31.B16, V{d}.B16"

func neonBinary(mnemonic, shape string) string {
	return fmt.Sprintf("%s V{b}.%[2]s, V{a}.%[2]s, V{d}.%[2]s", mnemonic, shape)
}

func neonOperand(l location) string {
	switch vector := l.value.kind.isVector(); {
	case l.storage == onStack:
		return fmt.Sprintf("%d(RSP)", 16*(l.index+1))
	case l.storage == inRegister && vector:
		return fmt.Sprint(l.index)
	case l.storage == inRegister:
		return fmt.Sprint("R", l.index)
	case vector:
		low, high := halves(l.value.bits)
		return fmt.Sprintf("$%#x, $%#x", uint64(low), uint64(high))
	}
	return fmt.Sprint("$", l.value.imm)
}

func neonSpecial(w *assembler, s *step) string {
	switch s.op {
	case opParam:
		return fmt.Sprintf("%s %s+{i}(FP), {d}", map[int64]string{1: "MOVBU", 8: "MOVD"}[s.extra], s.name)
	case opReturn:
		return strings.Repeat("MOVD {a}, ret+{i}(FP);", len(s.from)) + "RET"
	case opCopy:
		return neonCopy(s)
	case opIndex:
		if s.imm > 0 {
			return "ADD {b}<<{i}, {a}, {d}"
		}
	case opGather:
		return neonGather("S", 0, 4)
	case opGather64:
		return neonGather("D", int(s.extra), 2)
	case "Float.Min", "Float.Max":
		if s.args[1].isConst() { // These give the operand that is not NaN.
			return neonBinary("VF"+strings.ToUpper(string(s.op[len("Float."):]))+"NM", "S4")
		}
	}
	return w.labelledBracket(s, jumps{less: {"BGE", "BLT"}, lessEq: {"BGT", "BLE"}, equal: {"BNE", "BEQ"}, notEqual: {"BEQ", "BNE"}})
}

func neonCopy(s *step) string {
	switch {
	case !s.kind.isVector():
		return "MOVD {a}, {d}"
	case s.dst.storage == onStack:
		return "FMOVQ F{a}, {d}"
	case s.from[0].storage == onStack:
		return "FMOVQ {a}, F{d}"
	case s.from[0].storage == isConstant:
		return "VMOVQ {a}, V{d}"
	}
	return "VMOV V{a}.B16, V{d}.B16"
}

// neonGather loads so many items of a size, by the offsets in the lanes from first on.
func neonGather(size string, first, count int) string {
	template := "ADD ${i}, {a}, R17;"
	for i := range count {
		template += fmt.Sprintf("VMOV V{b}.S[%d], R16; ADD R16.SXTW, R17, R16; VLD1 (R16), V31.%s[%d];", first+i, size, i)
	}
	return template + "VMOV V31.B16, V{d}.B16"
}
