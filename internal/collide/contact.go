package collide

import "math"

// A Contact is where one shape meets another.
type Contact struct {
	Point  Vec     // On the other.
	Normal Vec     // The way out for the first, of length 1.
	Depth  float64 // How far that is. It is negative across a gap.
	Face   Vec     // The normal, of any length, of a triangle that overlaps. Otherwise it is zero.
}

// touching is the distance within which two cores count as meeting, and the gap has no direction.
const touching = 1e-9

// Overlap returns the shortest way for a to leave b, and whether it has to. Both must be valid.
func Overlap(a, b *Shape) (c Contact, ok bool) {
	if a.core != segment && b.core == segment {
		c = measure(b, a)
		c.Point, c.Normal = b.nearest(c.Point).Sub(c.Normal.Scale(b.radius)), c.Normal.Scale(-1)
	} else {
		c = measure(a, b)
	}
	switch ok = c.Depth > 0; {
	case ok && b.core == triangle:
		c.Face = b.normal()
	case ok && a.core == triangle:
		c.Face = a.normal()
	}
	return c, ok
}

// measure returns the contact of two shapes, of which the second is a capsule only if the first is.
// Across a gap, only a capsule's is exact.
func measure(a, b *Shape) Contact {
	var c Contact
	if b.core != segment {
		if c = separate(a, b); a.core != segment || c.Depth >= 0 {
			if c.Depth += a.radius; c.Depth > 0 {
				c.Point = meetingPoint(a, b, c.Normal)
			}
			return c
		}
	}
	onA, onB := a.closest(b)
	gap := onA.Sub(onB)
	switch distance := gap.Length(); {
	case distance > touching:
		c.Normal, c.Depth = gap.Scale(1/distance), a.radius+b.radius-distance
	case b.core == segment:
		c.Normal, c.Depth = across(a.b.Sub(a.a), b.b.Sub(b.a)), a.radius+b.radius
	default:
		c.Depth = a.radius
	}
	c.Point = onB.Add(c.Normal.Scale(b.radius))
	return c
}

// across returns a direction at right angles to two others, either of which may be zero.
func across(u, v Vec) Vec {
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

// separate finds the axis along which two cores overlap least. For polyhedra that is always a face's
// normal or the cross product of two edges. It stops at the first axis with a gap.
func separate(a, b *Shape) Contact {
	best := Contact{Depth: math.Inf(1)}
	try := func(axis Vec) (overlaps bool) {
		if axis = axis.Unit(); axis == (Vec{}) {
			return true
		}
		lowA, highA := a.span(axis)
		lowB, highB := b.span(axis)
		if forwards := highB - lowA; forwards < best.Depth {
			best.Normal, best.Depth = axis, forwards
		}
		if backwards := highA - lowB; backwards < best.Depth {
			best.Normal, best.Depth = axis.Scale(-1), backwards
		}
		return best.Depth >= 0
	}
	edgesA, facesA := a.directions()
	edgesB, facesB := b.directions()
	for i := range 3 {
		if !try(facesB[i]) || !try(facesA[i]) {
			return best
		}
	}
	for i := range 9 {
		if !try(edgesA[i/3].Cross(edgesB[i%3])) {
			return best
		}
	}
	// A flat core and a segment in its plane overlap by nothing on every axis so far, even if they are apart.
	for i := 0; i < 3 && best.Depth <= touching && b.core == triangle; i++ {
		if !try(facesB[0].Cross(edgesB[i])) {
			return best
		}
	}
	if best.Depth <= touching && a.core == segment {
		best.Depth = -touching
	}
	return best
}

// meetingPoint returns a point of b where the cores overlap, by projecting from one to the other and
// back. It is then brought to the side that the normal leaves by.
func meetingPoint(a, b *Shape, normal Vec) Vec {
	p := b.nearest(a.Centre())
	for range 4 {
		p = b.nearest(a.nearest(p))
	}
	_, top := b.span(normal)
	return b.nearest(p.Add(normal.Scale(top - p.Dot(normal))))
}

// Sweep moves a capsule, and returns the share of the move at which it first touches another shape. If
// they overlap from the start that is 0, unless the move takes the capsule no deeper.
//
// The gap between convex shapes is a convex function of the share, so Newton's method closes in on the
// contact from one side and can never step past it.
func Sweep(capsule *Shape, move Vec, other *Shape, limit float64) (share float64, c Contact, ok bool) {
	const closeEnough, parallel, patience = 1e-9, 1e-7, 64
	speed := move.Length()
	for range patience {
		moved := capsule.Moved(move.Scale(share))
		c = measure(&moved, other)
		closing := -c.Normal.Dot(move)
		if !(closing > parallel*speed) {
			return 0, c, false
		}
		if c.Depth >= -closeEnough {
			break
		}
		if share -= c.Depth / closing; share > limit {
			return 0, c, false
		}
	}
	return share, c, true
}
