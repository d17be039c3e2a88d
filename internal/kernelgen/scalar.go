package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// plainGo is the target for every other processor. Each run becomes a loop over the lanes, l, in which a value is
// one number. A value that outlives its run is kept in an array. The Go compiler allocates the registers.
var plainGo = &target{
	width: 1,
	templates: map[op]string{
		opIndex: "unsafe.Add({a}, {b})", opCopy: "{a}", "min": "min({a}, {b})", "max": "max({a}, {b})", "trailingZeros": "bits.TrailingZeros(uint({a}))",
		"+": "{a} + {b}", "-": "{a} - {b}", "*": "{a} * {b}", "&^": "{a} &^ {b}", "&": "{a} & {b}", "|": "{a} | {b}", "^": "{a} ^ {b}",
		"<<": "{a} << ({b} & 31)", ">>": "{a} >> ({b} & 31)",
		less: "simd.Bit({a} < {b})", lessEq: "simd.Bit({a} <= {b})", equal: "simd.Bit({a} == {b})", notEqual: "simd.Bit({a} != {b})",

		opLoad: "(*[8]{T})({p})[l]", opLoadSplat: "*(*{T})({p})", opLoadUint16: "int32((*[8]uint16)({p})[l])",
		opLoadHalves: "*(*int32)({h})", opGather: "*(*int32)(unsafe.Add({a}, int({b})+{i}))",

		"Float.Add": "{a} + {b}", "Float.Sub": "{a} - {b}", "Float.Mul": "float32({a} * {b})", "Float.Div": "{a} / {b}",
		"Float.Min": "{a} < {b} ? {a} : {b}", "Float.Max": "{a} > {b} ? {a} : {b}",
		"Float.Sqrt": "float32(math.Sqrt(float64({a})))", "Float.Floor": "float32(math.Floor(float64({a})))",
		"Float.Less": "{a} < {b}", "Float.LessEq": "{a} <= {b}", "Float.Equal": "{a} == {b}",
		"Float.Trunc": "int32({a})", "Float.Bits": "int32(math.Float32bits({a}))", "Int.AsFloat": "math.Float32frombits(uint32({a}))", "Int.Float": "float32({a})",

		"splat":   "int32({a})",
		"Int.Add": "{a} + {b}", "Int.Sub": "{a} - {b}", "Int.Mul": "{a} * {b}", "Int.And": "{a} & {b}", "Int.Or": "{a} | {b}", "Int.Xor": "{a} ^ {b}",
		"Int.Min": "min({a}, {b})", "Int.Max": "max({a}, {b})", "Int.Less": "{a} < {b}", "Int.Equal": "{a} == {b}",
		"Int.Shl": "{a} << {i}", "Int.Shr": "int32(uint32({a}) >> {i})", "Int.Sar": "{a} >> {i}",

		"Mask.And": "{a} && {b}", "Mask.Or": "{a} || {b}", "Mask.AndNot": "{a} && !{b}",
		"Mask.Select": "{a} ? {b} : {c}", "Mask.SelectInt": "{a} ? {b} : {c}",

		// These are statements.
		opBits: "{d} += {d} + simd.Bit({a})", opLeast: "{d} = simd.AtMost({a}, {d})",
		opStore: "(*[8]{T})({p})[l] = {b}", opStoreFloat: "*(*float32)({p}) = {b}", opStoreHalves: "*(*int32)({h}) = {c}", opAssign: "{a} = {b}",
		opStoreUint16: "(*[8]uint16)({p})[l] = uint16({b})", opStorePairs: "(*[8][2]int32)({p})[l] = [2]int32{{b}, {c}}",
		opIf: "if {a} {?} {b} {", opElse: "} else {", opEndIf: "}", opLoop: "for {", opWhile: "if !({a} {?} {b}) {\nbreak\n}", opEndLoop: "}",
	},
}

var goTypes = map[kind]string{scalar: "int", pointer: "unsafe.Pointer", floats: "float32", ints: "int32", mask: "bool"}

// A goWriter writes the body of one kernel in Go.
type goWriter struct {
	text    strings.Builder
	inArray map[*instr]bool
	bools   map[string]bool // The parameters that are.
}

func goBody(k kernel) string {
	number(k.code)
	w := &goWriter{inArray: map[*instr]bool{}, bools: map[string]bool{}}
	for p := range k.signature.Params().Variables() {
		w.bools[p.Name()] = p.Type().String() == "bool"
	}
	all := runs(k.code)
	for _, run := range all {
		for _, in := range run {
			for _, arg := range in.args {
				w.inArray[arg] = w.inArray[arg] || arg.isVarying() && (arg.isConst() || arg.op == opVar || !slices.Contains(run, arg))
			}
		}
	}
	for _, in := range k.code {
		if w.inArray[in] {
			w.line("v%d := [8]%s{%s}", in.id, goTypes[in.kind], arrayItems(in))
		}
	}
	for _, run := range all {
		w.writeRun(run)
	}
	return w.text.String()
}

