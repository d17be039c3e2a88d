package collide

import "github.com/facet3d/facet/geom"

type core uint8

const (
	segment core = iota
	box
	triangle
)

// A Shape is a convex core, which for a capsule is grown by a radius.
type Shape struct {
	core    core
	a, b, c Vec // A segment's ends, a box's least and greatest corners, or a triangle's.
	radius  float64
}

// Capsule returns all that is within a radius of a segment. With equal ends it is a sphere.
func Capsule(a, b Vec, radius float64) Shape { return Shape{core: segment, a: a, b: b, radius: radius} }

// Box returns the box between two corners.
func Box(least, greatest Vec) Shape { return Shape{core: box, a: least, b: greatest} }

// Triangle returns a triangle, which has two sides and no thickness.
func Triangle(a, b, c Vec) Shape { return Shape{core: triangle, a: a, b: b, c: c} }

// Valid reports whether the shape is finite and has some size. Any other touches nothing.
func (s *Shape) Valid() bool {
	switch size := s.b.Sub(s.a); {
	case !s.a.Add(s.b).Add(s.c).Add(Vec{X: s.radius}).Finite():
		return false
	case s.core == segment:
		return s.radius > 0
	case s.core == box:
		return min(size.X, size.Y, size.Z) >= 0 && size != Vec{}
	}
	return s.normal() != Vec{}
}

// Moved returns the shape at another place.
func (s Shape) Moved(by Vec) Shape {
	s.a = s.a.Add(by)
	s.b = s.b.Add(by)
	s.c = s.c.Add(by)
	return s
}

// Reversed returns a triangle with its front and back exchanged.
func (s Shape) Reversed() Shape { return Triangle(s.a, s.c, s.b) }

// Bounds returns a box around the shape.
func (s *Shape) Bounds() geom.Box {
	least := s.a.lesser(s.b)
	greatest := s.a.greater(s.b)
	r := Vec{s.radius, s.radius, s.radius}
	if s.core == triangle {
		least = least.lesser(s.c)
		greatest = greatest.greater(s.c)
	}
	return geom.Box{Min: least.Sub(r).Narrow(), Max: greatest.Add(r).Narrow()}
}

// Centre returns the middle of the shape.
func (s *Shape) Centre() Vec {
	if s.core == triangle {
		return s.a.Add(s.b).Add(s.c).Scale(1.0 / 3)
	}
	return s.a.Add(s.b).Scale(0.5)
}

// normal returns a triangle's, twice as long as its area.
func (s *Shape) normal() Vec { return s.b.Sub(s.a).Cross(s.c.Sub(s.a)) }

// span returns the core's extent along a direction.
func (s *Shape) span(axis Vec) (low, high float64) {
	a, b := s.a.Dot(axis), s.b.Dot(axis)
	switch s.core {
	case box:
		reach := s.b.Sub(s.a).Dot(axis.abs())
		return (a + b - reach) / 2, (a + b + reach) / 2
	case triangle:
		c := s.c.Dot(axis)
		return min(a, b, c), max(a, b, c)
	}
	return min(a, b), max(a, b)
}

// directions returns those of the core's edges, and of its faces' normals. Unused ones are zero.
func (s *Shape) directions() (edges, faces [3]Vec) {
	switch s.core {
	case box:
		return axes(), axes()
	case triangle:
		return [3]Vec{s.b.Sub(s.a), s.c.Sub(s.b), s.a.Sub(s.c)}, [3]Vec{s.normal()}
	}
	return [3]Vec{s.b.Sub(s.a)}, faces
}

// edges yields the ends of each of the core's edges.
func (s *Shape) edges(yield func(from, to Vec) bool) {
	switch s.core {
	case segment:
		yield(s.a, s.b)
	case triangle:
		_ = yield(s.a, s.b) && yield(s.b, s.c) && yield(s.c, s.a)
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
