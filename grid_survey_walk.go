package facet

import "math"

const (
	maxGridStrides  = 256 // Along one link, however thin the agent.
	maxGridHalvings = 8   // Of one stride.
)

// A foothold is a place on walkable ground.
type foothold struct{ position, normal Vector3 }

// stepTo returns how far a place is above or below the plane of the ground.
func (f foothold) stepTo(place Vector3) float32 {
	return copySign(place.Sub(f.position).Dot(f.normal)/f.normal.Y, 1)
}

// walkable reports whether a downward ray has hit the top of something, gently enough sloped.
func (s *survey) walkable(hit RayHit) bool {
	return !hit.BackFace && hit.Distance() > 0 && hit.Normal.Y > 0 && hit.Slope() <= s.SlopeLimit+surveySlack
}

// walk follows the ground to below or above a target, in strides of half the agent's radius. A gap
// that fits between two of them is too narrow to fall through.
func (s *survey) walk(here foothold, target Vector3) (foothold, bool) {
	start, ok := here.position, true
	target.Y = start.Y
	strides := min(float32(math.Ceil(float64(2*start.Distance(target)/s.Radius))), maxGridStrides)
	for i := float32(1); ok && i <= strides; i++ {
		here, ok = s.stride(here, target.Lerp(start, 1-i/strides), maxGridHalvings) // The last lands on the target exactly.
	}
	return here, ok
}

// stride goes to the ground below or above a place ahead. What seems more than a step may be two, or
// the foot of a slope, so it then tries each half of the way in turn.
func (s *survey) stride(here foothold, ahead Vector3, halvings int) (foothold, bool) {
	if next, ok := s.footing(here, ahead); ok {
		return next, s.fits(func(p bodyPart) bool {
			_, hit := s.scene.SweepCapsule(p.centre(here.position), p.centre(next.position), p.height, p.radius, s.Query)
			return !hit
		})
	}
	if halvings > 0 {
		if middle, ok := s.stride(here, here.position.Lerp(ahead, 0.5), halvings-1); ok {
			return s.stride(middle, ahead, halvings-1)
		}
	}
	return foothold{}, false
}

// footing finds what bears the agent below or above a place, within a step of here.
func (s *survey) footing(here foothold, place Vector3) (foothold, bool) {
	if f, ok := s.probe(here, place); ok {
		return f, true
	}
	for _, offset := range s.stances() {
		if f, ok := s.straddle(here, place, offset); ok {
			return f, true
		}
	}
	return foothold{}, false
}

// stances returns the offsets of a foot from the middle of the agent. They are at right angles, so
// that one or the other crosses any crack.
func (s *survey) stances() [2]Vector3 {
	reach := s.Radius / 4
	return [2]Vector3{{X: reach, Z: reach}, {X: reach, Z: -reach}}
}

// straddle stands with a foot on either side of a place, which may be a crack or the bevel of a step.
func (s *survey) straddle(here foothold, place, offset Vector3) (foothold, bool) {
	if left, ok := s.probe(here, place.Sub(offset)); ok {
		right, ok := s.probe(here, place.Add(offset))
		place.Y = (left.position.Y + right.position.Y) / 2
		return foothold{place, left.normal.Add(right.normal).Unit()}, ok
	}
	return foothold{}, false
}

// probe finds the ground below or above a place, if it is within a step of here. The step may be
// anywhere on the way, so it is measured from the planes at both ends.
func (s *survey) probe(here foothold, place Vector3) (foothold, bool) {
	place.Y = here.position.Y
	reach := Vector3{Y: s.StepHeight + here.position.Distance(place)*float32(math.Tan(float64(s.SlopeLimit)))}
	hit, ok := s.scene.Raycast(place.Add(reach), place.Sub(reach), s.Query)
	there := foothold{hit.Position, hit.Normal}
	return there, ok && s.walkable(hit) && max(here.stepTo(there.position), there.stepTo(here.position)) <= s.StepHeight
}
