package collide

import "math"

// An Obstacle is anything that a shape can be stuck in, however many parts it has.
type Obstacle interface {
	// Deepest returns the shape's deepest contact, were it moved by an offset, and whether it has one.
	Deepest(offset Vec) (Contact, bool)
}

// Nudge pushes out of the deepest contact, again and again, until none is deeper than slack. It returns
// the sum, and the depth that is left: 0 unless the contacts push against each other.
func Nudge(o Obstacle, slack float64) (offset Vec, left float64) { return nudgeFrom(o, Vec{}, slack) }

func nudgeFrom(o Obstacle, offset Vec, slack float64) (_ Vec, left float64) {
	const patience = 24
	for range patience {
		c, stuck := o.Deepest(offset)
		if !stuck || c.Depth <= slack {
			return offset, 0
		}
		offset, left = offset.Add(c.Normal.Scale(c.Depth)), c.Depth
	}
	return offset, left
}

// Escape returns a move after which no contact is deeper than slack. Where one push does that, or the
// obstacle is a flat surface or the inside of a corner, it is the shortest. Otherwise it is the shortest
// that a search in all directions finds, which can miss a narrow gap.
func Escape(o Obstacle, slack float64) Vec {
	first, stuck := o.Deepest(Vec{})
	if !stuck || first.Depth <= slack {
		return Vec{}
	}
	push := first.Normal.Scale(first.Depth)
	best, left := nudgeFrom(o, push, slack)
	if best == push && left == 0 {
		return best
	}
	if left > 0 {
		best = first.Normal.Scale(distanceOut(o, first.Normal, first.Depth, slack))
	}
	if out, free := outOfCorner(o, Vec{}, first, slack); free && out.Length() < best.Length() {
		best = out
	}
	return search(o, best, first.Face.Unit(), slack)
}

// search looks all round for a free move that is shorter than best, and first along a face's normal.
func search(o Obstacle, best, face Vec, slack float64) Vec {
	improve := func(way Vec, distance float64) {
		if out := shorten(o, way, distance, slack); out.Length() < best.Length()-slack {
			best = out
		}
	}
	try := func(way Vec) {
		// The best way is within 28° of one that is tried, which is then at most this much longer.
		const detour = 1.14
		if reach := detour * best.Length(); way != (Vec{}) && !stuckAt(o, way.Scale(reach), slack) {
			improve(way, reach)
		}
	}
	improve(best.Unit(), best.Length())
	// The way out of one triangle may be sideways, into the next. That out of them all is along their normal.
	try(face)
	try(face.Scale(-1))
	for i := range 27 {
		try(Vec{X: float64(i%3 - 1), Y: float64(i/3%3 - 1), Z: float64(i/9 - 1)}.Unit())
	}
	return best
}

// shorten returns the shortest free move near a way that is free at a distance. The last contact along
// a way is a wall, and the shortest move past a wall is along its normal.
func shorten(o Obstacle, way Vec, distance, slack float64) (out Vec) {
	const patience = 6
	for range patience {
		in, free := edge(o, way, 0, distance, slack)
		out = way.Scale(free)
		last, _ := o.Deepest(way.Scale(in))
		next, found := outOfCorner(o, way.Scale(in), last, slack)
		if !found {
			next = last.Normal.Scale(free)
			if last.Normal.Dot(way) > 0.9999 || stuckAt(o, next, slack) {
				break
			}
		} else if next.Length() > 0.999*free {
			if next.Length() < free {
				out = next
			}
			break
		}
		out, way, distance = next, next.Unit(), next.Length()
	}
	return out
}

// A wall bounds the moves that are free: they must reach so far along its normal.
type wall struct {
	normal       Vec
	reach, share float64 // The share is how far it has pushed.
}

// outOfCorner takes each contact for a flat wall, finds the shortest move that clears all the walls met so
// far, and looks there for another. The first is c, which is met after a move.
func outOfCorner(o Obstacle, move Vec, c Contact, slack float64) (offset Vec, free bool) {
	var walls [6]wall
	for i := range walls {
		walls[i] = wall{normal: c.Normal, reach: c.Normal.Dot(move) + c.Depth}
		offset = settle(walls[:i+1], offset, slack/16)
		var stuck bool
		if c, stuck = o.Deepest(offset); !stuck || c.Depth <= slack {
			return offset, true
		}
		move = offset
	}
	return offset, false
}

// settle is Hildreth's method: each wall in turn pushes as far as it needs, or takes back what it no longer
// does. That tends to the shortest move that clears them all.
func settle(walls []wall, offset Vec, precision float64) Vec {
	const patience = 512
	for range patience {
		moved := 0.0
		for i := range walls {
			w := &walls[i]
			step := max(w.reach-w.normal.Dot(offset), -w.share)
			w.share += step
			offset, moved = offset.Add(w.normal.Scale(step)), moved+math.Abs(step)
		}
		if moved <= precision {
			break
		}
	}
	return offset
}

func stuckAt(o Obstacle, offset Vec, slack float64) bool {
	c, touches := o.Deepest(offset)
	return touches && c.Depth > slack
}

// distanceOut doubles a distance along a way until that is free, and then steps back to the edge.
func distanceOut(o Obstacle, way Vec, start, slack float64) float64 {
	in, out := 0.0, start
	for stuckAt(o, way.Scale(out), slack) {
		in, out = out, 2*out
	}
	_, out = edge(o, way, in, out, slack)
	return out
}

// edge closes in on where a way comes free, between a distance that is stuck and one that is not.
func edge(o Obstacle, way Vec, in, out, slack float64) (stuck, free float64) {
	for range 16 {
		if middle := (in + out) / 2; stuckAt(o, way.Scale(middle), slack) {
			in = middle
		} else {
			out = middle
		}
	}
	return in, out
}
