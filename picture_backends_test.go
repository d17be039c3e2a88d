package facet_test

import (
	"image/color"
	"testing"

	"github.com/facet3d/facet"
)

// stillLife adds a floor, a sphere and a cube of one material, under a sun, a point light and a spot light.
func (s *studio) stillLife(m *facet.Material) (*facet.DirectionalLight, *facet.SpotLight) {
	s.add(polygons(m, 4, vec(-4, -1, -1), vec(4, -1, -1), vec(4, -1, -8), vec(-4, -1, -8)))
	s.add(cube(m, vec(1.1, -0.5, -2.7)))
	sphere := facet.NewIcosphereMesh(2)
	sphere.MeshParts[0].Material = m
	s.add(sphere).SetLocalPosition(-1, 0, -3)

	s.scene.World.AmbientLight.SetEnergy(0.1)
	sun := facet.NewDirectionalLight("sun", 1, 0.9, 0.7, 0.5)
	s.light(sun, 0, 0, 0)
	sun.LookAt(vec(2, -3, -1), up)
	s.light(facet.NewPointLight("point", 1, 0.2, 0.2, 1), 0.3, 0, -1.5)
	spot := facet.NewSpotLight("spot", 0.2, 0.4, 1, 8)
	s.light(spot, 2, 2, -1)
	spot.LookAt(vec(0.5, -1, -3), up)
	return sun, spot
}

// differing counts the pixels in which some channel is further than a tolerance from the other picture's.
func (p picture) differing(other picture, tolerance int) (count int) {
	for i := 0; i < len(p.Pix); i += 4 {
		for k := i; k < i+4; k++ {
			if d := int(p.Pix[k]) - int(other.Pix[k]); max(d, -d) > tolerance {
				count++
				break
			}
		}
	}
	return count
}

// The back ends approximate the sRGB curve differently and round at different stages, which is worth 3/255.
// One pixel in 200 may differ by more: a centre on an edge, or on a crease in depth, can go to either
// triangle. Each step adds a feature, and must change more pixels than that for the comparison to see it.
func TestBothBackEndsDrawTheSameLitPicture(t *testing.T) {
	const size, tolerance, outliers = 128, 3, 128 * 128 / 200
	gpu := &studio{t, facet.NewScene("still life"), facet.NewCamera(size, size)}
	if gpu.camera.Backend() != facet.BackendKage {
		t.Skip("there is no Kage back end to compare with")
	}
	cpu := &studio{t, gpu.scene, facet.NewCamera(size, size)}
	cpu.camera.SetBackend(facet.BackendCPU)
	m := facet.NewMaterial("lit")
	sun, spot := gpu.stillLife(m)
	bumps := facet.NewTexture(imageOf(2, color.NRGBA{180, 128, 230, 255}, color.NRGBA{128, 70, 230, 255},
		color.NRGBA{70, 128, 230, 255}, color.NRGBA{128, 180, 230, 255}))
	bumps.Filter = facet.FilterLinear
	world := gpu.scene.World

	previous := cpu.picture()
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"vertex lighting", func() {}},
		{"the sun's shadow", func() { sun.CastShadows = true }},
		{"per-pixel lighting", func() { m.PerPixelLighting = true }},
		{"the spot light's shadow", func() { spot.CastShadows = true }},
		{"highlights", func() { m.Specular, m.Roughness = 0.3, 0.6 }},
		{"a normal map", func() { m.NormalTexture = bumps }},
		{"fog", func() { world.FogOn, world.FogColor, world.FogRange = true, green, [2]float32{0, 0.1} }},
	} {
		step.change()
		want := cpu.shoot()
		if n := gpu.shoot().differing(want, tolerance); n > outliers {
			t.Errorf("with %s, %d pixels differ between the back ends, want at most %d", step.name, n, outliers)
		}
		if n := want.differing(previous, tolerance); n <= outliers {
			t.Errorf("adding %s changes only %d pixels", step.name, n)
		}
		previous = want
	}
}
