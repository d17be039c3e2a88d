package collide

import "math"

// An Obstacle is anything that a mover can be stuck in. Each of them is made of convex pieces.
type Obstacle interface {
	// Deepest returns a clash at an offset that has been offered every pair of pieces that may meet there.
	Deepest(offset Vec) Clash
}

// A Clash is the deepest overlap among some pairs of pieces, were the mover shifted by an offset.
type Clash struct {
	Offset Vec
	Normal Vec     // The way out for the mover, of length 1.
	Depth  float64 // How far that is, or 0 if nothing overlaps.

	pair    pair
	offered int
}

// Deepen offers a piece of the mover, where it is with no offset, and a piece of the obstacle.
func (c *Clash) Deepen(mover, other *Shape) {
	c.offered++
	// Neighbours are left by much the same way, so one axis rules most of them out. It knows of no skin.
	if c.Depth > 0 && (mover.core != triangle || other.core != triangle) {
		low, _ := mover.span(c.Normal)
		_, high := other.span(c.Normal)
		if high+other.radius-(low-mover.radius+c.Normal.Dot(c.Offset)) <= c.Depth {
			return
		}
	}
	offer := pair{*mover, *other}
	if normal, depth := offer.gauge(c.Offset, c.Depth); depth > c.Depth {
		c.Normal = normal
		c.Depth = depth
		c.pair = offer
	}
}

// A pair is a piece of the mover and a piece of the obstacle. The offsets at which they overlap are a
// convex set, and their depth is a concave function of the offset.
type pair struct{ mover, other Shape }

// gauge returns the way out and the depth at an offset. A depth of at most floor may be overstated.
func (p *pair) gauge(offset Vec, floor float64) (normal Vec, depth float64) {
	moved := p.mover.Moved(offset)
	if moved.core != segment && p.other.core == segment {
		c, _ := gauge(&p.other, &moved, floor)
		return c.Normal.Scale(-1), c.Depth
	}
	c, _ := gauge(&moved, &p.other, floor)
	return c.Normal, c.Depth
}

// tangent returns the wall that the mover would have to pass, were the pair as flat all over as it is
// at an offset. What the offset lacks of that wall is its depth.
func (p *pair) tangent(offset Vec) wall {
	normal, depth := p.gauge(offset, math.Inf(-1))
	return wall{normal, normal.Dot(offset) + depth}
}

// Nudge pushes out of the deepest contact, again and again, until none is deeper than slack. It returns
// the sum, and the depth that is left: 0 unless the contacts push against each other.
func Nudge(o Obstacle, slack float64) (offset Vec, left float64) {
	const patience = 24
	for range patience {
		c := o.Deepest(offset)
		if c.Depth <= slack {
			return offset, 0
		}
		offset = offset.Add(c.Normal.Scale(c.Depth))
		left = c.Depth
	}
	return offset, left
}
