package facet_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

func TestSpritesKeepTheirPixelsAndAreHiddenByDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.only(polygons(flat(black), 4, vec(0, -9, -2), vec(9, -9, -2), vec(9, 9, -2), vec(0, 9, -2)))
			s.shoot()
			tile := facet.Sprite3D{Texture: quarters().Texture, WorldPosition: vec(0, 0, -50), Scale: facet.Vector2{X: 4, Y: 8}}
			s.camera.RenderSprite3D(s.scene, tile, facet.Sprite3D{Texture: tile.Texture, WorldPosition: vec(0, 0, 5), Scale: facet.Vector2{X: 99, Y: 99}})
			s.picture().wantArea(image.Rect(28, 24, 32, 32), red).wantArea(image.Rect(28, 32, 32, 40), blue).want(27, 30, empty).want(33, 30, black)
			tile.DepthOffset, tile.Rotation = 49, math.Pi/2
			s.camera.RenderSprite3D(s.scene, facet.Sprite3D{Texture: facet.NewTexture(imageOf(1, red)), WorldPosition: vec(0, 0, -9)}, tile)
			s.picture().wantArea(image.Rect(32, 28, 40, 32), white).wantArea(image.Rect(24, 28, 32, 32), green)
		}
	})
}

func TestMeshesAndModelsCanBeDrawnOnce(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.shadowWall()
		s.add(square(nil, 0.25, 3))
		s.shoot()
		tile := square(nil, 0.5, 0)
		s.camera.RenderMeshes(s.scene, facet.MeshDraw{Mesh: tile, Transform: facet.NewMatrix4Translate(0, 0, -1), Color: green},
			facet.MeshDraw{Mesh: tile, Transform: facet.NewMatrix4Translate(2, 2, -3)}, facet.MeshDraw{})
		s.picture().want(32, 32, facet.NewColor(0, grey(0.25).G, 0, 1)).want(44, 44, facet.NewColor(0, grey(0.75).G, 0, 1)).want(53, 10, grey(0.75))
		s.camera.Render(s.scene, []facet.ILight{facet.NewAmbientLight("", 1, 0, 0, 1)}, placed(facet.NewModel("", tile), 0, 0, -0.5), nil)
		s.picture().want(32, 32, red)
	})
}

func TestTheNormalImageShowsSolidSurfacesInTheCamerasSpace(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		leaf := textured(2, red, empty)
		leaf.TransparencyMode = facet.TransparencyModeAlphaClip
		placed(s.add(square(leaf, 1, 0)), 0, 0, -2).Rotate(0, 1, 0, float32(math.Asin(0.6)))
		s.add(square(glass(blue, 0.5), 9, -0.5))
		s.scene.World.FogOn, s.camera.RenderNormals = true, true
		s.shoot()
		picture{s.camera.NormalImage(), s.T}.want(28, 32, facet.NewColor(0.8, 0.5, 0.9, 1)).want(36, 32, empty)
		s.camera.Clear()
		picture{s.camera.NormalImage(), s.T}.want(28, 32, empty)
	})
}

func TestAccumulationLeavesTrailsThatFadeAway(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for mode, want := range map[facet.AccumulationMode]color.RGBA{facet.AccumulateAbove: {128, 0, 0, 128}, facet.AccumulateBelow: {255, 0, 0, 255}} {
			s.camera.SetAntialiasing(mode == facet.AccumulateBelow)
			s.only(square(flat(red), 0.25, -2))
			s.shoot()
			s.camera.Accumulate(mode, 0.5)
			s.picture().want(32, 32, red)
			s.scene.Get("mesh").Move(1, 0, 0)
			for frame := range 60 {
				s.shoot()
				s.camera.Accumulate(mode, 0.5+0.4*float32(min(frame, 1)))
				if frame == 0 {
					s.picture().want(32, 32, color.RGBA{127, 0, 0, 127}).want(48, 32, want)
				}
			}
			if got := s.picture().RGBAAt(32, 32); got != (color.RGBA{}) {
				s.Errorf("%v is left of the trail", got)
			}
		}
	})
}

func TestLightingModesAndTheLimitOnLights(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m, sun := s.wall(true), facet.NewDirectionalLight("", 1, 1, 1, 0.5)
		s.light(sun, 0, 0, 0)
		sun.LookAt(vec(0.8, 0, 0.6), up)
		for mode, want := range map[facet.LightingMode]float32{facet.LightingModeDefault: 0, facet.LightingModeFixedNormals: 0.5, facet.LightingModeDoubleSided: 0.3} {
			m.LightingMode = mode
			s.shoot().want(32, 32, grey(want))
		}
		s.only(square(nil, 1, -2))
		s.light(facet.NewPointLight("", 1, 0, 0, 99), 0, 0, 2)
		s.light(facet.NewPointLight("", 0, 1, 0, 99), 0, 0, 1)
		s.camera.MaxLightCount = 1
		s.shoot().want(32, 32, green)
	})
}

func TestTheLimitOnLightsCountsOnlyThoseThatShineForTheCamera(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.MaxLightCount = 1
		s.camera.SetRenderMask(1)
		for name, disable := range map[string]func(*facet.PointLight){
			"masked": func(l *facet.PointLight) { l.SetRenderMask(2) },
			"off":    func(l *facet.PointLight) { l.SetOn(false) },
			"dark":   func(l *facet.PointLight) { l.SetEnergy(0) },
		} {
			s.only(square(nil, 1, -2))
			nearest := facet.NewPointLight(name, 1, 0, 0, 99)
			nearest.SetRange(10)
			disable(nearest)
			s.light(nearest, 0, 0, 0)
			s.light(facet.NewPointLight("", 0, 1, 0, 99), 0, 0, 1)
			s.shoot().want(32, 32, green)
		}
	})
}

// The box around each red light's range reaches the view, but its light does not.
func TestALightThatMissesTheViewDoesNotCount(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.MaxLightCount = 1
		s.camera.SetFieldOfView(90)
		shoot := func(nearest facet.ILight, x, y, z float32) picture {
			s.only(square(nil, 1, -2))
			s.light(nearest, x, y, z)
			s.light(facet.NewPointLight("", 0, 1, 0, 999), 0, 0, 9)
			return s.shoot()
		}
		beside := facet.NewPointLight("", 1, 0, 0, 99)
		beside.SetRange(2)
		shoot(beside, 4, 0, -1).want(32, 32, green) // It is 3/√2 from the view's side.

		spot := facet.NewSpotLight("", 1, 0, 0, 99)
		shoot(spot, 0, 0, 1).want(32, 32, red)
		spot.Rotate(0, 1, 0, 2.5)
		shoot(spot, 0, 0, 1).want(32, 32, green)
		spot.Rotate(0, 1, 0, -1.9) // The edge of its cone is back in view.
		spot.InnerAngle = 0.7
		shoot(spot, 0, 0, 1).want(32, 32, red)
	})
}
