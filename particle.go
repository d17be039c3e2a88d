package facet

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/particle"
	"github.com/facet3d/facet/internal/space"
)

// A ParticleSystem is a node that emits particles: sparks, smoke, rain, debris. They are records
// in a pool, not nodes, and each is culled and sorted by itself, among everything else in the scene.
// What happens depends on the seed and on the time that has passed, not on how updates divide it.
type ParticleSystem struct {
	Node

	Settings ParticleSettings
	On       bool // Bursts come by themselves, at the SpawnRate. True by default.

	models    []*Model
	particles []Particle // Oldest first.
	born      uint64

	emitter      particle.Emitter
	manualBursts uint64 // The number of calls of Burst.

	lastOrigin Vector3 // In the world, at the last update.
	running    bool    // There has been one.
}

// NewParticleSystem returns a system whose particles each look like one of the models, picked at
// random. The models are shared with the caller and with clones, and need not be in a scene. Their
// mesh, colour, overrides and own rotation and scale count; their position, pose and children do not.
func NewParticleSystem(name string, models ...*Model) *ParticleSystem {
	if len(models) == 0 || slices.Contains(models, nil) {
		misuse("particle system %q needs one model or more, and none that is nil", name)
	}
	s := &ParticleSystem{On: true, models: slices.Clone(models), Settings: ParticleSettings{
		SpawnRate: FloatRange{1, 1}, SpawnCount: IntRange{1, 1}, Lifetime: FloatRange{1, 1}, MaxParticles: 1 << 16,
	}}
	s.Settings.Scale.SetRanges(1, 1)
	s.init(s, name)
	return s
}

// Particles returns the live particles, oldest first. The slice is the system's, and valid until it
// next changes.
func (s *ParticleSystem) Particles() []Particle { return s.particles }

// Update lets dt seconds pass. One that is negative or not finite counts as 0. However long it is,
// only the particles that may outlive it are made. Those of a node that has moved start along its path.
func (s *ParticleSystem) Update(dt float32) {
	elapsed := max(finiteOrZero(dt), 0)
	for i := range s.particles {
		s.particles[i].age += elapsed
	}
	origin := s.worldTransform().Origin
	if !s.running {
		s.lastOrigin = origin
		s.running = true
	}
	if s.On {
		s.spawnDue(elapsed)
	}
	s.lastOrigin = origin
	s.particles = slices.DeleteFunc(s.particles, func(p Particle) bool { return p.birth.Expired(p.age) })
	s.evaluateFrom(0)
}

// Burst makes count particles now, where the node is, whether or not the system is On.
func (s *ParticleSystem) Burst(count int) {
	s.manualBursts++
	first := len(s.particles)
	random := particle.NewRandom(s.Settings.Seed, -s.manualBursts) // The emitter's streams count up from 0, so these count down.
	s.spawn(particle.Burst{Count: min(count, s.limit()), Random: random}, *s.worldTransform())
	s.evaluateFrom(first)
}

// Clear removes every particle and starts the system again from its seed. It keeps the pool.
func (s *ParticleSystem) Clear() {
	s.particles = s.particles[:0]
	s.born = 0
	s.emitter = particle.Emitter{}
	s.manualBursts = 0
	s.running = false
	s.boundsChanged()
}

func (s *ParticleSystem) limit() int { return max(s.Settings.MaxParticles, 0) }

// evaluateFrom brings the particles from some index on up to date, and drops those over the limit.
func (s *ParticleSystem) evaluateFrom(first int) {
	over := 0
	for over < len(s.particles) && s.born-s.particles[over].birth.serial > uint64(s.limit()) {
		over++
	}
	s.particles = slices.Delete(s.particles, 0, over)
	for i := max(first-over, 0); i < len(s.particles); i++ {
		s.particles[i].evaluate(&s.Settings.ColorCurve)
		if s.Settings.MovementFunction != nil {
			s.Settings.MovementFunction(&s.particles[i])
		}
	}
	s.boundsChanged()
}

