package collide

import "math"

// An Obstacle is whatever a mover may overlap: one collider, or all of a scene.
type Obstacle interface {
	// Probe calls [Query.Probe] with the mover and each collider that it may touch at the probe's offset.
	Probe(probe *Probe)
}

// A Probe is one overlap test of a mover at a trial offset. It keeps the deepest penetration that it finds.
type Probe struct {
	Offset Vec

	// Once it has tested this many pairs, it stops at the first penetration deeper than slop.
	patience int
	slop     float64

	tested int
	normal Vec     // The direction that separates the deepest pair, of length 1.
	depth  float64 // Zero if nothing overlaps.
	pair   pair
}

// test takes a primitive of the mover, with no offset, and one of the obstacle. It reports whether to go on.
func (p *Probe) test(mover, other *Shape) bool {
	p.tested++
	// Neighbouring triangles separate along much the same axis, so the deepest one's rules most of them
	// out. That would miss the thickness of two coplanar triangles.
	twoTriangles := mover.core == triangle && other.core == triangle
	if p.depth == 0 || twoTriangles || overlapAlong(mover, other, p.normal)-p.normal.Dot(p.Offset) > p.depth {
		candidate := pair{*mover, *other}
		if normal, depth := candidate.penetration(p.Offset, p.depth); depth > p.depth {
			p.normal = normal
			p.depth = depth
			p.pair = candidate
		}
	}
	return p.tested < p.patience || p.separated()
}

func (p *Probe) separated() bool { return p.depth <= p.slop }

// contactPlane returns the offsets that are beyond the deepest contact's tangent plane.
func (p *Probe) contactPlane() halfSpace {
	return halfSpace{p.normal, p.normal.Dot(p.Offset) + p.depth}
}

// exitDistance returns how much further along a unit direction the deepest pair is sure to be separate:
// past its contact plane, or past its overlap along that direction, whichever comes first.
func (p *Probe) exitDistance(direction Vec) float64 {
	distance := overlapAlong(&p.pair.mover, &p.pair.other, direction) - direction.Dot(p.Offset)
	if rate := direction.Dot(p.normal); rate > 0 {
		distance = min(distance, p.depth/rate)
	}
	return max(distance, p.depth)
}

// overlapAlong returns how far a must move along a unit axis for its projection to clear that of b.
func overlapAlong(a, b *Shape, axis Vec) float64 {
	low, _ := a.project(axis)
	_, high := b.project(axis)
	return high + b.radius - (low - a.radius)
}

// A pair is a primitive of the mover and one of the obstacle. The offsets at which they overlap are their
// Minkowski difference, which is convex, so it lies wholly behind any of its tangent planes.
type pair struct{ mover, other Shape }

// penetration returns the normal and the depth at an offset. A depth of at most floor may be overstated.
func (p *pair) penetration(offset Vec, floor float64) (normal Vec, depth float64) {
	moved := p.mover.Moved(offset)
	if moved.core != segment && p.other.core == segment {
		c, _ := penetration(&p.other, &moved, floor)
		return c.Normal.Scale(-1), c.Depth
	}
	c, _ := penetration(&moved, &p.other, floor)
	return c.Normal, c.Depth
}

// tangentPlane returns the offsets that are beyond the Minkowski difference's tangent plane nearest to one.
func (p *pair) tangentPlane(offset Vec) halfSpace {
	normal, depth := p.penetration(offset, math.Inf(-1))
	return halfSpace{normal, normal.Dot(offset) + depth}
}
