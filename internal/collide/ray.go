package collide

import "math"

// A RayHit is where a segment crosses a shape's surface.
type RayHit struct {
	Share  float64 // Of the way along the segment.
	Normal Vec     // Facing its start.
	Back   bool    // It came from inside, or from behind a triangle.
	U, V   float64 // For a triangle, the weights of its second and third corners.
}

// Ray returns the first crossing by the segment from a point, along a move. From inside, that is the exit.
func (s *Shape) Ray(from, move Vec) (hit RayHit, ok bool) {
	if s.core == triangle {
		return s.rayTriangle(from, move)
	}
	var inside interval
	if s.core == box {
		inside = s.throughBox(from, move)
	} else {
		inside = s.throughCapsule(from, move)
	}
	hit.Share = inside.enter
	hit.Back = inside.enter < 0
	if hit.Back {
		hit.Share = inside.leave
	}
	if !(inside.enter <= inside.leave && 0 <= hit.Share && hit.Share <= 1) {
		return hit, false
	}
	p := from.Add(move.Scale(hit.Share))
	if s.core == segment {
		hit.Normal = p.Sub(onSegment(p, s.a, s.b)).Unit()
	} else {
		hit.Normal = s.faceAt(from, move, hit.Share, hit.Back)
	}
	if hit.Normal.Dot(move) > 0 {
		hit.Normal = hit.Normal.Scale(-1)
	}
	return hit, true
}

// An interval is the shares of a move that lie inside something. It is empty if they are out of order.
type interval struct{ enter, leave float64 }

func always() interval { return interval{math.Inf(-1), math.Inf(1)} }
func never() interval  { return interval{math.Inf(1), math.Inf(-1)} }

func (i interval) and(j interval) interval {
	if both := (interval{max(i.enter, j.enter), min(i.leave, j.leave)}); both.enter <= both.leave {
		return both
	}
	return never()
}

func (i interval) or(j interval) interval {
	return interval{min(i.enter, j.enter), max(i.leave, j.leave)}
}

// between returns when start + share·rate lies from low to high.
func between(start, rate, low, high float64) interval {
	switch {
	case rate != 0:
		return interval{min((low-start)/rate, (high-start)/rate), max((low-start)/rate, (high-start)/rate)}
	case low <= start && start <= high:
		return always()
	}
	return never()
}

// within returns when start + share·rate is no longer than a radius.
func within(start, rate Vec, radius float64) interval {
	speed := rate.Dot(rate)
	if speed == 0 {
		return between(start.Length(), 0, 0, radius)
	}
	middle := -start.Dot(rate) / speed
	miss := start.Add(rate.Scale(middle))
	if room := radius*radius - miss.Dot(miss); room >= 0 {
		return interval{middle - math.Sqrt(room/speed), middle + math.Sqrt(room/speed)}
	}
	return never()
}

func (s *Shape) slab(axis, from, move Vec) interval {
	return between(from.Dot(axis), move.Dot(axis), s.a.Dot(axis), s.b.Dot(axis))
}

func (s *Shape) throughBox(from, move Vec) interval {
	inside := always()
	for _, axis := range axes() {
		inside = inside.and(s.slab(axis, from, move))
	}
	return inside
}

// faceAt returns the axis of the box's face that a move enters or leaves by at a share.
func (s *Shape) faceAt(from, move Vec, share float64, leaving bool) Vec {
	for _, axis := range axes() {
		if i := s.slab(axis, from, move); leaving && i.leave == share || !leaving && i.enter == share {
			return axis
		}
	}
	return move.Unit()
}

func (s *Shape) throughCapsule(from, move Vec) interval {
	inside := within(from.Sub(s.a), move, s.radius).or(within(from.Sub(s.b), move, s.radius))
	if axis := s.b.Sub(s.a).Unit(); axis != (Vec{}) {
		return inside.or(within(from.Sub(s.a).Cross(axis), move.Cross(axis), s.radius).and(s.slab(axis, from, move)))
	}
	return inside
}

// rayTriangle is Möller and Trumbore's test. The edges are a hair wide, so no ray slips between two triangles.
func (s *Shape) rayTriangle(from, move Vec) (hit RayHit, ok bool) {
	const hair = 1e-9
	ab := s.b.Sub(s.a)
	ac := s.c.Sub(s.a)
	start := from.Sub(s.a)
	p := move.Cross(ac)
	k := 1 / ab.Dot(p)
	hit.U = start.Dot(p) * k
	if !(-hair <= hit.U && hit.U <= 1+hair) {
		return hit, false
	}
	q := start.Cross(ab)
	hit.V = move.Dot(q) * k
	hit.Share = ac.Dot(q) * k
	if !(-hair <= hit.V && hit.U+hit.V <= 1+hair && 0 <= hit.Share && hit.Share <= 1) {
		return hit, false
	}
	hit.Normal = s.normal().Unit().Scale(math.Copysign(1, k))
	hit.Back = k < 0
	return hit, true
}
