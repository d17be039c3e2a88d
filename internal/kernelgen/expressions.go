package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/bits"
)

func (f *frame) typeOf(e ast.Expr) types.Type {
	t := f.info.TypeOf(e)
	if t == nil || t == types.Typ[types.Invalid] {
		fail("%s does not type-check", types.ExprString(e))
	}
	return t
}

// eval returns the value of an expression.
func (f *frame) eval(e ast.Expr) value { return f.read(f.place(e)) }

// place finds what an expression stands for, without reading it from memory.
func (f *frame) place(e ast.Expr) place {
	t := f.typeOf(e)
	if c := f.info.Types[e].Value; c != nil {
		return place{value: leaf(f.constant(c, t)), typ: t}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.place(e.X)
	case *ast.StarExpr:
		return f.place(e.X).followed()
	case *ast.IndexExpr:
		return f.item(f.place(e.X), f.eval(e.Index).instr)
	case *ast.SelectorExpr:
		if selection := f.info.Selections[e]; selection != nil {
			return f.place(e.X).follow(selection.Index())
		}
		return f.place(e.Sel)
	}
	return place{value: f.compute(e, t), typ: t}
}

// follow goes through a path of fields.
func (p place) follow(path []int) place {
	for _, i := range path {
		p = p.part(i)
	}
	return p
}

func (f *frame) compute(e ast.Expr, t types.Type) value {
	switch e := e.(type) {
	case *ast.Ident:
		return f.lookUp(e)
	case *ast.FuncLit:
		return value{fn: &closure{syntax: e.Type, body: e.Body, frame: f}}
	case *ast.CompositeLit:
		return f.literal(e, t)
	case *ast.SliceExpr:
		return f.slice(e)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return leaf(f.binary(e.Op, f.eval(e.X).instr, f.eval(e.Y).instr))
	}
	fail("a kernel cannot have the expression %s", types.ExprString(e))
	return value{}
}

func (f *frame) lookUp(name *ast.Ident) value {
	object := f.info.ObjectOf(name)
	if function, ok := object.(*types.Func); ok {
		return value{fn: f.declared(function)}
	}
	if _, ok := object.(*types.Nil); ok {
		return value{}
	}
	v, ok := f.locals[object]
	if !ok {
		fail("a kernel cannot use the package variable %s", name.Name)
	}
	return v
}

func (f *frame) constant(c constant.Value, t types.Type) *instr {
	switch {
	case c.Kind() == constant.Bool && constant.BoolVal(c):
		return f.integer(1)
	case c.Kind() == constant.Bool:
		return f.integer(0)
	case kindOf(t) == floats:
		x, _ := constant.Float32Val(c)
		return f.splat(floats, math.Float32bits(x))
	}
	n, _ := constant.Int64Val(constant.ToInt(c))
	return f.integer(n)
}

func (f *frame) literal(e *ast.CompositeLit, t types.Type) value {
	if k := kindOf(t); k.isVector() {
		return leaf(f.vectorLiteral(k, e.Elts))
	}
	v := f.zero(t)
	for i, item := range e.Elts {
		if pair, ok := item.(*ast.KeyValueExpr); ok {
			_, path, _ := types.LookupFieldOrMethod(t, false, f.info.ObjectOf(pair.Key.(*ast.Ident)).Pkg(), pair.Key.(*ast.Ident).Name)
			i, item = path[0], pair.Value
		}
		v.parts[i] = f.eval(item)
	}
	return v
}

func (f *frame) vectorLiteral(k kind, items []ast.Expr) *instr {
	var lanes [8]uint32
	for i, item := range items {
		c := f.eval(item).instr
		if !c.isConst() {
			fail("a vector literal must be constant")
		}
		lanes[i] = c.bits[0] | uint32(c.imm)
	}
	return f.vector(k, lanes)
}

func (f *frame) slice(e *ast.SliceExpr) value {
	whole := f.place(e.X)
	low, high := f.integer(0), f.length(whole)
	if e.Low != nil {
		low = f.eval(e.Low).instr
	}
	if e.High != nil {
		high = f.eval(e.High).instr
	}
	return value{parts: []value{f.item(whole, low).value, leaf(f.pure("-", scalar, high, low))}}
}