func (w *goWriter) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *goWriter) writeRun(run []*instr) {
	var laneWise []*instr
	for _, in := range run {
		switch {
		case in.isConst() || in.op == opVar && in.isVarying():
		case in.op == opBits:
			w.line("v%d := 0", in.id)
			laneWise = append(laneWise, in)
		case in.op == opLeast:
			w.line("v%d := float32(math.Inf(1))", in.id)
			laneWise = append(laneWise, in)
		case in.isLaneWise():
			laneWise = append(laneWise, in)
		default:
			w.write(in)
		}
	}
	if len(laneWise) > 0 {
		w.line("for l := 7; l >= 0; l-- {")
		for _, in := range laneWise {
			w.write(in)
		}
		w.line("}")
	}
}

func (w *goWriter) write(in *instr) {
	switch text := w.expand(in); {
	case strings.Contains(text, " ? "):
		w.writeChoice(in, text)
	case in.op == opVar:
		w.line("var v%d %s", in.id, goTypes[in.kind])
	case in.kind == void || in.isReduction():
		w.line("%s", text)
	case w.inArray[in]:
		w.line("v%d[l] = %s", in.id, text)
	default:
		w.line("v%d := %s", in.id, text)
	}
}

// writeChoice spells out a conditional expression. An inlined function would leave a no-op for each call.
func (w *goWriter) writeChoice(in *instr, text string) {
	condition, values, _ := strings.Cut(text, " ? ")
	chosen, other, _ := strings.Cut(values, " : ")
	declares := ":"
	if w.inArray[in] {
		declares = ""
	}
	w.line("%s %s= %s\nif !(%s) {\n%[1]s = %[5]s\n}", w.operand(in), declares, chosen, condition, other)
}

func (w *goWriter) template(in *instr) string {
	access, number, isScalarAccess := strings.Cut(string(in.op), ".")
	base, isBase := strings.CutSuffix(in.name, "_base")
	length, isLength := strings.CutSuffix(in.name, "_len")
	switch {
	case isScalarAccess && access == string(opLoad):
		return "int(*(*" + number + ")({p}))"
	case isScalarAccess && access == string(opStore):
		return "*(*" + number + ")({p}) = " + number + "({b})"
	case in.op == opLane:
		return fmt.Sprintf("v%d[{i}]", in.args[0].id)
	case in.op == opReturn:
		return strings.Repeat("return {a}", len(in.args))
	case in.op != opParam:
		return plainGo.templates[in.op]
	case isBase:
		return "unsafe.Pointer(unsafe.SliceData(" + base + "))"
	case isLength:
		return "len(" + length + ")"
	case w.bools[in.name]:
		return "simd.Bit(" + in.name + ")"
	}
	return goTypes[in.kind] + "(" + in.name + ")"
}

func (w *goWriter) expand(in *instr) string {
	pairs := []string{"{i}", fmt.Sprint(in.imm), "{d}", fmt.Sprint("v", in.id), "{?}", string(in.condition)}
	item := in.kind
	for i, arg := range in.args {
		pairs = append(pairs, "{"+string(rune('a'+i))+"}", w.operand(arg))
		if in.kind == void {
			item = arg.kind
		}
	}
	if len(in.args) > 0 {
		pairs = append(pairs, "{T}", goTypes[item], "{p}", fmt.Sprintf("unsafe.Add(%s, %d)", w.operand(in.args[0]), in.imm))
	}
	if in.op == opLoadHalves || in.op == opStoreHalves {
		if in.args[0] != in.args[1] {
			fail("the two halves must be a constant distance apart")
		}
		pairs = append(pairs, "{h}", fmt.Sprintf("unsafe.Add(%s, %d+4*l+l>>2*%d)", w.operand(in.args[0]), in.imm, in.extra-in.imm-16))
	}
	return strings.NewReplacer(pairs...).Replace(w.template(in))
}

func (w *goWriter) operand(v *instr) string {
	switch {
	case w.inArray[v]:
		return fmt.Sprintf("v%d[l]", v.id)
	case !v.isConst():
		return fmt.Sprint("v", v.id)
	case v.kind == scalar:
		return fmt.Sprint(v.imm)
	}
	return goLiteral(v.kind, v.bits[0])
}

func arrayItems(in *instr) string {
	var items []string
	for i := 0; in.isConst() && i < len(in.bits); i++ {
		items = append(items, goLiteral(in.kind, in.bits[i]))
	}
	return strings.Join(items, ", ")
}

func goLiteral(k kind, bits uint32) string {
	x := float64(math.Float32frombits(bits))
	switch {
	case k == mask:
		return strconv.FormatBool(bits != 0)
	case k == ints:
		return fmt.Sprintf("int32(%d)", int32(bits))
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Sprintf("math.Float32frombits(%#x)", bits)
	}
	return "float32(" + strconv.FormatFloat(x, 'g', -1, 32) + ")"
}
