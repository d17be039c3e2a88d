package facet_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestCompositeModes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for mode, want := range map[facet.CompositeMode][2]color.RGBA{ // Over (102, 102, 0), and over nothing.
			facet.CompositeModeNormal:   {{179, 51, 51, 255}, {128, 0, 51, 128}},
			facet.CompositeModeAdditive: {{230, 102, 51, 255}, {128, 0, 51, 128}},
			facet.CompositeModeMultiply: {{102, 51, 0, 255}, {}},
			facet.CompositeModeClear:    {{51, 51, 0, 128}, {}},
		} {
			m := flat(facet.NewColor(1, 0, 0.4, 0.5))
			m.CompositeMode = mode
			s.only(square(m, 2, -2), square(flat(facet.NewColor(0.4, 0.4, 0, 1)), 1.5, -3), square(flat(green), 0.1, -1))
			s.shoot().want(40, 40, want[0]).want(60, 60, want[1]).want(32, 32, green)
		}
	})
}

func TestAnAdditiveFlareOnBlackLeavesNoBox(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, mode := range []facet.TransparencyMode{facet.TransparencyModeAuto, facet.TransparencyModeOpaque} {
			m := textured(2, black, red)
			m.CompositeMode, m.TransparencyMode = facet.CompositeModeAdditive, mode
			s.only(square(m, 1, -2))
			s.shoot().wantOnly(image.Rect(32, 16, 48, 48), red, empty)
		}
	})
}

func TestDepthCanBeOffsetOrSwitchedOff(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.camera.SetOrthoScale(6)
			behind := flat(red)
			s.only(square(flat(blue), 4, -2), square(behind, 1.5, -3))
			behind.DepthOffset = 0.9
			s.shoot().want(32, 32, blue)
			behind.DepthOffset = 1.1
			s.shoot().wantOnly(image.Rect(16, 16, 48, 48), red, blue)
		}
		s.only(square(flat(blue), 4, -2), square(flat(red), 4, -3))
		s.camera.Clear()
		s.camera.RenderScene(s.scene)
		s.camera.RenderDepth = false
		leaf := textured(2, green, empty)
		leaf.TransparencyMode = facet.TransparencyModeAlphaClip
		s.only(square(leaf, 1, -8), square(flat(white), 1, -9))
		s.camera.RenderScene(s.scene)
		s.picture().want(28, 32, green).want(36, 32, white).want(2, 2, blue)
	})
}

func TestDitheredCoverageEqualsAlpha(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := flat(facet.NewColor(1, 0, 0, 0.25))
		m.TransparencyMode = facet.TransparencyModeDithered
		s.only(square(m, 4, -2), square(flat(blue), 9, -3))
		p := s.shoot()
		for i := range 64 * 64 { // Bayer's four lowest cells are those of even row and column.
			if x, y := i%64, i/64; x%2+y%2 == 0 {
				p.want(x, y, red)
			} else {
				p.want(x, y, blue)
			}
		}
	})
}

func TestAffineTexturesAndSnappedVertices(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The floor runs from row 64 to row 35.6, so without perspective its middle is at row 49.8.
		s.only(polygons(textured(1, blue, red), 4, vec(-1, -1, -1), vec(1, -1, -1), vec(1, -1, -9), vec(-1, -1, -9)))
		s.camera.PerspectiveCorrectedTextureMapping = false
		s.shoot().want(32, 49, blue).want(32, 50, red)

		s.only(square(flat(red), 0.85, -2)) // It reaches 13.6 pixels from the centre.
		s.camera.VertexSnapping = 8
		s.shoot().wantOnly(image.Rect(16, 16, 48, 48), red, empty)
	})
}

func TestMipmapsTurnDistantDetailToItsMean(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, filter := range []facet.Filter{facet.FilterNearest, facet.FilterLinear} {
			m := textured(2, black, white, white, black)
			m.Texture.Filter, m.Texture.Mipmaps = filter, true
			s.only(square(m, 2, -2))
			m.UV.Scale = facet.Vector2{X: 32, Y: 32} // A texel to a pixel.
			s.shoot().want(0, 0, black).want(1, 0, white)
			m.UV.Scale = facet.Vector2{X: 64 * 3.3, Y: 64 * 3.3}
			s.shoot().wantArea(image.Rect(0, 0, 64, 64), grey(0.5))
		}
		// Stripes of two texels survive the first halving, but not the second. Half-way between, both count.
		stripes := []color.Color{black, black, white, white, black, black, white, white}
		m := textured(4, append(stripes, stripes...)...)
		m.Texture.Mipmaps, m.UV.Scale = true, facet.Vector2{X: 16 * 2 * math.Sqrt2, Y: 1}
		s.only(square(m, 2, -2))
		s.shoot().want(0, 32, color.Gray{188 / 2})
		m.Texture.Release()
		s.camera.Release()
		s.shoot().want(0, 32, color.Gray{188 / 2})
	})
}

