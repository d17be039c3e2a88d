package kagec

import "go/ast"

// primitives are the built-in functions that are one operation on each component.
var primitives = map[string]struct {
	op      Op
	operand Kind
}{
	"sqrt": {Sqrt, Float}, "floor": {Floor, Float}, "dfdx": {Dfdx, Float}, "dfdy": {Dfdy, Float},
	"_trunc": {Trunc, Float}, "_round": {Round, Float}, "_bits": {Bits, Float}, "_asFloat": {AsFloat, Int},
}

// builtIn applies a built-in function that cannot be written in Kage.
func (c *compiler) builtIn(name string, args []value) value {
	if t, ok := namedTypes[name]; ok {
		return c.construct(t, args)
	}
	if name == "discard" || name == "frontfacing" {
		c.fail("Kage allows %s only in its own entry point", name)
	}
	if (name == "min" || name == "max") && len(args) > 0 {
		return c.extreme(name, args)
	}
	if len(args) == 1 && !c.hidden(name) {
		if v, ok := c.unaryBuiltIn(name, args[0]); ok {
			return v
		}
	}
	c.fail("the CPU back end has no function %s for these arguments", name)
	return value{}
}

func (c *compiler) unaryBuiltIn(name string, v value) (result value, ok bool) {
	if p, ok := primitives[name]; ok {
		v = c.as(v, vectorOf(p.operand, v.rows))
		return c.build(vectorOf(operations[p.op].result, v.rows), func(i int) Ref { return c.emit(p.op, v.refs[i]) }), true
	}
	switch {
	case (name == "len" || name == "cap") && v.isArray:
		return c.scalar(c.int(int32(v.length))), true
	case name == "transpose" && v.isMatrix():
		return c.build(v.typ, func(i int) Ref { return v.refs[i%v.rows*v.rows+i/v.rows] }), true
	case name == "_isConstant":
		return c.scalar(c.intern(Instruction{Kind: Bool, Imm: maskOf(c.isConst(v.refs[0]))})), true
	case name == "_texture":
		return c.build(vectorOf(Float, 4), func(i int) Ref { return c.emitImm(Texture, int32(i), v.refs...) }), true
	case name == "_sum":
		sum := v.refs[0]
		for _, r := range v.refs[1:] {
			sum = c.emit(Add, sum, r)
		}
		return c.scalar(sum), true
	}
	return value{}, false
}

// extreme is min or max. It keeps the order of its operands, so that NaN goes to a bound that comes last.
func (c *compiler) extreme(name string, args []value) value {
	t := c.unifyVectors(args)
	op := map[string][2]Op{"min": {Float: Min, Int: IntMin}, "max": {Float: Max, Int: IntMax}}[name][t.kind]
	return c.build(t, func(i int) Ref {
		r := args[0].component(i)
		for _, arg := range args[1:] {
			r = c.emit(op, r, arg.component(i))
		}
		return r
	})
}

// unifyVectors is unify for numbers, and vectors of one length.
func (c *compiler) unifyVectors(args []value) typ {
	t := c.unify(args)
	for _, arg := range args {
		if arg.kind == Bool || arg.isMatrix() || !arg.isScalar() && arg.typ != t {
			c.fail("a built-in function cannot take %v here", arg.typ)
		}
	}
	return t
}

// applyPrelude calls a function of the prelude. One that takes only scalars applies to each component.
func (c *compiler) applyPrelude(d *declaration, args []value) value {
	first := d.function.Type.Params.List[0].Type.(*ast.Ident).Name
	if first != "float" || len(args) == 0 || d.name.Name[0] == '_' {
		return c.inline(d, args)[0]
	}
	if overload := c.builtIns["_int_"+d.name.Name]; overload == nil {
		args[0] = c.typed(args[0], Float)
	} else if c.unifyVectors(args).kind == Int {
		d = overload
	}
	return c.build(c.unifyVectors(args), func(i int) Ref {
		scalars := make([]value, len(args))
		for j, arg := range args {
			scalars[j] = c.scalar(arg.component(i))
		}
		return c.inline(d, scalars)[0].refs[0]
	})
}

// callPrelude calls a function of the prelude on scalars.
func (c *compiler) callPrelude(name string, args ...Ref) Ref {
	scalars := make([]value, len(args))
	for i, arg := range args {
		scalars[i] = c.scalar(arg)
	}
	return c.inline(c.builtIns[name], scalars)[0].refs[0]
}

// construct converts to a scalar, or makes a vector or a matrix of its components or of one number.
func (c *compiler) construct(t typ, args []value) value {
	var refs []Ref
	for _, arg := range args {
		if arg.isArray || (arg.kind == Bool) != (t.kind == Bool) {
			c.fail("cannot make %v of %v", t, arg.typ)
		}
		refs = append(refs, c.typed(arg, t.kind).refs...)
	}
	if len(refs) != 1 && len(refs) != t.size() {
		c.fail("cannot make %v of %d numbers", t, len(refs))
	}
	return c.build(t, func(i int) Ref {
		if t.isMatrix() && len(refs) == 1 && i%(t.rows+1) != 0 {
			return c.float(0)
		}
		return c.convert(refs[i%len(refs)], t.kind)
	})
}

func (c *compiler) convert(r Ref, to Kind) Ref {
	switch {
	case c.code[r].Kind == to:
		return r
	case to == Float:
		return c.emit(ToFloat, r)
	case c.fastMath:
		return c.emit(Trunc, r)
	}
	return c.callPrelude("_toInt", r)
}
