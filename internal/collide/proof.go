package collide

import "math"

// A proof shows by branch and bound that no move is shorter than an escaper's best, or betters that.
//
// It holds the moves that may still be free as convex cells, and tries one move of each. That is too long
// to matter, or free, or blocked. If it is blocked, what the blocker rules out is cut from the cell.
type proof struct {
	*Escaper
	rimOnly bool // Only the moves that are just shorter than the best are in question.
}

// proveAll starts from the deepest blocker of no move at all, and reports whether the effort lasted.
func (e *Escaper) proveAll(first *blocker, depth float64, effort int) bool {
	e.effort = effort
	proof{Escaper: e}.run(first, depth)
	return e.effort > 0
}

// proveRim shows that the sphere of moves just shorter than the best is blocked all over. A shorter free
// move is then cut off from the open, since the way from it would cross that sphere. A better move that
// turns up makes the sphere smaller, so the proof is run again.
func (e *Escaper) proveRim(first *blocker, depth float64, effort int) {
	e.effort = effort
	for before := (Vec{}); e.best != before && e.effort > 0; {
		before = e.best
		proof{Escaper: e, rimOnly: true}.run(first, depth)
	}
}

func (p proof) run(first *blocker, depth float64) {
	defer p.release(p.mark())
	p.explore(p.cube(p.best.Length()), first, depth)
}

// explore leaves no free move in question in a cell. b is the last blocker of its parent, and thickness
// the depth that the obstacle last gave for a cell around this one.
func (p proof) explore(c cell, b *blocker, thickness float64) {
	const cornerCost = 2 // In pairs offered.
	p.effort -= cornerCost * len(c)
	if len(c) == 0 || p.effort <= 0 {
		return
	}
	move, ok := p.trial(c)
	if !ok {
		return
	}

	// A shallow blocker takes fine cuts, which are wasted if a deep one lies behind it.
	enough := max(thickness/4, p.slack)
	_, depth := b.gauge(move, enough)
	if depth <= enough {
		deeper, found, ofAll := p.blockerAt(move, enough)
		if found <= p.slack {
			p.improve(move)
			return
		}
		b, depth = &deeper, found
		if ofAll {
			thickness = found
		}
	}

	walls, count := p.carve(c, b, move, depth)
	if p.rimOnly && count == 2 && walls[0].lack(p.best) > 0 { // Better moves are likeliest beside the best.
		walls[0], walls[1] = walls[1], walls[0]
	}
	for _, w := range walls[:count] {
		before := p.mark()
		p.explore(p.cut(c, w), b, thickness)
		p.release(before)
	}
}

// trial returns the move to try in a cell, if it has any in question: its shortest, or one on the rim.
func (p proof) trial(c cell) (move Vec, ok bool) {
	rim := p.best.Length()*(1-tolerance) - p.slack
	move = p.nearest(c)
	if move.Length() >= rim || !p.rimOnly {
		return move, move.Length() < rim
	}
	inner, outer := move, c.centre()
	if outer.Length() < rim {
		inner, outer = outer, c.furthest()
	}
	if outer.Length() < rim {
		return move, false
	}
	way := outer.Sub(inner).Unit()
	along := way.Dot(inner)
	return inner.Add(way.Scale(math.Sqrt(along*along+rim*rim-inner.Dot(inner)) - along)), true
}

// improve takes a trial that is free. A cell's shortest move cannot be pulled in, but one on the rim can.
func (p proof) improve(free Vec) {
	if p.rimOnly {
		free = p.roam(free)
	}
	p.slideDown(free)
}

// carve returns up to two walls, which between them keep every move of a cell that a blocker allows.
//
// The blocker's depth is concave. Over the whole cell it therefore sags below a tangent by no more than it
// does at a corner, and the tangent, lowered by that, cuts off only what is blocked. If that would leave
// too much, the cell is split where the tangent meets that of the worst corner. For a polyhedron that is
// the crease between two faces, and on a round surface it halves the angle.
func (p proof) carve(c cell, b *blocker, move Vec, depth float64) (walls [2]wall, count int) {
	// The move itself may be on the last split's crease, where the tangent could be either side's.
	tangent := b.tangent(move.Add(c.centre().Sub(move).Scale(1e-3)))
	worst := &c[0]
	sag, shallowest := 0.0, math.Inf(1)
	for i := range c {
		k := &c[i]
		if k.blocker != b.id {
			k.tangent = b.tangent(k.at)
			k.blocker = b.id
		}
		there := k.tangent.lack(k.at)
		if below := tangent.lack(k.at) - there; below > sag {
			sag, worst = below, k
		}
		shallowest = min(shallowest, there)
	}
	if shallowest > p.slack {
		return walls, 0
	}
	// Half the slack keeps open a gap that just holds the mover, and leaves half for the sag.
	if lowered := (wall{tangent.normal, tangent.reach - sag - p.slack/2}); lowered.lack(move) >= (depth-p.slack/2)/3 {
		return [2]wall{lowered}, 1
	}
	// A corner that lies well beyond the best move is only cut off, which makes no second cell.
	if limit := p.best.Length(); worst.at.Length() > 1.05*limit {
		return [2]wall{{worst.at.Unit().Scale(-1), -limit}}, 1
	}
	apart := tangent.normal.Sub(worst.tangent.normal)
	crease := wall{apart.Unit(), (tangent.reach - worst.tangent.reach) / apart.Length()}
	return [2]wall{crease, crease.reversed()}, 2
}
