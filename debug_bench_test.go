package facet_test

import (
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// BenchmarkDebugDrawingWithTenTimesAsManyOutOfView outlines 200 solid cubes, with 5,000 more behind
// the camera and then with 50,000.
func BenchmarkDebugDrawingWithTenTimesAsManyOutOfView(b *testing.B) {
	recorder := func(unseen int) func() time.Duration {
		scene, camera, mesh := facet.NewScene("field"), facet.NewCamera(640, 360), cube(nil, facet.Vector3{})
		d := &facet.Debugger{Show: facet.DebugWireframe | facet.DebugNormals | facet.DebugBounds}
		for i := range 200 + unseen {
			model := facet.NewModel("cube", mesh)
			model.AddChildren(facet.NewBoundingAABB("box", 1, 1, 1))
			model.SetLocalPosition(float32(i%20*2-20), -3, float32(i/20*2-50))
			if i >= 200 {
				model.Move(0, 0, 50)
			}
			scene.Root.AddChildren(model)
		}
		return func() time.Duration {
			start := time.Now()
			camera.Clear()
			d.Draw(camera, scene, nil)
			defer camera.Image()
			return time.Since(start)
		}
	}
	ratio(b, recorder(5_000), recorder(50_000))
}
