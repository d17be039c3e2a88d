package main

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/facet3d/facet/internal/lane"
)

// A value is what an expression of a description comes to while the kernel is built.
type value struct {
	*instr          // A number, a vector, or a pointer's base.
	offset int64    // What to add to that pointer.
	parts  []value  // A struct's fields, an array's items, several results, or a slice's pointer and length.
	fn     *closure // A function.
}

// A closure is a function that is ready to be inlined.
type closure struct {
	receiver *ast.FieldList
	syntax   *ast.FuncType
	body     *ast.BlockStmt
	frame    *frame // Where a literal was written, or nil.
}

func leaf(in *instr) value { return value{instr: in} }

func (v value) withPart(i int, part value) value {
	v.parts = slices.Clone(v.parts)
	v.parts[i] = part
	return v
}

// A place is something of some type that can be read: a value, or memory that the value points to.
type place struct {
	value
	inMemory bool
	typ      types.Type
}

// kindOf returns the kind of register that holds a type, or void if it takes several. A float32 is a uniform vector.
func kindOf(t types.Type) kind {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return pointer
	case *types.Basic:
		if t.Info()&types.IsFloat != 0 {
			return floats
		}
		return scalar
	case *types.Array:
		if item, ok := t.Elem().(*types.Basic); ok && t.Len() == lane.Count {
			return map[types.BasicKind]kind{types.Float32: floats, types.Int32: ints, types.Bool: mask}[item.Kind()]
		}
	}
	return void
}

func isBasic(t types.Type) bool {
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

// partTypes returns the types of the parts of a value of kind void.
func partTypes(t types.Type) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Array:
		parts = slices.Repeat([]types.Type{t.Elem()}, int(t.Len()))
	case *types.Slice:
		parts = []types.Type{types.NewPointer(t.Elem()), types.Typ[types.Int]}
	}
	return parts
}

// portable measures something of a layout, which must not depend on the size of a word.
func portable(t types.Type, measure func(types.Sizes) int64) int64 {
	bytes := measure(types.SizesFor("gc", "amd64"))
	if bytes != measure(types.SizesFor("gc", "arm")) {
		fail("the layout of %v is not the same on every processor", t)
	}
	return bytes
}

func sizeOf(t types.Type) int64 { return portable(t, func(s types.Sizes) int64 { return s.Sizeof(t) }) }

// part returns a field of a struct, or an item of an array. A pointer to either is followed.
func (p place) part(i int) place {
	p = p.followed()
	var part place
	switch t := p.typ.Underlying().(type) {
	case *types.Array:
		part = place{p.value, true, t.Elem()}
		if p.inMemory {
			part.offset += int64(i) * sizeOf(t.Elem())
		}
	case *types.Struct:
		part = place{p.value, true, t.Field(i).Type()}
		if p.inMemory {
			part.offset += portable(p.typ, func(s types.Sizes) int64 { return s.Offsetsof(slices.Collect(t.Fields()))[i] })
		}
	}
	if !p.inMemory {
		return place{p.parts[i], false, part.typ}
	}
	return part
}

// followed returns what p points to, or p if it is not a pointer.
func (p place) followed() place {
	to, ok := p.typ.Underlying().(*types.Pointer)
	if !ok {
		return p
	}
	if p.inMemory {
		fail("a kernel cannot load a pointer")
	}
	return place{p.value, true, to.Elem()}
}

// scalarAccess names the load or store of an integer or a bool, such as load.uint16.
func scalarAccess(o op, t types.Type) op {
	name := t.Underlying().(*types.Basic).Name()
	switch name {
	case "bool", "byte":
		name = "uint8"
	case "uint8", "uint16", "int32", "uint32":
	default:
		fail("a kernel cannot keep %s in memory", name)
	}
	return o + "." + op(name)
}

func (b *builder) read(p place) value {
	if !p.inMemory {
		return p.value
	}
	in := &instr{op: opLoad, kind: kindOf(p.typ), args: []*instr{p.instr}, imm: p.offset}
	switch {
	case in.kind == void:
		var v value
		for i := range partTypes(p.typ) {
			v.parts = append(v.parts, b.read(p.part(i)))
		}
		return v
	case in.kind == scalar:
		in.op = scalarAccess(opLoad, p.typ)
	case isBasic(p.typ):
		in.op = opLoadSplat
		in.uniform = true
	}
	return leaf(b.load(in))
}

func (b *builder) write(p place, v value) {
	in := &instr{op: opStore, args: []*instr{p.instr, v.instr}, imm: p.offset}
	switch k := kindOf(p.typ); {
	case k == void:
		for i, part := range v.parts {
			b.write(p.part(i), part)
		}
		return
	case k == scalar:
		in.op = scalarAccess(opStore, p.typ)
	case isBasic(p.typ):
		in.op = opStoreFloat
	}
	b.store(in)
}

func (b *builder) zero(t types.Type) (v value) {
	switch k := kindOf(t); {
	case k.isVector():
		return leaf(b.splat(k, 0))
	case k != void:
		return leaf(b.integer(0))
	}
	for _, part := range partTypes(t) {
		v.parts = append(v.parts, b.zero(part))
	}
	return v
}

// item returns the place of an item of an array or a slice.
func (b *builder) item(p place, i *instr) place {
	p = p.followed()
	if slice, ok := p.typ.Underlying().(*types.Slice); ok {
		p = place{p.parts[0], true, types.NewArray(slice.Elem(), 0)}
	}
	if i.isConst() {
		return p.part(int(i.imm))
	}
	if !p.inMemory {
		fail("a local array needs a constant index")
	}
	p = p.part(0)
	p.instr = b.index(p.instr, b.pure("*", scalar, i, b.integer(sizeOf(p.typ))))
	return p
}

// length returns that of an array or a slice.
func (b *builder) length(p place) *instr {
	if array, ok := p.followed().typ.Underlying().(*types.Array); ok {
		return b.integer(array.Len())
	}
	return p.parts[1].instr
}

// address returns a pointer in one register, or any other leaf as it is.
func (b *builder) address(v value) *instr {
	if v.offset == 0 {
		return v.instr
	}
	return b.index(v.instr, b.integer(v.offset))
}
