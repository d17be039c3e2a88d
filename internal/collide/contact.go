package collide

import "math"

// A Contact is where one shape meets another.
type Contact struct {
	Point  Vec     // On the other.
	Normal Vec     // The way out for the first, of length 1.
	Depth  float64 // How far that is. It is negative across a gap.
}

// touching is the distance within which two cores count as meeting, and the gap has no direction.
const touching = 1e-9

// Overlap returns the shortest way for a to leave b, and whether it has to. Both must be valid.
func Overlap(a, b *Shape) (c Contact, ok bool) {
	if a.core != segment && b.core == segment {
		c, _ = Overlap(b, a)
		c.Point = b.nearest(c.Point).Sub(c.Normal.Scale(b.radius))
		c.Normal = c.Normal.Scale(-1)
		return c, c.Depth > 0
	}
	c, placed := gauge(a, b, 0)
	if c.Depth > 0 && !placed {
		c.Point = meetingPoint(a, b, c.Normal)
	}
	return c, c.Depth > 0
}

// measure returns the contact of a capsule with any shape, across a gap too.
func measure(capsule, other *Shape) Contact {
	c, placed := gauge(capsule, other, math.Inf(-1))
	if !placed {
		c.Point = meetingPoint(capsule, other, c.Normal)
	}
	return c
}

// gauge returns the normal and the depth of a contact, and reports whether the point came with them. The
// second shape is a capsule only if the first is. Any axis that shows a depth of at most floor will do.
// Across a gap, polyhedra give the widest one on their axes, which may be less than their distance.
func gauge(a, b *Shape, floor float64) (c Contact, placed bool) {
	if a.core != segment {
		return separate(a, b, floor), false
	}
	if b.core != segment {
		c = separate(a, b, max(floor-a.radius, 0))
		pierces := c.Depth >= 0
		c.Depth += a.radius
		if pierces || c.Depth <= floor {
			return c, false
		}
	}
	onA, onB := a.closest(b)
	gap := onA.Sub(onB)
	switch distance := gap.Length(); {
	case distance > touching:
		c.Normal = gap.Scale(1 / distance)
		c.Depth = a.radius + b.radius - distance
	case b.core == segment:
		c.Normal = across(a.b.Sub(a.a), b.b.Sub(b.a))
		c.Depth = a.radius + b.radius
	default:
		c.Depth = a.radius
	}
	c.Point = onB.Add(c.Normal.Scale(b.radius))
	return c, true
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
// normal or the cross product of two edges. It stops at the first axis with less than floor.
func separate(a, b *Shape, floor float64) Contact {
	best := Contact{Depth: math.Inf(1)}
	try := func(axis Vec) (overlaps bool) {
		axis = axis.Unit()
		if axis == (Vec{}) {
			return true
		}
		lowA, highA := a.span(axis)
		lowB, highB := b.span(axis)
		if forwards := highB - lowA; forwards < best.Depth {
			best.Normal = axis
			best.Depth = forwards
		}
		if backwards := highA - lowB; backwards < best.Depth {
			best.Normal = axis.Scale(-1)
			best.Depth = backwards
		}
		return best.Depth >= floor
	}
	edgesA, facesA := a.directions()
	edgesB, facesB := b.directions()
	if a.core == triangle && b.core == triangle && faceAlike(facesA[0], facesB[0]) {
		try(facesB[0])
		best.Depth += skin * math.Sqrt(min(facesA[0].Length(), facesB[0].Length()))
		for i := 0; i < 3 && best.Depth >= floor; i++ {
			_ = try(facesB[0].Cross(edgesA[i])) && try(facesB[0].Cross(edgesB[i]))
		}
		return best
	}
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
	if a.core != segment || best.Depth > touching {
		return best
	}
	// A flat core and a segment in its plane overlap by nothing on every axis so far, even if they are apart.
	for i := 0; i < 3 && b.core == triangle; i++ {
		if !try(facesB[0].Cross(edgesB[i])) {
			return best
		}
	}
	best.Depth = -touching
	return best
}

// skin is the thickness, as a share of the smaller one's size, of two triangles that face the same way.
// Without it two like crates in a row could slide into each other, for no triangle of theirs would cross.
const skin = 2e-5

// faceAlike reports whether two normals, of any length, differ by less than the skin makes up for.
func faceAlike(m, n Vec) bool {
	along := m.Dot(n)
	return along > 0 && along*along > (1-skin*skin)*m.Dot(m)*n.Dot(n)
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
		share -= c.Depth / closing
		if share > limit {
			return 0, c, false
		}
	}
	return share, c, true
}
