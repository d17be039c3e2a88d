package bake_test

import (
	"maps"
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bake"
	"github.com/facet3d/facet/internal/space"
)

// Under a cosine weight, a cone of half-angle θ about the normal holds sin²θ of the samples.
func TestOcclusionIsCosineWeighted(t *testing.T) {
	const distance = 2
	sample := bake.Sample{Normal: geom.Vector3{X: 1}}
	for _, angle := range []float64{math.Pi / 6, math.Pi / 3, math.Pi / 2} {
		inCone := func(_, delta geom.Vector3) bool { return float64(delta.X) > distance*math.Cos(angle) }
		got := sample.AmbientOcclusion(bake.CosineHemisphere(200), distance, inCone)
		if want := math.Pow(math.Sin(angle), 2); math.Abs(float64(got)-want) > 0.006 {
			t.Errorf("a cone of %.2f radians occludes %v, want %v", angle, got, want)
		}
	}
}

func TestRaysStartAboveTheSurfaceAndInsideItsTriangle(t *testing.T) {
	positions := []geom.Vector3{{}, {X: 1}, {Y: 1}}
	normals := []geom.Vector3{{Z: 1}, {X: 1, Z: 1}, {}}
	world := space.FromMatrix(geom.NewMatrix4Scale(2, 1, 1))
	samples := maps.Collect(bake.Samples(positions, normals, []uint32{0, 1, 2}, &world))
	if len(samples) != 2 {
		t.Errorf("%d samples, want one for each vertex with a normal", len(samples))
	}
	if origin := samples[0].RayOrigin; min(origin.X, origin.Y, origin.Z) <= 0 || origin.Magnitude() > 0.002 {
		t.Errorf("rays from the corner start at %v", origin)
	}
	if got, want := samples[1].Normal, geom.NewVector3(0.5, 0, 1).Unit(); got.Distance(want) > 1e-6 {
		t.Errorf("a stretched normal is %v, want %v", got, want)
	}
}