// spawnDue makes the bursts of the last so many seconds.
func (s *ParticleSystem) spawnDue(elapsed float64) {
	set := &s.Settings
	emission := particle.Emission{
		Seed: set.Seed, MinInterval: set.SpawnRate.Min, MaxInterval: set.SpawnRate.Max, MinCount: set.SpawnCount.Min, MaxCount: set.SpawnCount.Max,
		MaxParticles: s.limit(), MaxLifetime: max(set.Lifetime.Min, set.Lifetime.Max),
	}
	if interval := emission.MeanInterval(); !(0 < interval && interval <= math.MaxFloat32) {
		misuse("%v: a SpawnRate of %v to %v: it is the seconds between bursts, and must be above 0", s, set.SpawnRate.Min, set.SpawnRate.Max)
	}
	s.emitter.Advance(&emission, elapsed, func(b particle.Burst) {
		world := *s.worldTransform()
		if b.Age > 0 {
			world.Origin = world.Origin.Lerp(s.lastOrigin, saturate(float32(b.Age/elapsed)))
		}
		s.spawn(b, world)
	})
}

// spawn adds a burst's particles. world is the node's transform at their birth.
func (s *ParticleSystem) spawn(b particle.Burst, world space.Affine) {
	set := &s.Settings
	if set.LocalPosition {
		world = space.Identity()
	}
	size := world.MaxScale()
	random := &b.Random
	for range b.Count { // The order of the draws is part of what a seed means.
		offset := set.SpawnOffset.sample(random)
		if mesh := set.SpawnMesh; mesh != nil && len(mesh.VertexPositions) > 0 {
			offset = offset.Add(mesh.VertexPositions[random.Index(len(mesh.VertexPositions))])
		}
		birth := particleBirth{serial: s.born, model: int32(random.Index(len(s.models)))}
		birth.Motion = particle.Motion{
			Position: world.Point(offset), Velocity: world.Direction(set.Velocity.sample(random)), Acceleration: set.VelocityAdd.sample(random),
			Scale: set.Scale.sample(random).Scale(size), Growth: set.ScaleAdd.sample(random).Scale(size),
			Rotation: set.Rotation.sample(random), AngularVelocity: set.RotationAdd.sample(random),
			Lifetime: random.Between(set.Lifetime.Min, set.Lifetime.Max), Drag: set.Friction,
		}
		birth.random = random.Float()
		s.particles = append(s.particles, Particle{age: b.Age, birth: birth})
		s.born++
	}
}

func (s *ParticleSystem) nodeType() NodeType { return NodeTypeParticleSystem }
func (s *ParticleSystem) enter(scene *Scene) { scene.drawables.add(&s.Node) }
func (s *ParticleSystem) leave(scene *Scene) { scene.drawables.remove(&s.Node) }

func (s *ParticleSystem) duplicate() kind {
	clone := shallow(s)
	clone.models = slices.Clone(s.models)
	clone.particles = slices.Clone(s.particles)
	clone.Settings.ColorCurve.points = slices.Clone(s.Settings.ColorCurve.points)
	return clone
}

func (s *ParticleSystem) describe(d *dump, depth int) {
	d.line(depth, "%d particles of:", len(s.particles))
	for _, m := range s.models {
		d.mesh(m.mesh, depth+1)
	}
}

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
	particle.Motion
	serial uint64 // How many the system had made before.
	model  int32
	random float32
}

// evaluate sets the exported fields from the particle's birth and its age.
func (p *Particle) evaluate(curve *ColorCurve) {
	p.Position, p.Scale, p.Rotation = p.birth.At(p.age)
	p.Age = float32(p.age)
	p.Lifetime = p.birth.Lifetime
	p.Random = p.birth.random
	p.Color = curve.Color(p.Age / p.Lifetime)
}

