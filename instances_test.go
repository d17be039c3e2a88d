package facet_test

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

func TestEachCopyHasItsOwnPlaceColourAndVisibility(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		template := facet.NewModel("tile", square(flat(white), 0.25, 0))
		template.SetLocalPosition(9, 9, 9)
		copies := facet.NewInstances("tiles", template)
		copies.SetLocalPosition(0, 0, -2)
		s.scene.Root.AddChildren(copies)
		for _, x := range []float32{-1, 0, 1, 50} {
			copies.Add(facet.NewMatrix4Translate(x, 0, 0))
		}
		copies.SetInstanceColor(2, red)
		copies.SetInstanceVisible(1, false)
		s.shoot().want(16, 32, white).want(32, 32, empty).want(48, 32, red)
		if parts := s.camera.Stats().Parts; parts != 2 {
			s.Errorf("%d parts were drawn, want only the 2 in view", parts)
		}

		copies.SetInstanceTransform(3, facet.NewMatrix4Translate(0, 1, 0))
		copies.SetInstanceColor(3, blue)
		copies.Remove(0)
		s.shoot().want(16, 32, empty).want(32, 16, blue)
		wantVector(s.T, "the corner of the bounds", copies.TightBounds().Max, vec(1.25, 1.25, -2))

		original := s.scene
		s.scene = original.Clone()
		s.scene.Get("tiles").(*facet.Instances).SetInstanceVisible(0, false)
		s.shoot().want(32, 16, empty).want(48, 32, red)
		s.scene = original
		s.shoot().want(32, 16, blue)
		wantPanic(s.T, "no copy 3, only 3", func() { copies.InstanceColor(3) })
	})
}

func TestCopiesFollowChangesToTheirTemplate(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh := square(flat(red), 1, -2)
		copies := facet.NewInstances("", facet.NewModel("", mesh))
		copies.Add(facet.NewMatrix4Translate(50, 0, 0))
		s.scene.Root.AddChildren(copies)
		s.shoot().want(32, 32, empty)
		copies.Template().Move(-50, 0, 0)
		s.shoot().want(32, 32, red)
		copies.Template().Move(100, 0, 0)
		s.shoot().want(32, 32, empty)
		for i := range mesh.VertexPositions {
			mesh.VertexPositions[i].X -= 100
		}
		mesh.UpdateBounds()
		s.shoot().want(32, 32, red)
	})
}

func TestCopiesLookLikeTheSameNumberOfModels(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		r := rand.New(rand.NewPCG(8, 9))
		tree := facet.NewModel("trunk", cube(nil, facet.Vector3{}))
		crown := facet.NewInstances("crown", facet.NewModel("leaf", cube(glass(green, 0.5), up)))
		crown.Add(facet.NewMatrix4Translate(0, 0.5, 0))
		tree.AddChildren(crown)
		copies, models := facet.NewInstances("", tree), facet.NewNode("")
		for range 300 {
			place := facet.NewMatrix4Translate(float32(r.IntN(60)-30), float32(r.IntN(60)-30), float32(r.IntN(60)-30))
			copies.Add(place)
			clone := tree.Clone()
			clone.SetWorldTransform(place)
			models.AddChildren(clone)
		}
		var pictures []picture
		for _, forest := range []facet.INode{copies, models} {
			forest.SetLocalScale(-2, 1, 0.5)
			forest.SetLocalPosition(3, 0, -8)
			s.only()
			s.scene.Root.AddChildren(forest)
			pictures = append(pictures, s.shoot())
		}
		pictures[0].wantSame(pictures[1])
		if s.camera.Stats().Triangles < 100 {
			s.Error("hardly anything was in view")
		}
	})
}

func TestMovingCopiesAllocatesNothing(t *testing.T) {
	scene, camera := facet.NewScene(""), facet.NewCamera(64, 64)
	camera.SetBackend(facet.BackendCPU)
	copies, step := facet.NewInstances("", facet.NewModel("", cube(nil, facet.Vector3{}))), 0
	scene.Root.AddChildren(copies)
	for range 500 {
		copies.Add(facet.NewMatrix4())
	}
	wantNoAllocations(t, 4, func() {
		step++
		for i := range copies.Len() {
			copies.SetInstanceTransform(i, facet.NewMatrix4Translate(float32(i%25+step%4), 0, float32(-i/25)))
		}
		camera.Clear()
		camera.RenderScene(scene)
	})
}

// The template is gathered once for all the instances, so what differs between them is chosen within that.
func TestOneInstanceFadesWhileItsNeighboursStaySolid(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		row := s.copies(facet.NewModel("", square(flat(red), 0.5, 0)),
			facet.NewMatrix4Translate(-2, 0, -4), facet.NewMatrix4Translate(0, 0, -4), facet.NewMatrix4Translate(2, 0, -4))
		row.SetInstanceColor(1, facet.NewColor(1, 1, 1, 0.5))
		s.shoot().want(16, 32, red).want(32, 32, facet.NewColor(1, 0, 0, 0.5)).want(48, 32, red)
	})
}

func TestNestedInstancesMultiplyTheirTransformsAndTints(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		column := facet.NewInstances("", facet.NewModel("", square(flat(white), 0.5, 0)))
		column.Add(facet.NewMatrix4Translate(0, 2, 0))
		column.SetInstanceColor(column.Add(facet.NewMatrix4Translate(0, -2, 0)), facet.NewColor(1, 1, 0, 1))
		grid := s.copies(column, facet.NewMatrix4Translate(-2, 0, -4), facet.NewMatrix4Translate(2, 0, -4))
		grid.SetInstanceColor(1, facet.NewColor(0, 1, 1, 1))
		s.shoot().want(16, 16, white).want(16, 48, facet.NewColor(1, 1, 0, 1)).want(48, 16, facet.NewColor(0, 1, 1, 1)).want(48, 48, green)
		s.wantParts(4)
	})
}
