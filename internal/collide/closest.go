package collide

// onSegment returns the point from a to b that is nearest to p.
func onSegment(p, a, b Vec) Vec {
	along := b.Sub(a)
	return a.Add(along.Scale(clamp01(p.Sub(a).Dot(along) / along.Dot(along))))
}

// betweenSegments returns the nearest points of two segments. Clamping on the first, and then
// projecting there and back, also settles parallel ones and points.
func betweenSegments(a, b, c, d Vec) (onFirst, onSecond Vec) {
	u, v := b.Sub(a), d.Sub(c)
	across := u.Cross(v)
	onFirst = a.Add(u.Scale(clamp01(c.Sub(a).Cross(v).Dot(across) / across.Dot(across))))
	onSecond = onSegment(onFirst, c, d)
	return onSegment(onSecond, a, b), onSecond
}

// onFace returns the point of a box that is nearest to p, or that of a triangle if it lies inside it.
func (s *Shape) onFace(p Vec) (nearest Vec, ok bool) {
	if s.core != triangle {
		return p.greater(s.a).lesser(s.b), s.core == box
	}
	n := s.normal()
	inside := func(from, to Vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(n) >= 0 }
	return p.Sub(n.Scale(p.Sub(s.a).Dot(n) / n.Dot(n))), inside(s.a, s.b) && inside(s.b, s.c) && inside(s.c, s.a)
}

// nearest returns the point of the core that is nearest to p.
func (s *Shape) nearest(p Vec) Vec {
	point := Capsule(p, p, 0)
	_, on := point.closest(s)
	return on
}

// closest returns the nearest points of a segment and another core, if the one does not pierce the other.
func (s *Shape) closest(other *Shape) (onS, onOther Vec) {
	least := -1.0
	consider := func(p, q Vec) {
		if square := p.Sub(q).Dot(p.Sub(q)); least < 0 || square < least {
			onS, onOther, least = p, q, square
		}
	}
	for _, end := range [2]Vec{s.a, s.b} {
		if q, ok := other.onFace(end); ok {
			consider(end, q)
		}
	}
	if least >= 0 && s.a == s.b {
		return onS, onOther
	}
	for from, to := range other.edges {
		consider(betweenSegments(s.a, s.b, from, to))
	}
	return onS, onOther
}
