package kagec

import (
	"fmt"
	"math"
	"strings"
)

// A Program is straight-line code in static single-assignment form.
type Program struct {
	Code     []Instruction
	Results  []Ref      // The components of each result in turn.
	Uniforms []Variable // Those that it may read.
}

// A Variable says which of the numbered [Uniform] components belong to a name.
type Variable struct {
	Name          string
	First, Length int
}

// A Ref is the value of the instruction at some index in [Program.Code].
type Ref int32

// An Instruction applies an operation to earlier values.
type Instruction struct {
	Op   Op
	Kind Kind   // Of its value.
	Args [3]Ref // Those that the operation does not take are 0.
	Imm  int32  // A constant's bits, the index of a parameter or a uniform, or a shift's count.
}

// Operands returns the arguments that the operation takes.
func (in *Instruction) Operands() []Ref { return in.Args[:operations[in.Op].arity] }

// A Kind is the type of a scalar.
type Kind uint8

// The kinds. A constant Bool has all its bits set, or none.
const (
	Float Kind = iota
	Int
	Bool
	untypedFloat // These two are only in the source.
	untypedInt
)

// An Op is an operation.
type Op uint8

// The operations. From Add on, each is the primitive of that name in package lane.
const (
	Const   Op = iota
	Param      // A component of the parameters, counted through them all.
	Uniform    // Likewise of the uniforms.
	Dfdx
	Dfdy
	Texture // One channel, Imm, of the caller's texture at a u and a v.

	Add
	Sub
	Mul
	Div
	Min
	Max
	Sqrt
	Floor
	Less
	LessEq
	Equal
	Trunc
	Round
	Bits

	IntAdd
	IntSub
	IntMul
	IntAnd
	IntOr
	IntXor
	IntMin
	IntMax
	Shl
	Sar
	IntLess
	IntEqual
	ToFloat
	AsFloat

	And
	Or
	AndNot
	Select
	SelectInt
)

// operations gives each one's method in package lane, its number of arguments and its result.
var operations = [...]struct {
	name   string
	arity  int
	result Kind
}{
	Const: {name: "Const"}, Param: {name: "Param"}, Uniform: {name: "Uniform"},
	Dfdx: {"Dfdx", 1, Float}, Dfdy: {"Dfdy", 1, Float}, Texture: {"Texture", 2, Float},

	Add: {"Add", 2, Float}, Sub: {"Sub", 2, Float}, Mul: {"Mul", 2, Float}, Div: {"Div", 2, Float},
	Min: {"Min", 2, Float}, Max: {"Max", 2, Float}, Sqrt: {"Sqrt", 1, Float}, Floor: {"Floor", 1, Float},
	Less: {"Less", 2, Bool}, LessEq: {"LessEq", 2, Bool}, Equal: {"Equal", 2, Bool},
	Trunc: {"Trunc", 1, Int}, Round: {"Round", 1, Int}, Bits: {"Bits", 1, Int},

	IntAdd: {"Add", 2, Int}, IntSub: {"Sub", 2, Int}, IntMul: {"Mul", 2, Int},
	IntAnd: {"And", 2, Int}, IntOr: {"Or", 2, Int}, IntXor: {"Xor", 2, Int},
	IntMin: {"Min", 2, Int}, IntMax: {"Max", 2, Int},
	Shl: {"Shl", 1, Int}, Sar: {"Sar", 1, Int},
	IntLess: {"Less", 2, Bool}, IntEqual: {"Equal", 2, Bool},
	ToFloat: {"Float", 1, Float}, AsFloat: {"AsFloat", 1, Float},

	And: {"And", 2, Bool}, Or: {"Or", 2, Bool}, AndNot: {"AndNot", 2, Bool},
	Select: {"Select", 3, Float}, SelectInt: {"SelectInt", 3, Int},
}

func (op Op) hasImm() bool { return op == Shl || op == Sar || op == Texture }

// String lists the instructions, one to a line, with constants and inputs written where they are used.
func (p *Program) String() string {
	listing, names := p.listing(func(in Instruction) string {
		switch in.Op {
		case Param:
			return fmt.Sprint("p", in.Imm)
		case Uniform:
			return fmt.Sprint("u", in.Imm)
		}
		return in.literal()
	})
	return listing + "return " + strings.Join(names, ", ")
}

// listing prints each instruction that has operands as an assignment in Go, and returns the names of the
// results. The caller names the other instructions.
func (p *Program) listing(leaf func(Instruction) string) (text string, results []string) {
	var lines strings.Builder
	names := make([]string, len(p.Code))
	temporaries := 0
	for i, in := range p.Code {
		var args []string
		for _, arg := range in.Operands() {
			args = append(args, names[arg])
		}
		if len(args) == 0 {
			names[i] = leaf(in)
			continue
		}
		if in.Op.hasImm() {
			args = append(args, fmt.Sprint(in.Imm))
		}
		temporaries++
		names[i] = fmt.Sprint("t", temporaries)
		fmt.Fprintf(&lines, "%s := %s.%s(%s)\n", names[i], args[0], operations[in.Op].name, strings.Join(args[1:], ", "))
	}
	for _, result := range p.Results {
		results = append(results, names[result])
	}
	return lines.String(), results
}

// literal spells a constant.
func (in *Instruction) literal() string {
	switch in.Kind {
	case Int:
		return fmt.Sprint(in.Imm)
	case Bool:
		return fmt.Sprint(in.Imm != 0)
	}
	return fmt.Sprint(asFloat(in.Imm))
}

func asFloat(bits int32) float32 { return math.Float32frombits(uint32(bits)) }

func bitsOf(x float32) int32 { return int32(math.Float32bits(x)) }
