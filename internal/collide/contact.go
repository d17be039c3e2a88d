package collide

import "math"

// A Contact is where one shape meets another.
type Contact struct {
	Point  Vec     // On the other.
	Normal Vec     // The direction that separates the first, of length 1.
	Depth  float64 // The penetration depth, which is negative across a gap.
}

// touching is the distance within which two cores count as meeting, and the gap has no direction.
const touching = 1e-9

// Overlap is the narrow phase. It reports whether two valid shapes overlap, and if so returns their contact,
// whose normal times its depth is the exact minimum translation vector (MTV) of a.
func Overlap(a, b *Shape) (c Contact, ok bool) {
	if a.core != segment && b.core == segment {
		c, _ = Overlap(b, a)
		c.Point = b.closestPoint(c.Point).Sub(c.Normal.Scale(b.radius))
		c.Normal = c.Normal.Scale(-1)
		return c, c.Depth > 0
	}
	c, hasPoint := penetration(a, b, 0)
	if c.Depth > 0 && !hasPoint {
		c.Point = contactPoint(a, b, c.Normal)
	}
	return c, c.Depth > 0
}

// signedContact returns the contact of a capsule with any shape, across a gap too.
func signedContact(capsule, other *Shape) Contact {
	c, hasPoint := penetration(capsule, other, math.Inf(-1))
	if !hasPoint {
		c.Point = contactPoint(capsule, other, c.Normal)
	}
	return c
}

// penetration returns the normal and the depth of a contact, and reports whether it found the point too. It uses
// closest points for a capsule whose segment is outside the other core, and SAT otherwise.
//
// The second shape may be a capsule only if the first is. A depth of at most floor may be overstated. Across
// a gap, polyhedra give the widest separation on SAT's axes, which may be less than their distance.
func penetration(a, b *Shape, floor float64) (c Contact, hasPoint bool) {
	if a.core != segment {
		return separatingAxisTest(a, b, floor), false
	}
	if b.core != segment {
		c = separatingAxisTest(a, b, max(floor-a.radius, 0))
		pierces := c.Depth >= 0
		c.Depth += a.radius
		if pierces || c.Depth <= floor {
			return c, false
		}
	}
	onA, onB := a.closestPoints(b)
	gap := onA.Sub(onB)
	switch distance := gap.Length(); {
	case distance > touching:
		c.Normal = gap.Scale(1 / distance)
		c.Depth = a.radius + b.radius - distance
	case b.core == segment:
		c.Normal = perpendicular(a.b.Sub(a.a), b.b.Sub(b.a))
		c.Depth = a.radius + b.radius
	default:
		c.Depth = a.radius
	}
	c.Point = onB.Add(c.Normal.Scale(b.radius))
	return c, true
}

// perpendicular returns a unit vector at right angles to two others, either of which may be zero.
func perpendicular(u, v Vec) Vec {
	if both := u.Unit().Cross(v.Unit()); both.Length() > 1e-6 {
		return both.Unit()
	}
	if u == (Vec{}) {
		u = v
	}
	for _, axis := range [...]Vec{{Y: 1}, {X: 1}} {
		if side := axis.Sub(u.Unit().Scale(u.Unit().Dot(axis))); side.Length() > 0.5 {
			return side.Unit()
		}
	}
	return Vec{Z: 1}
}

// contactPoint finds a point where two cores overlap, by alternating projection, and returns the point
// of b's surface above it along the normal.
func contactPoint(a, b *Shape, normal Vec) Vec {
	p := b.closestPoint(a.centre())
	for range 4 {
		p = b.closestPoint(a.closestPoint(p))
	}
	_, top := b.project(normal)
	return b.closestPoint(p.Add(normal.Scale(top - p.Dot(normal))))
}
