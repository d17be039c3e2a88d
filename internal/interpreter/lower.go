package interpreter

import "github.com/facet3d/facet/internal/kagec"

// lower returns a program with fewer kinds of operation. In memory every value is just its bits, so casts
// are dropped, and masks are combined as integers.
func lower(p *kagec.Program) *kagec.Program {
	lowered := &kagec.Program{Uniforms: p.Uniforms}
	add := func(in kagec.Instruction) kagec.Ref {
		lowered.Code = append(lowered.Code, in)
		return kagec.Ref(len(lowered.Code) - 1)
	}
	moved := make([]kagec.Ref, len(p.Code))
	for i, in := range p.Code {
		for j, arg := range in.Operands() {
			in.Args[j] = moved[arg]
		}
		switch in.Op {
		case kagec.Bits, kagec.AsFloat:
			moved[i] = in.Args[0]
			continue
		case kagec.And:
			in.Op = kagec.IntAnd
		case kagec.Or:
			in.Op = kagec.IntOr
		case kagec.SelectInt:
			in.Op = kagec.Select
		case kagec.Shl:
			in.Op = kagec.IntMul
			in.Args[1] = add(kagec.Instruction{Op: kagec.Const, Kind: kagec.Int, Imm: 1 << in.Imm})
		}
		moved[i] = add(in)
	}
	for _, result := range p.Results {
		lowered.Results = append(lowered.Results, moved[result])
	}
	return lowered
}
