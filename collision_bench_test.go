package facet_test

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// BenchmarkTheMTVFromAMesh compares 64 overlaps of an upright capsule with rolling ground, whose triangles
// are about as wide as it is, to the same without their MTV. It is sunk by up to a ninth of its height, or
// by up to half.
func BenchmarkTheMTVFromAMesh(b *testing.B) {
	scene := sceneWith(facet.NewBoundingTriangles("", rollingGround(32, 20)))
	for name, depth := range map[string]float32{"Shallow": 0.2, "Deep": 0.9} {
		r := rand.New(rand.NewPCG(8, 8))
		var spots [64]facet.Vector3
		for i := range spots {
			above := vec(16*r.Float32()-8, 9, 16*r.Float32()-8)
			hit, _ := scene.SweepCapsule(above, above.Sub(up.Scale(18)), 1.8, 0.35, nil)
			spots[i] = above.Sub(up.Scale(hit.Distance() + depth*r.Float32()))
		}
		var overlaps []facet.Collision
		queries := func(options *facet.QueryOptions) func() {
			return func() {
				for _, spot := range spots {
					overlaps = scene.AppendCapsuleOverlaps(overlaps[:0], spot, 1.8, 0.35, options)
				}
			}
		}
		b.Run(name, func(b *testing.B) { ratio(b, timed(queries(&facet.QueryOptions{SkipMTV: true})), timed(queries(nil))) })
	}
}
