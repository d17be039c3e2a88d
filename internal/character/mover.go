// Package character is a kinematic character controller. It moves an upright capsule by collide-and-slide,
// steps up ledges, and snaps to the ground. Up is +Y.
package character

import (
	"math"

	"github.com/facet3d/facet/internal/collide"
)

// Vec is a point or a direction.
type Vec = collide.Vec

// A World is what a character collides with.
type World interface {
	// Sweep returns the first hit of a capsule on a move, which passes through some colliders.
	Sweep(capsule collide.Shape, move Vec, through []collide.Collider) (collide.Hit, bool)

	// AppendPenetrated appends the colliders that a capsule is more than slop inside.
	AppendPenetrated(dst []collide.Collider, capsule collide.Shape, slop float64) []collide.Collider

	// SurfaceNormal returns the normal of the first surface that a ray hits from outside.
	SurfaceNormal(from, move Vec) (normal Vec, ok bool)

	// ObstacleFor returns the world as the obstacle of a capsule. It is valid until the next call.
	ObstacleFor(capsule collide.Shape) collide.Obstacle
}

// Settings are a character's size and abilities.
type Settings struct {
	Height, Radius float64
	MinGroundY     float64 // The least Y of a normal that is walkable. See [MinGroundY].
	StepHeight     float64
	SnapDistance   float64
}

// minSupportY is the least Y of a contact normal that can bear a character, whatever its slope limit.
const minSupportY = 0.05

// MinGroundY converts a slope limit in radians. A slope right at the limit is walkable.
func MinGroundY(slopeLimit float64) float64 { return max(math.Cos(slopeLimit)-1e-6, minSupportY) }

// A State is where a character is, and what it touches.
type State struct {
	Feet    Vec
	Settled bool // It came there by a move, and was not put there.
	Crushed bool // The last move found it pushed, with no room to give way.

	Grounded     bool
	GroundPoint  Vec
	GroundNormal Vec

	Wall, Ceiling bool // Hit during the last move.
	WallNormal    Vec
}

// A Mover is a character in a world.
type Mover struct {
	World
	Settings
	State

	depenetrator collide.Depenetrator
	intruders    intruders // Empty but while they push it.
}

// Slop is how far the capsule may sink into something that it only grazes. Sweeps use a capsule that much
// thinner, which lets it pass over seams, and a hit is then backed off to the surface. It grows with the
// distance from the origin, as the rounding of a collider's float32 position does.
func (m *Mover) Slop() float64 { return min(2e-4+2e-7*m.Feet.Length(), m.Radius/8) }

func (m *Mover) capsule(shrink float64) collide.Shape {
	return collide.Capsule(m.Feet.Add(Vec{Y: m.Radius}), m.Feet.Add(Vec{Y: max(m.Height-m.Radius, m.Radius)}), m.Radius-shrink)
}

// Carry moves the capsule along with a vehicle, which the world should leave out meanwhile.
func (m *Mover) Carry(move Vec) {
	m.slide(move, false)
	m.GroundPoint = m.GroundPoint.Add(move)
}

// Move depenetrates the capsule, and then makes a move in three passes: up, horizontal and down.
func (m *Mover) Move(move Vec) {
	m.depenetrate()
	m.Settled = true
	standing := m.Grounded && move.Y <= 0
	m.Wall = false
	m.Ceiling = false
	if move.Y > 0 {
		m.slide(Vec{Y: move.Y}, false)
	}
	m.moveHorizontally(Vec{X: move.X, Z: move.Z}, standing)
	m.Grounded = false
	if move.Y <= 0 {
		m.moveDown(-move.Y, standing)
	}
}

// advance moves the capsule until it hits something. The hit's Fraction is how much of the move it made.
func (m *Mover) advance(move Vec) (collide.Hit, bool) {
	length := move.Length()
	slop := m.Slop()
	if !(length > 1e-9) {
		return collide.Hit{}, false
	}
	hit, blocked := m.Sweep(m.capsule(slop), move, m.intruders.colliders)
	if !blocked {
		m.Feet = m.Feet.Add(move)
		return hit, false
	}
	hit.Fraction = max(hit.Fraction+slop/hit.Normal.Dot(move), 0)
	m.Feet = m.Feet.Add(move.Scale(hit.Fraction))
	return hit, true
}

// slide is collide-and-slide: it advances, and clips the rest of the move against each plane that it hits.
// It reports whether it hit anything but walkable ground. On foot, a walkable slope costs no horizontal
// speed, and a steeper one is a vertical wall.
func (m *Mover) slide(move Vec, onFoot bool) (blocked bool) {
	var planes clipPlanes
	for desired := move; !planes.full(); {
		hit, met := m.advance(move)
		if !met {
			break
		}
		normal := hit.Normal
		rest := move.Scale(1 - hit.Fraction)
		if normal.Y < m.MinGroundY {
			blocked = true
			m.recordContact(normal)
		}
		switch {
		case onFoot && normal.Y >= m.MinGroundY:
			rest.Y = -(normal.X*rest.X + normal.Z*rest.Z) / normal.Y
		case onFoot && normal.Y > 0:
			normal = Vec{X: normal.X, Z: normal.Z}.Unit()
		}
		move = planes.clip(normal, rest)
		if move.Dot(desired) <= 0 {
			break
		}
	}
	return blocked
}

// recordContact notes a hit on something that is not walkable.
func (m *Mover) recordContact(normal Vec) {
	if normal.Y <= -m.MinGroundY {
		m.Ceiling = true
	} else {
		m.Wall = true
		m.WallNormal = normal
	}
}

// moveHorizontally is the horizontal pass. A long move that hits something, or leaves the ground, is made again in
// substeps that are shorter than a tread, so that stairs are the same at a run as at a walk.
func (m *Mover) moveHorizontally(move Vec, standing bool) {
	const maxSubsteps = 128
	substeps := min(math.Ceil(2*move.Length()/min(m.Radius, m.StepHeight)), maxSubsteps)
	if !standing || m.StepHeight <= 0 || substeps <= 1 {
		m.slideOrStepUp(move, standing)
		return
	}
	start := m.State
	if !m.slide(move, true) && m.snapToGround(4*m.Slop()+m.SnapDistance) {
		return
	}
	m.State = start
	for left := substeps; left > 0; left-- {
		if !standing {
			m.slide(move.Scale(left/substeps), true)
			return
		}
		from := m.Feet
		m.slideOrStepUp(move.Scale(1/substeps), true)
		if m.Feet.Sub(from).Length() < 1e-9 {
			return
		}
		standing = m.snapToGround(4*m.Slop() + m.SnapDistance)
	}
}

// slideOrStepUp makes one horizontal move. If that is blocked while standing, it tries a step up: a sweep up by
// the step height, one forwards and one down.
func (m *Mover) slideOrStepUp(move Vec, standing bool) {
	start := m.State
	if !m.slide(move, true) || !standing || m.StepHeight <= 0 {
		return
	}
	stopped := m.State
	m.State = start
	m.advance(Vec{Y: m.StepHeight})
	lift := m.Feet.Y - start.Feet.Y
	m.slide(move, true)
	progress := func(s *State) float64 { return s.Feet.Sub(start.Feet).Dot(move.Unit()) }
	leastGain := min(m.Slop(), move.Length()/2)
	// The step is measured between the points stood on, or the round foot could creep up any ledge.
	if progress(&m.State) <= progress(&stopped)+leastGain || !m.snapToGround(lift+m.SnapDistance) || m.GroundPoint.Y > start.GroundPoint.Y+m.StepHeight+2*m.Slop() {
		m.State = stopped
	}
}
