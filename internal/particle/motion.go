// Package particle is the maths of a stateless particle system: random streams, the timing of bursts,
// and motion in closed form. Nothing is integrated step by step, so the update rate cannot matter.
package particle

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// timeTolerance is how early, in seconds, a birth or a death may come. Sixty float32 sixtieths are
// not quite a second, and must not put an event on the other side of it.
const timeTolerance = 1e-5

// Motion is the initial conditions that decide a particle's whole life.
type Motion struct {
	Position, Velocity, Acceleration geom.Vector3
	Scale, Growth                    geom.Vector3
	Rotation, AngularVelocity        geom.Vector3 // Euler angles, and their rates.
	Lifetime, Drag                   float32
}

// Expired reports whether the particle is dead at an age.
func (m *Motion) Expired(age float64) bool { return !(age+timeTolerance < float64(m.Lifetime)) }

// At returns the particle's transform at an age.
func (m *Motion) At(age float64) (position, scale, rotation geom.Vector3) {
	perVelocity, perAcceleration := linearDrag(age, float64(m.Drag))
	position = m.Position.Add(m.Velocity.Scale(perVelocity)).Add(m.Acceleration.Scale(perAcceleration))
	scale = m.Scale.Add(m.Growth.Scale(float32(age))).Max(geom.Vector3{})
	rotation = m.Rotation.Add(m.AngularVelocity.Scale(float32(age)))
	return position, scale, rotation
}

// linearDrag solves v′ = a − drag·v. It returns the displacement after t seconds for each unit of the
// initial velocity, and for each unit of a.
func linearDrag(t, drag float64) (perVelocity, perAcceleration float32) {
	if math.Abs(drag*t) < 1e-7 {
		return float32(t), float32(t * t / 2)
	}
	decayed := -math.Expm1(-drag*t) / drag
	return float32(decayed), float32((t - decayed) / drag)
}
