package main

import (
	"go/types"
	"math"
)

// plainPrimitives are the methods of package lane that are one operation on every target, with the kinds of their results.
var plainPrimitives = map[op]kind{
	"Float.Add": floats, "Float.Sub": floats, "Float.Mul": floats, "Float.Div": floats, "Float.Min": floats, "Float.Max": floats,
	"Float.Sqrt": floats, "Float.Floor": floats, "Float.Less": mask, "Float.LessEq": mask, "Float.Equal": mask, opLeast: floats,
	"Int.Add": ints, "Int.Sub": ints, "Int.Mul": ints, "Int.And": ints, "Int.Or": ints, "Int.Xor": ints, "Int.Min": ints, "Int.Max": ints,
	"Int.Less": mask, "Int.Equal": mask, "Int.Float": floats,
	"Mask.And": mask, "Mask.Or": mask, "Mask.AndNot": mask, "Mask.Select": floats, "Mask.SelectInt": ints,
}

// primitive builds a call that is not inlined, and reports whether it was one.
func (b *builder) primitive(function *types.Func, args []value) (value, bool) {
	if function.FullName() == "math/bits.TrailingZeros" {
		return leaf(b.pure("trailingZeros", scalar, args[0].instr)), true
	}
	if function.Pkg().Path() != lanePath {
		return value{}, false
	}
	name := op(function.Name())
	if receiver := function.Signature().Recv(); receiver != nil {
		name = op(receiver.Type().(*types.Named).Obj().Name()) + "." + name
	}
	if result, ok := b.memoryPrimitive(name, args); ok {
		return result, true
	}
	var operands []*instr
	for _, arg := range args {
		operands = append(operands, arg.instr)
	}
	if k, ok := plainPrimitives[name]; ok {
		return leaf(b.pure(name, k, operands...)), true
	}
	result := b.lower(name, operands)
	return leaf(result), result != nil
}

// lower builds a primitive that depends on the target or on constants. For any other name it returns nil.
func (b *builder) lower(name op, args []*instr) *instr {
	switch name {
	case "Width":
		return b.integer(int64(b.target.width))
	case "Splat":
		return args[0]
	case "SplatInt":
		return b.splatInt(args[0])
	case "SplatMask":
		return b.pure("Int.Less", mask, b.splat(ints, 0), b.splatInt(args[0]))
	case "Int.Shl", "Int.Shr", "Int.Sar":
		if !args[1].isConst() {
			fail("a vector is shifted by a constant")
		}
		return b.shift(name, args[0], args[1].imm)
	case "Float.Bits":
		return b.reinterpret(name, ints, args[0])
	case "Int.AsFloat":
		return b.reinterpret(name, floats, args[0])
	case "Float.Round", "Float.Trunc":
		return b.toInt(name, args[0])
	case "Int.MulPairs":
		if b.target.width == 1 {
			return b.pure("Int.Mul", ints, args...)
		}
		return b.pure("mul16", ints, args[0], b.pure("Int.Or", ints, args[1], b.shift("Int.Shl", args[1], 16)))
	case opLane:
		if args[0].uniform {
			return args[0]
		}
		return b.add(&instr{op: opLane, kind: floats, args: args[:1], imm: args[1].imm})
	case opBits:
		return b.maskBits(args[0])
	}
	return nil
}

// splatInt broadcasts a scalar, straight from memory if it has just been read from there.
func (b *builder) splatInt(x *instr) *instr {
	switch {
	case x.isConst():
		return b.splat(ints, uint32(x.imm))
	case b.target.width > 1 && (x.op == opLoad+".int32" || x.op == opLoad+".uint32") && b.loaded[x] == b.epoch(x):
		return b.load(&instr{op: opLoadSplat, kind: ints, args: x.args, imm: x.imm, uniform: true})
	}
	return b.pure("splat", ints, x)
}

// reinterpret costs nothing where one register holds both kinds.
func (b *builder) reinterpret(name op, k kind, x *instr) *instr {
	if b.target.width > 1 {
		return x
	}
	return b.pure(name, k, x)
}

