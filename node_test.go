package facet_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// place adds a model of a mesh at a position.
func (s *studio) place(mesh *facet.Mesh, x, y, z float32) *facet.Model {
	model := s.add(mesh)
	model.SetLocalPosition(x, y, z)
	return model
}

// copies adds an Instances node with a copy for each transform.
func (s *studio) copies(template facet.INode, transforms ...facet.Matrix4) *facet.Instances {
	field := facet.NewInstances("field", template)
	for _, transform := range transforms {
		field.Add(transform)
	}
	s.scene.Root.AddChildren(field)
	return field
}

func (s *studio) wantParts(want int) {
	s.Helper()
	if got := s.camera.Stats().Parts; got != want {
		s.Errorf("%d parts were drawn, want %d", got, want)
	}
}

func TestMasksChooseWhoSeesWhat(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		const player, minimap facet.RenderMask = 1, 2
		marker, standIn := s.add(square(flat(red), 1, -4)), s.add(square(flat(blue), 1, -2))
		s.add(square(flat(green), 9, -8))
		if marker.RenderMask() != math.MaxUint32 || s.camera.RenderMask()|facet.RenderMaskShadowCast != math.MaxUint32 {
			s.Errorf("the masks start as %x and %x", marker.RenderMask(), s.camera.RenderMask())
		}
		marker.SetRenderMask(minimap)
		standIn.SetRenderMask(facet.RenderMaskShadowCast)
		s.shoot().wantOnly(middle, red, green)

		other := &studio{s.T, s.scene, s.camera.Clone().(*facet.Camera)}
		other.camera.SetRenderMask(player)
		other.shoot().wantOnly(middle, green, green)
		s.shoot().wantOnly(middle, red, green)

		other.only()
		field := other.copies(facet.NewModel("", square(flat(blue), 1, -4)), facet.NewMatrix4())
		other.shoot().wantOnly(middle, blue, empty)
		field.SetRenderMask(minimap)
		other.shoot().wantOnly(middle, empty, empty)
	})
}

func TestLayerAndThenPriorityOrderTheDrawing(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		first, second := s.add(square(flat(red), 1, -4)), s.add(square(flat(green), 1, -4))
		s.shoot().wantOnly(middle, green, empty)
		second.SetPriority(-1)
		s.shoot().wantOnly(middle, red, empty)
		first.SetPriority(127)
		second.SetLayer(1)
		s.shoot().wantOnly(middle, green, empty)
		second.Move(0, 0, -1) // Depth still counts.
		s.shoot().wantOnly(middle, red, empty)

		s.only(square(glass(red, 1), 0.5, -2))
		group := facet.NewRenderGroup("")
		group.AddChildren(s.copies(facet.NewModel("", square(glass(blue, 1), 1, -4)), facet.NewMatrix4()))
		s.scene.Root.AddChildren(group)
		s.shoot().wantOnly(middle, red, empty)
		group.SetLayer(1)
		s.shoot().wantOnly(middle, blue, empty)
	})
}
