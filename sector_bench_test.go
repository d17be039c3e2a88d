package facet_test

import (
	"testing"
	"time"

	"github.com/facet3d/facet"
)

func BenchmarkAMovingSectorAmongTenTimesAsMany(b *testing.B) {
	ratio(b, timed(hotel(500)), timed(hotel(5000)))
}

// The chain hangs from a sector, in a scene with a render group: each makes a node ask about its ancestors.
func BenchmarkMovingAChainTenTimesAsDeep(b *testing.B) {
	chain := func(depth int) func() time.Duration {
		scene, room := facet.NewScene(""), facet.NewModel("", facet.NewCubeMesh())
		room.SetSectorType(facet.SectorTypeSector)
		scene.Root.AddChildren(room, facet.NewRenderGroup(""))
		last, mesh := room, facet.NewPrismMesh()
		for range depth {
			link := facet.NewModel("", mesh)
			last.AddChildren(link)
			last = link
		}
		camera := facet.NewCamera(16, 16)
		camera.SetBackend(facet.BackendCPU)
		camera.SectorRendering = true
		return timed(func() {
			room.SetWorldY(0.001 - room.WorldPosition().Y)
			camera.Clear()
			camera.RenderScene(scene)
		})
	}
	ratio(b, chain(1000), chain(10_000))
}
