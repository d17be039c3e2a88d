package facet_test

import (
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// The baseline draws as many models, which stand still.
func BenchmarkTwentyThousandParticles(b *testing.B) {
	scene, step := blizzard()
	still, camera := facet.NewScene(""), facet.NewCamera(64, 64)
	camera.SetBackend(facet.BackendCPU)
	mesh := square(glass(white, 0.5), 0.4, 0)
	mesh.MeshParts[0].Material.BillboardMode = facet.BillboardModeFixedVertical
	for _, system := range scene.Root.Children() {
		for _, p := range system.(*facet.ParticleSystem).Particles() {
			model := facet.NewModel("", mesh)
			model.SetLocalPositionVec(p.Position)
			still.Root.AddChildren(model)
		}
	}
	frame := func(scene *facet.Scene, step func()) func() time.Duration {
		return func() time.Duration {
			start := time.Now()
			step()
			camera.Clear()
			camera.RenderScene(scene)
			return time.Since(start)
		}
	}
	models, particles := frame(still, func() {}), frame(scene, step)
	for range 20 { // The camera's memory grows to its size.
		models()
		particles()
	}
	b.ReportAllocs()
	ratio(b, models, particles)
}
