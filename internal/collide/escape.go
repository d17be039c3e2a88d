package collide

// An Escaper finds the shortest move that frees a mover from an obstacle. The zero value is ready, and
// keeps its memory from one search to the next.
//
// Each pair of pieces rules out a convex set of moves, so the answer is the nearest point outside a union
// of convex sets. That has many local minima. The search slides down to one from any free move, and then
// proves that there is none shorter, or finds the one that is.
type Escaper struct {
	obstacle Obstacle
	slack    float64
	best     Vec // The shortest free move so far.

	cellar
	recent []blocker // The last few that the obstacle has given.
	found  int       // How many it has given.
	effort int       // What is left of it, in pairs offered.
}

// A blocker is a pair that has stood in the way, with a number that tells it from the others.
type blocker struct {
	pair
	id int
}

// tolerance is the share of its length by which Escape's move may exceed the shortest.
const tolerance = 1e-3

// The proof for all shorter moves may take the work of so many pairs, and of so many more tests of the whole
// mover. It needs about the cube of the move's length over the pieces' thickness, so what uses that up is a
// mesh that has another deep in it. The proof for the rim, which needs the square, then takes over.
const pairsForAll, testsForAll, pairsForRim = 1 << 20, 256, 1 << 22

// Escape returns the shortest move after which no contact is deeper than slack, which must be positive.
// If the proof runs out of effort, it may miss a hollow that is closed all round. If that of the rim does
// too, it is the shortest move that was found.
func (e *Escaper) Escape(o Obstacle, slack float64) Vec {
	first := o.Deepest(Vec{})
	if first.Depth <= slack {
		return Vec{}
	}
	// Nothing shorter than this push ends the deepest contact, so if it ends them all it is the answer.
	pushed := o.Deepest(first.Normal.Scale(first.Depth))
	if pushed.Depth <= slack {
		return pushed.Offset
	}

	e.obstacle = o
	e.slack = slack
	e.recent = e.recent[:0]
	e.found = 0
	deepest := e.remember(&first)
	e.best = e.anyWayOut(&pushed)
	e.hair = 1e-12 * e.best.Length()
	e.slideDown(e.best)
	if !e.proveAll(&deepest, first.Depth, pairsForAll+testsForAll*first.offered) {
		e.tryAllRound()
		e.proveRim(&deepest, first.Depth, pairsForRim)
	}
	e.obstacle = nil
	return e.best
}

// anyWayOut returns a free move that is not far too long. It goes on from a push that was not enough,
// and if that leads nowhere tries ever further along the axes.
func (e *Escaper) anyWayOut(pushed *Clash) Vec {
	const patience, overshoot = 3, 1.5
	c := *pushed
	for range patience {
		c = e.obstacle.Deepest(c.Offset.Add(c.Normal.Scale(overshoot * c.Depth)))
		if c.Depth <= e.slack {
			return c.Offset
		}
	}
	for reach := 2 * pushed.Offset.Length(); ; reach *= 2 {
		for _, axis := range axes() {
			for _, move := range [2]Vec{axis.Scale(reach), axis.Scale(-reach)} {
				if e.frees(move) {
					return move
				}
			}
		}
	}
}

// slideDown shortens a free move as far as its surroundings let it, and keeps it if it is the best.
func (e *Escaper) slideDown(free Vec) {
	const patience, settled = 16, 1e-6
	for range patience {
		// A move that only touches is better than one that is shorter by being within slack.
		next := e.shorten(free)
		gain := free.Length() - next.Length()
		if gain >= -e.slack {
			free = next
		}
		if gain <= settled*free.Length() {
			break
		}
	}
	if free.Length() < e.best.Length() {
		e.best = free
	}
}

// shorten walls each blocker off as it is seen from a free move, until the shortest move that is left
// is free too. A convex set lies wholly behind its tangent, so no blocker is met twice.
func (e *Escaper) shorten(free Vec) Vec {
	const patience = 32
	defer e.release(e.mark())
	room := e.cube(2 * free.Length())
	move := Vec{}
	for range patience {
		b, depth, _ := e.blockerAt(move, e.slack)
		if depth <= e.slack {
			return move
		}
		// Where the move is on a crease, looking from a little further out picks the side that faces it.
		room = e.cut(room, b.tangent(free.Scale(1+1e-4)))
		move = e.nearest(room)
	}
	return free
}

func (e *Escaper) frees(move Vec) bool {
	_, depth, _ := e.blockerAt(move, e.slack)
	return depth <= e.slack
}

// blockerAt returns a recent blocker of a move that is deeper than enough, or else the deepest of all, and
// whether it is that. Moves that are tried in turn lie close together, and to ask the obstacle can cost
// thousands of pairs.
func (e *Escaper) blockerAt(move Vec, enough float64) (b blocker, depth float64, ofAll bool) {
	deepest, depth := -1, enough
	for i := range e.recent {
		if _, d := e.recent[i].gauge(move, depth); d > depth {
			deepest, depth = i, d
		}
	}
	e.effort -= len(e.recent)
	if deepest >= 0 {
		return e.recent[deepest], depth, false
	}
	clash := e.obstacle.Deepest(move)
	e.effort -= clash.offered
	if clash.Depth <= e.slack {
		return blocker{}, clash.Depth, true
	}
	return e.remember(&clash), clash.Depth, true
}

func (e *Escaper) remember(c *Clash) blocker {
	const remembered = 48
	for i := range e.recent {
		if e.recent[i].pair == c.pair {
			return e.recent[i]
		}
	}
	b := blocker{c.pair, e.found + 1}
	if len(e.recent) < remembered {
		e.recent = append(e.recent, b)
	} else {
		e.recent[e.found%remembered] = b
	}
	e.found++
	return b
}
