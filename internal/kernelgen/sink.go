package main

import "slices"

// A region is an arm of a branch, or the body of a loop.
type region struct {
	parent *region
	depth  int
	loop   bool
	sunk   []*instr // What has been moved to its start, in reverse.
}

// sink moves arithmetic into the arm of a branch if nothing else uses it, so that the other arm does not pay for it.
func sink(code []*instr) (sunk []*instr) {
	home, opened := findRegions(code)
	usedIn := map[*instr]*region{}
	moved := map[*instr]bool{}
	for _, in := range slices.Backward(code) {
		if to := deepestArm(home[in], usedIn[in]); in.movable && to != home[in] {
			home[in] = to
			moved[in] = true
			to.sunk = append(to.sunk, in)
		}
		for _, arg := range in.args {
			usedIn[arg] = commonRegion(usedIn[arg], home[in])
		}
	}
	for _, in := range code {
		if !moved[in] {
			sunk = append(sunk, in)
		}
		if r := opened[in]; r != nil {
			slices.Reverse(r.sunk)
			sunk = append(sunk, r.sunk...)
		}
	}
	return sunk
}

// findRegions returns the region that each instruction is in, and the one that each opening bracket starts.
func findRegions(code []*instr) (home, opened map[*instr]*region) {
	home, opened = map[*instr]*region{}, map[*instr]*region{}
	current := &region{}
	for _, in := range code {
		home[in] = current
		if in.op == opElse || in.op == opEndIf || in.op == opEndLoop {
			current = current.parent
		}
		if in.op == opIf || in.op == opElse || in.op == opLoop {
			current = &region{parent: current, depth: current.depth + 1, loop: in.op == opLoop}
			opened[in] = current
		}
	}
	return home, opened
}

func commonRegion(a, b *region) *region {
	for a != nil && a != b {
		if a.depth > b.depth {
			a = a.parent
		} else {
			b = b.parent
		}
	}
	return b
}

// deepestArm returns the region nearest to a use that can be reached from another without entering a loop.
func deepestArm(from, use *region) *region {
	if use == nil {
		return from
	}
	deepest := use
	for r := use; r != from; r = r.parent {
		if r.loop {
			deepest = r.parent
		}
	}
	return deepest
}
