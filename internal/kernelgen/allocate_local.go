package main

import (
	"math"
	"slices"
)

// A storage is a kind of place that an operand can be in.
type storage uint8

const (
	inRegister storage = iota
	onStack
	isConstant
)

// A location is where a value is.
type location struct {
	storage storage
	index   int // Of the register or the stack slot.
	value   *instr
}

// A step is an instruction with its locations. One whose op is opCopy may move to or from memory.
type step struct {
	*instr
	dst  location
	from []location
}

// An allocator gives out a block's registers by Belady's rule: it evicts the value whose next use is farthest.
type allocator struct {
	target *target
	global map[*instr]bool
	homes  map[*instr]int // The registers of the global values that have one.

	slots     map[*instr]int
	freeSlots []int
	slotCount int
	steps     []step

	// These are for the current block.
	block   *block
	holders [2][]*instr      // By class and register.
	uses    map[*instr][]int // The positions of those that are still to come.
	saved   map[*instr]bool  // The stack slot holds the value.
}

// allocate returns a kernel's steps, and how many stack slots they need.
func allocate(code []*instr, t *target) (steps []step, slots int) {
	a := &allocator{target: t, global: map[*instr]bool{}, homes: map[*instr]int{}, slots: map[*instr]int{}}
	blocks, loops := basicBlocks(code)
	a.assignHomes(blocks, globalRanges(blocks, loops))
	for _, b := range blocks {
		a.begin(b)
		for _, in := range b.code {
			a.place(in)
		}
	}
	return a.steps, a.slotCount
}

func (a *allocator) begin(b *block) {
	a.block = b
	a.holders = [2][]*instr{make([]*instr, a.target.registers[0]), make([]*instr, a.target.registers[1])}
	a.saved = map[*instr]bool{}
	a.uses = map[*instr][]int{}
	for i, in := range b.code {
		for _, arg := range in.args {
			a.uses[arg] = append(a.uses[arg], i)
		}
	}
}

func (a *allocator) place(in *instr) {
	home, hasHome := a.homes[in]
	switch {
	case in.isConst() && hasHome:
		a.move(location{inRegister, home, in}, location{isConstant, 0, in})
	case in.isConst() || in.op == opVar:
	case in.op == opAssign:
		a.assign(in.args[0], in.args[1])
	default:
		a.compute(in)
	}
}

func (a *allocator) move(to, from location) {
	a.steps = append(a.steps, step{&instr{op: opCopy, kind: to.value.kind}, to, []location{from}})
}

// find returns the best place to read a value from.
func (a *allocator) find(v *instr) location {
	if home, ok := a.homes[v]; ok {
		return location{inRegister, home, v}
	}
	if register := slices.Index(a.holders[classOf(v)], v); register >= 0 {
		return location{inRegister, register, v}
	}
	return a.memory(v)
}

// memory returns where a value is kept when it is in no register.
func (a *allocator) memory(v *instr) location {
	if v.isConst() {
		return location{isConstant, 0, v}
	}
	if _, ok := a.slots[v]; !ok && (len(a.freeSlots) == 0 || a.global[v]) {
		a.slots[v] = a.slotCount
		a.slotCount++
	} else if !ok {
		a.slots[v] = a.freeSlots[len(a.freeSlots)-1]
		a.freeSlots = a.freeSlots[:len(a.freeSlots)-1]
	}
	return location{onStack, a.slots[v], v}
}

// spill makes sure that a value is in memory.
func (a *allocator) spill(v *instr) location {
	_, hasHome := a.homes[v]
	if !v.isConst() && !a.saved[v] && (hasHome || !a.global[v]) {
		a.move(a.memory(v), a.find(v))
		a.saved[v] = true
	}
	return a.memory(v)
}

// claim returns a register for a value, other than those that hold some others.
func (a *allocator) claim(v *instr, keep []*instr) location {
	holders := a.holders[classOf(v)]
	best, farthest := -1, -1
	for register, holder := range holders {
		next := math.MaxInt
		if holder != nil {
			next = a.nextUse(holder)
		}
		if next > farthest && !slices.Contains(a.block.reserved[classOf(v)], register) && !slices.Contains(keep, holder) {
			best, farthest = register, next
		}
	}
	if holders[best] != nil {
		a.spill(holders[best])
	}
	holders[best] = v
	return location{inRegister, best, v}
}

// nextUse is later for a value that is in memory already, since evicting that needs no store.
func (a *allocator) nextUse(v *instr) int {
	if v.isConst() || a.global[v] || a.saved[v] {
		return a.uses[v][0] + len(a.block.code)
	}
	return a.uses[v][0]
}

func (a *allocator) toRegister(v *instr, keep []*instr) location {
	from := a.find(v)
	if from.storage == inRegister {
		return from
	}
	to := a.claim(v, keep)
	a.move(to, from)
	return to
}

// used crosses off one use of each of some values, and frees the registers of those that have no more.
func (a *allocator) used(values []*instr) {
	for _, v := range values {
		a.uses[v] = a.uses[v][1:]
		if len(a.uses[v]) == 0 {
			a.forget(v)
		}
	}
}

func (a *allocator) forget(v *instr) {
	if register := slices.Index(a.holders[classOf(v)], v); register >= 0 {
		a.holders[classOf(v)][register] = nil
	}
}

func (a *allocator) releaseSlots(values []*instr) {
	for _, v := range values {
		if slot, ok := a.slots[v]; ok && !a.global[v] && len(a.uses[v]) == 0 {
			a.freeSlots = append(a.freeSlots, slot)
			delete(a.slots, v)
		}
	}
}

func (a *allocator) assign(variable, v *instr) {
	a.forget(variable)
	delete(a.saved, variable)
	to := a.find(variable)
	if to.storage == inRegister {
		a.move(to, a.find(v))
	} else {
		a.move(to, a.toRegister(v, nil))
	}
	a.used([]*instr{variable, v})
}

func (a *allocator) compute(in *instr) {
	args := slices.Clone(in.args)
	if in.isCommutative() && a.find(args[0]).storage != inRegister && a.find(args[1]).storage == inRegister {
		slices.Reverse(args)
	}
	s := step{instr: in}
	for i, arg := range args {
		switch form := a.target.operandForm(in, i); {
		case form == memoryOnly:
			s.from = append(s.from, a.spill(arg))
		case form == anywhere || form == immediate && arg.isConst():
			s.from = append(s.from, a.find(arg))
		default:
			s.from = append(s.from, a.toRegister(arg, args))
		}
	}
	a.used(args)
	a.coalesce(in)
	home, hasHome := a.homes[in]
	if hasHome {
		s.dst = location{inRegister, home, in}
	} else if in.kind != void {
		s.dst = a.claim(in, nil)
	}
	a.steps = append(a.steps, s)
	if a.global[in] && !hasHome {
		a.move(a.memory(in), s.dst)
	}
	if len(a.uses[in]) == 0 {
		a.forget(in)
	}
	a.releaseSlots(args)
}

// coalesce makes a value in the register of the variable that it is going to be assigned to, if nothing still needs what that holds.
func (a *allocator) coalesce(in *instr) {
	for _, position := range a.uses[in] {
		if use := a.block.code[position]; use.op == opAssign && use.args[1] == in && !a.global[in] {
			variable := use.args[0]
			if home, ok := a.homes[variable]; ok && len(a.uses[variable]) == 1 {
				a.homes[in] = home
				return
			}
		}
	}
}
