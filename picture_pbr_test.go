package facet_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"sync"
	"testing"

	"github.com/facet3d/facet"
)

// linearAt returns the light that a pixel shows.
func (p picture) linearAt(x, y int) facet.Vector3 {
	c := p.RGBAAt(x, y)
	return facet.NewColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1).Linear()
}

// wantLight checks the middle of the picture, to 3%.
func (p picture) wantLight(what string, r, g, b float32) {
	p.t.Helper()
	got, want := p.linearAt(32, 32), vec(r, g, b)
	if spare := want.Scale(0.03).Add(vec(0.002, 0.002, 0.002)).Sub(got.Sub(want).Abs()); min(spare.X, spare.Y, spare.Z) < 0 {
		p.t.Errorf("%s: the light is %v, want %v", what, got, want)
	}
}

// headOn has the camera see every point of a wall straight along its normal.
func (s *studio) headOn() {
	s.camera.SetPerspective(false)
	s.camera.SetOrthoScale(2)
}

// sunFrom adds a white sun.
func (s *studio) sunFrom(toLight facet.Vector3, energy float32) {
	sun := facet.NewDirectionalLight("", 1, 1, 1, energy)
	s.light(sun, 0, 0, 0)
	sun.LookAt(toLight.Invert(), up)
}

// copiesOf returns a maker of an environment that is prefiltered only once.
func copiesOf(img image.Image) func() *facet.Environment {
	original := sync.OnceValue(func() *facet.Environment { return facet.NewEnvironment(img) })
	return func() *facet.Environment {
		e := *original()
		return &e
	}
}

var whiteEnvironment = copiesOf(imageOf(1, white))

func uniformEnvironment(radiance float32) *facet.Environment {
	e := whiteEnvironment()
	e.Intensity = radiance
	return e
}

func TestAWhiteSphereVanishesInAFurnace(t *testing.T) {
	furnace := uniformEnvironment(0.5)
	furnace.Background = true
	onEachBackend(t, func(s *studio) {
		m := facet.NewMaterial("white")
		mesh := facet.NewIcosphereMesh(3)
		mesh.MeshParts[0].Material = m
		s.add(mesh).SetLocalPosition(0, 0, -1.5)
		s.scene.World.PBR, s.scene.World.Environment = true, furnace
		for i := range 6 * 4 {
			m.Roughness, m.Metallic, m.Clearcoat = float32(i%6)/5, []float32{0, 1, 0.5, 0}[i/6], float32(i/18)
			p := s.shoot()
			for k := range 64 * 64 {
				if got := p.linearAt(k%64, k/64).Y; got < 0.475 || got > 0.525 {
					s.Fatalf("roughness %v, metallic %v, coat %v: pixel %d has %v, want 0.5", m.Roughness, m.Metallic, m.Clearcoat, k, got)
				}
			}
		}
		m.Color, m.Clearcoat = black, 0
		if got := s.shoot().linearAt(32, 32).Y; got > 0.05 {
			s.Errorf("a black sphere has %v: it is not in the picture", got)
		}
	})
}

// Head-on, π·D·V is 1/(4α²). At a roughness of a half, 8.5% of the light is scattered more than once.
func TestASunsHighlightFollowsTheMetallicRoughnessModel(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.headOn()
		m := s.wall(false)
		m.PBR = true
		s.sunFrom(vec(0, 0, 1), 0.2)
		m.Color = facet.NewColorFromLinear(1, 0.5, 0, 1)
		const lobe, diffuse = 0.2 * 4 * 0.04, 0.2 * (1 - 0.04*0.915)
		s.shoot().wantLight("a dielectric", lobe+diffuse, lobe+diffuse/2, lobe)
		m.Metallic = 1
		s.shoot().wantLight("a metal", 0.2*4/0.915, 0.2*4*0.5/(1-0.524*0.085), 0)
	})
}

// compass is an environment that is red along +X, green along +Z, blue along −X and white along −Z.
var compass = copiesOf(imageOf(8, blue, white, white, red, red, green, green, blue))

func TestAnEnvironmentShowsBehindAndInAMirrorWithItsRotationAndIntensity(t *testing.T) {
	e := compass()
	e.Background = true
	onEachBackend(t, func(s *studio) {
		s.scene.World.Environment = e
		m := s.wall(false)
		m.PBR, m.Metallic, m.Roughness = true, 1, 0
		for _, c := range []struct {
			rotation, intensity float32
			ahead, behind       facet.Color
		}{
			{0, 1, white, green}, {math.Pi / 2, 1, red, blue}, {math.Pi, 0.25, facet.NewColorFromLinear(0, 0.25, 0, 1), grey(0.25)},
		} {
			e.Rotation, e.Intensity = c.rotation, c.intensity
			for m.Visible = range map[bool]bool{true: true, false: true} {
				want := map[bool]facet.Color{true: c.behind, false: c.ahead}[m.Visible].Linear()
				s.shoot().wantLight(fmt.Sprint(c.rotation, m.Visible), want.X, want.Y, want.Z)
			}
		}
	})
}

