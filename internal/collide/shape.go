package collide

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/convex"
)

// A core is the kind of a shape, apart from its radius.
type core uint8

const (
	segment core = iota
	box
	triangle
	polytope
)

// A Shape is a convex primitive: a segment inflated by a radius, an axis-aligned box, a triangle or a polytope.
type Shape struct {
	core    core
	z       geom.Vector3 // A polytope's third axis.
	a, b, c Vec          // A segment's ends, a box's least and greatest corners, a triangle's vertices, or a polytope's origin, X and Y.
	hull    *convex.Hull // A polytope's.
	radius  float64
}

// Capsule returns all that is within a radius of a segment. With equal ends it is a sphere.
func Capsule(a, b Vec, radius float64) Shape { return Shape{core: segment, a: a, b: b, radius: radius} }

// Box returns the box between two corners.
func Box(low, high Vec) Shape { return Shape{core: box, a: low, b: high} }

// Triangle returns a triangle, which has two sides and no thickness.
func Triangle(a, b, c Vec) Shape { return Shape{core: triangle, a: a, b: b, c: c} }

// Valid reports whether the shape is finite and has some size. Any other touches nothing.
func (s *Shape) Valid() bool {
	size := s.b.Sub(s.a)
	switch {
	case !s.a.Add(s.b).Add(s.c).Add(Vec{X: s.radius}).Finite():
		return false
	case s.core == segment:
		return s.radius > 0
	case s.core == polytope:
		return s.hull != nil && s.z.IsFinite() && s.determinant() != 0
	case s.core == box:
		return min(size.X, size.Y, size.Z) >= 0 && size != Vec{}
	}
	return s.normal() != Vec{}
}

// Moved returns the shape translated.
func (s Shape) Moved(by Vec) Shape {
	s.a = s.a.Add(by)
	if s.core != polytope {
		s.b = s.b.Add(by)
		s.c = s.c.Add(by)
	}
	return s
}

// Capsule returns the segment and the radius of a capsule or a sphere, and whether the shape is one.
func (s *Shape) Capsule() (a, b Vec, radius float64, ok bool) {
	return s.a, s.b, s.radius, s.core == segment
}

// Bounds returns the shape's AABB.
func (s *Shape) Bounds() geom.Box {
	if s.core == polytope {
		return s.polytopeBounds()
	}
	low := s.a.min(s.b)
	high := s.a.max(s.b)
	r := Vec{s.radius, s.radius, s.radius}
	if s.core == triangle {
		low = low.min(s.c)
		high = high.max(s.c)
	}
	return geom.Box{Min: low.Sub(r).Narrow(), Max: high.Add(r).Narrow()}
}

// centre returns the middle of the shape.
func (s *Shape) centre() Vec {
	if s.core == polytope {
		return s.place(s.hull.Middle())
	}
	if s.core == triangle {
		return s.a.Add(s.b).Add(s.c).Scale(1.0 / 3)
	}
	return s.a.Add(s.b).Scale(0.5)
}

// normal returns a triangle's normal, twice as long as its area.
func (s *Shape) normal() Vec { return s.b.Sub(s.a).Cross(s.c.Sub(s.a)) }

// project returns the interval that the core covers on an axis.
func (s *Shape) project(axis Vec) (low, high float64) {
	a, b := s.a.Dot(axis), s.b.Dot(axis)
	switch s.core {
	case polytope:
		return s.projectPolytope(axis)
	case box:
		extent := s.b.Sub(s.a).Dot(axis.abs())
		return (a + b - extent) / 2, (a + b + extent) / 2
	case triangle:
		c := s.c.Dot(axis)
		return min(a, b, c), max(a, b, c)
	}
	return min(a, b), max(a, b)
}

// directions returns the core's edge directions and face normals, from which SAT takes its axes. Unused ones are zero.
func (s *Shape) directions() (edges, faces [3]Vec) {
	switch s.core {
	case box:
		return axes(), axes()
	case triangle:
		return [3]Vec{s.b.Sub(s.a), s.c.Sub(s.b), s.a.Sub(s.c)}, [3]Vec{s.normal()}
	}
	return [3]Vec{s.b.Sub(s.a)}, faces
}

// Edges yields the ends of each of the core's edges.
func (s *Shape) Edges(yield func(from, to Vec) bool) {
	switch s.core {
	case segment:
		yield(s.a, s.b)
	case triangle:
		_ = yield(s.a, s.b) && yield(s.b, s.c) && yield(s.c, s.a)
	case polytope:
		for _, e := range s.hull.Edges {
			if !yield(s.vertex(e.Ends[0]), s.vertex(e.Ends[1])) {
				return
			}
		}
	default:
		for i := range 4 {
			p := [2]*Vec{&s.a, &s.b}[i&1]
			q := [2]*Vec{&s.a, &s.b}[i>>1]
			if !yield(Vec{s.a.X, p.Y, q.Z}, Vec{s.b.X, p.Y, q.Z}) || !yield(Vec{p.X, s.a.Y, q.Z}, Vec{p.X, s.b.Y, q.Z}) ||
				!yield(Vec{p.X, q.Y, s.a.Z}, Vec{p.X, q.Y, s.b.Z}) {
				return
			}
		}
	}
}
