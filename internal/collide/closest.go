package collide

// closestOnSegment returns the point from a to b that is closest to p.
func closestOnSegment(p, a, b Vec) Vec {
	along := b.Sub(a)
	return a.Add(along.Scale(clamp01(p.Sub(a).Dot(along) / along.Dot(along))))
}

// ClosestBetweenSegments returns the closest points of two segments. It clamps the lines' closest point
// to the first, and projects that onto the second and back, which also handles parallel and degenerate segments.
func ClosestBetweenSegments(a, b, c, d Vec) (onFirst, onSecond Vec) {
	u, v := b.Sub(a), d.Sub(c)
	normal := u.Cross(v)
	onFirst = a.Add(u.Scale(clamp01(c.Sub(a).Cross(v).Dot(normal) / normal.Dot(normal))))
	onSecond = closestOnSegment(onFirst, c, d)
	return closestOnSegment(onSecond, a, b), onSecond
}

// closestOnFace returns the point of a box that is closest to p, or p's projection onto a triangle's
// plane. It reports false for a projection outside the triangle, and for a segment.
func (s *Shape) closestOnFace(p Vec) (point Vec, ok bool) {
	if s.core == polytope {
		return s.closestOnPolytope(p)
	}
	if s.core != triangle {
		return p.max(s.a).min(s.b), s.core == box
	}
	n := s.normal()
	inside := func(from, to Vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(n) >= 0 }
	return p.Sub(n.Scale(p.Sub(s.a).Dot(n) / n.Dot(n))), inside(s.a, s.b) && inside(s.b, s.c) && inside(s.c, s.a)
}

// closestPoint returns the point of the core that is closest to p.
func (s *Shape) closestPoint(p Vec) Vec {
	point := Capsule(p, p, 0)
	_, on := point.closestPoints(s)
	return on
}

// closestPoints returns the closest points of a segment and another core, which it must not pierce.
func (s *Shape) closestPoints(other *Shape) (onS, onOther Vec) {
	least := -1.0
	consider := func(p, q Vec) {
		if square := p.Sub(q).Dot(p.Sub(q)); least < 0 || square < least {
			onS = p
			onOther = q
			least = square
		}
	}
	for _, end := range [2]Vec{s.a, s.b} {
		if q, ok := other.closestOnFace(end); ok {
			consider(end, q)
		}
	}
	if least >= 0 && s.a == s.b {
		return onS, onOther
	}
	for from, to := range other.Edges {
		consider(ClosestBetweenSegments(s.a, s.b, from, to))
	}
	return onS, onOther
}
