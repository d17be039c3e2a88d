package main

import (
	"go/constant"
	"go/token"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/facet3d/facet/internal/lane"
)

const allOnes = 1<<32 - 1

// scalarOps are the binary operations on scalars, whose names are Go's.
var scalarOps = map[op]token.Token{
	"+": token.ADD, "-": token.SUB, "*": token.MUL, "&": token.AND, "&^": token.AND_NOT, "|": token.OR, "^": token.XOR, "<<": token.SHL,
	"/": token.QUO_ASSIGN, "%": token.REM, ">>": token.SHR,
	less: token.LSS, lessEq: token.LEQ, equal: token.EQL, notEqual: token.NEQ,
}

// fold returns a simpler form of an instruction, by constant folding or algebra, or nil.
func (b *builder) fold(in *instr) *instr {
	_, isScalarOp := scalarOps[in.op]
	switch constants := !slices.ContainsFunc(in.args, func(arg *instr) bool { return !arg.isConst() }); {
	case isScalarOp && constants:
		return b.integer(evaluateScalar(in))
	case isScalarOp:
		return b.simplifyScalar(in)
	case constants && in.kind.isVector():
		if result, ok := evaluateVector(in); ok {
			return b.vector(in.kind, result)
		}
	}
	return b.simplifyVector(in)
}

func evaluateScalar(in *instr) int64 {
	x := constant.MakeInt64(in.args[0].imm)
	y := constant.MakeInt64(in.args[1].imm)
	switch operator := scalarOps[in.op]; {
	case in.isComparison() && constant.Compare(x, operator, y):
		return 1
	case in.isComparison():
		return 0
	case operator == token.SHL || operator == token.SHR:
		x = constant.Shift(x, operator, uint(in.args[1].imm))
	default:
		x = constant.BinaryOp(x, operator, y)
	}
	result, _ := constant.Int64Val(x)
	return result
}

func (b *builder) simplifyScalar(in *instr) *instr {
	x, y := in.args[0], in.args[1]
	switch {
	case in.op == "-" && x == y:
		return b.integer(0)
	case !y.isConst() || in.isComparison():
		return nil
	case y.imm == 0 && (in.op == "*" || in.op == "&"):
		return y
	case y.imm == 0:
		return x
	case in.op == "*" && bits.OnesCount64(uint64(y.imm)) == 1:
		return b.pure("<<", scalar, x, b.integer(int64(bits.TrailingZeros64(uint64(y.imm)))))
	case in.op == "<<" && x.op == "<<" && x.args[1].isConst():
		return b.pure("<<", scalar, x.args[0], b.integer(x.args[1].imm+y.imm))
	}
	return nil
}

// evaluateVector runs the method of package lane that an operation is named after, so that its meaning is written once.
func evaluateVector(in *instr) (result [lane.Count]uint32, ok bool) {
	receiver, name, _ := strings.Cut(string(in.op), ".")
	owner := map[string]reflect.Type{"Float": reflect.TypeFor[lane.Float](), "Int": reflect.TypeFor[lane.Int](), "Mask": reflect.TypeFor[lane.Mask]()}[receiver]
	if owner == nil || in.isReduction() || in.op == opLane {
		return result, false
	}
	method, ok := owner.MethodByName(name)
	if !ok {
		return result, false
	}
	var args []reflect.Value
	for i, arg := range in.args {
		args = append(args, fromBits(method.Type.In(i), arg.bits))
	}
	if len(args) < method.Type.NumIn() {
		args = append(args, reflect.ValueOf(int(in.imm)))
	}
	return toBits(method.Func.Call(args)[0]), true
}

func fromBits(t reflect.Type, bits [lane.Count]uint32) reflect.Value {
	var a lane.Int
	for i, x := range bits {
		a[i] = int32(x)
	}
	switch t {
	case reflect.TypeFor[lane.Float]():
		return reflect.ValueOf(a.AsFloat())
	case reflect.TypeFor[lane.Mask]():
		return reflect.ValueOf(a.Negative())
	}
	return reflect.ValueOf(a)
}

func toBits(v reflect.Value) (bits [lane.Count]uint32) {
	var a lane.Int
	switch v := v.Interface().(type) {
	case lane.Float:
		a = v.Bits()
	case lane.Mask:
		a = v.SelectInt(lane.SplatInt(-1), lane.Int{})
	case lane.Int:
		a = v
	}
	for i, x := range a {
		bits[i] = uint32(x)
	}
	return bits
}

// identities holds, for some operations, the second operand that changes nothing.
var identities = map[op]uint32{
	"Float.Add": 0, "Float.Sub": 0, "Float.Mul": math.Float32bits(1), "Float.Div": math.Float32bits(1),
	"Int.Add": 0, "Int.Sub": 0, "Int.Mul": 1, "Int.Or": 0, "Int.And": allOnes, "Mask.And": allOnes, "Mask.Or": 0, "Mask.AndNot": 0,
}

func (b *builder) simplifyVector(in *instr) *instr {
	x, last := in.args[0], in.args[len(in.args)-1]
	identity, hasIdentity := identities[in.op]
	switch {
	case hasIdentity && last.holds(identity):
		return x
	case (in.op == "Mask.And" || in.op == "Int.Mul") && last.holds(0), in.op == "Mask.Or" && last.holds(allOnes):
		return last
	case in.op == "Mask.AndNot" && (x.holds(0) || last.holds(allOnes)):
		return b.splat(mask, 0)
	case in.op == "Mask.Select" || in.op == "Mask.SelectInt":
		return b.simplifySelect(x, in.args[1], last)
	case in.op == "Int.Mul" && last.isConst() && last.uniform && bits.OnesCount32(last.bits[0]) == 1:
		return b.shift("Int.Shl", x, int64(bits.TrailingZeros32(last.bits[0])))
	case in.op == "Int.Less" && last.holds(0) && b.target.width > 1: // A shift needs no register of zeros.
		return b.add(&instr{op: "Int.Sar", kind: mask, args: []*instr{x}, imm: 31})
	case in.op == "Int.AsFloat" && x.op == "Float.Bits", in.op == "Float.Bits" && x.op == "Int.AsFloat":
		return x.args[0]
	}
	return nil
}

func (b *builder) simplifySelect(m, chosen, other *instr) *instr {
	switch {
	case m.holds(allOnes) || chosen == other:
		return chosen
	case m.holds(0):
		return other
	case b.target.width > 1 && other.holds(0):
		return b.pure("Mask.And", chosen.kind, chosen, m)
	case b.target.width > 1 && chosen.holds(allOnes):
		return b.pure("Mask.Or", other.kind, other, m)
	case b.target.width > 1 && chosen.holds(0):
		return b.pure("Mask.AndNot", other.kind, other, m)
	}
	return nil
}
