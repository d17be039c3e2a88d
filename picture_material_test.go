package facet_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func receding(m *facet.Material) *facet.Mesh {
	return polygons(m, 4, vec(-1, -1, -1), vec(1, -1, -1), vec(1, -1, -9), vec(-1, -1, -9))
}

func TestTexturesArePerspectiveCorrect(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(receding(textured(1, blue, red))) // They meet at z = −5, which is row 38.4.
		s.shoot().wantArea(image.Rect(32, 38, 33, 64), red).wantArea(image.Rect(32, 36, 33, 38), blue)
	})
}

func TestVertexColorsArePerspectiveCorrect(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh := receding(flat(white))
		mesh.VertexColors = [][]facet.Color{{black, black, red, red}}
		s.add(mesh)
		s.shoot().want(32, 44, facet.NewColor((32/12.5-1)/8, 0, 0, 1)) // Row 44.5 is at z = −32/12.5.
	})
}

func TestTextureAlphaDoesNotLeakIntoOpaqueOrCutOutMaterials(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, c := range []struct {
			mode  facet.TransparencyMode
			alpha uint8
			want  facet.Color
		}{
			{facet.TransparencyModeOpaque, 0, red}, {facet.TransparencyModeAuto, 0, red},
			{facet.TransparencyModeAlphaClip, 128, red}, {facet.TransparencyModeAlphaClip, 127, blue},
			{facet.TransparencyModeTransparent, 51, facet.NewColor(0.2, 0, 0.8, 1)},
		} {
			material, backdrop := textured(1, color.NRGBA{255, 0, 0, c.alpha}), flat(blue)
			material.TransparencyMode = c.mode
			backdrop.TransparencyMode = facet.TransparencyModeAlphaClip // So that it can draw second.
			front, back := square(material, 1, -2), square(backdrop, 1, -3)
			for _, order := range [][]*facet.Mesh{{front, back}, {back, front}} {
				s.only(order...)
				s.shoot().want(32, 32, c.want)
			}
		}
	})
}

func TestTransparentPartsAndTheirTrianglesBlendFromFarToNear(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		want := facet.NewColor(0.5, 0.25, 0.25, 1) // Half of red, over half of green, over blue.
		wall, hidden := square(flat(blue), 1, -4), square(glass(white, 0.5), 1, -5)
		s.only(square(glass(red, 0.5), 1, -2), hidden, square(glass(green, 0.5), 1, -3), wall)
		s.shoot().want(32, 32, want)

		both := polygons(glass(white, 0.5), 4, slices.Concat(squareCorners(1, -2), squareCorners(1, -3))...)
		both.VertexColors = [][]facet.Color{{red, red, red, red, green, green, green, green}}
		s.only(both, wall)
		s.shoot().want(32, 32, want)
	})
}

func TestAutoMaterialsFadeWithTheirModel(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := flat(red)
		mesh := square(material, 1, -2)
		s.add(mesh).Color.Set(1, 1, 1, 0.25)
		s.add(mesh).Move(2, 0, 0)
		s.add(square(flat(blue), 9, -3))
		s.shoot().want(32, 32, facet.NewColor(0.25, 0, 0.75, 1)).want(60, 32, red)
		material.TransparencyMode = facet.TransparencyModeOpaque
		s.shoot().want(32, 32, red)
		material.Visible = false
		s.shoot().want(32, 32, blue)
	})
}

func TestWrapModes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// Eight texel widths across the view, from −1 to 3 in texture coordinates.
		for wrap, want := range map[facet.Wrap]string{facet.WrapRepeat: "rgrgrgrg", facet.WrapClamp: "rrrggggg", facet.WrapMirror: "grrggrrg"} {
			across, upward := textured(2, red, green), textured(1, green, red)
			across.Texture.WrapU, upward.Texture.WrapV = wrap, wrap
			across.UV = facet.UVTransform{Offset: facet.Vector2{X: -1, Y: -1}, Scale: facet.Vector2{X: 4, Y: 4}}
			upward.UV = across.UV
			s.only(square(across, 1, -1))
			columns := s.shoot()
			s.only(square(upward, 1, -1))
			rows := s.shoot()
			for i, letter := range want {
				c := map[rune]facet.Color{'r': red, 'g': green}[letter]
				columns.wantArea(image.Rect(8*i, 0, 8*i+8, 64), c)
				rows.wantArea(image.Rect(0, 56-8*i, 64, 64-8*i), c)
			}
		}
	})
}

