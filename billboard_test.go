package facet_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

func billboard(m *facet.Material, mode facet.BillboardMode) *facet.Material {
	m.BillboardMode = mode
	return m
}

func TestBillboardsFaceTheCameraInTheirOwnWays(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := textured(2, red, green, blue, white)
		s.add(square(material, 1, 0)).Rotate(1, 1, 0, 2)
		upright := func(area image.Rectangle) {
			s.Helper()
			s.shoot().want(area.Min.X, area.Min.Y, red).want(area.Max.X-1, area.Min.Y, green).
				want(area.Min.X, area.Max.Y-1, blue).want(area.Max.X-1, area.Max.Y-1, white).
				want(area.Min.X-1, 32, empty).want(32, area.Min.Y-1, empty).want(32, area.Max.Y, empty)
		}
		from := func(eye facet.Vector3) {
			s.camera.SetLocalPositionVec(eye)
			s.camera.LookAt(facet.Vector3{}, up)
		}
		for _, material.BillboardMode = range []facet.BillboardMode{facet.BillboardModeFixedVertical, facet.BillboardModeAll} {
			for _, eye := range []facet.Vector3{vec(-4, 0, 0), vec(0, 3.2, -2.4), vec(0, 4, 0)} {
				from(eye)
				upright(middle)
			}
		}
		material.BillboardMode = facet.BillboardModeHorizontal
		from(vec(-4, 0, 0))
		upright(middle)
		s.camera.SetPerspective(false)
		s.camera.SetOrthoScale(8)
		from(vec(2, 2*float32(math.Sqrt(3)), 0)) // From 60° above, it is half as high.
		upright(image.Rect(24, 28, 40, 36))

		s.camera.SetPerspective(true)
		from(vec(0, 0, 4))
		s.camera.Move(-2, 0, 0)
		material.BillboardMode = facet.BillboardModeFixedVertical
		s.shoot().want(40, 24, red).want(55, 39, white).want(56, 32, empty)
		// Turned to the eye, its right edge is 2 + 2/√5 across at a depth of 4 − 1/√5: column 58.07.
		material.BillboardMode = facet.BillboardModeAll
		s.shoot().want(57, 33, white).want(58, 33, empty)
	})
}

func TestANegativeScaleFlipsABillboard(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sprite := s.place(square(billboard(textured(2, red, green, blue, white), facet.BillboardModeAll), 1, 0), 0, 0, -4)
		for scale, topLeft := range map[facet.Vector3]facet.Color{vec(-1, 1, 1): green, vec(1, -1, 1): blue, vec(-1, -1, 1): white} {
			sprite.SetLocalScaleVec(scale)
			s.shoot().want(26, 26, topLeft)
		}
		sprite.SetLocalScale(1, 1, 1)
		sprite.Unparent()
		s.copies(sprite, facet.NewMatrix4Scale(-1, 1, 1).Mult(facet.NewMatrix4Translate(0, 0, -4)))
		s.shoot().want(26, 26, green)
	})
}

func TestASkinnedBillboardTurnsAsAWhole(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, puppetFile(facet.Vector3{}, vec(2, 0, 0)))
		poseAt(s, s.scene.Root, "move", 1)
		s.camera.SetLocalPosition(0, 0, 4)
		front := s.shoot().want(48, 32, red)
		s.scene.Get("Rig/Body").(*facet.Model).Mesh().MeshParts[0].Material.BillboardMode = facet.BillboardModeHorizontal
		s.camera.SetLocalPosition(0, 0, -4)
		s.camera.SetLocalRotation(facet.NewMatrix4Scale(-1, 1, -1))
		s.shoot().wantSame(front)
	})
}

func TestOnlyBillboardsHaveLooseBounds(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// Edge on at x = 6, it is out of view. Turned, it reaches x = 3.
		mesh := polygons(flat(red), 4, vec(-3, -1, 0), vec(0, -1, 0), vec(0, 1, 0), vec(-3, 1, 0))
		for _, copied := range []bool{false, true} {
			s.only()
			model := s.place(mesh, 6, 0, -4)
			model.Rotate(0, 1, 0, math.Pi/2)
			if copied {
				model.Unparent()
				s.copies(model, facet.NewMatrix4Translate(6, 0, -4))
			}
			for range 2 {
				mesh.MeshParts[0].Material = flat(red)
				s.shoot()
				s.wantParts(0)
				mesh.MeshParts[0].Material.BillboardMode = facet.BillboardModeFixedVertical
				s.shoot().wantOnly(image.Rect(56, 24, 64, 40), red, empty)
			}
		}
	})
}

func TestCullingLosesNoBillboardUnderUnevenScales(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetPerspective(false)
		s.camera.SetOrthoScale(8)
		r := rand.New(rand.NewPCG(6, 1))
		scale := func() facet.Matrix4 {
			return facet.NewMatrix4Scale(1+5*r.Float32(), 1, 0.1).Mult(facet.NewMatrix4Rotate(0, 1, 0, float32(r.IntN(2))*math.Pi/2))
		}
		for i := range 60 {
			s.only()
			sprite := facet.NewModel("", square(billboard(flat(red), facet.BillboardMode(1+i%3)), 0.5, 0))
			inner, outer := scale(), facet.NewMatrix4()
			if i%2 == 0 {
				inner, outer = outer, inner
			}
			field := s.copies(sprite, inner)
			field.SetWorldTransform(outer.Mult(facet.NewMatrix4Translate(4+2*r.Float32(), 0, -4)))
			culled := s.shoot()
			field.Template().(*facet.Model).SetFrustumCulling(false)
			s.shoot().wantSame(culled)
		}
	})
}
