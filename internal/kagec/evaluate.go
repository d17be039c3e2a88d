package kagec

import "math"

// Evaluate returns the bits of an instruction's value in one lane, given those of its operands. It takes
// them to be the same in every lane, so their derivatives are 0. It knows no input and no texture.
func (in *Instruction) Evaluate(args [3]int32) int32 {
	switch {
	case in.Op == Const:
		return in.Imm
	case in.Op < Add:
		return 0
	case in.Op < IntAdd:
		return evaluateFloat(in.Op, asFloat(args[0]), asFloat(args[1]))
	case in.Op == Select || in.Op == SelectInt:
		return args[0]&args[1] | args[2]&^args[0]
	}
	return evaluateInt(in.Op, args[0], args[1], in.Imm)
}

func evaluateFloat(op Op, x, y float32) int32 {
	switch op {
	case Add:
		return bitsOf(x + y)
	case Sub:
		return bitsOf(x - y)
	case Mul:
		return bitsOf(x * y)
	case Div:
		return bitsOf(x / y)
	case Min, Max:
		if op == Min && x < y || op == Max && y < x {
			return bitsOf(x)
		}
		return bitsOf(y)
	case Sqrt:
		return bitsOf(float32(math.Sqrt(float64(x))))
	case Floor:
		return bitsOf(float32(math.Floor(float64(x))))
	case Less:
		return maskOf(x < y)
	case LessEq:
		return maskOf(x <= y)
	case Equal:
		return maskOf(x == y)
	case Trunc:
		return int32(x)
	case Round:
		return int32(math.RoundToEven(float64(x)))
	}
	return bitsOf(x)
}

func evaluateInt(op Op, x, y, imm int32) int32 {
	switch op {
	case IntAdd:
		return x + y
	case IntSub:
		return x - y
	case IntMul:
		return x * y
	case IntAnd, And:
		return x & y
	case IntOr, Or:
		return x | y
	case IntXor:
		return x ^ y
	case AndNot:
		return x &^ y
	case IntMin:
		return min(x, y)
	case IntMax:
		return max(x, y)
	case Shl:
		return x << imm
	case Sar:
		return x >> imm
	case IntLess:
		return maskOf(x < y)
	case IntEqual:
		return maskOf(x == y)
	case ToFloat:
		return bitsOf(float32(x))
	}
	return x
}

func maskOf(holds bool) int32 {
	if holds {
		return -1
	}
	return 0
}
