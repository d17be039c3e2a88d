package contact

import "github.com/facet3d/facet/internal/collide"

// This file is the Gilbert-Johnson-Keerthi distance algorithm, with the Voronoi regions of Ericson's Real-Time Collision Detection.

// A corner is a vertex of the Minkowski difference B − A.
type corner struct {
	at     collide.Vec
	weight float64  // Barycentric, of the point nearest to the origin.
	source [2]uint8 // The vertex of each.
}

type simplex struct {
	corners [4]corner
	count   int
}

func (p *pair) cornerAt(source [2]uint8, shift collide.Vec) corner {
	onB := collide.Widen(p.bToA.Point(p.b.Vertices[source[1]])).Add(shift)
	return corner{onB.Sub(collide.Widen(p.a.Vertices[source[0]])), 1, source}
}

// distance returns the shortest vector from A's core to B's, once that is shifted, and the point of B where it ends. It reports
// false if they meet. It starts from the cache's simplex, which seldom needs to change.
func (p *pair) distance(shift vec) (between collide.Vec, onB vec, apart bool) {
	const mostIterations, touching = 24, 1e-5
	var s simplex
	by := collide.Widen(shift)
	for s.count = 0; s.count < max(int(p.cache.count), 1); s.count++ {
		s.corners[s.count] = p.cornerAt(p.cache.simplex[s.count], by)
	}
	for i := 0; ; i++ {
		between = s.reduce()
		square := between.Dot(between)
		if !(square > touching*touching) {
			return between, onB, false
		}
		direction := between.Narrow()
		ofA, _ := p.a.Support(direction)
		ofB, _ := p.b.Support(p.toB(direction.Invert()))
		next := p.cornerAt([2]uint8{uint8(ofA), uint8(ofB)}, by)
		if square-between.Dot(next.at) <= 1e-4*square || s.has(next.source) || i == mostIterations {
			break
		}
		s.corners[s.count] = next
		s.count++
	}
	p.cache.count = uint8(s.count)
	for i := range s.corners[:s.count] {
		c := &s.corners[i]
		p.cache.simplex[i] = c.source
		onB = onB.Add(p.b.Vertices[c.source[1]].Scale(float32(c.weight)))
	}
	return between, p.bToA.Point(onB), true
}

func (s *simplex) has(source [2]uint8) bool {
	for i := range s.corners[:s.count] {
		if s.corners[i].source == source {
			return true
		}
	}
	return false
}

// reduce keeps the corners of the feature that is nearest to the origin, and returns that point.
func (s *simplex) reduce() collide.Vec {
	switch s.count {
	case 2:
		return s.keepSegment(0, 1)
	case 3:
		return s.reduceTriangle()
	case 4:
		return s.reduceTetrahedron()
	}
	return s.corners[0].at
}

func (s *simplex) keepSegment(i, k int) collide.Vec {
	a, b := s.corners[i], s.corners[k]
	along := b.at.Sub(a.at)
	t := -a.at.Dot(along) / along.Dot(along)
	if t >= 1 {
		a = b
	}
	if !(0 < t && t < 1) {
		a.weight, s.count = 1, 1
		s.corners[0] = a
		return a.at
	}
	a.weight, b.weight, s.count = 1-t, t, 2
	s.corners[0], s.corners[1] = a, b
	return a.at.Add(along.Scale(t))
}

func (s *simplex) reduceTriangle() collide.Vec {
	a, b, c := s.corners[0].at, s.corners[1].at, s.corners[2].at
	ab, ac := b.Sub(a), c.Sub(a)
	d1, d2, d3, d4, d5, d6 := -ab.Dot(a), -ac.Dot(a), -ab.Dot(b), -ac.Dot(b), -ab.Dot(c), -ac.Dot(c)
	u, v, w := d3*d6-d5*d4, d5*d2-d1*d6, d1*d4-d3*d2
	switch {
	case d1 <= 0 && d2 <= 0, d3 >= 0 && d4 <= d3, w <= 0 && d1 >= 0 && d3 <= 0:
		return s.keepSegment(0, 1)
	case d6 >= 0 && d5 <= d6, v <= 0 && d2 >= 0 && d6 <= 0:
		return s.keepSegment(0, 2)
	case u <= 0 || v <= 0 || w <= 0:
		return s.keepSegment(1, 2)
	}
	scale := 1 / (u + v + w)
	s.corners[0].weight, s.corners[1].weight, s.corners[2].weight = u*scale, v*scale, w*scale
	normal := ab.Cross(ac)
	return normal.Scale(normal.Dot(a) / normal.Dot(normal))
}

// reduceTetrahedron tries the faces at the newest corner that the origin is outside. If there are none, it is inside.
func (s *simplex) reduceTetrahedron() (nearest collide.Vec) {
	all, found := s.corners, false
	apex := all[3].at
	for i := range 3 {
		p, q, opposite := &all[i], &all[(i+1)%3], &all[(i+2)%3]
		normal := p.at.Sub(apex).Cross(q.at.Sub(apex))
		if normal.Dot(apex)*normal.Dot(opposite.at.Sub(apex)) < 0 {
			continue
		}
		face := simplex{[4]corner{*p, *q, all[3]}, 3}
		if point := face.reduceTriangle(); !found || point.Dot(point) < nearest.Dot(nearest) {
			*s, nearest, found = face, point, true
		}
	}
	return nearest
}
