package facet_test

import (
	"image"
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// wantShadow checks that the wall of shadowWall is in shadow in a square so many pixels from its middle
// each way, and nowhere else. It allows a pixel for the soft edge.
func (s *studio) wantShadow(half int) {
	s.Helper()
	p, area := s.shoot(), image.Rect(32-half, 32-half, 32+half, 32+half)
	p.wantArea(area.Inset(1), grey(0.25))
	p.wantArea(image.Rect(0, 0, 64, area.Min.Y-1), grey(0.75)).wantArea(image.Rect(area.Max.X+1, 0, 64, 64), grey(0.75))
}

func TestABillboardCastsTheShadowOfItsTurnedSelf(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, copied := range []bool{false, true} {
			s.only()
			s.shadowWall()
			material, edgeOn := flat(red), facet.NewMatrix4Rotate(0, 1, 0, math.Pi/2)
			sprite := facet.NewModel("", square(material, 1, 0))
			if copied {
				s.copies(sprite, edgeOn.Mult(facet.NewMatrix4Translate(0, 0, 3)))
			} else {
				sprite.SetLocalRotation(edgeOn)
				sprite.Move(0, 0, 3)
				s.scene.Root.AddChildren(sprite)
			}
			s.shoot().want(24, 32, grey(0.75))
			material.BillboardMode = facet.BillboardModeHorizontal
			s.wantShadow(16)
		}
	})
}

func TestAShadowHasTheLevelOfDetailThatTheCameraWouldSee(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.shadowWall()
		s.camera.SetPerspective(true)
		group := facet.NewRenderGroup("") // Its bounding sphere has a radius of √2, and so a size of √2/distance.
		group.AddLevel(facet.NewModel("", square(nil, 1, 0)), 0.3)
		group.AddLevel(facet.NewModel("", square(nil, 0.5, 0)), 0.1)
		field := s.copies(group, facet.NewMatrix4Translate(0, 0, 3))
		s.wantShadow(16)
		field.SetInstanceTransform(0, facet.NewMatrix4Translate(0, 0, 7))
		s.wantShadow(8)
		field.SetInstanceTransform(0, facet.NewMatrix4Translate(0, 0, 20))
		s.shoot().want(32, 32, grey(0.75))
	})
}

func TestAHarvestNodesShadowBecomesItsStumpsAndComesBack(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.shadowWall()
		forest := harvest.NewGroup("")
		forest.RespawnTime = 1
		forest.Add(&harvest.Template{Node: facet.NewModel("", square(nil, 1, 0)), Stump: facet.NewModel("", square(nil, 0.5, 0))}, facet.NewMatrix4Translate(0, 0, 3))
		s.scene.Root.AddChildren(forest.Root)
		manager := harvest.NewManager(forest)
		manager.SetPlayer(1, harvest.Player{Feet: vec(0, 0, 5), Height: 2, Radius: 0.5, Tools: []harvest.Tool{{Damage: 1, Reach: 2}}})
		s.wantShadow(16)
		if err := manager.Hit(1, harvest.Target{Group: forest}, ""); err != nil {
			s.Fatal(err)
		}
		s.wantShadow(8)
		manager.Update(1)
		s.wantShadow(16)
	})
}
