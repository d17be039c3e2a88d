// Package interpreter runs a program from package kagec on columns of pixels, an operation at a time, so
// that the cost of choosing each operation is shared by a whole column. There is no JIT: browsers and iOS
// forbid one.
package interpreter

import (
	"slices"

	"github.com/facet3d/facet/internal/kagec"
)

// A Program is scheduled code. It never changes, so any number of machines can run it at once.
type Program struct {
	variables  []kagec.Variable
	uniforms   int                 // The components of all those.
	prologue   []kagec.Instruction // What is the same for all pixels. Arguments are indices in it.
	broadcasts []broadcast

	params  []param
	stages  []stage
	results []operand
	blocks  int // The memory that it needs.
}

// A broadcast fills a block with a value of the prologue.
type broadcast struct {
	value kagec.Ref
	to    int32
}

// A param is the column for an argument that the program reads.
type param struct{ index, to int32 }

// A stage is steps for the kernel, and then one that it cannot take: a derivative or a texture read.
// The last stage has none of those.
type stage struct {
	steps   []step
	special step
	sample  bool // The read is not another channel of the one before.
}

// A step is an instruction whose values have places in memory, which are indices of blocks.
type step struct {
	op, imm int32
	to      int32
	args    [3]operand
}

// mulAdd is the one operation of a step that is not one of kagec's: a × b + c.
const mulAdd = -1

// An operand's block for the ith of a column is at + i&mask. So one block serves for a uniform value.
type operand struct{ at, mask int32 }

// A scheduler gives values their places, and reuses a column once its value is dead (linear-scan
// allocation; Poletto and Sarkar 1999).
type scheduler struct {
	*Program
	code       []kagec.Instruction
	lastUse    []int
	inPrologue map[kagec.Ref]kagec.Ref
	places     map[kagec.Ref]operand
	free       []int32
}

// Schedule prepares a program to be run. Its parameters and results must be floats.
func Schedule(p *kagec.Program) *Program {
	p = lower(p)
	s := scheduler{
		Program: &Program{variables: p.Uniforms, stages: []stage{{}}},
		code:    p.Code, lastUse: lastUses(p),
		inPrologue: map[kagec.Ref]kagec.Ref{}, places: map[kagec.Ref]operand{},
	}
	for _, v := range p.Uniforms {
		s.uniforms += v.Length
	}
	for i, in := range p.Code {
		if in.Op == kagec.Param {
			s.params = append(s.params, param{in.Imm, s.allocate(kagec.Ref(i))})
		}
	}
	for i, in := range p.Code {
		switch {
		case in.Op == kagec.Param:
		case s.isUniform(in):
			s.addToPrologue(kagec.Ref(i), in)
		default:
			s.addStep(kagec.Ref(i), in)
		}
	}
	for _, result := range p.Results {
		s.results = append(s.results, s.operand(result))
	}
	return s.Program
}

// lastUses returns the index of the last instruction that reads each value. Results are read after them all.
func lastUses(p *kagec.Program) []int {
	last := make([]int, len(p.Code))
	for i, in := range p.Code {
		for _, arg := range in.Operands() {
			last[arg] = i
		}
	}
	for _, result := range p.Results {
		last[result] = len(p.Code)
	}
	return last
}

func (s *scheduler) isUniform(in kagec.Instruction) bool {
	for _, arg := range in.Operands() {
		if _, uniform := s.inPrologue[arg]; !uniform {
			return false
		}
	}
	return in.Op != kagec.Texture
}

func (s *scheduler) addToPrologue(value kagec.Ref, in kagec.Instruction) {
	for i, arg := range in.Operands() {
		in.Args[i] = s.inPrologue[arg]
	}
	s.inPrologue[value] = kagec.Ref(len(s.prologue))
	s.prologue = append(s.prologue, in)
}

func (s *scheduler) addStep(value kagec.Ref, in kagec.Instruction) {
	next := step{op: int32(in.Op), imm: in.Imm}
	for i, arg := range in.Operands() {
		next.args[i] = s.operand(arg)
	}
	for _, arg := range in.Operands() {
		if place := s.places[arg]; s.lastUse[arg] == int(value) && place.mask != 0 {
			s.free = append(s.free, place.at)
			delete(s.places, arg)
		}
	}
	next.to = s.allocate(value)

	current := &s.stages[len(s.stages)-1]
	if in.Op >= kagec.Add {
		current.steps = s.appendStep(current.steps, next)
		return
	}
	previous := s.code[value-1]
	current.special = next
	current.sample = in.Op == kagec.Texture && (previous.Op != in.Op || previous.Args != in.Args)
	s.stages = append(s.stages, stage{})
}

// appendStep joins a sum to the product before it, if nothing else will read that. This saves a pass over memory.
// The product is still rounded.
func (s *scheduler) appendStep(steps []step, next step) []step {
	if len(steps) == 0 || next.op != int32(kagec.Add) || next.args[0] == next.args[1] {
		return append(steps, next)
	}
	last := &steps[len(steps)-1]
	product := slices.Index(next.args[:2], operand{last.to, -1})
	dead := last.to == next.to || len(s.free) > 0 && s.free[len(s.free)-1] == last.to // If so, it was just freed.
	if last.op != int32(kagec.Mul) || product < 0 || !dead {
		return append(steps, next)
	}
	*last = step{op: mulAdd, to: next.to, args: [3]operand{last.args[0], last.args[1], next.args[1-product]}}
	return steps
}

// operand returns a value's place. A uniform one gets it when it is first needed.
func (s *scheduler) operand(value kagec.Ref) operand {
	if _, placed := s.places[value]; !placed {
		s.places[value] = operand{at: int32(s.blocks)}
		s.broadcasts = append(s.broadcasts, broadcast{s.inPrologue[value], int32(s.blocks)})
		s.blocks++
	}
	return s.places[value]
}

// allocate gives a value the column that was freed last, which is likeliest to be in the cache.
func (s *scheduler) allocate(value kagec.Ref) int32 {
	if len(s.free) == 0 {
		s.free = append(s.free, int32(s.blocks))
		s.blocks += columnBlocks
	}
	at := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	s.places[value] = operand{at, -1}
	return at
}
