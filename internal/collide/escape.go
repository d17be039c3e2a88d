package collide

// An Obstacle is anything that a shape can be stuck in, however many parts it has.
type Obstacle interface {
	// Deepest returns the shape's deepest contact, were it moved by an offset, and whether it has one.
	Deepest(offset Vec) (Contact, bool)
}

// Nudge pushes out of the deepest contact, again and again, until none is deeper than slack. It returns
// the sum, and the depth that is left: 0 unless the contacts push against each other.
func Nudge(o Obstacle, slack float64) (offset Vec, left float64) {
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

// Escape returns a short move after which no contact is deeper than slack. For one convex obstacle it is
// the shortest. Where nudging gets nowhere, it takes the best of several straight ways out.
func Escape(o Obstacle, slack float64) Vec {
	offset, left := Nudge(o, slack)
	if left == 0 {
		return offset
	}
	first, _ := o.Deepest(Vec{})
	var best Vec
	for _, way := range [...]Vec{offset.Unit(), first.Normal, {Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		if way == (Vec{}) {
			continue
		}
		if out := way.Scale(distanceOut(o, way, first.Depth, slack)); best == (Vec{}) || out.Length() < best.Length() {
			best = out
		}
	}
	return best
}

// distanceOut doubles a distance along a way until that is free, and then halves the step back.
func distanceOut(o Obstacle, way Vec, start, slack float64) float64 {
	stuck := func(distance float64) bool {
		c, touches := o.Deepest(way.Scale(distance))
		return touches && c.Depth > slack
	}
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
