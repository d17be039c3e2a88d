package facet_test

import (
	"embed"
	"image/color"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func newShader(t testing.TB, source string) *facet.Shader {
	t.Helper()
	shader, err := facet.NewShader([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return shader
}

// userShaders are embedded, since the picture tests run in a browser too.
//
//go:embed testdata/shaders
var userShaders embed.FS

func loadShader(t testing.TB, name string) *facet.Shader {
	t.Helper()
	source, err := userShaders.ReadFile("testdata/shaders/" + name + ".kage")
	if err != nil {
		t.Fatal(err)
	}
	return newShader(t, string(source))
}

// userShaderScenes put each shader of testdata/shaders in another setting.
var userShaderScenes = map[string]func(m *facet.Material, c *facet.Camera, sun *facet.DirectionalLight){
	"plasma": func(m *facet.Material, c *facet.Camera, _ *facet.DirectionalLight) {
		m.SetUniform("Time", 7)
		c.PerspectiveCorrectedTextureMapping = false
	},
	"toon": func(m *facet.Material, _ *facet.Camera, _ *facet.DirectionalLight) { m.PerPixelLighting = true },
	"blur": func(m *facet.Material, _ *facet.Camera, _ *facet.DirectionalLight) {
		m.Texture = facet.NewTexture(imageOf(2, red, green, blue, color.NRGBA{255, 255, 0, 99}))
		m.Texture.Filter = facet.FilterLinear
		m.Texture.Mipmaps = true
		m.TransparencyMode = facet.TransparencyModeTransparent
	},
	"noise": func(_ *facet.Material, _ *facet.Camera, sun *facet.DirectionalLight) { sun.CastShadows = true },
	"matrices": func(m *facet.Material, _ *facet.Camera, _ *facet.DirectionalLight) {
		m.SetUniform("Grade", 0.1, 0.8, 0, 0, 0.2, 0.7, 0.9, 0, 0.1)
	},
	"palette": func(m *facet.Material, c *facet.Camera, _ *facet.DirectionalLight) {
		m.SetUniform("Palette", 1, 0, 0, 0, 1, 0.5, 0.3, 0.3, 1, 0.8, 0.8, 0)
		m.SetUniform("Shift", 1, 2)
		c.SetAntialiasing(true)
	},
	"facets": func(*facet.Material, *facet.Camera, *facet.DirectionalLight) {},
	"raymarch": func(_ *facet.Material, c *facet.Camera, _ *facet.DirectionalLight) {
		c.SetPerspective(false)
		c.SetOrthoScale(3)
	},
	"glass": func(m *facet.Material, _ *facet.Camera, _ *facet.DirectionalLight) {
		m.CompositeMode = facet.CompositeModeAdditive
	},
	"dissolve": func(m *facet.Material, _ *facet.Camera, sun *facet.DirectionalLight) {
		m.SetUniform("Time", 1)
		m.TransparencyMode = facet.TransparencyModeAlphaClip
		sun.CastShadows = true
	},
}

func TestUserShadersDrawTheSamePictureOnBothBackEnds(t *testing.T) {
	const size, tolerance, outliers = 128, 2, 128 * 128 / 100
	if facet.NewCamera(size, size).Backend() != facet.BackendKage {
		t.Skip("there is no Kage back end to compare with")
	}
	for name, arrange := range userShaderScenes {
		t.Run(name, func(t *testing.T) {
			gpu := &studio{t, facet.NewScene(name), facet.NewCamera(size, size)}
			cpu := &studio{t, gpu.scene, facet.NewCamera(size, size)}
			cpu.camera.SetBackend(facet.BackendCPU)
			m := facet.NewMaterial(name)
			m.SetShader(loadShader(t, name))
			gpu.camera.VertexSnapping = 1.0 / 16 // A browser's subpixel grid, so that both shade the same triangles.
			cpu.camera.VertexSnapping = 1.0 / 16
			sun, _ := gpu.stillLife(m)
			arrange(m, gpu.camera, sun)
			arrange(m, cpu.camera, sun)

			want := gpu.shoot()
			if n := cpu.shoot().differing(want, tolerance); n > outliers {
				t.Errorf("%d pixels differ between the back ends, want at most %d", n, outliers)
			}
			m.SetShader(nil)
			if n := cpu.shoot().differing(want, tolerance); n < 10*outliers {
				t.Errorf("the shader changes only %d pixels", n)
			}
		})
	}
}

func TestAUserShaderGetsAClampedColourAndItsAlphaCountsAsTheModeSays(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		m := flat(facet.NewColor(3, 0, 0, 1))
		m.SetShader(newShader(s.T, `func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
			return vec4(color.r/2, MaterialTexture(uv).g, 0, 0.25)
		}`))
		s.add(square(m, 1, -2))
		s.add(square(flat(blue), 9, -3))
		for mode, want := range map[facet.TransparencyMode]color.RGBA{
			facet.TransparencyModeOpaque:      {128, 255, 0, 255},
			facet.TransparencyModeAlphaClip:   {0, 0, 255, 255},
			facet.TransparencyModeTransparent: {32, 64, 191, 255},
		} {
			m.TransparencyMode = mode
			s.shoot().want(32, 32, want)
		}
	})
}

func TestWhatTheCPUCannotRunGetsOneWarningAndThePlainMaterial(t *testing.T) {
	for line, want := range map[string]string{
		"color = imageSrc0At(uv)":             "line 2: the CPU back end has no function imageSrc0At",
		"for range 1000000 { color *= 0.5 }":  "line 2: loops unroll to more than 4096 iterations",
		"//" + strings.Repeat("long", 16<<10): "line 2: the source is longer than 65536 bytes",
	} {
		log := captureLog(t)
		s := &studio{t, facet.NewScene("plain"), facet.NewCamera(64, 64)}
		s.camera.SetBackend(facet.BackendCPU)
		m := flat(red)
		m.SetShader(newShader(t, "func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {\n"+line+"\nreturn color.bgra }"))
		s.add(square(m, 1, -2))
		s.add(square(m.Clone(), 1, -3))
		s.shoot()
		s.shoot().want(32, 32, red)
		if strings.Count(log.String(), "own shader") != 1 || !strings.Contains(log.String(), want) {
			t.Errorf("the log is %q, want one warning with %q", log, want)
		}
	}
}

func TestASteadyFrameWithUserShadersAllocatesNothingOnTheCPU(t *testing.T) {
	s := &studio{t, facet.NewScene("steady"), facet.NewCamera(130, 70)}
	s.camera.SetBackend(facet.BackendCPU)
	plasma, blur := flat(white), textured(1, red)
	plasma.SetShader(loadShader(t, "plasma"))
	blur.SetShader(loadShader(t, "blur"))
	s.add(square(plasma, 9, -3))
	s.add(square(blur, 0.1, -2))
	wantNoAllocations(t, 8, func() {
		plasma.SetUniform("Time", 1)
		s.camera.Clear()
		s.camera.RenderScene(s.scene)
	})
}
