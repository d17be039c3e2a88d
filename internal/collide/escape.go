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

// Escape returns a short move after which no contact is deeper than slack. Where one push does that, or
// the obstacle is a flat surface or the inside of a corner, it is the shortest. Otherwise it is the best of
// several ways out.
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
	// The way out of one triangle may be sideways, into the next. That out of them all is along their normal.
	face, found := first.Face.Unit(), left == 0
	for _, way := range [...]Vec{best.Unit(), first.Normal, face, face.Scale(-1), {Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		if way == (Vec{}) || left == 0 && stuckAt(o, way.Scale(0.999*best.Length()), slack) {
			continue
		}
		if out := way.Scale(distanceOut(o, way, first.Depth, slack)); !found || out.Length() < best.Length() {
			best, found = out, true
		}
	}
	if out, free := outOfCorner(o, first, slack); free && out.Length() < best.Length() {
		return out
	}
	return best
}

// A wall bounds the moves that are free: they must reach so far along its normal.
type wall struct {
	normal       Vec
	reach, share float64 // The share is how far it has pushed.
}

// outOfCorner takes each contact for a flat wall, finds the shortest move that clears all the walls met so
// far, and looks there for another.
func outOfCorner(o Obstacle, c Contact, slack float64) (offset Vec, free bool) {
	var walls [6]wall
	for i := range walls {
		walls[i] = wall{normal: c.Normal, reach: c.Normal.Dot(offset) + c.Depth}
		offset = settle(walls[:i+1], offset, slack/16)
		var stuck bool
		if c, stuck = o.Deepest(offset); !stuck || c.Depth <= slack {
			return offset, true
		}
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

// distanceOut doubles a distance along a way until that is free, and then halves the step back.
func distanceOut(o Obstacle, way Vec, start, slack float64) float64 {
	stuck := func(distance float64) bool { return stuckAt(o, way.Scale(distance), slack) }
	in, out := 0.0, start
	for stuck(out) {
		in, out = out, 2*out
	}
	for range 16 {
		if middle := (in + out) / 2; stuck(middle) {
			in = middle
		} else {
			out = middle
		}
	}
	return out
}
