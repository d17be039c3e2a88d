package bounce

import (
	"math"
	"math/rand/v2"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// A cube is an ambient cube: the irradiance on the faces +X, −X, +Y, −Y, +Z and −Z.
type cube [6]geom.Vector3

// add adds the radiance from a direction, times its cosine to each face.
func (c *cube) add(direction, radiance geom.Vector3) {
	for axis, cosine := range [...]float32{direction.X, direction.Y, direction.Z} {
		face := &c[2*axis+int(math.Float32bits(cosine)>>31)]
		*face = face.Add(radiance.Scale(max(cosine, -cosine)))
	}
}

func (c *cube) mean() (sum geom.Vector3) {
	for _, face := range c {
		sum = sum.Add(face.Scale(1.0 / 6))
	}
	return sum
}

// A raySet is directions that are even over the sphere, and the sky that they see in the open.
type raySet struct {
	directions, sky []geom.Vector3

	// These scale the sums of surfaces' light and of the sky's. The second makes a ratio estimator: a probe in the open gets
	// just the environment's irradiance, however small its sun.
	surfaceScale, skyScale cube
}

// newRaySets returns spherical Fibonacci point sets, each turned at random, so that neighbours do not make the same errors.
func newRaySets(rays int, environment *pipeline.Environment, random *rand.Rand) []raySet {
	const blurredLevel = 3
	sets := make([]raySet, 32)
	open := openCube(environment)
	for i := range sets {
		s := &sets[i]
		axis := geom.NewVector3(float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())).Unit()
		turn := geom.NewMatrix4Rotate(axis.X, axis.Y, axis.Z, math.Pi*(0.5+random.Float32()))
		for k := range rays {
			d := turn.MultVec(fibonacci(k, rays))
			s.directions, s.sky = append(s.directions, d), append(s.sky, radiance(environment, d, blurredLevel))
			s.surfaceScale.add(d, geom.NewVector3(1, 1, 1))
			s.skyScale.add(d, s.sky[k])
		}
		for face := range open {
			s.surfaceScale[face] = ratio(geom.NewVector3(1, 1, 1), s.surfaceScale[face])
			s.skyScale[face] = ratio(open[face], s.skyScale[face])
		}
	}
	return sets
}

func fibonacci(k, count int) geom.Vector3 {
	y := 1 - float64(2*k+1)/float64(count)
	sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(k))
	radius := math.Sqrt(1 - y*y)
	return geom.NewVector3(float32(radius*cos), float32(y), float32(radius*sin))
}

func ratio(a, b geom.Vector3) geom.Vector3 {
	const least = 1e-20
	return geom.NewVector3(a.X/max(b.X, least), a.Y/max(b.Y, least), a.Z/max(b.Z, least))
}

// openCube returns the environment's irradiance.
func openCube(e *pipeline.Environment) (c cube) {
	for face, normal := range [...]geom.Vector3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		c[face] = radiance(e, normal, shading.EnvironmentLevels-1)
	}
	return c
}

func radiance(e *pipeline.Environment, direction geom.Vector3, level int) geom.Vector3 {
	if e.Map == nil {
		return geom.Vector3{}
	}
	inMap := geom.NewVector3(e.Axes[0].Dot(direction), e.Axes[1].Dot(direction), e.Axes[2].Dot(direction))
	return e.Map.At(inMap, level).Scale(max(e.Intensity, 0))
}
