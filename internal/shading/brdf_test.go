package shading

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
)

var (
	normal = lane.Splat3(geom.Vector3{Z: 1})
	ones   = lane.Splat3(geom.NewVector3(1, 1, 1))
)

func eyeAt(cosine float64) lane.Vec3 {
	return lane.Splat3(geom.NewVector3(float32(math.Sqrt(1-cosine*cosine)), 0, float32(cosine)))
}

// directionalAlbedo integrates the lobe of a punctual light over the hemisphere, by the midpoint rule.
func directionalAlbedo(toEye lane.Vec3, roughness float32, f0, f90 lane.Vec3) (albedo float64) {
	const rings, spokes = 96, 12 * lane.Count
	for ring := range rings {
		sin, cos := math.Sincos((float64(ring) + 0.5) / rings * math.Pi / 2)
		for first := 0; first < spokes; first += lane.Count {
			toLight := lane.Vec3{Z: lane.Splat(float32(cos))}
			for k := range lane.Count {
				y, x := math.Sincos((float64(first+k) + 0.5) / spokes * math.Pi) // The other half is alike.
				toLight.X[k], toLight.Y[k] = float32(x*sin), float32(y*sin)
			}
			for _, value := range CookTorranceBRDF(normal, toLight, toEye, lane.Splat(roughness), f0, f90).X {
				albedo += float64(value) * cos * sin * math.Pi / (rings * spokes)
			}
		}
	}
	return albedo
}

func TestTheSplitSumFitsTheLobeAndAWhiteMetalKeepsItsEnergy(t *testing.T) {
	for _, roughness := range []float32{0.3, 0.5, 0.75, 1} {
		for _, cosine := range []float64{0.2, 0.5, 0.8, 1} {
			toEye := eyeAt(cosine)
			fit := EnvironmentBRDF(toEye.Z, lane.Splat(roughness))
			scale, bias := directionalAlbedo(toEye, roughness, ones, lane.Vec3{}), directionalAlbedo(toEye, roughness, lane.Vec3{}, ones)
			if math.Abs(float64(fit.X[0])-scale) > 0.025 || math.Abs(float64(fit.Y[0])-bias) > 0.025 {
				t.Errorf("roughness %v, N·V %v: the fit is (%v, %v), want (%.3f, %.3f)", roughness, cosine, fit.X[0], fit.Y[0], scale, bias)
			}
			f0, f90, _, _ := MixLobes(ones, lane.Splat(1), lane.Vec4{}, normal, toEye, lane.Splat(roughness))
			if albedo := directionalAlbedo(toEye, roughness, f0, f90); math.Abs(albedo-1) > 0.05 {
				t.Errorf("roughness %v, N·V %v: a white metal reflects %.3f", roughness, cosine, albedo)
			}
		}
	}
}
