package main

import (
	"slices"

	"github.com/facet3d/facet/internal/lane"
)

// runs cuts a kernel into stretches in which the lanes are independent. So a narrow target can take some
// lanes through a whole run before it starts on the others, and needs registers only for those.
func runs(code []*instr) (all [][]*instr) {
	start := 0
	for i, in := range code {
		needsAllLanes := slices.ContainsFunc(in.args, func(arg *instr) bool {
			return (arg.isReduction() || in.op == opLane) && slices.Contains(code[start:i], arg)
		})
		scalarEffect := in.kind == void && !in.isLaneWise()
		if needsAllLanes || scalarEffect || i > 0 && code[i-1].isBracket() {
			all = append(all, code[start:i])
			start = i
		}
	}
	return append(all, code[start:])
}

// A splitter rewrites a kernel for registers of four lanes, as legalization does in a compiler.
type splitter struct {
	target *target
	halves map[*instr]*[2]*instr
	code   []*instr
}

func split(code []*instr, t *target) []*instr {
	s := splitter{target: t, halves: map[*instr]*[2]*instr{}}
	for _, run := range runs(code) {
		for half := range 2 {
			for _, in := range run {
				if half == 0 || in.isLaneWise() {
					s.addHalf(in, half)
				}
			}
		}
	}
	return eliminateDeadCode(s.code)
}

func (s *splitter) emit(in instr) *instr {
	s.code = append(s.code, &in)
	return &in
}

func (s *splitter) addHalf(whole *instr, half int) {
	in := *whole
	in.args = nil
	for _, arg := range whole.args {
		in.args = append(in.args, s.halves[arg][half])
	}
	if half == 0 {
		s.halves[whole] = &[2]*instr{}
	}
	if in.op == opLane {
		in.args[0] = s.halves[whole.args[0]][in.imm/4]
		in.imm %= 4
	}
	result := s.halves[whole]
	if !whole.isReduction() {
		result[half] = s.emit(narrowed(in, half))
		result[1] = result[half]
	} else if half == 1 {
		result[0] = s.reduce(in, s.halves[whole.args[0]])
		result[1] = result[0]
	}
}

// narrowed points an instruction at one half of its memory or its constant.
func narrowed(in instr, half int) instr {
	const lanes = lane.Count / 2
	switch in.op {
	case opLoad, opStore:
		in.imm += int64(half) * lanes * 4
	case opStorePairs:
		in.imm += int64(half) * lanes * 8
	case opLoadUint16, opStoreUint16:
		in.imm += int64(half) * lanes * 2
	case opConst:
		copy(in.bits[:lanes], in.bits[half*lanes:])
	case opLoadHalves, opStoreHalves:
		in.op = map[op]op{opLoadHalves: opLoad, opStoreHalves: opStore}[in.op]
		in.imm = [2]int64{in.imm, in.extra}[half]
		in.args = slices.Delete(in.args, 1-half, 2-half)
	}
	return in
}

// reduce finishes a reduction of both halves.
func (s *splitter) reduce(in instr, halves *[2]*instr) *instr {
	_, native := s.target.templates[in.op]
	in.args = slices.Clone(halves[:])
	if !native {
		in.op = "sumLanes"
	}
	return s.emit(in)
}
