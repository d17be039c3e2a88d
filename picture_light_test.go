package facet_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// wall adds a lit white square of two triangles that fills the view at z = −2. Pixel (x, y) shows its
// point ((x + ½ − 32)/16, (32 − y − ½)/16).
func (s *studio) wall(perPixel bool) *facet.Material {
	m := facet.NewMaterial("wall")
	m.PerPixelLighting = perPixel
	s.add(square(m, 4, -2))
	return m
}

// light adds a light at a position.
func (s *studio) light(l facet.ILight, x, y, z float32) {
	l.SetLocalPosition(x, y, z)
	s.scene.Root.AddChildren(l)
}

// offCentre is the point of the wall that pixel (32, 32) shows.
const offCentre = 1.0 / 32

func TestAPointLightLightsTheMiddleOfTwoTrianglesOnlyPerPixel(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.camera.SetOrthoScale(4)
			s.only()
			s.wall(false)
			point := facet.NewPointLight("", 1, 1, 1, 0.5)
			point.SetRange(4)
			s.light(point, offCentre, -offCentre, -1)
			s.shoot().want(32, 32, black)
			s.scene.World.PerPixelLighting = true
			// One unit aside: the distance is √2, the cosine 1/√2, and the window 1 − 4/256.
			s.shoot().want(32, 32, grey(0.5*255/256)).want(48, 32, grey(0.5/2/math.Sqrt2*252/256))
		}
	})
}

func TestASpotFadesBetweenItsAngles(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		spot := facet.NewSpotLight("", 1, 1, 1, 1)
		spot.InnerAngle, spot.OuterAngle = 0, math.Pi/3
		spot.SetRange(100)
		// At 45° the cone gives ((cos 45° − ½)/½)², on top of the cosine and the distance.
		aside := float32((math.Sqrt2 - 1) * (math.Sqrt2 - 1) / 2 / math.Sqrt2)
		s.wall(true)
		s.light(spot, offCentre, -offCentre, -1)
		s.shoot().want(32, 32, white).want(48, 32, grey(aside)).want(62, 32, black)

		s.only() // Per vertex, on a ring whose corners are all at 45°.
		s.add(square(nil, math.Sqrt2/2, -2))
		s.light(spot, 0, 0, -1)
		s.shoot().want(32, 32, grey(aside))
	})
}

func TestACubeLightShinesOnlyInsideItsBox(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perPixel := range []bool{false, true} {
			s.only()
			s.scene.World.PerPixelLighting = perPixel
			for _, x := range []float32{-1, 1} {
				s.add(square(nil, 0.4, -2)).Move(x, 0, 0)
			}
			stand := facet.NewModel("", cube(nil, vec(0.5, 0, -2)))
			stand.SetLocalScale(2, 1, 1)
			box := facet.NewCubeLightFromModel("", stand)
			s.scene.Root.AddChildren(box)
			box.Bleed = 0.25
			s.shoot().want(16, 32, black).want(48, 32, grey(0.25))
			box.LightingAngle = vec(0, 0, -1)
			s.shoot().want(16, 32, black).want(48, 32, white)
		}
	})
}

func TestALightGroupAndTheWorldChooseTheLight(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		left, right := s.add(square(nil, 0.4, -2)), s.add(square(nil, 0.4, -2))
		left.Move(-1, 0, 0)
		right.Move(1, 0, 0)
		s.scene.World.AmbientLight.SetEnergy(0.25)
		left.LightGroup = facet.NewLightGroup(facet.NewDirectionalLight("", 1, 0, 0, 1))
		s.shoot().want(16, 32, red).want(48, 32, grey(0.25))
		left.LightGroup.Active = false
		s.shoot().want(16, 32, grey(0.25))
		s.scene.World = s.scene.World.Clone()
		s.scene.World.LightingOn, s.scene.World.ClearColor = false, blue
		s.scene.Root.AddChildren(s.camera)
		s.shoot().want(16, 32, white).want(32, 32, blue)
	})
}

func TestEveryOneOfManyPointLightsLightsItsOwnPatch(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.Resize(256, 256)
		s.wall(true)
		for i := range 256 { // Each stands ⅛ before the pixel at the corner of its cell of 16×16.
			point := facet.NewPointLight("", 1, 1, 1, 0.5/64)
			point.SetRange(0.25)
			s.light(point, (float32(i%16*16)+8.5-128)/64, (128-8.5-float32(i/16*16))/64, -2+0.125)
		}
		p := s.shoot()
		for i := range 256 {
			p.want(i%16*16+8, i/16*16+8, grey(0.5*15/16))
		}
	})
}

func TestAHighlightFollowsRoughness(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetPerspective(false)
		m := s.wall(true)
		m.Color, m.Specular, m.Roughness = black, 0.04, 0.5
		s.light(facet.NewDirectionalLight("", 1, 1, 1, 1), 0, 0, 0)
		s.shoot().want(32, 32, grey(0.04/4/0.0625)) // Head on, it is Specular/(4·Roughness⁴).
		m.Roughness, m.RoughnessTexture = 1, facet.NewTexture(imageOf(1, color.NRGBA{G: 102, A: 255}))
		s.shoot().want(32, 32, grey(0.04/4/0.0256))
	})
}

