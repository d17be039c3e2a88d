package kagec

import (
	"fmt"
	"go/ast"
	"math"
)

// A typ is a scalar, a vector, a square matrix, or an array of one of those.
type typ struct {
	kind          Kind
	rows, columns int
	isArray       bool
	length        int
}

func scalarOf(kind Kind) typ { return vectorOf(kind, 1) }

func vectorOf(kind Kind, n int) typ { return typ{kind: kind, rows: n, columns: 1} }

func matrixOf(n int) typ { return typ{kind: Float, rows: n, columns: n} }

var namedTypes = map[string]typ{
	"bool": scalarOf(Bool), "int": scalarOf(Int), "float": scalarOf(Float),
	"vec2": vectorOf(Float, 2), "vec3": vectorOf(Float, 3), "vec4": vectorOf(Float, 4),
	"ivec2": vectorOf(Int, 2), "ivec3": vectorOf(Int, 3), "ivec4": vectorOf(Int, 4),
	"mat2": matrixOf(2), "mat3": matrixOf(3), "mat4": matrixOf(4),
}

func (t typ) isScalar() bool { return !t.isArray && t.rows == 1 }

func (t typ) isVector() bool { return !t.isArray && t.rows > 1 && t.columns == 1 }

func (t typ) isMatrix() bool { return !t.isArray && t.columns > 1 }

func (t typ) isUntyped() bool { return t.kind >= untypedFloat }

// size counts the scalars.
func (t typ) size() int {
	if t.isArray {
		return t.length * t.rows * t.columns
	}
	return t.rows * t.columns
}

// element returns what an index picks from an array, a matrix or a vector, and how many there are.
func (t typ) element() (element typ, count int) {
	switch {
	case t.isArray:
		return typ{kind: t.kind, rows: t.rows, columns: t.columns}, t.length
	case t.isMatrix():
		return vectorOf(t.kind, t.rows), t.columns
	}
	return scalarOf(t.kind), t.rows
}

func (t typ) String() string {
	if t.isArray {
		element, count := t.element()
		return fmt.Sprintf("[%d]%v", count, element)
	}
	for name, named := range namedTypes {
		if named == t {
			return name
		}
	}
	return "number"
}

// A value is the result of an expression, split into scalars. It is never changed.
type value struct {
	typ
	refs   []Ref   // Matrices are in column-major order.
	number float64 // Instead, for an untyped constant.
	whole  bool    // That constant came of an operator of integers, so Kage keeps arithmetic on it whole.
}

func untyped(kind Kind, number float64) value { return value{typ: scalarOf(kind), number: number} }

func (c *compiler) scalar(r Ref) value { return value{typ: scalarOf(c.code[r].Kind), refs: []Ref{r}} }

// component returns one of a value's scalars. A scalar stands for a vector of any length.
func (v value) component(i int) Ref { return v.refs[i%len(v.refs)] }

// build makes a value a scalar at a time.
func (c *compiler) build(t typ, component func(i int) Ref) value {
	c.spend(1 + t.size()/4)
	v := value{typ: t, refs: make([]Ref, t.size())}
	for i := range v.refs {
		v.refs[i] = component(i)
	}
	return v
}

func (c *compiler) zero(t typ) value {
	zero := c.intern(Instruction{Kind: t.kind})
	return c.build(t, func(int) Ref { return zero })
}

// typed gives an untyped constant a kind, or its default one if it cannot have that.
func (c *compiler) typed(v value, kind Kind) value {
	switch {
	case !v.isUntyped():
		return v
	case kind == Float, v.kind == untypedFloat && (kind != Int || v.number != math.Trunc(v.number)):
		return c.scalar(c.float(float32(v.number)))
	case !(math.Abs(v.number) < 1<<32):
		c.fail("%v overflows an int", v.number)
	}
	return c.scalar(c.int(int32(int64(v.number))))
}

// defaulted gives an untyped constant the kind that it is written in.
func (c *compiler) defaulted(v value) value { return c.typed(v, v.kind) }

// as returns a value that must be assignable to a type.
func (c *compiler) as(v value, t typ) value {
	v = c.typed(v, t.kind)
	if t == scalarOf(Float) && v.typ == scalarOf(Int) && c.isConst(v.refs[0]) { // Kage allows it in places.
		return c.scalar(c.convert(v.refs[0], Float))
	}
	if v.typ != t {
		c.fail("cannot use %v as %v", v.typ, t)
	}
	return v
}

// constantInt returns the value of an integer that must be known.
func (c *compiler) constantInt(v value) int {
	r := c.as(v, scalarOf(Int)).refs[0]
	if !c.isConst(r) {
		c.fail("a count must be a constant")
	}
	return int(c.code[r].Imm)
}

// typeOf evaluates the name of a type.
func (c *compiler) typeOf(e ast.Expr) typ {
	c.enter()
	defer c.leave()
	switch e := e.(type) {
	case *ast.Ident:
		if t, ok := namedTypes[e.Name]; ok {
			return t
		}
		if c.origin == inPrelude { // It has only one more.
			return c.genType
		}
		c.fail("%s is not a type", e.Name)
	case *ast.ArrayType:
		if e.Len != nil {
			return c.arrayOf(c.typeOf(e.Elt), c.constantInt(c.expr(e.Len)))
		}
	}
	c.fail("Kage has no such type")
	return typ{}
}

func (c *compiler) arrayOf(t typ, length int) typ {
	if t.isArray {
		c.fail("Kage has no arrays of arrays")
	}
	if length < 0 || length > MaxArray/t.size() {
		c.fail("an array must hold from 0 to %d numbers", MaxArray)
	}
	t.isArray = true
	t.length = length
	return t
}
