package collide

import "math"

// An axisSearch is a separating axis test (SAT) under way. It keeps the axis of least overlap.
type axisSearch struct {
	a, b  *Shape
	floor float64
	best  Contact
}

// try projects both cores onto an axis, which may be zero, and reports whether the search should go on.
func (s *axisSearch) try(axis Vec) bool {
	axis = axis.Unit()
	if axis == (Vec{}) {
		return true
	}
	lowA, highA := s.a.project(axis)
	lowB, highB := s.b.project(axis)
	if forwards := highB - lowA; forwards < s.best.Depth {
		s.best.Normal = axis
		s.best.Depth = forwards
	}
	if backwards := highA - lowB; backwards < s.best.Depth {
		s.best.Normal = axis.Scale(-1)
		s.best.Depth = backwards
	}
	return s.best.Depth >= s.floor
}

// separatingAxisTest returns the axis along which two cores overlap least. For polyhedra that is always a face
// normal or the cross product of two edges. It stops at the first axis whose overlap is less than floor.
func separatingAxisTest(a, b *Shape, floor float64) Contact {
	s := axisSearch{a: a, b: b, floor: floor, best: Contact{Depth: math.Inf(1)}}
	if a.core == polytope || b.core == polytope {
		s.searchPolytopes()
		return s.best
	}
	edgesA, facesA := a.directions()
	edgesB, facesB := b.directions()
	if a.core == triangle && b.core == triangle && sameFacing(facesA[0], facesB[0]) {
		s.try(facesB[0])
		s.best.Depth += coplanarThickness * math.Sqrt(min(facesA[0].Length(), facesB[0].Length()))
		for i := 0; i < 3 && s.best.Depth >= floor; i++ {
			_ = s.try(facesB[0].Cross(edgesA[i])) && s.try(facesB[0].Cross(edgesB[i]))
		}
		return s.best
	}
	for i := range 3 {
		if !s.try(facesB[i]) || !s.try(facesA[i]) {
			return s.best
		}
	}
	for i := range 9 {
		if !s.try(edgesA[i/3].Cross(edgesB[i%3])) {
			return s.best
		}
	}
	if a.core != segment || s.best.Depth > touching {
		return s.best
	}
	// A flat core and a segment in its plane overlap by zero on every axis so far, even if they are apart.
	for i := 0; i < 3 && b.core == triangle; i++ {
		if !s.try(facesB[0].Cross(edgesB[i])) {
			return s.best
		}
	}
	s.best.Depth = -touching
	return s.best
}

// coplanarThickness is the thickness of two triangles that face the same way, as a fraction of the smaller one's
// size. Without it two equal crates in a row could slide into each other, since none of their triangles would cross.
const coplanarThickness = 2e-5

// sameFacing reports whether two normals, of any length, differ by less than coplanarThickness makes up for.
func sameFacing(m, n Vec) bool {
	along := m.Dot(n)
	return along > 0 && along*along > (1-coplanarThickness*coplanarThickness)*m.Dot(m)*n.Dot(n)
}
