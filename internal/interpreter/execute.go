package interpreter

import (
	"github.com/facet3d/facet/internal/kagec"
	"github.com/facet3d/facet/internal/lane"
)

// executeKernel takes each step in turn on so many blocks of its columns. It has the operations that
// lower leaves.
//
//lane:kernel
func executeKernel(steps []step, memory []block, blocks int) {
	for i := range steps {
		s := steps[i]
		apply := func(op func(a, b, c lane.Float) lane.Float) {
			for j := range blocks {
				at := func(arg operand) int { return int(arg.at) + j&int(arg.mask) }
				a, b, c := at(s.args[0]), at(s.args[1]), at(s.args[2])
				for k := range blockPackets {
					memory[int(s.to)+j][k] = op(memory[a][k], memory[b][k], memory[c][k])
				}
			}
		}
		if op := int(s.op); op < int(kagec.Less) {
			floatStep(op, apply)
		} else if op < int(kagec.IntAdd) {
			conversionStep(op, apply)
		} else if op < int(kagec.And) {
			intStep(op, s.imm, apply)
		} else {
			maskStep(op, apply)
		}
	}
}

// An applier applies an operation to all the packets of a step.
type applier = func(op func(a, b, c lane.Float) lane.Float)

func floatStep(op int, apply applier) {
	switch op {
	case mulAdd:
		apply(func(a, b, c lane.Float) lane.Float { return a.Mul(b).Add(c) })
	case int(kagec.Mul):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Mul(b) })
	case int(kagec.Add):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Add(b) })
	case int(kagec.Sub):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Sub(b) })
	case int(kagec.Min):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Min(b) })
	case int(kagec.Max):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Max(b) })
	case int(kagec.Floor):
		apply(func(a, _, _ lane.Float) lane.Float { return a.Floor() })
	case int(kagec.Div):
		apply(func(a, b, _ lane.Float) lane.Float { return a.Div(b) })
	case int(kagec.Sqrt):
		apply(func(a, _, _ lane.Float) lane.Float { return a.Sqrt() })
	}
}

// conversionStep has the operations from floats to masks and integers.
func conversionStep(op int, apply applier) {
	switch op {
	case int(kagec.Less):
		apply(func(a, b, _ lane.Float) lane.Float { return spill(a.Less(b)).AsFloat() })
	case int(kagec.LessEq):
		apply(func(a, b, _ lane.Float) lane.Float { return spill(a.LessEq(b)).AsFloat() })
	case int(kagec.Equal):
		apply(func(a, b, _ lane.Float) lane.Float { return spill(a.Equal(b)).AsFloat() })
	case int(kagec.Trunc):
		apply(func(a, _, _ lane.Float) lane.Float { return a.Trunc().AsFloat() })
	case int(kagec.Round):
		apply(func(a, _, _ lane.Float) lane.Float { return a.Round().AsFloat() })
	}
}

func intStep(op int, imm int32, apply applier) {
	onInts := func(op func(a, b lane.Int) lane.Int) {
		apply(func(a, b, _ lane.Float) lane.Float { return op(a.Bits(), b.Bits()).AsFloat() })
	}
	switch op {
	case int(kagec.IntAnd):
		onInts(func(a, b lane.Int) lane.Int { return a.And(b) })
	case int(kagec.IntOr):
		onInts(func(a, b lane.Int) lane.Int { return a.Or(b) })
	case int(kagec.IntXor):
		onInts(func(a, b lane.Int) lane.Int { return a.Xor(b) })
	case int(kagec.IntAdd):
		onInts(func(a, b lane.Int) lane.Int { return a.Add(b) })
	case int(kagec.IntSub):
		onInts(func(a, b lane.Int) lane.Int { return a.Sub(b) })
	case int(kagec.IntMul):
		onInts(func(a, b lane.Int) lane.Int { return a.Mul(b) })
	case int(kagec.ToFloat):
		onInts(func(a, _ lane.Int) lane.Int { return a.Float().Bits() })
	case int(kagec.IntLess):
		onInts(func(a, b lane.Int) lane.Int { return spill(a.Less(b)) })
	case int(kagec.IntEqual):
		onInts(func(a, b lane.Int) lane.Int { return spill(a.Equal(b)) })
	case int(kagec.IntMin):
		onInts(func(a, b lane.Int) lane.Int { return a.Min(b) })
	case int(kagec.IntMax):
		onInts(func(a, b lane.Int) lane.Int { return a.Max(b) })
	case int(kagec.Sar):
		onInts(func(a, _ lane.Int) lane.Int { return shiftRight(a, int(imm)) })
	}
}

func maskStep(op int, apply applier) {
	switch op {
	case int(kagec.Select):
		apply(func(a, b, c lane.Float) lane.Float { return a.Bits().Negative().Select(b, c) })
	case int(kagec.AndNot):
		apply(func(a, b, _ lane.Float) lane.Float { return b.Bits().Xor(lane.SplatInt(-1)).And(a.Bits()).AsFloat() })
	}
}

// spill returns a mask as it is kept in memory.
func spill(m lane.Mask) lane.Int { return m.SelectInt(lane.SplatInt(-1), lane.SplatInt(0)) }

// shiftRight is a barrel shifter, since package lane shifts only by constants.
func shiftRight(a lane.Int, count int) lane.Int {
	for stage := range 5 {
		if count&(1<<stage) != 0 {
			a = a.Sar(1 << stage)
		}
	}
	return a
}
