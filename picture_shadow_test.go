package facet_test

import (
	"image"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// shadowWall adds the wall in an ambient light of ¼, and a sun of ½ that casts shadows straight at it.
func (s *studio) shadowWall() *facet.DirectionalLight {
	s.wall(false)
	s.scene.World.AmbientLight.SetEnergy(0.25)
	sun := facet.NewDirectionalLight("", 1, 1, 1, 0.5)
	sun.CastShadows = true
	s.light(sun, 0, 0, 0)
	return sun
}

func TestASunsShadowFallsFromBehindTheCamera(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sun, caster := s.shadowWall(), s.add(square(nil, 1, 3))
		for _, perPixel := range []bool{false, true} {
			s.scene.World.PerPixelLighting = perPixel
			s.shoot().wantOnly(image.Rect(16, 16, 48, 48), grey(0.25), grey(0.75))
		}
		caster.SetRenderMask(facet.RenderMaskAll)
		s.shoot().want(32, 32, grey(0.75))
		caster.SetRenderMask(facet.RenderMaskShadowCast) // A shadow proxy, in plain view.
		caster.Move(0, 0, -4)
		s.shoot().wantOnly(image.Rect(16, 16, 48, 48), grey(0.25), grey(0.75))
		sun.CastShadows = false
		s.shoot().want(32, 32, grey(0.75))
	})
}

func TestCutOutsAndPosedFiguresCastShadowsButGlassDoesNot(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.shadowWall()
		leaf := textured(2, white, empty)
		leaf.TransparencyMode = facet.TransparencyModeAlphaClip
		s.add(square(leaf, 1, 3))
		s.add(square(glass(red, 0.9), 4, 2))
		s.shoot().wantOnly(image.Rect(16, 16, 32, 48), grey(0.25), grey(0.75))

		figure := loaded(s, puppetFile(vec(9, 0, 1), vec(-8, 0, 0))).Get("Rig")
		s.scene.Root.AddChildren(figure)
		s.shoot().want(48, 32, grey(0.75))
		poseAt(s, figure, "move", 1)
		s.shoot().want(48, 32, grey(0.25))
	})
}

func TestASurfaceDoesNotShadowItselfAtAnyAngle(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sun := s.shadowWall()
		sun.ShadowMapSize = 128
		for _, degrees := range []float64{20, 45, 70, 85, 88} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			sun.LookAt(vec(0.6*float32(sin), 0.8*float32(sin), -float32(cos)), vec(1, 1, 1))
			s.shoot().wantArea(image.Rect(0, 0, 64, 64), grey(0.25+0.5*float32(cos)))
		}
	})
}

func TestAShadowsEdgeIsSoftAndStandsStillAsTheCameraMoves(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sun := s.shadowWall()
		sun.ShadowMapSize, sun.ShadowDistance = 64, 4
		s.add(square(nil, 0.7, 3)).Rotate(0, 0, 1, 0.3)
		still, between := s.shoot(), 0
		for x := range 32 {
			if !still.has(x, 32, grey(0.25)) && !still.has(x, 32, grey(0.75)) {
				between++
			}
		}
		if between < 2 || between > 8 {
			s.Errorf("%d pixels of an edge lie between light and shadow, want about three texels' worth", between)
		}
		for step := 1; step <= 6; step++ { // One pixel each, which is no whole number of texels.
			s.camera.SetLocalPosition(float32(step)/16, 0, 0)
			moved := s.shoot()
			for x := 8; x < 56; x++ {
				moved.want(x-step, 30, still.At(x, 30))
			}
		}
	})
}

func TestSpotsAndSunsCastShadowsSideBySide(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		sun := s.shadowWall()
		sun.SetColor(red)
		sun.ShadowMapSize = 512
		s.scene.World.AmbientLight.SetEnergy(0)
		spot := facet.NewSpotLight("", 0, 0, 1, 1e4)
		spot.CastShadows, spot.InnerAngle = true, 0.7
		s.light(spot, 0, 0, 4)
		s.add(square(nil, 0.5, 1)) // Half-way from the spot, so that shadow is twice its size.
		half := grey(0.5).R
		s.shoot().wantArea(image.Rect(25, 25, 39, 39), black).wantArea(image.Rect(41, 17, 47, 47), facet.NewColor(half, 0, 0, 1)).
			wantArea(image.Rect(49, 0, 64, 64), facet.NewColor(half, 0, 1, 1))
	})
}

func TestASteadyFrameWithEveryEffectAllocatesNothing(t *testing.T) {
	s := &studio{t, facet.NewScene(""), facet.NewCamera(64, 64)}
	s.camera.SetBackend(facet.BackendCPU)
	s.camera.SetAntialiasing(true)
	s.shadowWall()
	s.scene.World.FogOn = true
	m := s.wall(true)
	m.Texture, m.Specular = facet.NewTexture(imageOf(2, red, green, blue, white)), 0.1
	m.Texture.Mipmaps, m.NormalTexture, m.LightMap = true, m.Texture, m.Texture
	for i := range 12 {
		spot := facet.NewSpotLight("", 1, 1, 1, 1)
		spot.CastShadows, spot.ShadowMapSize = true, 64
		s.light(spot, float32(i)/6, 0, 0)
	}
	s.add(cube(nil, vec(0, 0, -1))).LightGroup = facet.NewLightGroup(facet.NewCubeLight("", facet.Box{Max: vec(1, 1, 1)}))
	wantNoAllocations(t, 4, func() {
		s.camera.Clear()
		s.camera.RenderScene(s.scene)
	})
}