func TestFogModesAndCurves(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		smooth := func(x float64) float32 { return float32(x * x * (3 - 2*x)) }
		s.camera.SetNear(1)
		s.camera.SetFar(5)
		m := flat(facet.NewColor(0.6, 0.6, 0.6, 1))
		s.only(square(m, 9, -3), square(flat(green), 9, -3.5)) // Half-way to the far plane.
		w := s.scene.World
		w.FogOn, w.FogColor = true, facet.NewColor(0.4, 0, 0, 1)
		for mode, want := range map[facet.FogMode]facet.Color{
			facet.FogOverwrite: {R: 0.5, G: 0.3, B: 0.3, A: 1}, facet.FogAdd: {R: 0.8, G: 0.6, B: 0.6, A: 1},
			facet.FogSub: {R: 0.4, G: 0.6, B: 0.6, A: 1}, facet.FogTransparent: {R: 0.6, G: 0.6, B: 0.6, A: 0.5},
		} {
			w.FogMode = mode
			s.shoot().want(32, 32, want).want(2, 60, want)
		}
		m.Color, w.FogMode, w.FogColor = black, facet.FogOverwrite, red
		for curve, want := range map[facet.FogCurve]float32{facet.FogCurveOutCirc: smooth(math.Sqrt(0.75)), facet.FogCurveInCirc: smooth(1 - math.Sqrt(0.75))} {
			w.FogCurve = curve
			s.shoot().want(32, 32, facet.NewColor(want, 0, 0, 1))
		}
		w.FogCurve, w.FogRange = facet.FogCurveLinear, [2]float32{0.4, 0.8}
		s.shoot().want(32, 32, facet.NewColor(smooth(0.25), 0, 0, 1))
		w.DitheredFogSize = 4 // Of 0.16, which passes only the first cells of rows 0 and 2.
		s.shoot().wantArea(image.Rect(0, 0, 4, 4), red).wantArea(image.Rect(4, 0, 8, 8), black).wantArea(image.Rect(8, 8, 12, 12), red)
		m.Fogless = true
		s.shoot().want(0, 0, black)
	})
}

func TestAntialiasingAveragesAnEdge(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.only(square(flat(red), 1+1.0/32, -2)) // It reaches half-way into column 48.
		s.camera.SetAntialiasing(true)
		s.camera.CompileShaders(s.scene)
		s.picture().want(32, 32, empty)
		s.shoot().want(47, 32, red).want(48, 32, facet.NewColor(1, 0, 0, 0.5)).want(48, 48, facet.NewColor(1, 0, 0, 0.25)).want(49, 32, empty)
		if depth := s.camera.AppendDepth(nil); len(depth) == 64*64 {
			wantNumber(s.T, "the depth", depth[32*64+32], 2)
		} else {
			s.Errorf("%d depths", len(depth))
		}
	})
}

const stripeShader = "\ufeff//kage:unit pixels\r\npackage main\r\n" + `
var Cutoff float
var Tints [2]vec3
var Which int

func texture(x float) float { return step(Cutoff, x) }

func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
	return vec4(color.rgb*Tints[Which]*MaterialTexture(uv).rgb, texture(WorldPosition(dstPos).x))
}`

func TestAUserShaderKeepsDepthAndFog(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		shader, err := facet.NewShader([]byte(stripeShader))
		if err != nil {
			s.Fatal(err)
		}
		m := textured(1, white)
		m.TransparencyMode = facet.TransparencyModeAlphaClip
		m.SetShader(shader)
		m.SetUniform("Tints", 1, 0, 0, 0, 1, 0)
		m.SetUniform("Cutoff", 0.5)
		m.Clone().SetUniform("Cutoff", 9)
		model := s.add(square(m, 1, -2))
		s.add(square(flat(blue), 9, -3))
		s.add(square(flat(black), 0.1, -1)).Move(0.4, 0, 0)
		s.shoot().want(39, 20, blue).want(40, 20, red).want(44, 32, black)
		model.Override(m).SetUniform("Which", 1)
		shader.Release()
		s.shoot().want(40, 20, green)
		s.scene.World.FogOn, s.scene.World.FogRange = true, [2]float32{0, 0.01}
		s.shoot().want(40, 20, black)
		wantPanic(s.T, `uniform "Cutof" of 1`, func() { m.SetUniform("Cutof", 1) })
		if s.camera.Backend() == facet.BackendKage {
			_, err = facet.NewShader([]byte(strings.Replace(stripeShader, "step(Cutoff", "step(Cutof", 1)))
			wantError(s.T, err, "line 8: ", "Cutof")
		}
	})
}

func TestABadShaderIsRefusedWithItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"package main\n\nfunc CustomFragment( {": "line 3: ",
		"\nvar On bool":                          "line 2: On must be a float",
		"func CustomFragment() vec4 {}":          "line 1: it must be func CustomFragment(dstPos",
		"func Fragment() {}":                     "there is no func CustomFragment",
	} {
		_, err := facet.NewShader([]byte(source))
		wantError(t, err, want)
	}
}
