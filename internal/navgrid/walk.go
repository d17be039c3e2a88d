package navgrid

import (
	"math"

	"github.com/facet3d/facet/geom"
)

const (
	maxStrides    = 256 // Along one link, however thin the agent.
	maxBisections = 8   // Of one stride.
)

// A groundPoint is a point on walkable ground, with the ground's normal.
type groundPoint struct{ position, normal geom.Vector3 }

// verticalDistance returns how far a position is above or below the ground's tangent plane.
func (p groundPoint) verticalDistance(position geom.Vector3) float32 {
	height := position.Sub(p.position).Dot(p.normal) / p.normal.Y
	return max(height, -height)
}

// walkable reports whether a downward ray has hit the top of something, within the slope limit.
func (b *builder) walkable(hit Hit) bool {
	return !hit.Inside && hit.Normal.Y > 0 && hit.Slope <= b.SlopeLimit+tolerance
}

// walk follows the ground to a target's X and Z, in strides of half the agent's radius. A gap that
// fits between two of them is too narrow to fall through.
func (b *builder) walk(here groundPoint, target geom.Vector3) (groundPoint, bool) {
	start := here.position
	target.Y = start.Y
	strides := min(float32(math.Ceil(float64(2*start.Distance(target)/b.Radius))), maxStrides)
	ok := true
	for i := float32(1); ok && i <= strides; i++ {
		here, ok = b.stride(here, target.Lerp(start, 1-i/strides), maxBisections) // The last lands on the target exactly.
	}
	return here, ok
}

// stride moves to the ground at the X and Z of ahead, and sweeps the agent along the way. A rise of
// more than a step may be two steps, or the foot of a slope, so it then bisects the stride.
func (b *builder) stride(here groundPoint, ahead geom.Vector3, bisections int) (groundPoint, bool) {
	if next, ok := b.findSupport(here, ahead); ok {
		return next, b.fits(func(c capsule) bool {
			return !b.world.CapsuleSweepHits(c.center(here.position), c.center(next.position), c.height, c.radius)
		})
	}
	if bisections > 0 {
		if middle, ok := b.stride(here, here.position.Lerp(ahead, 0.5), bisections-1); ok {
			return b.stride(middle, ahead, bisections-1)
		}
	}
	return groundPoint{}, false
}

// findSupport finds ground that bears the agent at a position's X and Z, within a step of here.
func (b *builder) findSupport(here groundPoint, position geom.Vector3) (groundPoint, bool) {
	if p, ok := b.probe(here, position); ok {
		return p, true
	}
	for _, offset := range b.footOffsets() {
		if p, ok := b.straddle(here, position, offset); ok {
			return p, true
		}
	}
	return groundPoint{}, false
}

// footOffsets returns two offsets of a foot from the agent's axis. They are at right angles, so one
// or the other crosses any crack.
func (b *builder) footOffsets() [2]geom.Vector3 {
	reach := b.Radius / 4
	return [2]geom.Vector3{{X: reach, Z: reach}, {X: reach, Z: -reach}}
}

// straddle stands with a foot on either side of a position, which may be over a crack or the bevel of a step.
func (b *builder) straddle(here groundPoint, position, offset geom.Vector3) (groundPoint, bool) {
	left, ok := b.probe(here, position.Sub(offset))
	if !ok {
		return groundPoint{}, false
	}
	right, ok := b.probe(here, position.Add(offset))
	position.Y = (left.position.Y + right.position.Y) / 2
	return groundPoint{position, left.normal.Add(right.normal).Unit()}, ok
}

// probe casts a ray down at a position's X and Z, for ground within a step of here. The step may be
// anywhere on the way, so it is measured from the tangent planes at both ends.
func (b *builder) probe(here groundPoint, position geom.Vector3) (groundPoint, bool) {
	position.Y = here.position.Y
	reach := geom.Vector3{Y: b.StepHeight + here.position.Distance(position)*float32(math.Tan(float64(b.SlopeLimit)))}
	hit, ok := b.world.Raycast(position.Add(reach), position.Sub(reach))
	there := groundPoint{hit.Position, hit.Normal}
	step := max(here.verticalDistance(there.position), there.verticalDistance(here.position))
	return there, ok && b.walkable(hit) && step <= b.StepHeight
}
