package main

import (
	"fmt"
	"strings"
)

// wasm is a stack machine, so an operand is spelled as the instructions that push it, and the result as the one
// that pops it. Go's assembler names only 16 locals of each type; the browser allocates the real registers.
var wasm = &target{
	arch: "wasm", constraint: "go1.27 && !purego", width: 4, registers: [2]int{16, 15}, inlineConstants: true,
	special: wasmSpecial, operand: wasmOperand,
	prologue: func(slots int) (int, string) { return 16 * slots, "" },
	templates: map[op]string{
		opIf: "[a]; [b]", opWhile: "[a]; [b]", opElse: "Else", opEndIf: "End", opLoop: "Block; Loop", opEndLoop: "Br $0; End; End",
		less: wasmBinary("I64LtS; I64ExtendI32U"), lessEq: wasmBinary("I64LeS; I64ExtendI32U"),
		equal: wasmBinary("I64Eq; I64ExtendI32U"), notEqual: wasmBinary("I64Ne; I64ExtendI32U"),
		"+": wasmBinary("I64Add"), opIndex: wasmBinary("I64Add"), "-": wasmBinary("I64Sub"), "*": wasmBinary("I64Mul"),
		"&^": wasmBinary("I64Const $-1; I64Xor; I64And"), "&": wasmBinary("I64And"), "|": wasmBinary("I64Or"), "^": wasmBinary("I64Xor"), "<<": wasmBinary("I64Shl"), ">>": wasmBinary("I64ShrS"),
		"min": "[a]; [b];" + wasmBinary("I64LtS; Select"), "max": "[a]; [b];" + wasmBinary("I64GtS; Select"),
		"trailingZeros": "[a]; I64Ctz; {d}",

		"load.uint8": wasmLoad("I64Load8U"), "load.uint16": wasmLoad("I64Load16U"), "load.uint32": wasmLoad("I64Load32U"), "load.int32": wasmLoad("I64Load32S"),
		"store.uint8": wasmStore("I64Store8"), "store.uint16": wasmStore("I64Store16"), "store.uint32": wasmStore("I64Store32"), "store.int32": wasmStore("I64Store32"),
		opLoad: wasmLoad("V128Load"), opStore: wasmStore("V128Store $0,"), opStoreFloat: wasmStore("F32x4ExtractLane $0, $0; F32Store"),
		opLoadSplat:   "[a]; I32WrapI64; F32Load ${i}; F32x4Splat; {d}",
		opLoadUint16:  "[a]; I32WrapI64; I64Load ${i}; I64x2Splat; I32x4ExtendLowI16x8U; {d}",
		opStoreUint16: wasmStore("[b]; I16x8NarrowI32x4U; I64x2ExtractLane $0, $0; I64Store"),
		opStorePairs:  wasmInterleave("Low") + "V128Store $0, ${i};" + wasmInterleave("High") + "V128Store $0, ${i}+16",
		opLane:        "[a]; F32x4ExtractLane $0, ${i}; F32x4Splat; {d}",
		opGather:      wasmGather(),

		"Float.Add": wasmBinary("F32x4Add"), "Float.Sub": wasmBinary("F32x4Sub"), "Float.Mul": wasmBinary("F32x4Mul"), "Float.Div": wasmBinary("F32x4Div"),
		"Float.Min": "[b]; [a]; F32x4Pmin; {d}", "Float.Max": "[b]; [a]; F32x4Pmax; {d}", "Float.Sqrt": "[a]; F32x4Sqrt; {d}",
		"Float.Floor": "[a]; F32x4Floor; {d}", "roundToZero": "[a]; F32x4Trunc; {d}", "Int.Float": "[a]; F32x4ConvertI32x4S; {d}",
		"Float.Less": wasmBinary("F32x4Lt"), "Float.LessEq": wasmBinary("F32x4Le"), "Float.Equal": wasmBinary("F32x4Eq"),
		opLeast: "[a]; [b]; F32x4Pmin;" + wasmFoldMin(0x0f0e0d0c0b0a0908, 0x0706050403020100) + wasmFoldMin(0x0302010007060504, 0x0b0a09080f0e0d0c) + "{d}",

		"splat":   "[a]; I32WrapI64; I32x4Splat; {d}",
		"Int.Add": wasmBinary("I32x4Add"), "Int.Sub": wasmBinary("I32x4Sub"), "Int.Mul": wasmBinary("I32x4Mul"), "mul16": wasmBinary("I16x8Mul"),
		"Int.And": wasmBinary("V128And"), "Int.Or": wasmBinary("V128Or"), "Int.Xor": wasmBinary("V128Xor"),
		"Int.Min": wasmBinary("I32x4MinS"), "Int.Max": wasmBinary("I32x4MaxS"), "Int.Less": wasmBinary("I32x4LtS"), "Int.Equal": wasmBinary("I32x4Eq"),
		"Int.Shl": "[a]; I32Const ${i}; I32x4Shl; {d}", "Int.Shr": "[a]; I32Const ${i}; I32x4ShrU; {d}", "Int.Sar": "[a]; I32Const ${i}; I32x4ShrS; {d}",

		"Mask.And": wasmBinary("V128And"), "Mask.Or": wasmBinary("V128Or"), "Mask.AndNot": wasmBinary("V128Andnot"),
		"Mask.Select": "[b]; [c]; [a]; V128Bitselect; {d}", "Mask.SelectInt": "[b]; [c]; [a]; V128Bitselect; {d}",
		opBits: "[a]; I32x4Bitmask; [b]; I32x4Bitmask; I32Const $4; I32Shl; I32Or; I64ExtendI32U; {d}",
	},
}

