package interpreter

import (
	"math"
	"testing"

	"github.com/facet3d/facet/internal/kagec"
	"github.com/facet3d/facet/internal/lane/lanetest"
)

// oneStep gives each seed one operation, on any mix of columns and uniforms. Its result may replace an operand.
func oneStep(seed uint64) []any {
	const columns = 4
	s := lanetest.NewSource(seed)
	op := kagec.Add + kagec.Op(seed/4%uint64(kagec.SelectInt-kagec.Add+1))
	s.Awkward = s.Awkward && op != kagec.Trunc && op != kagec.Round // They take only what is convertible.
	memory := *lanetest.Fill(s, new([columns * columnBlocks]block), -9, 9)
	for i := range len(memory) * blockPackets * 8 {
		switch x := &memory[i/32][i/8%4][i%8]; {
		case s.IntN(4) == 0: // These make equal operands common.
			*x = float32(s.IntN(3)) / 2
		case op >= kagec.IntAdd:
			*x = math.Float32frombits(s.Uint32())
		}
	}
	one := step{op: int32(op), imm: s.Int32N(32)}
	if op == kagec.Bits { // That is never a step.
		one.op = mulAdd
	}
	for i := range one.args {
		one.args[i] = operand{int32(s.IntN(columns) * columnBlocks), -1}
		if s.IntN(3) == 0 {
			one.args[i] = operand{int32(len(memory) - 1 - i), 0}
		}
	}
	return []any{[]step{one}, memory[:], 1 + s.IntN(columnBlocks)}
}

func TestKernelsMatchTheirDescriptions(t *testing.T) {
	lanetest.Check(t, kernels, map[string]lanetest.Arguments{"execute": oneStep}, 600)
}
