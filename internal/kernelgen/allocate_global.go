package main

import (
	"cmp"
	"slices"
)

// Registers are allocated in two steps. Values that outlive a basic block get one home for their whole life, a
// register or a stack slot, by priority. Then each block shares out the registers that are left.

// A class is a register file.
type class int

const (
	scalarClass class = iota
	vectorClass
)

func classOf(in *instr) class {
	if in.kind.isVector() {
		return vectorClass
	}
	return scalarClass
}

// A block is a basic block.
type block struct {
	code      []*instr
	frequency float64  // A guess at how often it runs.
	pressure  [2]int   // By class: the most values of its own that are live at once.
	fewest    [2]int   // By class: the registers that it cannot do without, which is the most operands of one instruction.
	reserved  [2][]int // By class: the registers that are homes throughout it.
}

// A liveRange is the blocks from a value's definition to its last use, or to the end of a loop that uses it.
type liveRange struct {
	value       *instr
	first, last int
	weight      float64 // Its uses, by frequency.
}

// basicBlocks cuts a kernel after each bracket, and returns the first and last block of each loop too.
func basicBlocks(code []*instr) (blocks []*block, loops [][2]int) {
	var open []int
	current := &block{frequency: 1}
	for _, in := range code {
		current.code = append(current.code, in)
		if !in.isBracket() && in.op != opReturn {
			continue
		}
		blocks = append(blocks, current)
		factor := map[op]float64{opLoop: 8, opEndLoop: 1.0 / 8, opIf: 0.5, opEndIf: 2}[in.op]
		current = &block{frequency: current.frequency * cmp.Or(factor, 1)}
		switch in.op {
		case opLoop:
			open = append(open, len(blocks))
		case opEndLoop:
			loops = append(loops, [2]int{open[len(open)-1], len(blocks) - 1})
			open = open[:len(open)-1]
		}
	}
	return blocks, loops
}

// globalRanges returns the live ranges of the values that outlive a block, from the most used.
func globalRanges(blocks []*block, loops [][2]int) (ranges []*liveRange) {
	byValue := map[*instr]*liveRange{}
	for i, b := range blocks {
		for _, in := range b.code {
			byValue[in] = &liveRange{value: in, first: i, last: i}
			ranges = append(ranges, byValue[in])
			for _, arg := range in.args {
				byValue[arg].use(i, b.frequency, loops)
			}
		}
	}
	ranges = slices.DeleteFunc(ranges, func(r *liveRange) bool { return r.first == r.last })
	slices.SortStableFunc(ranges, func(a, b *liveRange) int { return cmp.Compare(b.weight, a.weight) })
	return ranges
}

func (r *liveRange) use(block int, frequency float64, loops [][2]int) {
	if r.value.op == opVar { // In memory it would put a store and a load on the loop's critical path.
		frequency *= 3
	}
	r.weight += frequency
	r.last = max(r.last, block)
	for _, loop := range loops {
		if r.first < loop[0] && loop[0] <= block && block <= loop[1] {
			r.last = max(r.last, loop[1])
		}
	}
}

func (b *block) measurePressure(global map[*instr]bool) {
	live := map[*instr]bool{}
	var count [2]int
	for _, in := range slices.Backward(b.code) {
		if live[in] {
			count[classOf(in)]--
		}
		b.noteOperands(in)
		for _, arg := range in.args {
			if !live[arg] && !global[arg] && !arg.isConst() && in.op != opAssign { // What is assigned is made in its variable's register.
				live[arg] = true
				count[classOf(arg)]++
				b.pressure[classOf(arg)] = max(b.pressure[classOf(arg)], count[classOf(arg)])
			}
		}
	}
}

func (b *block) noteOperands(in *instr) {
	var operands [2]int
	for _, arg := range in.args {
		operands[classOf(arg)]++
	}
	for c, count := range operands {
		b.fewest[c] = max(b.fewest[c], count, 2)
	}
}

// canSpare reports whether a block should give up one more register, to a value of some weight. The fewer that leaves it
// for its own values, the more each further one costs.
func (b *block) canSpare(c class, registers int, weight float64) bool {
	left := registers - len(b.reserved[c]) - 1
	return left >= b.fewest[c] && (left > b.pressure[c] || weight > 3*b.frequency*float64(b.pressure[c]+1-left))
}

// assignHomes gives a register to each global value that is worth one. It is priority-based colouring (Chow and
// Hennessy, 1990), without the splitting.
func (a *allocator) assignHomes(blocks []*block, ranges []*liveRange) {
	for _, r := range ranges {
		a.global[r.value] = true
	}
	for _, b := range blocks {
		b.measurePressure(a.global)
	}
	for _, r := range ranges {
		c := classOf(r.value)
		spanned := blocks[r.first : r.last+1]
		if r.value.isConst() && (c == scalarClass || a.target.inlineConstants) ||
			slices.ContainsFunc(spanned, func(b *block) bool { return !b.canSpare(c, a.target.registers[c], r.weight) }) {
			continue
		}
		for register := a.target.registers[c] - 1; register >= 0; register-- {
			if !slices.ContainsFunc(spanned, func(b *block) bool { return slices.Contains(b.reserved[c], register) }) {
				a.homes[r.value] = register
				for _, b := range spanned {
					b.reserved[c] = append(b.reserved[c], register)
				}
				break
			}
		}
	}
}
