package main

import (
	"fmt"
	"strings"

	"github.com/facet3d/facet/internal/lane"
)

// A kind is the type of an instruction's result.
type kind uint8

const (
	void kind = iota
	scalar
	pointer
	floats
	ints
	mask
)

func (k kind) isVector() bool { return k >= floats }

// An op is an operation. A vector one has the name of its method in package lane.
type op string

// The operations that the passes know. The rest are named only in the tables of primitives and templates.
const (
	opParam  op = "param"
	opConst  op = "const"
	opVar    op = "var"    // Declares a variable, which stands for the φ-functions of SSA form.
	opAssign op = "assign" // Sets a variable, at the start or end of a branch or a loop's body.
	opCopy   op = "copy"
	opIndex  op = "index" // A pointer plus a number of bytes that is shifted left by imm.
	opReturn op = "return"

	opIf      op = "if" // Like opWhile, it compares two scalars by its condition.
	opElse    op = "else"
	opEndIf   op = "endif"
	opLoop    op = "loop"
	opWhile   op = "while" // Leaves the loop unless its condition holds.
	opEndLoop op = "endloop"

	opLoad          op = "load"
	opStore         op = "store"
	opLoadSplat     op = "loadSplat"
	opLoadUint16    op = "loadUint16"
	opLoadHalves    op = "loadHalves"
	opStoreHalves   op = "storeHalves"
	opStoreUint16   op = "storeUint16"
	opStorePairs    op = "storePairs"
	opStoreFloat    op = "storeFloat" // Stores a uniform vector as one number.
	opGather        op = "gather"
	opGather64      op = "gather64"      // Two lanes of offsets in each four, from lane extra on, give four lanes.
	opGatherIndexed op = "gatherIndexed" // Likewise, by the 16-bit indices that lie extra bytes on from a pointer.

	opBits  op = "Mask.Bits"
	opLane  op = "Float.Lane"
	opLeast op = "Float.Least"
)

// An instr is one instruction of a kernel, and the value that it gives. A kernel is a flat list of them, in
// which structured control flow is marked by brackets.
type instr struct {
	op      op
	kind    kind
	args    []*instr
	uniform bool // A vector that is the same in every lane.

	imm       int64      // A scalar constant, a displacement in bytes, or a shift.
	extra     int64      // A second displacement, or a lane.
	bits      [8]uint32  // A vector constant.
	name      string     // Of a parameter.
	condition comparison // For opIf and opWhile.

	movable bool // It neither reads nor writes memory.
	id      int
	scope   *scope
}

// A comparison is the op that compares two scalars.
type comparison = op

const (
	less     comparison = "<"
	lessEq   comparison = "<="
	equal    comparison = "=="
	notEqual comparison = "!="
)

func (in *instr) isComparison() bool {
	return in.op == less || in.op == lessEq || in.op == equal || in.op == notEqual
}

func (in *instr) isConst() bool { return in.op == opConst }

// isBracket reports whether control can enter or leave here.
func (in *instr) isBracket() bool {
	switch in.op {
	case opIf, opElse, opEndIf, opLoop, opWhile, opEndLoop:
		return true
	}
	return false
}

// isReduction reports whether the instruction makes one value of all the lanes.
func (in *instr) isReduction() bool { return in.op == opBits || in.op == opLeast }

// isVarying reports whether its value differs from lane to lane.
func (in *instr) isVarying() bool { return in.kind.isVector() && !in.uniform }

// isLaneWise reports whether the instruction has work to do for each lane.
func (in *instr) isLaneWise() bool {
	switch in.op {
	case opAssign:
		return in.args[0].isVarying()
	case opStore, opStoreHalves, opStoreUint16, opStorePairs:
		return true
	}
	return in.isVarying() || in.isReduction()
}

func (in *instr) isCommutative() bool {
	switch in.op {
	case "+", "*", "&", "|", "^", "Float.Add", "Float.Mul", "Float.Equal",
		"Int.Add", "Int.Mul", "Int.And", "Int.Or", "Int.Xor", "Int.Min", "Int.Max", "Int.Equal", "Mask.And", "Mask.Or":
		return true
	}
	return false
}

// holds reports whether the instruction is a vector constant with these bits in every lane.
func (in *instr) holds(bits uint32) bool { return in.isConst() && in.uniform && in.bits[0] == bits }

func splatBits(x uint32) (bits [lane.Count]uint32) {
	for i := range bits {
		bits[i] = x
	}
	return bits
}

// number gives each instruction its place in the list.
func number(code []*instr) {
	for i, in := range code {
		in.id = i
	}
}

// listing prints a kernel, for debugging.
func listing(code []*instr) string {
	number(code)
	var text strings.Builder
	for _, in := range code {
		fmt.Fprintf(&text, "v%d\t%s%s %s", in.id, in.op, in.condition, in.name)
		for _, arg := range in.args {
			fmt.Fprintf(&text, " v%d", arg.id)
		}
		if in.isConst() && in.kind.isVector() {
			fmt.Fprintf(&text, " %x", in.bits)
		} else if in.imm != 0 || in.isConst() {
			fmt.Fprintf(&text, " %d", in.imm)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