// ParticleSettings say how a [ParticleSystem] makes and moves its particles. A particle draws its
// values from the ranges when it is born, and keeps them. ColorCurve, LocalPosition and
// MovementFunction apply to all particles at each update.
type ParticleSettings struct {
	Seed uint64 // Systems with the same seed and settings do the same.

	SpawnRate  FloatRange // Seconds between bursts, above 0. 1 by default.
	SpawnCount IntRange   // Particles in a burst. 1 by default.
	Lifetime   FloatRange // Seconds. 1 by default.

	// MaxParticles bounds the pool: a particle ends early once so many more have been born. It is
	// 65,536 by default.
	MaxParticles int

	SpawnOffset VectorRange // Where a particle starts, in the node's space.
	SpawnMesh   *Mesh       // If not nil, the position of one of its vertices is added to that.

	Velocity    VectorRange // Units a second, in the node's space at the particle's birth.
	VelocityAdd VectorRange // Units a second, each second: gravity or wind. In the world, but for LocalPosition.
	Friction    float32     // Linear drag: each second it divides the velocity by e to this power.

	Scale       VectorRange // Multiplies the model's own. 1 by default.
	ScaleAdd    VectorRange // Each second. Scale stops at 0.
	Rotation    VectorRange // Radians about X, then Y, then Z. A billboard takes only Z, and rolls by it.
	RotationAdd VectorRange // Radians a second.

	ColorCurve ColorCurve // Multiplies the model's colour, from birth at 0 to the end of life at 1.

	// LocalPosition has the particles live in the node's space and move with it. Otherwise they are
	// left behind in the world. Change it only while there are none.
	LocalPosition bool

	// MovementFunction, if not nil, may change each particle's position, scale, rotation and colour
	// after an update. Those are recomputed each time, so a change does not add up: make it a
	// function of Age. It must not call the system's methods.
	MovementFunction func(particle *Particle)
}

// A FloatRange is the numbers from Min to Max, all equally likely.
type FloatRange struct{ Min, Max float32 }

// Set changes both ends.
func (r *FloatRange) Set(low, high float32) { r.Min, r.Max = low, high }

// An IntRange is the whole numbers from Min to Max, both included and all equally likely.
type IntRange struct{ Min, Max int }

// Set changes both ends.
func (r *IntRange) Set(low, high int) { r.Min, r.Max = low, high }

// A VectorRange is the vectors in the box from Min to Max, all equally likely.
type VectorRange struct {
	Min, Max Vector3
	Uniform  bool // Only those on the line from Min to Max: a scale that keeps its proportions.
}

// Set changes both corners.
func (r *VectorRange) Set(low, high Vector3) { r.Min, r.Max = low, high }

// SetRanges gives each axis the same range.
func (r *VectorRange) SetRanges(low, high float32) {
	r.Set(NewVector3(low, low, low), NewVector3(high, high, high))
}

func (r *VectorRange) sample(random *particle.Random) Vector3 {
	return random.InBox(r.Min, r.Max, r.Uniform)
}

// A ColorCurve is a colour gradient over 0 to 1. The zero value is white all along.
type ColorCurve struct{ points []colorPoint }

type colorPoint struct {
	color Color
	at    float32
}

// Add makes the curve pass through a colour at a position from 0 to 1. Two at one position make a step.
func (c *ColorCurve) Add(color Color, at float32) {
	c.points = append(slices.Clip(c.points), colorPoint{color, saturate(at)}) // Copies of the curve keep theirs.
	slices.SortStableFunc(c.points, func(a, b colorPoint) int { return cmp.Compare(a.at, b.at) })
}

// Color returns the colour at a position: linearly interpolated between the points around it,
// or beyond them the nearest.
func (c *ColorCurve) Color(at float32) Color {
	if len(c.points) == 0 {
		return white()
	}
	from := c.points[0]
	for _, to := range c.points[1:] {
		if at < to.at {
			a := from.color
			b := to.color
			t := saturate((at - from.at) / (to.at - from.at))
			return Color{a.R + (b.R-a.R)*t, a.G + (b.G-a.G)*t, a.B + (b.B-a.B)*t, a.A + (b.A-a.A)*t}
		}
		from = to
	}
	return from.color
}
