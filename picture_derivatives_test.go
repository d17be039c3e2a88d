package facet_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/facet3d/facet"
)

// wantBesideAnOccluder shows a material in the middle 32×32 pixels, behind a blue square whose edges cut
// through the 2×2 quads over which derivatives are taken.
func (s *studio) wantBesideAnOccluder(m *facet.Material, want color.Color) {
	s.Helper()
	s.only(square(m, 1, -2), square(flat(blue), 5.0/32, -1))
	s.shoot().wantArea(image.Rect(27, 27, 37, 37), blue).
		wantArea(image.Rect(16, 16, 48, 27), want).wantArea(image.Rect(16, 37, 48, 48), want).
		wantArea(image.Rect(16, 27, 27, 37), want).wantArea(image.Rect(37, 27, 48, 37), want)
}

// A pixel spans a black stripe and a white one, so any finer level than the right one is not grey.
func TestTheMipLevelIsRightBesideAnOccluder(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		texels := make([]color.Color, 128*128)
		for i := range texels {
			texels[i] = []color.Color{black, white}[i/2%2]
		}
		m := textured(128, texels...)
		m.Texture.Mipmaps = true
		s.only(square(m, 1, -2))
		grey := s.shoot().RGBAAt(20, 20)
		if grey.R < 100 || grey.R > 200 {
			s.Fatalf("with no occluder, the stripes are %v", grey)
		}
		s.wantBesideAnOccluder(m, grey)
	})
}

func TestAUserShaderTakesDerivativesBesideAnOccluder(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		shader, err := facet.NewShader([]byte(`
func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
	sum := vec2(0)
	for i := 0; i < 4; i++ {
		sum += uv
	}
	return vec4(8*abs(dfdx(sum.x)), 4*fwidth(sum.y), 0, 1)
}`))
		if err != nil {
			s.Fatal(err)
		}
		m := flat(white)
		m.SetShader(shader)
		s.wantBesideAnOccluder(m, color.RGBA{255, 128, 0, 255}) // uv changes by 1/32 from pixel to pixel.
	})
}
