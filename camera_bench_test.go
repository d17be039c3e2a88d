package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gametest"
)

var ratio = gametest.Ratio

// BenchmarkTenTimesAsManyOutOfView records a turning view of 1,000 cubes within its reach, with
// 10,000 more beyond that and then with 100,000.
func BenchmarkTenTimesAsManyOutOfView(b *testing.B) {
	recorder := func(unseen int) func() time.Duration {
		scene, camera, r := facet.NewScene("field"), facet.NewCamera(640, 360), rand.New(rand.NewPCG(1, 1))
		mesh := cube(facet.NewMaterial("lit"), facet.Vector3{})
		for i := range 1000 + unseen {
			distance, angle := 10+80*r.Float64(), 2*math.Pi*r.Float64()
			if i >= 1000 {
				distance = 150 + 10*distance
			}
			model := facet.NewModel("cube", mesh)
			model.SetLocalPosition(float32(distance*math.Sin(angle)), -3, float32(distance*math.Cos(angle)))
			scene.Root.AddChildren(model)
		}
		return func() time.Duration {
			start := time.Now()
			camera.Rotate(0, 1, 0, 0.05)
			camera.Clear()
			camera.RenderScene(scene)
			defer camera.Image()
			return time.Since(start)
		}
	}
	ratio(b, recorder(10_000), recorder(100_000))
}