// toInt converts floats. A target with no quick instruction for that adds a magic number, 1.5 × 2²³, which
// leaves the nearest integer in the low bits.
func (b *builder) toInt(name op, x *instr) *instr {
	if _, native := b.target.templates[name]; native {
		return b.pure(name, ints, x)
	}
	if name == "Float.Trunc" && x.op != "Float.Floor" {
		x = b.pure("roundToZero", floats, x)
	}
	magic := math.Float32bits(3 << 22)
	sum := b.pure("Float.Add", floats, x, b.splat(floats, magic))
	return b.pure("Int.Sub", ints, b.reinterpret("Float.Bits", ints, sum), b.splat(ints, magic))
}

func (b *builder) maskBits(m *instr) *instr {
	if m.isConst() && m.uniform {
		return b.integer(int64(uint8(m.bits[0])))
	}
	if _, native := b.target.templates[opBits]; !native { // Each lane keeps its own bit, for sumLanes.
		m = b.pure("Int.And", ints, m, b.vector(ints, [8]uint32{1, 2, 4, 8, 16, 32, 64, 128}))
	}
	return b.pure(opBits, scalar, m)
}

func (b *builder) memoryPrimitive(name op, args []value) (result value, ok bool) {
	switch name {
	case "Gather":
		result = leaf(b.gather(opGather, args[0].parts[0], args[1].instr, 0))
	case "GatherPair":
		if _, native := b.target.templates[opGather64]; !native {
			return result, false
		}
		low := b.gather(opGather64, args[0].parts[0], args[1].instr, 0)
		high := b.gather(opGather64, args[0].parts[0], args[1].instr, 2)
		result = b.deinterleave(low, high)
	case "GatherIndexed":
		if _, native := b.target.templates[opGatherIndexed]; !native {
			return result, false
		}
		from := func(lane int64) *instr {
			base := args[0].parts[0]
			return b.load(&instr{op: opGatherIndexed, kind: ints, args: []*instr{base.instr, args[1].instr}, imm: base.offset, extra: args[1].offset + 2*lane})
		}
		result = b.deinterleave(from(0), from(2))
	case "LoadUint16":
		result = leaf(b.load(&instr{op: opLoadUint16, kind: ints, args: []*instr{args[0].instr}, imm: args[0].offset}))
	case "LoadHalves":
		result = leaf(b.load(&instr{op: opLoadHalves, kind: ints, args: []*instr{args[0].instr, args[1].instr}, imm: args[0].offset, extra: args[1].offset}))
	case "Int.StoreHalves":
		b.store(&instr{op: opStoreHalves, args: []*instr{args[1].instr, args[2].instr, args[0].instr}, imm: args[1].offset, extra: args[2].offset})
	case "Int.StoreUint16":
		b.store(&instr{op: opStoreUint16, args: []*instr{args[1].instr, args[0].instr}, imm: args[1].offset})
	case "StorePairs":
		b.store(&instr{op: opStorePairs, args: []*instr{args[0].instr, args[1].instr, args[2].instr}, imm: args[0].offset})
	case "Prefetch":
		if _, native := b.target.templates["prefetch"]; native {
			b.emit(&instr{op: "prefetch", args: []*instr{args[0].instr}, imm: args[0].offset + args[1].imm})
		}
	default:
		return result, false
	}
	return result, true
}

// deinterleave returns the first and the second numbers of eight gathered pairs.
func (b *builder) deinterleave(low, high *instr) value {
	return value{parts: []value{leaf(b.pure("evenLanes", ints, low, high)), leaf(b.pure("oddLanes", ints, low, high))}}
}

// gather takes a constant that was added to the offsets into the displacement, so that gathers can share them.
func (b *builder) gather(o op, base value, offsets *instr, firstLane int64) *instr {
	for offsets.op == "Int.Add" && offsets.args[1].isConst() && offsets.args[1].uniform && int32(offsets.args[1].bits[0]) > 0 {
		base.offset += int64(offsets.args[1].bits[0])
		offsets = offsets.args[0]
	}
	return b.load(&instr{op: o, kind: ints, args: []*instr{base.instr, offsets}, imm: base.offset, extra: firstLane})
}