// Under a sky that is white above the horizon and black below, a surface gets (1 + cos θ)/2.
func TestASkysLightFollowsTheCosineLobe(t *testing.T) {
	rows := make([]color.Color, 64)
	for i := range rows {
		rows[i] = []color.Color{white, black}[i/32]
	}
	e := facet.NewSkyEnvironment(facet.Sky{Panorama: facet.NewTexture(imageOf(1, rows...))})
	onEachBackend(t, func(s *studio) {
		m := facet.NewMaterial("matte")
		m.SpecularColor.A = 0
		plate := s.add(square(m, 1, 0))
		plate.SetLocalPosition(0, 0, -3)
		s.scene.World.Environment = e
		for _, tilt := range []float32{-1, 0, 0.7} {
			plate.SetLocalRotation(facet.NewMatrix4Rotate(1, 0, 0, tilt))
			m.PBR = true
			want := (1 - float32(math.Sin(float64(tilt)))) / 2
			s.shoot().wantLight(fmt.Sprint("tilted by ", tilt), want, want, want)
			m.PBR = false
			s.shoot().wantLight("without PBR", 0.5, 0.5, 0.5)
		}
	})
}

func TestASkysEnvironmentLooksAsTheSkyDoes(t *testing.T) {
	panorama := facet.NewTexture(imageOf(8, blue, white, white, red, red, green, green, blue))
	panorama.Filter = facet.FilterLinear
	onEachBackend(t, func(s *studio) {
		for _, sky := range []facet.Sky{{Panorama: panorama}, {Panorama: panorama, Rotation: math.Pi / 2}, {Zenith: blue, Horizon: blue, Ground: blue}} {
			s.scene.World.Sky, s.scene.World.Environment = sky, nil
			want := s.shoot().linearAt(32, 32)
			s.scene.World.Environment = facet.NewSkyEnvironment(sky)
			s.scene.World.Environment.Background = true
			s.shoot().wantLight("the background", want.X, want.Y, want.Z)
		}
	})
}

func TestToneMappersGiveTheirPublishedValues(t *testing.T) {
	step := func(n float32) facet.Color { return facet.NewColor(n/255, n/255, n/255, 1) }
	linear := func(r, g, b float32) facet.Color { return facet.NewColorFromLinear(r, g, b, 1) }
	cases := map[facet.ToneMapper]map[facet.Vector3]facet.Color{
		facet.ToneMapperNone: {vec(2, 0.5, 0.1): linear(1, 0.5, 0.1)},
		// From the equations of its specification. Up to 0.8, it takes off 0.04 and nothing else.
		facet.ToneMapperNeutral: {
			vec(0.8, 0.5, 0.08): linear(0.76, 0.46, 0.04), vec(0.04, 0.04, 0.04): grey(0.01), vec(1, 1, 1): grey(0.869091),
			vec(4, 1, 0.2): linear(0.983256, 0.468299, 0.330977),
		},
		// Greys, through Blender 4's lookup table.
		facet.ToneMapperAgX: {
			vec(0.01, 0.01, 0.01): step(18), vec(0.045, 0.045, 0.045): step(54), vec(0.18, 0.18, 0.18): step(118),
			vec(0.5, 0.5, 0.5): step(170), vec(1, 1, 1): step(197), vec(4, 4, 4): step(233), vec(17, 17, 17): white,
		},
	}
	onEachBackend(t, func(s *studio) {
		for _, perPixel := range []bool{false, true} {
			s.only()
			m := s.wall(perPixel)
			m.Color = black
			s.scene.World.Exposure = 4
			for mapper, values := range cases {
				s.scene.World.ToneMapper = mapper
				for light, want := range values {
					m.Emissive = linear(light.X/4, light.Y/4, light.Z/4)
					s.shoot().want(32, 32, want)
				}
			}
		}
	})
}

func TestExposureScalesEveryLightButSparesWhatIsShadeless(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.wall(false)
		m.SpecularColor.A = 0
		s.add(square(flat(grey(0.5)), 0.25, -1)).SetLocalPosition(0.75, 0.75, 0)
		s.sunFrom(vec(0, 0, 1), 4)
		world := s.scene.World
		world.Environment, world.Exposure, world.ToneMapper = uniformEnvironment(2), 0.5, facet.ToneMapperAgX
		world.AmbientLight.SetEnergy(2)
		for mode := range 3 {
			m.PerPixelLighting, m.PBR = mode == 1, mode == 2
			s.shoot().want(32, 32, facet.NewColor(233.0/255, 233.0/255, 233.0/255, 1)).want(56, 8, grey(0.5))
		}
	})
}

