package facet

import (
	"cmp"
	"slices"
)

// ParticleSettings say how a [ParticleSystem] makes and moves its particles. A particle draws its
// values from the ranges when it is born, and keeps them. ColorCurve, LocalPosition and
// MovementFunction apply to all particles at each update.
type ParticleSettings struct {
	Seed uint64 // Systems with the same seed and settings do the same.

	SpawnRate  FloatRange // Seconds between bursts, above 0. 1 at first.
	SpawnCount IntRange   // Particles in a burst. 1 at first.
	Lifetime   FloatRange // Seconds. 1 at first.

	// MaxParticles bounds the pool: a particle ends early once so many more have been born. It is
	// 65,536 at first.
	MaxParticles int

	SpawnOffset VectorRange // Where a particle starts, in the node's space.
	SpawnMesh   *Mesh       // If not nil, the position of one of its vertices is added to that.

	Velocity    VectorRange // Units a second, in the node's space at the particle's birth.
	VelocityAdd VectorRange // Units a second, each second: gravity or wind. In the world, but for LocalPosition.
	Friction    float32     // Drag: each second it divides the velocity by e to this power.

	Scale       VectorRange // Multiplies the model's own. 1 at first.
	ScaleAdd    VectorRange // Each second. Scale stops at 0.
	Rotation    VectorRange // Radians about X, then Y, then Z. A billboard takes only Z, and rolls by it.
	RotationAdd VectorRange // Radians a second.

	ColorCurve ColorCurve // Multiplies the model's colour, from birth at 0 to the end of life at 1.

	// LocalPosition has the particles live in the node's space and move with it. Otherwise they are
	// left behind in the world. Change it only while there are none.
	LocalPosition bool

	// MovementFunction, if not nil, may change each particle's position, scale, rotation and colour
	// after an update. Those are worked out afresh each time, so a change does not add up: make it a
	// function of Age. It must not call the system's methods.
	MovementFunction func(particle *Particle)
}

// A FloatRange is the numbers from Min to Max, all equally likely.
type FloatRange struct{ Min, Max float32 }

// Set changes both ends.
func (r *FloatRange) Set(low, high float32) { r.Min, r.Max = low, high }

func (r FloatRange) pick(c *chance) float32 {
	share := c.float()
	if r.Min == r.Max { // They may be infinite.
		return r.Min
	}
	return r.Min + (r.Max-r.Min)*share
}

// An IntRange is the whole numbers from Min to Max, both included and all equally likely.
type IntRange struct{ Min, Max int }

// Set changes both ends.
func (r *IntRange) Set(low, high int) { r.Min, r.Max = low, high }

// pick returns one of the numbers, held between 0 and most.
func (r IntRange) pick(c *chance, most int) int {
	low := max(min(r.Min, r.Max), 0)
	high := max(r.Min, r.Max, 0)
	return min(low+int(c.next()%(uint64(high-low)+1)), most)
}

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

func (r *VectorRange) pick(c *chance) Vector3 {
	share := NewVector3(c.float(), c.float(), c.float())
	if r.Uniform {
		share.Y, share.Z = share.X, share.X
	}
	return r.Min.Add(r.Max.Sub(r.Min).Mult(share))
}

// A ColorCurve is a colour that changes from 0 to 1. The zero value is white all along.
type ColorCurve struct{ points []colorPoint }

type colorPoint struct {
	color Color
	at    float32
}

// Add makes the curve pass through a colour at a place from 0 to 1. Two at one place make a step.
func (c *ColorCurve) Add(color Color, at float32) {
	c.points = append(slices.Clip(c.points), colorPoint{color, saturate(at)}) // Copies of the curve keep theirs.
	slices.SortStableFunc(c.points, func(a, b colorPoint) int { return cmp.Compare(a.at, b.at) })
}

// Color returns the colour at a place: a blend of the points around it, or beyond them the nearest.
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

// A chance is a stream of random numbers, by SplitMix64. Starting one costs next to nothing, so each
// burst has its own, and is the same whether or not those before it were made.
type chance uint64

func newChance(seed, stream uint64) chance {
	c := chance(seed)
	c = chance(c.next() + stream)
	return chance(c.next())
}

func (c *chance) next() uint64 {
	*c += 0x9e3779b97f4a7c15
	z := uint64(*c)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// float returns a number from 0 up to 1.
func (c *chance) float() float32 { return float32(c.next()>>40) / (1 << 24) }
