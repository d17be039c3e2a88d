package facet_test

import (
	"slices"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// BenchmarkPreparingAnEditedMesh prepares a grid of 65,536 vertices from nothing, and after an edit.
func BenchmarkPreparingAnEditedMesh(b *testing.B) {
	mesh := facet.NewPlaneMesh(256, 256)
	ratio(b, func() time.Duration {
		fresh := mesh.Clone()
		return timed(func() { fresh.Dimensions() })()
	}, timed(func() {
		mesh.UpdateBounds()
		mesh.Dimensions()
	}))
}

// BenchmarkAWireframe draws a sphere of 20,480 triangles on the CPU, and then its 30,720 edges.
func BenchmarkAWireframe(b *testing.B) {
	solid, wire := facet.NewIcosphereMesh(5), facet.NewIcosphereMesh(5)
	edges := &facet.MeshPart{Topology: facet.TopologyLines}
	for t := range slices.Chunk(wire.MeshParts[0].Indices, 3) {
		for i := range 3 {
			if from, to := t[i], t[(i+1)%3]; from < to {
				edges.Indices = append(edges.Indices, from, to)
			}
		}
	}
	wire.MeshParts[0], wire.VertexNormals = edges, nil
	painter := func(mesh *facet.Mesh) func() time.Duration {
		scene, camera := facet.NewScene("sphere"), facet.NewCamera(640, 360)
		camera.SetBackend(facet.BackendCPU)
		camera.SetLocalPosition(0, 0, 2.2)
		scene.Root.AddChildren(facet.NewModel("sphere", mesh))
		return timed(func() {
			camera.Clear()
			camera.RenderScene(scene)
			camera.Image()
		})
	}
	ratio(b, painter(solid), painter(wire))
}
