package facet_test

import (
	"image"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

func (s *studio) skyShot(sky facet.Sky, toward facet.Vector3) picture {
	s.scene.World.Sky = sky
	s.camera.LookAt(s.camera.WorldPosition().Add(toward), up)
	return s.shoot()
}

func TestAGradientSkyRunsFromGroundToZenith(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sky := facet.Sky{Zenith: blue, Horizon: white, Ground: green}
		s.camera.SetLocalPosition(5000, -300, 20)
		s.camera.SetFieldOfView(0.01)
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.skyShot(sky, up).want(32, 32, blue)
			s.skyShot(sky, vec(0, -1, 0)).want(32, 32, green)
			s.skyShot(sky, vec(1, 0, 1)).want(32, 32, white)
			s.skyShot(sky, vec(0, 100, -173.2)).want(32, 32, facet.NewColor(0.25, 0.25, 1, 1)) // (1 − sin 30°)² of the haze.
		}
	})
}

func TestAPanoramaIsNeitherMirroredNorUpsideDown(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sky := facet.Sky{Panorama: facet.NewTexture(imageOf(4, black, red, green, white, white, blue, white, black))}
		quarters := func(p picture, topLeft, topRight, bottomLeft, bottomRight facet.Color) {
			s.Helper()
			p.wantArea(image.Rect(0, 0, 31, 31), topLeft).wantArea(image.Rect(33, 0, 64, 31), topRight).
				wantArea(image.Rect(0, 33, 31, 64), bottomLeft).wantArea(image.Rect(33, 33, 64, 64), bottomRight)
		}
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			sky.Rotation = 0
			quarters(s.skyShot(sky, vec(0, 0, -1)), red, green, blue, white)
			quarters(s.skyShot(sky, vec(1, 0, 0)), green, white, white, black)
			quarters(s.skyShot(sky, vec(0, 0, 1)), white, black, black, white)
			sky.Rotation = math.Pi / 2
			quarters(s.skyShot(sky, vec(-1, 0, 0)), red, green, blue, white)
		}
	})
}

func TestTheSkyIsDrawnOnceBehindEverythingWithNoDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sky := facet.Sky{Zenith: blue, Horizon: blue, Ground: blue}
		s.add(square(flat(red), 24, -96))
		s.skyShot(sky, vec(0, 0, -1)).wantOnly(middle, red, blue)
		if depth := s.camera.AppendDepth(nil); !math.IsInf(float64(depth[0]), 1) {
			s.Errorf("the sky has a depth of %v", depth[0])
		}
		s.scene.World.FogOn, s.scene.World.FogRange = true, [2]float32{}
		s.shoot().wantOnly(middle, black, blue)
		s.scene.World.FogOn = false
		s.shoot()
		s.only()
		s.scene.World.Sky = facet.Sky{Zenith: green, Horizon: green, Ground: green}
		s.camera.RenderScene(s.scene)
		s.picture().wantOnly(middle, red, blue)
		for _, toward := range []facet.Vector3{up, vec(0.1, -1, 0), vec(0, 0.3, 1)} {
			s.camera.SetFieldOfView(170)
			s.skyShot(sky, toward).wantOnly(middle, blue, blue)
		}
		s.camera.SetAntialiasing(true)
		s.shoot().wantOnly(middle, blue, blue)
	})
}

func TestAChangingSkyAllocatesNothing(t *testing.T) {
	scene, camera := facet.NewScene(""), facet.NewCamera(64, 64)
	camera.SetBackend(facet.BackendCPU)
	scene.World.Sky = facet.Sky{Zenith: blue, Horizon: white}
	wantNoAllocations(t, 4, func() {
		scene.World.Sky.Zenith.R += 0.001
		camera.Clear()
		camera.RenderScene(scene)
	})
}