// pbrQuad returns a file with a quad of one material, whose %d verbs are textures of one texel each.
func pbrQuad(material string, texels ...color.Color) *file {
	f := &file{}
	var textures []any
	for _, texel := range texels {
		textures = append(textures, f.Add("textures", `{"source": %d}`, f.Image(imageOf(1, texel))))
	}
	f.addQuad("", fmt.Sprintf(`, "material": %d`, f.Add("materials", material, textures...)))
	return f
}

const (
	blackMirror = `"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0}`
	noSpecular  = `"KHR_materials_specular": {"specularFactor": 0}`
)

// In a uniform environment, a smooth surface that is seen head-on reflects f0 of it.
func TestEachMaterialExtensionChangesTheReflection(t *testing.T) {
	half := color.NRGBA{R: 128, G: 128, B: 128, A: 128}
	environment := uniformEnvironment(2)
	onEachBackend(t, func(s *studio) {
		s.headOn()
		for name, c := range map[string]struct {
			file *file
			want facet.Vector3
		}{
			"none": {pbrQuad(`{` + blackMirror + `}`), vec(0.08, 0.08, 0.08)},
			"ior":  {pbrQuad(`{` + blackMirror + `, "extensions": {"KHR_materials_ior": {"ior": 3}}}`), vec(0.5, 0.5, 0.5)},
			"specular": {
				pbrQuad(`{` + blackMirror + `, "extensions": {"KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [10, 1, 0]}}}`),
				vec(0.4, 0.04, 0),
			},
			"specular maps": {
				pbrQuad(`{`+blackMirror+`, "extensions": {"KHR_materials_specular": {"specularTexture": {"index": %d}, "specularColorTexture": {"index": %d}}}}`,
					half, facet.NewColorFromLinear(1, 0.5, 0, 1)),
				vec(0.04, 0.02, 0),
			},
			"emissive strength": {
				pbrQuad(`{` + blackMirror + `, "emissiveFactor": [0.1, 0.05, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}}}`),
				vec(0.58, 0.33, 0.08),
			},
			"clearcoat": {
				pbrQuad(`{` + blackMirror + `, "emissiveFactor": [0.9, 0, 0], "extensions": {` + noSpecular + `, "KHR_materials_clearcoat": {"clearcoatFactor": 1}}}`),
				vec(0.9*0.96+0.08, 0.08, 0.08),
			},
			"clearcoat map": {
				pbrQuad(`{`+blackMirror+`, "extensions": {`+noSpecular+`, "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": {"index": %d}}}}`, half),
				vec(0.04, 0.04, 0.04),
			},
			"metallic map": {
				pbrQuad(`{"pbrMetallicRoughness": {"baseColorFactor": [0.4, 0, 0, 1], "metallicRoughnessTexture": {"index": %d}}}`, blue),
				vec(0.8, 0, 0),
			},
			"specular-glossiness": {
				pbrQuad(`{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0.5, 1], "specularFactor": [0.4, 0.4, 0],
					"specularGlossinessTexture": {"index": %d}}}}`, facet.NewColorFromLinear(1, 0.5, 0, 1)),
				vec(0.8, 0.4, 0.6),
			},
		} {
			s.scene = c.file.load(s).ExportedScene
			s.scene.World.PBR, s.scene.World.Environment = true, environment
			s.shoot().wantLight(name, c.want.X, c.want.Y, c.want.Z)
		}
	})
}

func TestAClearCoatHasItsOwnRoughnessAndNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.headOn()
		m := s.wall(false)
		m.PBR, m.Color, m.SpecularColor.A = true, black, 0
		m.Clearcoat, m.ClearcoatRoughness = 1, 1
		m.ClearcoatRoughnessTexture = facet.NewTexture(imageOf(1, color.NRGBA{G: 128, A: 255}))
		m.NormalTexture = facet.NewTexture(imageOf(1, leaningRight))
		s.sunFrom(vec(0, 0, 1), 1)
		s.shoot().wantLight("the highlight", 0.16, 0.16, 0.16)

		// At 45° a mirror shows what is to the side, and Schlick's term adds 0.002.
		s.only(square(m, 4, -2))
		s.scene.World.Environment = compass()
		m.ClearcoatRoughness = 0
		s.shoot().wantLight("under a normal map", 0, 0.04, 0)
		m.ClearcoatNormalTexture = m.NormalTexture
		if got := s.shoot().linearAt(32, 32); got.X < 0.03 || got.X > 0.06 || got.Y > 0.002 {
			s.Errorf("with its own normal map it reflects %v, want 0.042 of red", got)
		}
	})
}

