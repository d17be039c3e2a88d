package kagec

import "math"

// A builder collects instructions. It folds what it can, and gives equal instructions one value.
type builder struct {
	code  []Instruction
	known map[Instruction]Ref

	// fastMath divides by a constant by multiplying, which may round the other way, and converts to
	// integers only within lane.MaxConvertible. Facet's own formulas are written for that.
	fastMath bool
}

// Every builder starts with the two constant masks.
const (
	never Ref = iota
	always
)

func newBuilder() builder {
	b := builder{known: map[Instruction]Ref{}}
	b.intern(Instruction{Kind: Bool})
	b.intern(Instruction{Kind: Bool, Imm: -1})
	return b
}

func (b *builder) intern(in Instruction) Ref {
	ref, known := b.known[in]
	if !known {
		ref = Ref(len(b.code))
		b.code = append(b.code, in)
		b.known[in] = ref
	}
	return ref
}

func (b *builder) float(x float32) Ref { return b.intern(Instruction{Kind: Float, Imm: bitsOf(x)}) }

func (b *builder) int(x int32) Ref { return b.intern(Instruction{Kind: Int, Imm: x}) }

func (b *builder) isConst(r Ref) bool { return b.code[r].Op == Const }

// is reports whether a value is a certain number.
func (b *builder) is(r Ref, x int32) bool {
	in := b.code[r]
	return in.Op == Const && (in.Kind == Int && in.Imm == x || in.Kind == Float && asFloat(in.Imm) == float32(x))
}

func (b *builder) not(m Ref) Ref { return b.emit(AndNot, always, m) }

// negated returns m, if a mask is not(m).
func (b *builder) negated(mask Ref) (m Ref, ok bool) {
	in := b.code[mask]
	return in.Args[1], in.Op == AndNot && in.Args[0] == always
}

// choose is a select of any kind.
func (b *builder) choose(mask, x, y Ref) Ref {
	switch {
	case x == y:
		return x
	case b.code[x].Kind == Bool:
		return b.emit(Or, b.emit(And, mask, x), b.emit(AndNot, y, mask))
	case b.code[x].Kind == Int:
		return b.emit(SelectInt, mask, x, y)
	}
	return b.emit(Select, mask, x, y)
}

func (b *builder) emit(op Op, args ...Ref) Ref { return b.emitImm(op, 0, args...) }

func (b *builder) emitImm(op Op, imm int32, args ...Ref) Ref {
	in := Instruction{Op: op, Kind: operations[op].result, Imm: imm}
	copy(in.Args[:], args)
	constant := op != Texture
	var bits [3]int32
	for i, arg := range args {
		constant = constant && b.isConst(arg)
		bits[i] = b.code[arg].Imm
	}
	if constant {
		return b.intern(Instruction{Kind: in.Kind, Imm: in.Evaluate(bits)})
	}
	b.orderOperands(&in)
	if simpler, ok := b.simplify(in); ok {
		return simpler
	}
	return b.intern(in)
}

// orderOperands gives a commutative operation one spelling, with any constant last. Min and Max of floats
// do not commute: they return their second operand if either is NaN.
func (b *builder) orderOperands(in *Instruction) {
	switch in.Op {
	case Add, Mul, Equal, IntAdd, IntMul, IntAnd, IntOr, IntXor, IntMin, IntMax, IntEqual, And, Or:
		x, y := in.Args[0], in.Args[1]
		if b.isConst(x) || x > y && !b.isConst(y) {
			in.Args[0], in.Args[1] = y, x
		}
	}
}

// simplify applies algebraic identities. Like a GPU's compiler, it takes x × 0 to be 0.
func (b *builder) simplify(in Instruction) (Ref, bool) {
	x, y := in.Args[0], in.Args[1]
	switch in.Op {
	case Add, Sub, IntAdd, IntSub, IntOr, IntXor:
		return x, b.is(y, 0)
	case Mul, IntMul:
		if b.is(y, 0) {
			return y, true
		}
		return x, b.is(y, 1)
	case Div:
		divisor := asFloat(b.code[y].Imm)
		powerOfTwo := b.code[y].Imm<<9 == 0
		if b.isConst(y) && (b.fastMath || powerOfTwo) && !math.IsInf(float64(1/divisor), 0) {
			return b.emit(Mul, x, b.float(1/divisor)), true
		}
	case Shl, Sar:
		return x, in.Imm == 0
	case Floor:
		return x, b.code[x].Op == Floor || b.code[x].Op == ToFloat
	case And, Or, AndNot:
		return b.simplifyMask(in.Op, x, y)
	case Select, SelectInt:
		return b.simplifySelect(in.Op, x, y, in.Args[2])
	}
	return 0, false
}

func (b *builder) simplifyMask(op Op, x, y Ref) (Ref, bool) {
	switch {
	case op == AndNot && (x == never || y == always || x == y):
		return never, true
	case x == y, op == And && y == always, op != And && y == never:
		return x, true
	case b.isConst(y):
		return y, true
	}
	if m, ok := b.negated(y); ok && op == And {
		return b.emit(AndNot, x, m), true
	} else if ok && op == AndNot {
		return b.emit(And, x, m), true
	}
	return 0, false
}

func (b *builder) simplifySelect(op Op, mask, x, y Ref) (Ref, bool) {
	if m, ok := b.negated(mask); ok {
		return b.emit(op, m, y, x), true
	}
	switch {
	case mask == always || x == y:
		return x, true
	case mask == never:
		return y, true
	case b.code[x].Op == op && b.code[x].Args[0] == mask:
		return b.emit(op, mask, b.code[x].Args[1], y), true
	case b.code[y].Op == op && b.code[y].Args[0] == mask:
		return b.emit(op, mask, x, b.code[y].Args[2]), true
	}
	return 0, false
}