func TestLinearFilteringBlendsNeighboursThroughTheWrap(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := textured(2, black, red, green, facet.NewColor(1, 1, 0, 1))
		material.Texture.Filter = facet.FilterLinear
		s.add(square(material, 1, -1))
		// Texel centres are at 16 and 48, so a pixel's weight for the second is (its centre − 16)/32.
		s.shoot().want(23, 39, facet.NewColor(7.5/32, 23.5/32, 0, 1)).want(3, 59, facet.NewColor(12.5/32, 20.5/32, 0, 1))
		material.Texture.WrapU, material.Texture.WrapV = facet.WrapClamp, facet.WrapMirror
		s.shoot().want(3, 59, green)
		material.TextureFilterMode = facet.FilterNearest
		s.shoot().want(23, 39, green)
	})
}

// wantOnlyRedAtTheEdges samples a texture at and just past its edges.
func (s *studio) wantOnlyRedAtTheEdges(img image.Image) {
	s.Helper()
	material := glass(white, 1)
	material.Texture = facet.NewTexture(img)
	mesh := square(material, 1, -1)
	s.only(mesh)
	for _, u := range []float32{-0.001, 0, 0.999, 1} {
		mesh.VertexUVs = slices.Repeat([]facet.Vector2{{X: u, Y: u}}, 4)
		mesh.UpdateBounds()
		for i := range 6 {
			material.Texture.WrapU, material.Texture.WrapV, material.Texture.Filter = facet.Wrap(i%3), facet.Wrap(i%3), facet.Filter(1+i/3)
			s.shoot().wantArea(image.Rect(0, 0, 64, 64), red)
		}
	}
}

// redOnGreen returns a green atlas and the position of a red square on it.
func redOnGreen() (*image.NRGBA, image.Rectangle) {
	atlas, patch := imageOf(64, slices.Repeat([]color.Color{green}, 64*64)...), image.Rect(16, 16, 20, 20)
	for i := range 16 {
		atlas.Set(16+i%4, 16+i/4, red)
	}
	return atlas, patch
}

func TestReadsStayInsideASubImage(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		atlas, patch := redOnGreen()
		s.wantOnlyRedAtTheEdges(atlas.SubImage(patch))
	})
}

func TestLightsAddUpInLinearTerms(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := facet.NewMaterial("lit")
		material.Color = grey(0.5)
		s.add(square(material, 1, -2))
		sun, ambient := facet.NewDirectionalLight("sun", 1, 1, 1, 0.8), facet.NewAmbientLight("sky", 0, 0, 1, 0.2)
		sun.Rotate(0, 1, 0, math.Pi/3)
		s.scene.Root.AddChildren(sun, ambient)
		s.shoot().want(32, 32, facet.NewColorFromLinear(0.2, 0.2, 0.3, 1))
		ambient.SetOn(false)
		s.shoot().want(32, 32, grey(0.2))
		sun.Rotate(0, 1, 0, math.Pi/3)
		s.shoot().want(32, 32, black)
	})
}

func TestNormalsSurviveUnevenScale(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The slope of 1 becomes 3/4, whose normal has a z of 4/5.
		s.add(polygons(facet.NewMaterial("lit"), 4, vec(-1, -1, -2), vec(1, -1, -4), vec(1, 1, -4), vec(-1, 1, -2))).SetLocalScale(4, 1, 3)
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 0.5))
		s.shoot().want(32, 32, grey(0.4))
	})
}

func TestPointLightsFallOffAndEndAtTheirRange(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// Every corner is 3 from the light, which it sees at a cosine of 1/3.
		s.add(square(facet.NewMaterial("lit"), 2, -3))
		point := facet.NewPointLight("point", 1, 1, 1, 13.5)
		point.SetLocalPosition(0, 0, -2)
		s.scene.Root.AddChildren(point)
		s.shoot().want(32, 32, grey(0.5))
		point.SetRange(6)
		s.shoot().want(32, 32, grey(0.5*(1-1.0/16)))
		point.SetRange(2.9)
		s.shoot().want(32, 32, black)
	})
}

func TestASceneWithNoLightIsShadedButNeverBlack(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		model := s.add(square(nil, 1, 0))
		model.SetLocalPosition(0, 0, -2)
		var levels []uint8
		for _, towards := range []facet.Vector3{vec(0, 0, 1), vec(0, 3, 1), vec(0, -3, 1), vec(3, 0, 1), vec(-3, 0, 1)} {
			model.LookAt(towards.Add(model.WorldPosition()), up)
			levels = append(levels, s.shoot().RGBAAt(32, 32).G)
		}
		if slices.Min(levels) < 100 || slices.Max(levels)-slices.Min(levels) < 60 {
			s.Errorf("a white surface, facing five ways, has the levels %v", levels)
		}
	})
}
