package facet_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

func TestAHighlightLiesWhereTheLightIsMirroredToTheEye(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		const f0, alphaSquared = 0.2, 1.0 / 16
		m := s.wall(true)
		m.Color = black
		m.Specular = f0
		m.Roughness = 0.5
		// The ray through pixel (47, 32) reflects off the wall towards the light.
		toLight := vec(15.5, -0.5, 32).Unit()
		sun := facet.NewDirectionalLight("", 1, 1, 1, 1)
		s.light(sun, 0, 0, 0)
		sun.LookAt(toLight.Invert(), up)
		specular := func(cosHalfway float32) facet.Color {
			d := cosHalfway*cosHalfway*(alphaSquared-1) + 1
			return grey(toLight.Z * f0 / 4 * alphaSquared / (d * d))
		}
		// At the opposite pixel the eye lies towards the light, and so does the halfway vector.
		s.shoot().want(47, 32, specular(1)).want(16, 31, specular(toLight.Z))
	})
}

func TestTheMipLevelFollowsTheLongerSideOfAPixelsFootprint(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := textured(2, black, white, white, black)
		m.Texture.Mipmaps = true
		s.only(square(m, 2, -2))
		// A pixel covers one texel one way, and 6.6 the other.
		for _, scale := range []facet.Vector2{{X: 32, Y: 32 * 6.6}, {X: 32 * 6.6, Y: 32}} {
			m.UV.Scale = scale
			s.shoot().wantArea(image.Rect(0, 0, 64, 64), grey(0.5))
		}
	})
}

func TestAnEmissiveTextureIsDecodedFromSRGB(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.wall(true)
		m.Color = black
		m.Emissive = grey(0.5)
		m.EmissiveTexture = facet.NewTexture(imageOf(1, grey(0.5)))
		s.shoot().want(32, 32, grey(0.25))
	})
}

func TestAUserShaderFindsItsWorldPositionWithOrWithoutSupersampling(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		shader, err := facet.NewShader([]byte(`func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
			return vec4(WorldPosition(dstPos)/8+0.5, 1)
		}`))
		if err != nil {
			s.Fatal(err)
		}
		m := flat(white)
		m.SetShader(shader)
		s.add(square(m, 9, -2))
		// Rolled a quarter turn, the camera has the world's +Y to its right and −X above it.
		s.camera.SetLocalPosition(3, 0, 0)
		s.camera.Rotate(0, 0, 1, math.Pi/2)
		for _, antialias := range []bool{false, true} {
			s.camera.SetAntialiasing(antialias)
			// On the wall, pixel (47, 23) is 15.5/16 right of the view's axis and 8.5/16 above it.
			s.shoot().want(47, 23, facet.NewColor((3-8.5/16)/8+0.5, 15.5/16/8+0.5, -2.0/8+0.5, 1))
		}
	})
}

func TestHistoryBelowShowsOnlyThroughWhatThePictureLeavesUncovered(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, m := range []*facet.Material{flat(red), glass(blue, 0.5)} {
			s.only(square(m, 1, -2))
			s.shoot()
			s.camera.Accumulate(facet.AccumulateBelow, 0.5)
		}
		// Half of the red is kept, and the glass lets half of that through.
		s.picture().want(32, 32, color.RGBA{R: 64, B: 128, A: 191})
	})
}
