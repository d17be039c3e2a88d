package facet

import (
	"math"
	"slices"

	"github.com/facet3d/facet/internal/space"
)

// A ParticleSystem is a node that gives off particles: sparks, smoke, rain, debris. They are records
// in a pool, not nodes, and each is culled and sorted by itself, among everything else in the scene.
// What happens depends on the seed and on the time that has passed, not on how updates divide it.
type ParticleSystem struct {
	Node

	Settings ParticleSettings
	On       bool // Bursts come by themselves, at the SpawnRate. True at first.

	models    []*Model
	particles []Particle // Oldest first.
	born      uint64

	timed, asked uint64  // How many bursts there have been: by the clock, and through Burst.
	phase        float64 // Mean intervals since the start of the next timed burst's.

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
// only the particles that may outlive it are made. Those of a node that has moved start along its way.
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
	s.particles = slices.DeleteFunc(s.particles, func(p Particle) bool { return p.expired() })
	s.settleFrom(0)
}

// Burst makes count particles now, where the node is, whether or not the system is On.
func (s *ParticleSystem) Burst(count int) {
	s.asked++
	// Timed bursts count upwards.
	first := len(s.particles)
	c := newChance(s.Settings.Seed, -s.asked)
	s.spawn(&c, min(count, s.limit()), 0, *s.worldTransform())
	s.settleFrom(first)
}

// Clear removes every particle and starts the system again from its seed. It keeps the pool.
func (s *ParticleSystem) Clear() {
	s.particles = s.particles[:0]
	s.born = 0
	s.timed = 0
	s.asked = 0
	s.phase = 0
	s.running = false
	s.boundsChanged()
}

func (s *ParticleSystem) limit() int { return max(s.Settings.MaxParticles, 0) }

// settleFrom brings the particles from some index on up to date, and drops those over the limit.
func (s *ParticleSystem) settleFrom(first int) {
	over := 0
	for over < len(s.particles) && s.born-s.particles[over].birth.number > uint64(s.limit()) {
		over++
	}
	s.particles = slices.Delete(s.particles, 0, over)
	for i := max(first-over, 0); i < len(s.particles); i++ {
		s.particles[i].settle(&s.Settings.ColorCurve)
		if s.Settings.MovementFunction != nil {
			s.Settings.MovementFunction(&s.particles[i])
		}
	}
	s.boundsChanged()
}

// A burst is one of those that come by the clock.
type burst struct {
	age    float64 // Negative until it is due.
	count  int
	chance chance
}

// timedBurst returns the k-th burst from the next. Each comes a random while into its own mean
// interval, which keeps the gaps within the SpawnRate and lets any be found without those before it.
func (s *ParticleSystem) timedBurst(k int64, interval float64) burst {
	rate := s.Settings.SpawnRate
	c := newChance(s.Settings.Seed, s.timed+uint64(k))
	delay := float64(c.float()) * min(math.Abs(float64(rate.Max-rate.Min))/2, interval)
	count := s.Settings.SpawnCount.pick(&c, s.limit())
	return burst{(s.phase-float64(k))*interval - delay, count, c}
}

// spawnDue makes the bursts of the last so many seconds.
func (s *ParticleSystem) spawnDue(elapsed float64) {
	rate := s.Settings.SpawnRate
	interval := (float64(rate.Min) + float64(rate.Max)) / 2
	if !(0 < interval && interval <= math.MaxFloat32) {
		misuse("%v: a SpawnRate of %v to %v: it is the seconds between bursts, and must be above 0", s, rate.Min, rate.Max)
	}
	const mostBursts = 1 << 40 // A float64 still tells parts of an interval apart here.
	s.phase += min(elapsed/interval, mostBursts)
	slack := min(particleSlack, interval/2)
	due := max(int64(math.Floor(s.phase+slack/interval))+1, 0)
	if due > 0 && s.timedBurst(due-1, interval).age < -slack {
		due--
	}
	for k := s.firstThatMatters(due, interval); k < due; k++ {
		b := s.timedBurst(k, interval)
		place := *s.worldTransform()
		b.age = max(b.age, 0)
		if b.age > 0 {
			place.Origin = place.Origin.Lerp(s.lastOrigin, saturate(float32(b.age/elapsed)))
		}
		s.spawn(&b.chance, b.count, b.age, place)
	}
	s.timed = s.timed + uint64(due)
	s.phase = s.phase - float64(due)
}

// firstThatMatters goes back from the last of some bursts, until they are too old to have left a
// particle or the later ones fill the pool.
func (s *ParticleSystem) firstThatMatters(due int64, interval float64) int64 {
	const mostEmpty = 1 << 20 // Bursts of nothing would never fill it.
	longest := float64(max(s.Settings.Lifetime.Min, s.Settings.Lifetime.Max))
	first := due
	for room, empty := s.limit(), 0; first > 0 && room > 0 && empty < mostEmpty; first-- {
		b := s.timedBurst(first-1, interval)
		if !(b.age < longest) {
			break
		}
		room -= b.count
		if b.count == 0 {
			empty++
		}
	}
	return first
}

// spawn adds particles that were born some seconds ago, when the node had that place in the world.
func (s *ParticleSystem) spawn(c *chance, count int, age float64, place space.Affine) {
	set := &s.Settings
	if set.LocalPosition {
		place = space.Identity()
	}
	size := place.MaxScale()
	for range count {
		offset := set.SpawnOffset.pick(c)
		if mesh := set.SpawnMesh; mesh != nil && len(mesh.VertexPositions) > 0 {
			offset = offset.Add(mesh.VertexPositions[c.next()%uint64(len(mesh.VertexPositions))])
		}
		s.particles = append(s.particles, Particle{age: age, birth: particleBirth{
			number: s.born, model: int32(c.next() % uint64(len(s.models))),
			position: place.Point(offset), velocity: place.Direction(set.Velocity.pick(c)), acceleration: set.VelocityAdd.pick(c),
			scale: set.Scale.pick(c).Scale(size), growth: set.ScaleAdd.pick(c).Scale(size),
			rotation: set.Rotation.pick(c), spin: set.RotationAdd.pick(c),
			lifetime: set.Lifetime.pick(c), friction: set.Friction, random: c.float(),
		}})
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