func TestGlassTintsWhatIsBehindItAndKeepsItsReflection(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.headOn()
		shoot := func(behind facet.Color, radiance float32, transmission string, texels ...color.Color) picture {
			s.scene = pbrQuad(`{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.25, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
				"extensions": {"KHR_materials_transmission": {`+transmission+`}}}`, texels...).load(s).ExportedScene
			s.scene.World.Environment = uniformEnvironment(radiance)
			s.add(square(flat(behind), 4, -3))
			return s.shoot()
		}
		shoot(white, 0, `"transmissionFactor": 1`).wantLight("over white", 0.96, 0.24, 0)
		shoot(black, 5, `"transmissionFactor": 1`).wantLight("over black", 0.2, 0.2, 0.2)
		shoot(white, 0, `"transmissionFactor": 1, "transmissionTexture": {"index": %d}`, color.NRGBA{R: 128, A: 255}).wantLight("half clear", 0.48, 0.12, 0)
		shoot(white, 0, `"transmissionFactor": 0`).wantArea(image.Rect(0, 0, 64, 64), black)
	})
}

func TestOcclusionDimsOnlyIndirectLight(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.headOn()
		for _, pbr := range []bool{false, true} {
			library := pbrQuad(`{"pbrMetallicRoughness": {"metallicFactor": 0}, "emissiveFactor": [0.1, 0, 0], "extensions": {`+noSpecular+`},
				"occlusionTexture": {"index": %d, "strength": 0.75}}`, color.NRGBA{G: 255, B: 255, A: 255}).load(s)
			m := library.Materials[0]
			m.Specular = 0
			s.scene = library.ExportedScene
			s.scene.World.PBR = pbr
			s.scene.World.AmbientLight.SetEnergy(0.4)
			s.sunFrom(vec(0, 0, 1), 0.4)
			s.shoot().wantLight("a file's", 0.6, 0.5, 0.5)
			if !m.LightMap.Occlusion {
				s.Error("the light map is not marked as occlusion")
			}
			m.LightMap = facet.NewTexture(imageOf(1, grey(0.5)))
			s.shoot().wantLight("a game's own", 0.45, 0.4, 0.4)
		}
	})
}

func TestEnvironmentLightAndShadowsShareAPicture(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.wall(false)
		m.PBR, m.SpecularColor.A = true, 0
		s.add(square(flat(red), 0.25, -1)).SetLocalPosition(-1, 0, 0)
		sun := facet.NewDirectionalLight("", 1, 1, 1, 0.5*math.Sqrt2)
		s.light(sun, 0, 0, 0)
		sun.LookAt(vec(1, 0, -1), up)
		for i := range 5 {
			sun.CastShadows = i != 1
			around := float32(0.25)
			s.scene.World.Environment = uniformEnvironment(around)
			if i == 3 {
				around, s.scene.World.Environment = 0, nil
			}
			shaded := around
			if !sun.CastShadows {
				shaded += 0.5
			}
			s.shoot().want(32, 32, grey(shaded)).want(50, 32, grey(around+0.5))
		}
	})
}

func TestAHoleThatAShaderCutsInGlassIsNotTinted(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.shade(facet.NewMaterial("pane"), dissolveRightHalf)
		m.Color, m.Transmission, m.SpecularColor.A, m.TransparencyMode = green, 1, 0, facet.TransparencyModeAlphaClip
		s.only(square(flat(white), 4, -3), square(m, 1, -2))
		s.shoot().want(24, 32, green).want(40, 32, white)
	})
}

func TestOcclusionLeavesATintAboveWhiteAsItIsPerVertex(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := facet.NewMaterial("")
		m.LightMap = facet.NewTexture(imageOf(1, white))
		s.add(square(m, 4, -2)).Color = facet.NewColorFromLinear(4, 2, 1, 1)
		s.scene.World.AmbientLight.SetEnergy(0.2)
		for _, m.LightMap.Occlusion = range []bool{false, true} {
			s.shoot().wantLight(fmt.Sprint("occlusion ", m.LightMap.Occlusion), 0.8, 0.4, 0.2)
		}
	})
}

func TestAnEnvironmentShinesBesideOtherLightsThanTheScenes(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := facet.NewMaterial("mirror")
		m.PBR, m.Metallic = true, 1
		model := s.add(square(m, 4, -2))
		s.scene.World.Environment = uniformEnvironment(0.5)
		s.camera.Clear()
		s.camera.Render(s.scene, []facet.ILight{}, model)
		s.picture().wantLight("given lights", 0.5, 0.5, 0.5)
		model.LightGroup = &facet.LightGroup{Active: true}
		s.shoot().wantLight("a light group", 0.5, 0.5, 0.5)
	})
}