func TestAHighlightInPerspectiveFollowsTheEyeVector(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.wall(true)
		m.Color = black
		m.Specular = 0.04
		m.Roughness = 0.5
		// The sun shines along the reflection of the line of sight to pixel (48, 16). There the half vector
		// is the normal, so the highlight peaks at N·L·Specular/(4·Roughness⁴).
		peak := vec(16.5/16, 15.5/16, -2)
		toLight := vec(peak.X, peak.Y, 2).Unit()
		sun := facet.NewDirectionalLight("", 1, 1, 1, 1)
		s.light(sun, 0, 0, 0)
		sun.LookAt(toLight.Invert(), up)
		// At the opposite pixel the eye vector is the light's, and so is the half vector.
		const alphaSquared = 0.0625
		cosine := toLight.Z
		d := 1 + cosine*cosine*(alphaSquared-1)
		s.shoot().want(48, 16, grey(cosine*0.01/alphaSquared)).want(15, 47, grey(cosine*0.01*alphaSquared/(d*d)))
	})
}

func TestANormalMapTiltsTowardsTheImagesRightAndTop(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m, sun := s.wall(true), facet.NewDirectionalLight("", 1, 1, 1, 1)
		s.light(sun, 0, 0, 0)
		// The normals are (0.6, 0, 0.8) on the left and (0, 0.6, 0.8) on the right. With three maps, they share an image.
		m.NormalTexture = facet.NewTexture(imageOf(4, color.NRGBA{204, 128, 230, 255}, color.NRGBA{204, 127, 229, 255},
			color.NRGBA{127, 204, 229, 255}, color.NRGBA{128, 204, 230, 255}))
		m.Emissive, m.EmissiveTexture = white, facet.NewTexture(imageOf(1, black, black))
		m.Specular, m.RoughnessTexture = 1e-6, facet.NewTexture(imageOf(1, white))
		sun.LookAt(vec(-1, 0, 0), up)
		s.shoot().want(16, 32, grey(0.6)).want(48, 32, black)
		sun.LookAt(vec(0, -1, 0), vec(0, 0, 1))
		s.shoot().want(16, 32, black).want(48, 32, grey(0.6))
		s.scene.Get("mesh").SetLocalScale(1, -1, 1)
		s.shoot().want(48, 32, black)
	})
}

func TestNormalScaleSteepensANormalMap(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := s.wall(true)
		s.light(facet.NewDirectionalLight("", 1, 1, 1, 1), 0, 0, 0)
		m.NormalScale = 2
		for _, texel := range []color.NRGBA{{204, 128, 255, 255}, {128, 204, 255, 255}} {
			m.NormalTexture = facet.NewTexture(imageOf(1, texel)) // It leans by 0.6 along one axis, and so by 1.2.
			s.shoot().want(32, 32, grey(float32(1/math.Hypot(1.2, 1))))
		}
	})
}

func TestEmissionAddsToLightInLinearTerms(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perPixel := range []bool{false, true} {
			s.only()
			m := s.wall(perPixel)
			s.scene.World.AmbientLight.SetEnergy(0.25)
			m.Emissive = grey(0.25)
			s.shoot().want(32, 32, grey(0.5))
			m.EmissiveTexture = facet.NewTexture(imageOf(2, black, white))
			s.shoot().want(16, 32, grey(0.25)).want(48, 32, grey(0.5))
			s.scene.Get("mesh").(*facet.Model).Override(m).SetEmissive(grey(0.5))
			s.shoot().want(48, 32, grey(0.75))
		}
	})
}

func TestALightMapDarkensItsSurfaceButNotWhatShowsThroughIt(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := textured(2, white, empty)
		m.LightMap, m.LightMapUVSet = facet.NewTexture(imageOf(2, red, green)), 1
		mesh := square(m, 1, -2)
		for _, uv := range mesh.VertexUVs {
			mesh.VertexUVs2 = append(mesh.VertexUVs2, facet.Vector2{X: uv.Y})
		}
		m.TransparencyMode = facet.TransparencyModeAlphaClip
		s.only(mesh, square(flat(blue), 4, -3))
		s.shoot().want(24, 24, green).want(24, 40, red).wantArea(image.Rect(32, 16, 48, 48), blue)
	})
}

func TestTheSlotsAndSpotLightsOfAFileAreRead(t *testing.T) {
	f := &file{}
	f.Add("textures", `{"source": %d, "sampler": %d}`, f.Image(imageOf(1, color.NRGBA{0, 102, 255, 255})), f.Add("samplers", `{"minFilter": 9729}`))
	f.Add("materials", `{"emissiveFactor": [0.25, 0, 0], "emissiveTexture": {"index": 0}, "normalTexture": {"index": 0, "scale": 2},
		"occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1}, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}},
		"pbrMetallicRoughness": {"roughnessFactor": 0.3, "metallicRoughnessTexture": {"index": 0}}}`)
	f.Add("nodes", `{"name": "Spot", "extensions": {"KHR_lights_punctual": {"light": %d}}}`,
		f.Add("lights", `{"type": "spot", "range": 7, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.2}}`))
	library := f.load(t)
	m, texture, spot := library.Materials[0], library.Textures[0], library.FindNode("Spot").(*facet.SpotLight)
	if m.EmissiveTexture != texture || m.NormalTexture != texture || m.RoughnessTexture != texture || !m.PerPixelLighting || m.LightMapUVSet != 1 || texture.Mipmaps {
		t.Errorf("got %+v", m)
	}
	wantVector(t, "emission, roughness and the normals' scale", vec(m.Emissive.Linear().X, m.Roughness, m.NormalScale), vec(2, 0.3, 2))
	wantVector(t, "the spot's angles and range", vec(spot.InnerAngle, spot.OuterAngle, spot.Range()), vec(0.1, 0.2, 7))
	if got := m.LightMap.Image().At(0, 0); got != (color.Gray{188}) {
		t.Errorf("full occlusion at half strength is %v, want 188, which is half the light", got)
	}
}
