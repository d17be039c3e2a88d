package facet_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// BenchmarkBakingTenTimesTheModels bakes each tile of a floor of 500 and of 5,000, with a light over every tenth.
func BenchmarkBakingTenTimesTheModels(b *testing.B) {
	bake := func(count int) func() {
		scene := facet.NewScene("")
		for i := range count {
			x, z := 2*float32(i%50), 2*float32(i/50)
			scene.Root.AddChildren(placed(facet.NewModel("", facet.NewPlaneMesh(3, 3)), x, 0, z))
			if i%10 == 0 {
				light := placed(facet.NewPointLight("", 1, 1, 1, 1), x, 1, z)
				light.SetRange(3)
				scene.Root.AddChildren(light)
			}
		}
		return func() {
			for _, tile := range scene.Root.SearchTree().Models() {
				tile.BakeLighting(0)
			}
		}
	}
	ratio(b, timed(bake(500)), timed(bake(5000)))
}

// BenchmarkBakingTenTimesTheTriangles bakes light and occlusion into the same hills, of 5,000 and 50,000 triangles.
func BenchmarkBakingTenTimesTheTriangles(b *testing.B) {
	bake := func(side int) func() {
		mesh, sun := facet.NewPlaneMesh(side, side), facet.NewDirectionalLight("", 1, 1, 1, 1)
		for i, p := range mesh.VertexPositions {
			mesh.VertexPositions[i].Y = float32(math.Sin(float64(9*p.X))*math.Cos(float64(7*p.Z))) / 8
		}
		mesh.AutoNormal()
		sun.LookAt(vec(2, -1, 1), up)
		hills := facet.NewModel("", mesh)
		return func() {
			hills.BakeLighting(0, sun)
			hills.BakeAO(&facet.AOBakeOptions{Distance: 0.3})
		}
	}
	ratio(b, timed(bake(51)), timed(bake(159)))
}
