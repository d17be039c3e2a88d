package kagec

import (
	"go/token"
	"math"
)

func (c *compiler) unary(op token.Token, v value) value {
	switch op {
	case token.ADD, token.SUB:
		return c.binary(op, untyped(untypedInt, 0), v)
	case token.XOR:
		return c.binary(token.SUB, untyped(untypedInt, -1), v)
	case token.NOT:
		return c.scalar(c.not(c.condition(v)))
	}
	c.fail("Kage has no unary %v", op)
	return value{}
}

func (c *compiler) condition(v value) Ref { return c.as(v, scalarOf(Bool)).refs[0] }

func (c *compiler) binary(op token.Token, x, y value) value {
	if x.isUntyped() && y.isUntyped() {
		if v, ok := c.foldUntyped(op, x, y); ok {
			return v
		}
	}
	operands := []value{x, y}
	t := c.unify(operands)
	x, y = operands[0], operands[1]
	switch {
	case op == token.MUL && (x.isMatrix() || y.isMatrix()) && x.rows == y.rows:
		return c.matrixProduct(x, y)
	case x.typ != y.typ && !x.isScalar() && !y.isScalar():
		c.fail("%v %v %v is not defined", x.typ, op, y.typ)
	case op == token.EQL:
		return c.scalar(c.equal(x, y))
	case op == token.NEQ:
		return c.scalar(c.not(c.equal(x, y)))
	case op.Precedence() == token.LSS.Precedence() && t.isScalar() && t.kind != Bool:
		return c.scalar(c.compare(op, x.refs[0], y.refs[0]))
	}
	return c.build(t, func(i int) Ref { return c.arithmetic(op, x.component(i), y.component(i)) })
}

// unify gives operands one kind, and returns the type of the largest.
func (c *compiler) unify(operands []value) typ {
	kind := untypedInt
	for _, v := range operands {
		kind = min(kind, v.kind)
	}
	if kind == untypedFloat {
		kind = Float
	}
	var largest typ
	for i, v := range operands {
		v = c.typed(v, kind)
		operands[i] = v
		if v.isArray || v.kind != operands[0].kind {
			c.fail("%v and %v cannot be combined", operands[0].typ, v.typ)
		}
		if v.size() > largest.size() {
			largest = v.typ
		}
	}
	return largest
}

// foldUntyped does arithmetic on constants that have no type yet, in double precision.
func (c *compiler) foldUntyped(op token.Token, x, y value) (v value, ok bool) {
	a, b := x.number, y.number
	if b == 0 && (op == token.QUO || op == token.REM) {
		c.fail("a constant is divided by zero")
	}
	v = untyped(min(x.kind, y.kind), 0)
	v.whole = x.whole || y.whole
	switch op {
	case token.ADD:
		v.number = a + b
	case token.SUB:
		v.number = a - b
	case token.MUL:
		v.number = a * b
	case token.QUO:
		v.number = a / b
	default:
		v.whole = true
		if v.number, ok = foldWhole(op, a, b); !ok {
			return value{}, false
		}
	}
	if v.whole || v.kind == untypedInt {
		v.kind = untypedInt
		v.number = math.Trunc(v.number)
	}
	return v, true
}

func foldWhole(op token.Token, a, b float64) (number float64, ok bool) {
	switch op {
	case token.REM:
		return math.Mod(a, b), true
	case token.SHL:
		return a * math.Exp2(b), true
	case token.SHR:
		return math.Floor(a / math.Exp2(b)), true
	case token.AND:
		return float64(int64(a) & int64(b)), true
	case token.OR:
		return float64(int64(a) | int64(b)), true
	case token.XOR:
		return float64(int64(a) ^ int64(b)), true
	case token.AND_NOT:
		return float64(int64(a) &^ int64(b)), true
	}
	return 0, false
}

// primitiveOperators are those that are one operation, by the kind of their operands.
var primitiveOperators = [...]map[token.Token]Op{
	Float: {token.ADD: Add, token.SUB: Sub, token.MUL: Mul, token.QUO: Div},
	Int:   {token.ADD: IntAdd, token.SUB: IntSub, token.MUL: IntMul, token.AND: IntAnd, token.OR: IntOr, token.XOR: IntXor},
	Bool:  {token.LAND: And, token.LOR: Or},
}

// preludeOperators are the other operators of integers.
var preludeOperators = map[token.Token]string{
	token.QUO: "_quotient", token.REM: "_remainder", token.AND_NOT: "_andNot",
	token.SHL: "_shiftLeft", token.SHR: "_shiftRight",
}

func (c *compiler) arithmetic(op token.Token, x, y Ref) Ref {
	kind := c.code[x].Kind
	if primitive, ok := primitiveOperators[kind][op]; ok {
		return c.emit(primitive, x, y)
	}
	switch {
	case kind != Int || preludeOperators[op] == "":
		c.fail("%v is not defined on %v", op, scalarOf(kind))
	case op == token.SHL && c.isConst(y):
		return c.emitImm(Shl, c.code[y].Imm&31, x)
	case op == token.SHR && c.isConst(y):
		return c.emitImm(Sar, c.code[y].Imm&31, x)
	}
	return c.callPrelude(preludeOperators[op], x, y)
}

// equal holds where all components are equal.
func (c *compiler) equal(x, y value) Ref {
	all := always
	for i := range max(len(x.refs), len(y.refs)) {
		a, b := x.component(i), y.component(i)
		switch x.kind {
		case Float:
			all = c.emit(And, all, c.emit(Equal, a, b))
		case Int:
			all = c.emit(And, all, c.emit(IntEqual, a, b))
		default:
			all = c.choose(a, b, c.not(b))
		}
	}
	return all
}

func (c *compiler) compare(op token.Token, x, y Ref) Ref {
	if op == token.GTR || op == token.GEQ {
		x, y = y, x
	}
	strict := op == token.LSS || op == token.GTR
	switch isFloat := c.code[x].Kind == Float; {
	case isFloat && strict:
		return c.emit(Less, x, y)
	case isFloat:
		return c.emit(LessEq, x, y)
	case strict:
		return c.emit(IntLess, x, y)
	}
	return c.not(c.emit(IntLess, y, x))
}

// matrixProduct takes a vector to be a row on the left, and a column on the right.
func (c *compiler) matrixProduct(x, y value) value {
	n := x.rows
	t := x.typ
	if y.isVector() {
		t = y.typ
	}
	rows := x.size() / n
	return c.build(t, func(i int) Ref {
		sum := c.float(0)
		for k := range n {
			sum = c.emit(Add, sum, c.emit(Mul, x.refs[k*rows+i%rows], y.refs[i/rows*n+k]))
		}
		return sum
	})
}
