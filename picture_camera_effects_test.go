package facet_test

import (
	"image"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// lamp returns a material that only gives off light.
func lamp(r, g, b float32) *facet.Material {
	m := facet.NewMaterial("lamp")
	m.Color, m.Emissive = black, facet.NewColorFromLinear(r, g, b, 1)
	return m
}

func (s *studio) effect(source string) *facet.ShaderEffect {
	s.Helper()
	effect, err := facet.NewShaderEffect([]byte(source))
	if err != nil {
		s.Fatal(err)
	}
	return effect
}

func TestBloomAddsTheLightAboveWhite(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.Effects = []facet.Effect{facet.NewBloom()}
		// Of a light twice as bright as white, half is glow, and half of that is added.
		s.only(square(lamp(2, 0.4, 0), 4, -2))
		s.shoot().wantLight("emission", 1, 0.5, 0)
		for mode := range 3 {
			s.only()
			m := s.wall(mode == 1)
			m.PBR, m.SpecularColor.A, m.Color = mode == 2, 0, facet.NewColorFromLinear(1, 0.2, 0, 1)
			s.sunFrom(vec(0, 0, 1), 2)
			s.shoot().wantLight("a lit wall", 1, 0.5, 0)
		}
		s.only()
		s.scene.World.Environment = facet.NewEnvironment(imageOf(1, facet.NewColorFromLinear(1, 0.2, 0, 1)))
		s.scene.World.Environment.Intensity, s.scene.World.Environment.Background = 2, true
		s.shoot().wantLight("a background", 1, 0.5, 0)
	})
}

func TestBloomSpreadsFromWhatShowsAndKeepsItsEnergy(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.Effects = []facet.Effect{&facet.Bloom{Intensity: 0.4, Spread: 0.6}}
		s.only(square(lamp(1, 1, 1), 0.25, -2))
		s.shoot().wantOnly(image.Rect(28, 28, 36, 36), white, empty)

		// Its green stays below white, so all that is added to it can be counted: 64 pixels × 0.25 × 9/10 × 0.4.
		s.only(square(lamp(10, 0.25, 0), 0.25, -2))
		p := s.shoot()
		added := float32(-64 * 0.25)
		for i := range 64 * 64 {
			added += p.linearAt(i%64, i/64).Y
		}
		if math.Abs(float64(added)/5.76-1) > 0.15 {
			s.Errorf("it adds %v of green, want 5.76", added)
		}
		if near, far := p.RGBAAt(38, 32), p.RGBAAt(46, 32); near.R <= far.R || far.R == 0 || near.A != near.R {
			s.Errorf("the glow is %v nearby and %v further off", near, far)
		}
		p.want(25, 31, p.At(38, 32)).want(32, 38, p.At(38, 32))

		s.add(square(flat(blue), 0.25, -1))
		s.shoot().wantOnly(image.Rect(24, 24, 40, 40), blue, empty)
	})
}

func TestAnOutlineGoesAroundWhatShowsOfItsNodes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, antialias := range []bool{false, true} {
			s.camera.SetAntialiasing(antialias)
			s.only()
			holder := facet.NewNode("holder")
			s.scene.Root.AddChildren(holder)
			holder.AddChildren(facet.NewModel("chosen", square(flat(green), 0.5, -2))) // From pixel 24 to 39.
			s.add(square(flat(white), 0.125, -2)).SetLocalPosition(1.5, 0, 0)          // From 54 to 57.
			outline := facet.NewOutline(red, holder)
			s.camera.Effects = []facet.Effect{outline}
			s.shoot().wantArea(image.Rect(24, 24, 40, 40), green).
				wantArea(image.Rect(22, 24, 24, 40), red).wantArea(image.Rect(24, 40, 40, 42), red).
				want(21, 32, empty).want(32, 42, empty).want(53, 32, empty).want(55, 32, white)

			s.add(square(flat(blue), 0.5, -1)).SetLocalPosition(-0.5, 0, 0) // Up to pixel 31.
			s.shoot().want(23, 32, blue).want(31, 32, red).want(40, 32, red)
			outline.ThroughWalls = true
			s.shoot().want(23, 32, red).want(31, 32, blue).want(40, 32, red)
			holder.SetVisible(false, true)
			s.shoot().want(23, 32, blue).want(40, 32, empty)
		}
	})
}

func TestEachOutlineHasItsOwnColorAndWidthAndFollowsACutOut(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		cutOut := textured(2, white, empty)
		cutOut.TransparencyMode = facet.TransparencyModeAlphaClip
		left, right := s.add(square(cutOut, 0.5, -2)), s.add(square(glass(green, 0.2), 0.25, -2))
		right.SetLocalPosition(1.25, 0, 0) // From pixel 48 to 55.
		wide := facet.NewOutline(blue, right)
		wide.Width = 5
		s.camera.Effects = []facet.Effect{facet.NewOutline(red, left), nil, wide}
		s.shoot().want(31, 32, white).want(33, 32, red).want(34, 32, empty).want(42, 32, empty).want(43, 32, blue).want(60, 32, blue)
	})
}

func TestFXAABringsAnEdgeNearerToItsCoverageAndLeavesTheRest(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The edge rises by a quarter of a pixel for each across, and passes through the middle of the picture.
		s.only(square(flat(black), 4, -3), polygons(flat(white), 3, vec(-4, -1, -2), vec(4, -9, -2), vec(4, 1, -2)))
		squaredError := func(p picture) (sum float64) {
			for x := 8; x < 56; x++ {
				for y := range 44 {
					coverage := min(max(float64(y+1)-(32-(float64(x)+0.5-32)/4), 0), 1)
					sum += math.Pow(float64(p.RGBAAt(x, y).G)/255-coverage, 2)
				}
			}
			return sum
		}
		jagged := squaredError(s.shoot())
		s.camera.Effects = []facet.Effect{facet.FXAA{}}
		p := s.shoot().wantArea(image.Rect(0, 0, 64, 22), black).wantArea(image.Rect(0, 42, 64, 64), white)
		if smooth := squaredError(p); smooth > jagged/3 {
			s.Errorf("the squared error is %v, and %v without it", smooth, jagged)
		}
	})
}

func TestAShaderEffectReadsColorDepthAndNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetFar(8)
		s.add(square(flat(red), 0.5, -2)).SetLocalPosition(0, 1, 0) // Rows 8 to 23.
		tilted := s.add(square(flat(green), 1, 0))
		tilted.SetLocalPosition(0, -2, -4)
		tilted.Rotate(0, 1, 0, float32(math.Asin(0.6)))
		mirror := s.effect(`func CustomEffect(pixel vec2) vec4 { return ColorAt(PictureSize() - pixel) }`)
		normals := s.effect(`func CustomEffect(pixel vec2) vec4 { return vec4(abs(NormalAt(pixel)), 1) }`)
		depth := s.effect(`var Scale float
			func CustomEffect(pixel vec2) vec4 { return vec4(DepthAt(pixel)*Scale, 0, 0, 1) }`)
		depth.SetUniform("Scale", 0.1)
		for _, antialias := range []bool{false, true} {
			s.camera.SetAntialiasing(antialias)
			s.camera.Effects = []facet.Effect{mirror}
			s.shoot().wantArea(image.Rect(24, 40, 40, 56), red).want(23, 48, empty).want(32, 56, empty).want(32, 16, green)
			s.camera.Effects = []facet.Effect{normals}
			s.shoot().want(32, 16, blue).want(32, 48, facet.NewColor(0.6, 0, 0.8, 1)).want(0, 0, black)
			s.camera.Effects = []facet.Effect{depth}
			s.shoot().want(32, 16, facet.NewColor(0.2, 0, 0, 1)).want(0, 0, facet.NewColor(0.8, 0, 0, 1))
		}
	})
}

func TestEffectsRunOnceEachInTheGamesOrder(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		outline := facet.NewOutline(red, s.add(square(flat(green), 0.5, -2)))
		rotate := s.effect(`func CustomEffect(pixel vec2) vec4 { return ColorAt(pixel).brga }`)
		s.camera.Effects = []facet.Effect{outline, rotate}
		s.shoot().want(32, 32, blue).want(23, 32, green).wantSame(s.picture())
		s.camera.Effects = []facet.Effect{rotate, outline, rotate}
		s.shoot().want(32, 32, red).want(23, 32, green)
		s.camera.Effects = nil
		s.shoot().want(32, 32, green).want(23, 32, empty)
	})
}

func TestEffectsFollowACameraToAnySize(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		wall := s.add(square(lamp(2, 0.5, 0), 400, -2))
		swap := s.effect(`func CustomEffect(pixel vec2) vec4 { return ColorAt(pixel).bgra }`)
		s.camera.Effects = []facet.Effect{facet.NewBloom(), facet.NewOutline(red, wall), facet.FXAA{}, swap}
		s.camera.CompileShaders(s.scene)
		for _, size := range []image.Point{{1, 1}, {301, 7}, {3, 35}} {
			s.camera.Resize(size.X, size.Y)
			s.shoot().wantArea(image.Rectangle{Max: size}, facet.NewColorFromLinear(0, 0.625, 1, 1))
		}
	})
}

func TestChangingEffectsShowsOverAPausedPicture(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(flat(white), 4, -2))
		fade := s.effect(`var Level float
			func CustomEffect(pixel vec2) vec4 { return vec4(ColorAt(pixel).rgb*Level, 1) }`)
		fade.SetUniform("Level", 0)
		s.camera.Effects = []facet.Effect{fade}
		s.shoot().want(32, 32, black)
		fade.SetUniform("Level", 0.4)
		s.picture().want(32, 32, facet.NewColor(0.4, 0.4, 0.4, 1))
		s.camera.Effects = nil
		s.picture().want(32, 32, white)
	})
}

// shade gives a material a shader that returns an expression.
func (s *studio) shade(m *facet.Material, result string) *facet.Material {
	shader, err := facet.NewShader([]byte("func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 { return " + result + " }"))
	if err != nil {
		s.Fatal(err)
	}
	m.SetShader(shader)
	return m
}

const dissolveRightHalf = "vec4(color.rgb, step(uv.x, 0.5))"

func TestOutlinesAndBloomFollowAMaterialsShader(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.shade(flat(green), dissolveRightHalf)
		m.TransparencyMode = facet.TransparencyModeAlphaClip
		s.camera.Effects = []facet.Effect{facet.NewOutline(red, s.add(square(m, 0.5, -2)))}
		s.shoot().want(31, 32, green).want(32, 32, red).want(41, 32, empty)

		s.only(square(s.shade(lamp(4, 4, 4), "color * vec4(1, 0, 0, 1)"), 4, -2))
		s.camera.Effects = []facet.Effect{facet.NewBloom()}
		s.shoot().want(32, 32, red)
	})
}

func TestAnOutlineStaysOutOfADitheredModelsHoles(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := glass(green, 0.5)
		m.TransparencyMode = facet.TransparencyModeDithered
		model := s.add(square(m, 0.5, -2))
		plain := s.shoot()
		s.camera.Effects = []facet.Effect{facet.NewOutline(red, model)}
		p := s.shoot().wantArea(image.Rect(22, 24, 24, 40), red)
		for i := range 16 * 16 {
			p.want(24+i%16, 24+i/16, plain.At(24+i%16, 24+i/16))
		}
	})
}
