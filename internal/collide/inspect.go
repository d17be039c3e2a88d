package collide

// Capsule returns the segment and the radius that the shape was made of, if it is a capsule or a sphere.
func (s *Shape) Capsule() (a, b Vec, radius float64, ok bool) {
	return s.a, s.b, s.radius, s.core == segment
}
