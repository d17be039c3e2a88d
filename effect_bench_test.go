package facet_test

import (
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// BenchmarkEffects compares a 1280×720 frame on the CPU with one effect to the same with none. It shows a wall that is lit
// per pixel, and 25 bright spheres before it.
func BenchmarkEffects(b *testing.B) {
	scene, spheres := facet.NewScene("effects"), facet.NewNode("spheres")
	scene.World.PerPixelLighting = true
	scene.Root.AddChildren(spheres, facet.NewModel("wall", square(facet.NewMaterial("wall"), 20, -12)))
	mesh := facet.NewIcosphereMesh(3)
	mesh.Material().Emissive = grey(2)
	for i := range 25 {
		sphere := facet.NewModel("sphere", mesh)
		sphere.SetLocalPosition(float32(4*(i%5)-8), float32(i/5)*2.3-4.6, -11)
		spheres.AddChildren(sphere)
	}
	vignette, err := facet.NewShaderEffect([]byte(`func CustomEffect(pixel vec2) vec4 {
		return vec4(ColorAt(pixel).rgb*(1-distance(pixel/PictureSize(), vec2(0.5))), 1)
	}`))
	if err != nil {
		b.Fatal(err)
	}
	frame := func(effects ...facet.Effect) func() time.Duration {
		camera := facet.NewCamera(1280, 720)
		camera.SetBackend(facet.BackendCPU)
		camera.Effects = effects
		return func() time.Duration {
			start := time.Now()
			camera.Clear()
			camera.RenderScene(scene)
			camera.Image()
			return time.Since(start)
		}
	}
	for name, effect := range map[string]facet.Effect{
		"bloom": facet.NewBloom(), "outline": facet.NewOutline(red, spheres), "FXAA": facet.FXAA{}, "vignette": vignette,
	} {
		b.Run(name, func(b *testing.B) { ratio(b, frame(), frame(effect)) })
	}
}
