package kagec

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strconv"
	"strings"
)

// expr evaluates an expression that has one value.
func (c *compiler) expr(e ast.Expr) value {
	c.enter()
	defer c.leave()
	switch e := e.(type) {
	case *ast.BasicLit:
		return c.literal(e)
	case *ast.Ident:
		return c.named(e.Name)
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.UnaryExpr:
		return c.unary(e.Op, c.expr(e.X))
	case *ast.BinaryExpr:
		return c.binary(e.Op, c.expr(e.X), c.expr(e.Y))
	case *ast.SelectorExpr:
		v := c.expr(e.X)
		picks := c.swizzle(v.typ, e.Sel.Name)
		return c.build(vectorOf(v.kind, len(picks)), func(i int) Ref { return v.refs[picks[i]] })
	case *ast.IndexExpr:
		return c.index(c.expr(e.X), c.expr(e.Index))
	case *ast.CompositeLit:
		return c.arrayLiteral(e)
	case *ast.CallExpr:
		results := c.call(e)
		if len(results) != 1 {
			c.fail("a call has %d results where one is needed", len(results))
		}
		return results[0]
	}
	c.fail("Kage has no such expression")
	return value{}
}

// exprs evaluates a list, which may be one call with several results.
func (c *compiler) exprs(list []ast.Expr) []value {
	if len(list) == 1 {
		if call, ok := ast.Unparen(list[0]).(*ast.CallExpr); ok {
			c.enter()
			defer c.leave()
			return c.call(call)
		}
	}
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = c.expr(e)
	}
	return values
}

func (c *compiler) literal(e *ast.BasicLit) value {
	c.spend(len(e.Value) / 8)
	switch e.Kind {
	case token.INT:
		if n, ok := constant.Int64Val(constant.MakeFromLiteral(e.Value, e.Kind, 0)); ok {
			return untyped(untypedInt, float64(n))
		}
		fallthrough
	case token.FLOAT:
		if x, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return untyped(untypedFloat, x)
		}
	}
	c.fail("%.20s is not a number that Kage has", e.Value)
	return value{}
}

// named returns the value of a variable or a constant.
func (c *compiler) named(name string) value {
	if v := c.local(name); v != nil {
		return v.value
	}
	if d := c.declared(name); d != nil && d.function == nil {
		return c.global(d)
	}
	switch name {
	case "true":
		return c.scalar(always)
	case "false":
		return c.scalar(never)
	}
	c.fail("the CPU back end has no variable or constant %s", name)
	return value{}
}

// declared finds a name at the top level. The prelude sees only itself.
func (c *compiler) declared(name string) *declaration {
	if d := c.own[name]; d != nil && c.origin != inPrelude {
		if d.redeclared {
			c.position = d.name.Pos()
			c.fail("%s is declared twice", name)
		}
		return d
	}
	if c.hidden(name) {
		return nil
	}
	return c.builtIns[name]
}

// hidden reports whether a built-in name is private, and the source is what asks for it.
func (c *compiler) hidden(name string) bool { return c.origin == inSource && name[0] == '_' }

// global returns the value of a constant at the top level, or of a uniform.
func (c *compiler) global(d *declaration) value {
	known, met := c.globals[d]
	switch {
	case known != nil:
		return *known
	case met:
		c.fail("%s is defined by itself", d.name)
	}
	c.globals[d] = nil
	reader := c.frame
	c.frame = newFrame(d.origin)
	var v value
	switch {
	case d.value == nil:
		v = c.uniform(d)
	case d.typ == nil:
		v = c.expr(d.value)
	default:
		v = c.as(c.expr(d.value), c.typeOf(d.typ))
	}
	c.frame = reader
	c.globals[d] = &v
	return v
}

// uniform adds a variable to the program's.
func (c *compiler) uniform(d *declaration) value {
	t := c.typeOf(d.typ)
	first := 0
	if n := len(c.uniforms); n > 0 {
		first = c.uniforms[n-1].First + c.uniforms[n-1].Length
	}
	c.uniforms = append(c.uniforms, Variable{Name: d.name.Name, First: first, Length: t.size()})
	return c.input(Uniform, t, first)
}

// swizzle returns the components that a selector picks.
func (c *compiler) swizzle(t typ, selector string) []int {
	for _, letters := range []string{"xyzw", "rgba", "stpq"} {
		if !t.isVector() || len(selector) > 4 || strings.Trim(selector, letters[:t.rows]) != "" {
			continue
		}
		picks := make([]int, len(selector))
		for i, letter := range selector {
			picks[i] = strings.IndexRune(letters, letter)
		}
		return picks
	}
	c.fail("%v has no .%s", t, selector)
	return nil
}

// index picks an element. An index that varies selects among them all, and gives zero if it is out of range.
func (c *compiler) index(v, index value) value {
	element, _ := v.element()
	picked := c.zero(element)
	c.eachCandidate(v.typ, index, func(first int, chosen Ref) {
		picked = c.build(element, func(i int) Ref { return c.choose(chosen, v.refs[first+i], picked.refs[i]) })
	})
	return picked
}

// eachCandidate visits the elements that an index may mean, with the first scalar of each and the lanes
// that do mean it. A constant out of range means none, since an unrolled loop may have one in a branch
// that no lane takes.
func (c *compiler) eachCandidate(t typ, index value, visit func(first int, chosen Ref)) {
	if t.isScalar() {
		c.fail("%v cannot be indexed", t)
	}
	element, count := t.element()
	r := c.as(index, scalarOf(Int)).refs[0]
	if !c.isConst(r) {
		for i := range count {
			visit(i*element.size(), c.emit(IntEqual, r, c.int(int32(i))))
		}
	} else if i := int(c.code[r].Imm); 0 <= i && i < count {
		visit(i*element.size(), always)
	}
}

func (c *compiler) arrayLiteral(e *ast.CompositeLit) value {
	var t typ
	if array, ok := e.Type.(*ast.ArrayType); ok && isEllipsis(array.Len) {
		t = c.arrayOf(c.typeOf(array.Elt), len(e.Elts))
	} else {
		t = c.typeOf(e.Type)
	}
	if !t.isArray || len(e.Elts) > t.length {
		c.fail("%v cannot be made of %d elements", t, len(e.Elts))
	}
	element, _ := t.element()
	array := c.zero(t)
	for i, item := range e.Elts {
		copy(array.refs[i*element.size():], c.as(c.expr(item), element).refs)
	}
	return array
}

func isEllipsis(e ast.Expr) bool {
	_, ok := e.(*ast.Ellipsis)
	return ok
}
