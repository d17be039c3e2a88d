package collide

import "math"

// Ray returns where the segment from a point along a move first crosses the shape's surface. From inside,
// that is the exit. It leaves the hit's Triangle to the caller.
func (s *Shape) Ray(from, move Vec) (hit Hit, ok bool) {
	if s.core == triangle {
		return s.rayTriangle(from, move)
	}
	var inside interval
	var entry, exit Vec
	switch s.core {
	case box:
		inside = s.boxInterval(from, move)
	case polytope:
		inside, entry, exit = s.polytopeInterval(from, move)
	default:
		inside = s.capsuleInterval(from, move)
	}
	hit.Fraction, hit.Normal = inside.enter, entry
	hit.BackFace = inside.enter < 0
	if hit.BackFace {
		hit.Fraction, hit.Normal = inside.exit, exit
	}
	if !(inside.enter <= inside.exit && 0 <= hit.Fraction && hit.Fraction <= 1) {
		return hit, false
	}
	hit.Point = from.Add(move.Scale(hit.Fraction))
	switch s.core {
	case segment:
		hit.Normal = hit.Point.Sub(closestOnSegment(hit.Point, s.a, s.b)).Unit()
	case box:
		hit.Normal = s.faceAt(from, move, hit.Fraction, hit.BackFace)
	}
	if hit.Normal.Dot(move) > 0 {
		hit.Normal = hit.Normal.Scale(-1)
	}
	return hit, true
}

// An interval is the fractions of a move that lie inside something. It is empty if they are out of order.
type interval struct{ enter, exit float64 }

func always() interval { return interval{math.Inf(-1), math.Inf(1)} }
func never() interval  { return interval{math.Inf(1), math.Inf(-1)} }

func (i interval) intersect(j interval) interval {
	both := interval{max(i.enter, j.enter), min(i.exit, j.exit)}
	if both.enter <= both.exit {
		return both
	}
	return never()
}

func (i interval) union(j interval) interval {
	return interval{min(i.enter, j.enter), max(i.exit, j.exit)}
}

// slabInterval returns the fractions at which start + fraction·rate lies from low to high.
func slabInterval(start, rate, low, high float64) interval {
	switch {
	case rate != 0:
		return interval{min((low-start)/rate, (high-start)/rate), max((low-start)/rate, (high-start)/rate)}
	case low <= start && start <= high:
		return always()
	}
	return never()
}

// sphereInterval returns the fractions at which start + fraction·rate is no longer than a radius.
func sphereInterval(start, rate Vec, radius float64) interval {
	speedSquared := rate.Dot(rate)
	if speedSquared == 0 {
		return slabInterval(start.Length(), 0, 0, radius)
	}
	middle := -start.Dot(rate) / speedSquared
	closest := start.Add(rate.Scale(middle))
	if halfChordSquared := radius*radius - closest.Dot(closest); halfChordSquared >= 0 {
		return interval{middle - math.Sqrt(halfChordSquared/speedSquared), middle + math.Sqrt(halfChordSquared/speedSquared)}
	}
	return never()
}

func (s *Shape) slab(axis, from, move Vec) interval {
	return slabInterval(from.Dot(axis), move.Dot(axis), s.a.Dot(axis), s.b.Dot(axis))
}

// boxInterval is the slab test.
func (s *Shape) boxInterval(from, move Vec) interval {
	inside := always()
	for _, axis := range axes() {
		inside = inside.intersect(s.slab(axis, from, move))
	}
	return inside
}

// faceAt returns the axis of the box's face that a move enters or leaves by at a fraction.
func (s *Shape) faceAt(from, move Vec, fraction float64, leaving bool) Vec {
	for _, axis := range axes() {
		if i := s.slab(axis, from, move); leaving && i.exit == fraction || !leaving && i.enter == fraction {
			return axis
		}
	}
	return move.Unit()
}

// capsuleInterval takes the capsule as two spheres and a cylinder that a slab cuts to length.
func (s *Shape) capsuleInterval(from, move Vec) interval {
	inside := sphereInterval(from.Sub(s.a), move, s.radius).union(sphereInterval(from.Sub(s.b), move, s.radius))
	if axis := s.b.Sub(s.a).Unit(); axis != (Vec{}) {
		return inside.union(sphereInterval(from.Sub(s.a).Cross(axis), move.Cross(axis), s.radius).intersect(s.slab(axis, from, move)))
	}
	return inside
}

// rayTriangle is the Möller-Trumbore test. The edges are widened by an epsilon, so that no ray slips
// between two triangles.
func (s *Shape) rayTriangle(from, move Vec) (hit Hit, ok bool) {
	const epsilon = 1e-9
	ab := s.b.Sub(s.a)
	ac := s.c.Sub(s.a)
	start := from.Sub(s.a)
	p := move.Cross(ac)
	inverseDeterminant := 1 / ab.Dot(p)
	hit.U = start.Dot(p) * inverseDeterminant
	if !(-epsilon <= hit.U && hit.U <= 1+epsilon) {
		return hit, false
	}
	q := start.Cross(ab)
	hit.V = move.Dot(q) * inverseDeterminant
	hit.Fraction = ac.Dot(q) * inverseDeterminant
	if !(-epsilon <= hit.V && hit.U+hit.V <= 1+epsilon && 0 <= hit.Fraction && hit.Fraction <= 1) {
		return hit, false
	}
	hit.Normal = s.normal().Unit().Scale(math.Copysign(1, inverseDeterminant))
	hit.BackFace = inverseDeterminant < 0
	hit.Point = from.Add(move.Scale(hit.Fraction))
	return hit, true
}