func (f *frame) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		return f.place(e.X).addressed()
	}
	x := f.eval(e.X).instr
	switch e.Op {
	case token.NOT:
		return leaf(f.not(x))
	case token.XOR:
		return leaf(f.pure("^", scalar, x, f.integer(-1)))
	}
	return leaf(f.binary(e.Op, f.zero(f.typeOf(e)).instr, x))
}

func (p place) addressed() value {
	if !p.inMemory {
		fail("a local has no address")
	}
	return p.value
}

func (b *builder) not(x *instr) *instr {
	switch x.op {
	case less:
		return b.pure(lessEq, scalar, x.args[1], x.args[0])
	case lessEq:
		return b.pure(less, scalar, x.args[1], x.args[0])
	}
	return b.pure(equal, scalar, x, b.integer(0))
}

func (b *builder) binary(operator token.Token, x, y *instr) *instr {
	switch operator {
	case token.GTR:
		return b.binary(token.LSS, y, x)
	case token.GEQ:
		return b.binary(token.LEQ, y, x)
	}
	if x.kind.isVector() {
		return b.floatBinary(operator, x, y)
	}
	switch operator {
	case token.LAND, token.LOR:
		return b.logical(operator, x, y)
	case token.QUO, token.REM:
		if x.isConst() && y.isConst() {
			break
		}
		if !y.isConst() || bits.OnesCount64(uint64(y.imm)) != 1 {
			fail("a kernel can divide an integer only by a constant power of two")
		}
		if operator == token.REM {
			return b.pure("&", scalar, x, b.integer(y.imm-1))
		}
		return b.pure(">>", scalar, x, b.integer(int64(bits.TrailingZeros64(uint64(y.imm)))))
	}
	return b.pure(op(operator.String()), scalar, x, y)
}

// logical is && or ||. Both sides have been evaluated, so neither may read memory that the other guards.
func (b *builder) logical(operator token.Token, x, y *instr) *instr {
	if y.isConst() {
		x, y = y, x
	}
	switch {
	case x.isConst() && (x.imm != 0) == (operator == token.LAND):
		return y
	case x.isConst():
		return x
	case operator == token.LAND:
		return b.pure("&", scalar, x, y)
	}
	return b.pure("|", scalar, x, y)
}

// floatBinary is an operation on two float32s, which are uniform vectors.
func (b *builder) floatBinary(operator token.Token, x, y *instr) *instr {
	if o, ok := map[token.Token]op{token.ADD: "Float.Add", token.SUB: "Float.Sub", token.MUL: "Float.Mul", token.QUO: "Float.Div"}[operator]; ok {
		return b.pure(o, floats, x, y)
	}
	compare := map[token.Token]op{token.LSS: "Float.Less", token.LEQ: "Float.LessEq", token.EQL: "Float.Equal", token.NEQ: "Float.Equal"}[operator]
	holds := b.maskBits(b.pure(compare, mask, x, y))
	if operator == token.NEQ {
		return b.pure(equal, scalar, holds, b.integer(0))
	}
	return b.pure(notEqual, scalar, holds, b.integer(0))
}

func (f *frame) convert(p place, to types.Type) value {
	v := f.read(p)
	_, fromSlice := p.typ.Underlying().(*types.Slice)
	basic, _ := to.Underlying().(*types.Basic)
	switch {
	case fromSlice && kindOf(to) == pointer:
		return v.parts[0]
	case basic == nil || kindOf(p.typ) == floats && kindOf(to) == floats:
		return v
	case kindOf(p.typ) == floats:
		fail("a kernel cannot convert a float32 to an integer: use a vector")
	case kindOf(to) == floats:
		return leaf(f.pure("Int.Float", floats, f.splatInt(v.instr)))
	case basic.Kind() == types.Uint8 || basic.Kind() == types.Uint16:
		return leaf(f.pure("&", scalar, v.instr, f.integer(1<<(8*sizeOf(to))-1)))
	}
	return v
}
