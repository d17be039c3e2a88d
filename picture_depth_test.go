package facet_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// crossing returns two quads that pass through each other at x = 0. The first is nearer on the left.
func crossing() (left, right []facet.Vector3) {
	return []facet.Vector3{vec(-1, -1, -2), vec(1, -1, -4), vec(1, 1, -4), vec(-1, 1, -2)},
		[]facet.Vector3{vec(-1, -1, -4), vec(1, -1, -2), vec(1, 1, -2), vec(-1, 1, -4)}
}

func TestDepthIsTestedInsideOneMesh(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		left, right := crossing()
		material := flat(white)
		material.BackfaceCulling = false
		mesh := polygons(material, 4, slices.Concat(left, right)...)
		mesh.VertexColors = [][]facet.Color{{red, red, red, red, green, green, green, green}}
		s.add(mesh)
		for range 2 {
			s.shoot().want(28, 32, red).want(35, 32, green)
			slices.Reverse(mesh.MeshParts[0].Indices)
			mesh.UpdateBounds()
		}
	})
}

func TestSurfacesATenthOfAPercentApartDoNotZFight(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetFar(1000)
		for _, d := range []float32{0.2, 3, 70, 900} {
			s.only(square(flat(red), d, -d), square(flat(blue), d, -d*1.001))
			s.shoot().wantArea(image.Rect(0, 0, 64, 64), red)
		}
	})
}

func TestRendersBetweenClearsHideEachOtherByDepth(t *testing.T) {
	projections := map[string]func(*facet.Camera){
		"the same projection": func(*facet.Camera) {},
		"another range":       func(c *facet.Camera) { c.SetNear(1); c.SetFar(10) },
		"orthographic":        func(c *facet.Camera) { c.SetPerspective(false); c.SetOrthoScale(6) },
		"another ortho ":      func(c *facet.Camera) { c.SetFar(20) },
	}
	for name, change := range projections {
		t.Run(name, func(t *testing.T) {
			onEachBackend(t, func(s *studio) {
				s.camera.SetPerspective(name != "another ortho ")
				s.camera.SetOrthoScale(6)
				left, right := crossing()
				s.only(polygons(flat(red), 4, left...))
				s.shoot()
				change(s.camera)
				for _, later := range []*facet.Mesh{polygons(flat(green), 4, right...), square(flat(blue), 9, -5), square(glass(white, 0.5), 9, -6)} {
					s.only(later)
					s.camera.RenderScene(s.scene)
				}
				s.picture().want(28, 32, red).want(35, 32, green).want(2, 2, blue)
			})
		})
	}
}

func TestALaterRenderWinsOrLosesByASmallDepthDifference(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// One coarse step of the Kage back end is 0.68% here, so these fall on both sides of one.
		for i := range 12 {
			d := 2 + 0.0015*float32(i)
			s.only(square(flat(red), 1, -d))
			s.shoot()
			s.only(square(flat(blue), 1, -d*1.0005))
			s.camera.RenderScene(s.scene)
			s.picture().want(32, 32, red)
			s.only(square(flat(green), 1, -d*0.9995))
			s.camera.RenderScene(s.scene)
			s.picture().want(32, 32, green)
		}
	})
}

func TestClearForgetsDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.only(square(flat(red), 1, -1))
		s.shoot()
		s.only(square(flat(blue), 2, -4))
		s.shoot().wantOnly(image.Rect(16, 16, 48, 48), blue, empty)
		s.camera.ClearWithColor(facet.NewColor(0, 1, 0, 0.5))
		s.picture().wantArea(image.Rect(0, 0, 64, 64), facet.NewColor(0, 1, 0, 0.5))
	})
}

func TestTheLaterOfTwoCoplanarSurfacesShowsFromAnyAngle(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		floor := func(m *facet.Material, half float32) *facet.Mesh {
			return polygons(m, 4, vec(-half, 0, half), vec(half, 0, half), vec(half, 0, -half), vec(-half, 0, -half))
		}
		rug := floor(flat(red), 1.3)
		for i := range 24 {
			sin, cos := math.Sincos(float64(i))
			s.camera.SetLocalPosition(3*float32(sin), 0.2+0.1*float32(i), 3*float32(cos))
			s.camera.LookAt(facet.Vector3{}, up)
			s.only(rug)
			alone := s.shoot()
			s.only(floor(flat(blue), 40), rug)
			laid := s.shoot()
			for p := range 64 * 64 {
				if alone.has(p%64, p/64, red) != laid.has(p%64, p/64, red) {
					s.Fatalf("view %d: the floor shows through at (%d, %d)", i, p%64, p/64)
				}
			}
		}
	})
}

func TestCamerasKeepTheirOwnPicturesAndDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.only(cube(flat(red), vec(0, 0, -2)), cube(flat(blue), vec(0, 0, -4)))
		behind := &studio{s.T, s.scene, facet.NewCamera(30, 20)}
		behind.camera.SetBackend(s.camera.Backend())
		behind.camera.SetLocalPosition(0, 0, -6)
		behind.camera.LookAt(facet.Vector3{}, up)
		s.camera.Clear()
		behind.camera.Clear()
		s.camera.RenderScene(s.scene)
		behind.camera.RenderScene(s.scene)
		s.picture().want(32, 32, red)
		behind.picture().want(15, 10, blue)
	})
}

func TestOrthographicViewsKeepSizeAndDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetPerspective(false)
		s.camera.SetOrthoScale(4) // 16 pixels to a unit.
		s.camera.SetNear(-5)
		s.only(square(flat(red), 1, -90), square(flat(blue), 3, -90.01), square(flat(green), 3, -101), square(flat(green), 3, 6))
		s.shoot().wantOnly(image.Rect(16, 16, 48, 48), red, blue)
		s.only(square(textured(2, red, green), 1, 4))
		s.shoot().wantArea(image.Rect(16, 16, 32, 48), red).wantArea(image.Rect(32, 16, 48, 48), green)
	})
}

func TestResizeKeepsTheVerticalAngle(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(flat(red), 1, -2))
		s.shoot()
		s.camera.Resize(100, 40)
		s.shoot().wantOnly(image.Rect(40, 10, 60, 30), red, empty)
	})
}
