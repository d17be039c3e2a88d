package facet

import "math"

// A Particle is one of a [ParticleSystem]'s, as of its last update.
type Particle struct {
	Position Vector3 // In the world or, with LocalPosition, in the system's space.
	Scale    Vector3
	Rotation Vector3 // Radians about X, then Y, then Z.
	Color    Color

	Age, Lifetime float32 // Seconds.
	Random        float32 // From 0 up to 1, and the same all its life.

	age   float64 // Wide, so that many short steps add up to what one long one does.
	birth particleBirth
}

// A particleBirth is all that decides a particle's life.
type particleBirth struct {
	number uint64 // How many the system had made before.
	model  int32

	position, velocity, acceleration Vector3
	scale, growth, rotation, spin    Vector3
	lifetime, friction, random       float32
}

// particleSlack is how early, in seconds, a birth or a death may come. Sixty float32 sixtieths are
// not quite a second, and must not put an event on the other side of it.
const particleSlack = 1e-5

func (p *Particle) expired() bool { return !(p.age+particleSlack < float64(p.birth.lifetime)) }

// settle works the particle out from its birth and its age. Nothing is integrated step by step, so
// the rate of updates cannot matter.
func (p *Particle) settle(curve *ColorCurve) {
	b, t := &p.birth, float32(p.age)
	coasted, pushed := travel(p.age, float64(b.friction))
	p.Position = b.position.Add(b.velocity.Scale(coasted)).Add(b.acceleration.Scale(pushed))
	p.Scale = b.scale.Add(b.growth.Scale(t)).Max(Vector3{})
	p.Rotation = b.rotation.Add(b.spin.Scale(t))
	p.Color = curve.Color(t / b.lifetime)
	p.Age = t
	p.Lifetime = b.lifetime
	p.Random = b.random
}

// travel solves v′ = a − friction·v. It returns how far something gets in t seconds for each unit of
// its first velocity, and for each unit of a.
func travel(t, friction float64) (coasted, pushed float32) {
	if math.Abs(friction*t) < 1e-7 {
		return float32(t), float32(t * t / 2)
	}
	coast := -math.Expm1(-friction*t) / friction
	return float32(coast), float32((t - coast) / friction)
}