func wasmBinary(instruction string) string { return "[a]; [b];" + instruction + "; {d}" }
func wasmLoad(instruction string) string   { return "[a]; I32WrapI64;" + instruction + " ${i}; {d}" }
func wasmStore(instruction string) string  { return "[a]; I32WrapI64; [b];" + instruction + " ${i}" }

// wasmFoldMin takes the lesser of the vector on the stack and a permutation of its bytes.
func wasmFoldMin(low, high int64) string {
	return fmt.Sprintf("Tee V15; Get V15; V128Const $%#x, $%#x; I8x16Swizzle; F32x4Pmin;", low, high)
}

// wasmInterleave pushes an address, and half of the lanes of two vectors in turn. Go's assembler has no shuffle of two vectors.
func wasmInterleave(half string) string {
	return fmt.Sprintf("[a]; I32WrapI64; [b]; I64x2Extend%sI32x4U; [c]; I64x2Extend%[1]sI32x4U; I32Const $32; I64x2Shl; V128Or;", half)
}

func wasmGather() (template string) {
	for i := range 4 {
		template += fmt.Sprintf("{a}; I32WrapI64; {b}; I32x4ExtractLane $0, $%d; I32Add; I32Load ${i};", i)
		if i == 0 {
			template += "I32x4Splat;"
		} else {
			template += fmt.Sprintf("I32x4ReplaceLane $0, $%d;", i)
		}
	}
	return template + "{d}"
}

func wasmOperand(_ *assembler, l location, result bool) string {
	vector := l.value.kind.isVector()
	switch {
	case l.storage == inRegister:
		return fmt.Sprint(map[bool]string{false: "Get ", true: "Set "}[result], map[bool]string{false: "R", true: "V"}[vector], l.index)
	case l.storage == onStack && result:
		return fmt.Sprint(map[bool]string{false: "I64Store $", true: "V128Store $0, $"}[vector], 16*l.index)
	case l.storage == onStack:
		return fmt.Sprint(map[bool]string{false: "Get SP; I64Load $", true: "Get SP; V128Load $"}[vector], 16*l.index)
	case vector:
		low, high := halves(l.value.bits)
		return fmt.Sprintf("V128Const $%#x, $%#x", low, high)
	}
	return fmt.Sprint("I64Const $", l.value.imm)
}

func wasmSpecial(_ *assembler, s *step) string {
	compare := "[a]; [b];" + map[comparison]string{less: "I64LtS", lessEq: "I64LeS", equal: "I64Eq", notEqual: "I64Ne"}[s.condition]
	switch {
	case s.op == opParam:
		return fmt.Sprintf("%s %s+{i}(FP); {d}", map[int64]string{1: "I64Load8U", 8: "I64Load"}[s.extra], s.name)
	case s.op == opReturn && len(s.from) > 0:
		return "Get SP; [a]; I64Store ret+{i}(FP); RET"
	case s.op == opReturn:
		return "RET"
	case s.op == opCopy:
		return strings.Repeat("Get SP;", int(s.dst.storage)) + "[a]; {d}"
	case s.op == opIf:
		return compare + "; If"
	case s.op == opWhile:
		return compare + "; I32Eqz; BrIf $1"
	}
	return ""
}
