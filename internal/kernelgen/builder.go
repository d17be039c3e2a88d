package main

import "slices"

// A scope is the body of a kernel, a branch or a loop, while it is built.
type scope struct {
	parent *scope
	depth  int
	loop   bool
	closed bool
	code   []*instr
	known  map[signature]*instr
}

// A signature is what two instructions share if they give the same value.
type signature struct {
	op         op
	kind       kind
	args       [3]*instr
	imm, extra int64
	bits       [8]uint32
	epoch      int
}

// A builder makes a kernel's instructions for one target. As they come it folds constants, eliminates common
// subexpressions by value numbering, and hoists loop invariants.
type builder struct {
	target  *target
	current *scope

	// An epoch is a time in which some memory stays as it is. Parameters are taken not to overlap, so each has its own.
	clock     int
	loopEpoch int            // When the last loop began, which may change anything.
	stored    map[*instr]int // By parameter.
	loaded    map[*instr]int // By load.
}

func newBuilder(t *target) *builder {
	return &builder{target: t, current: &scope{known: map[signature]*instr{}}, stored: map[*instr]int{}, loaded: map[*instr]int{}}
}

func (b *builder) open(loop bool) {
	b.current = &scope{parent: b.current, depth: b.current.depth + 1, loop: loop, known: map[signature]*instr{}}
	if loop {
		b.clock++
		b.loopEpoch = b.clock
	}
}

// close ends the current scope, and returns its code for the caller to put between brackets.
func (b *builder) close() []*instr {
	s := b.current
	s.closed = true
	b.current = s.parent
	return s.code
}

// emit appends an instruction that must stay where it is.
func (b *builder) emit(in *instr) *instr { return b.current.add(in) }

func (s *scope) add(in *instr) *instr {
	in.scope = s
	s.code = append(s.code, in)
	return in
}

// splice appends the code of a closed scope.
func (b *builder) splice(code []*instr) { b.current.code = append(b.current.code, code...) }

// intern returns an earlier instruction with the same value, or else adds this one to a scope.
func (b *builder) intern(in *instr, to *scope, epoch int) *instr {
	key := signature{op: in.op, kind: in.kind, imm: in.imm, extra: in.extra, bits: in.bits, epoch: epoch}
	copy(key.args[:], in.args)
	for s := b.current; s != nil; s = s.parent {
		if earlier := s.known[key]; earlier != nil {
			return earlier
		}
	}
	to.known[key] = in
	return to.add(in)
}

// pure adds an operation that has no effect and cannot fail.
func (b *builder) pure(o op, k kind, args ...*instr) *instr {
	return b.add(&instr{op: o, kind: k, args: args})
}

func (b *builder) add(in *instr) *instr {
	if in.isCommutative() && in.args[0].isConst() {
		slices.Reverse(in.args)
	}
	if simpler := b.fold(in); simpler != nil {
		return simpler
	}
	in.movable = true
	in.uniform = in.kind.isVector() && (in.isReduction() || in.op == opLane || !slices.ContainsFunc(in.args, (*instr).isVarying))
	return b.intern(in, b.outsideLoops(in.args), 0)
}

// outsideLoops returns the scope just outside all the loops in which none of some values changes.
func (b *builder) outsideLoops(values []*instr) *scope {
	depth := 0
	for _, v := range values {
		s := v.scope
		for s.closed {
			s = s.parent
		}
		depth = max(depth, s.depth)
	}
	to := b.current
	for s := b.current; s.depth > depth; s = s.parent {
		if s.loop {
			to = s.parent
		}
	}
	return to
}

func (b *builder) root() *scope {
	s := b.current
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (b *builder) integer(n int64) *instr {
	return b.intern(&instr{op: opConst, kind: scalar, imm: n}, b.root(), 0)
}

func (b *builder) vector(k kind, bits [8]uint32) *instr {
	return b.intern(&instr{op: opConst, kind: k, bits: bits, uniform: bits == splatBits(bits[0])}, b.root(), 0)
}

func (b *builder) splat(k kind, bits uint32) *instr { return b.vector(k, splatBits(bits)) }

func (b *builder) shift(o op, a *instr, n int64) *instr {
	if n == 0 {
		return a
	}
	return b.add(&instr{op: o, kind: ints, args: []*instr{a}, imm: n})
}

// index adds bytes to a pointer. It is never hoisted, since the garbage collector must not see a pointer
// that the description would not have made.
func (b *builder) index(base, bytes *instr) *instr {
	in := &instr{op: opIndex, kind: pointer, args: []*instr{base, bytes}}
	if bytes.op == "<<" && bytes.args[1].isConst() && bytes.args[1].imm <= b.target.indexShift {
		in.args[1], in.imm = bytes.args[0], bytes.args[1].imm
	}
	return b.intern(in, b.current, 0)
}

// load adds a read of memory.
func (b *builder) load(in *instr) *instr {
	in = b.intern(in, b.current, b.epoch(in))
	b.loaded[in] = b.epoch(in)
	return in
}

// store adds a write to memory.
func (b *builder) store(in *instr) {
	b.emit(in)
	b.clock++
	b.stored[parameterOf(in)] = b.clock
}

// parameterOf returns the parameter that a load or a store goes through, or nil if its pointer is a variable.
func parameterOf(access *instr) *instr {
	base := access.args[0]
	for base.op == opIndex {
		base = base.args[0]
	}
	if base.op == opParam {
		return base
	}
	return nil
}

// epoch returns when what a load reads may last have changed.
func (b *builder) epoch(load *instr) int {
	if parameter := parameterOf(load); parameter != nil {
		return max(b.loopEpoch, b.stored[parameter], b.stored[nil])
	}
	return b.clock
}

// test returns the bracket that goes on if a truth value holds.
func (b *builder) test(o op, truth *instr) *instr {
	if truth.isComparison() {
		return &instr{op: o, condition: truth.op, args: slices.Clone(truth.args)}
	}
	return &instr{op: o, condition: notEqual, args: []*instr{truth, b.integer(0)}}
}

// eliminateDeadCode drops the instructions that lead to no store, branch or result.
func eliminateDeadCode(code []*instr) []*instr {
	assignments := map[*instr][]*instr{}
	for _, in := range code {
		if in.op == opAssign {
			assignments[in.args[0]] = append(assignments[in.args[0]], in)
		}
	}
	live := map[*instr]bool{}
	var mark func(in *instr)
	mark = func(in *instr) {
		if !live[in] {
			live[in] = true
			for _, needed := range slices.Concat(in.args, assignments[in]) {
				mark(needed)
			}
		}
	}
	for _, in := range code {
		if in.kind == void && in.op != opAssign {
			mark(in)
		}
	}
	return slices.DeleteFunc(code, func(in *instr) bool { return !live[in] })
}
