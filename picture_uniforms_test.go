//go:build !headless

package facet_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

// tint gives a material a shader whose uniforms take so many vectors, and which multiplies by the last.
func (s *studio) tint(m *facet.Material, vectors int, c facet.Color) {
	shader, err := facet.NewShader(fmt.Appendf(nil, `var Tints [%d]vec4
func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 { return color * Tints[%d] }`, vectors, vectors-1))
	if err != nil {
		s.Fatal(err)
	}
	m.SetShader(shader)
	m.SetUniform("Tints", append(make([]float32, 4*(vectors-1)), c.R, c.G, c.B, c.A)...)
}

// kageStudio has a picture of 32×32, which tiled light culling does not divide.
func kageStudio(t *testing.T) *studio {
	s := &studio{t, facet.NewScene("test"), facet.NewCamera(32, 32)}
	s.camera.SetFieldOfView(90)
	return s
}

func TestFortySpotsShineBesideAShaderOf64Vectors(t *testing.T) {
	s := kageStudio(t)
	s.tint(s.wall(true), 64, green)
	for i := range 40 {
		spot := facet.NewSpotLight("", 1, 1, 1, 0.25/40)
		spot.InnerAngle = 0
		spot.OuterAngle = math.Pi / 3
		spot.CastShadows = i < 8
		spot.SetRange(100)
		s.light(spot, 1.0/16, -1.0/16, -1) // One unit before pixel (16, 16).
	}
	// At 45° the cone gives ((cos 45° − ½)/½)², on top of the cosine and the distance.
	const aside = (math.Sqrt2 - 1) * (math.Sqrt2 - 1) / 2 / math.Sqrt2
	s.shoot().want(16, 16, facet.NewColorFromLinear(0, 0.25, 0, 1)).
		want(24, 16, facet.NewColorFromLinear(0, 0.25*aside, 0, 1)).want(31, 16, black)
}

func TestEveryKindOfLightLooksTheSameBesideAShaderOf64Vectors(t *testing.T) {
	s := kageStudio(t)
	wall := s.wall(true)
	s.add(square(flat(red), 0.2, -1))
	sun := facet.NewDirectionalLight("", 1, 0.5, 0.1, 0.3)
	s.light(sun, 0, 0, 0)
	sun.LookAt(vec(1, -0.5, -1), up)
	sun.CastShadows = true
	s.light(facet.NewPointLight("", 0.1, 0.3, 1, 1000), 20, 30, 40)
	spot := facet.NewSpotLight("", 0.2, 1, 0, 2)
	s.light(spot, -1, 1, 0)
	spot.LookAt(vec(-0.7, 0.3, -2), up)
	for _, x := range []float32{-1.1, 0.3, 1.2} {
		box := facet.NewCubeLightFromModel("", facet.NewModel("", cube(nil, vec(x, -1, -2))))
		box.Bleed = 0.1 + 0.05*x
		s.scene.Root.AddChildren(box)
	}
	plain := s.shoot()
	s.tint(wall, 64, white)
	packed := s.shoot()
	for i := range 32 * 32 {
		packed.want(i%32, i/32, plain.At(i%32, i/32))
	}
}

func TestOnlyABrowserWarnsOfAShaderOver64Vectors(t *testing.T) {
	var log bytes.Buffer
	facet.SetLogger(slog.New(slog.NewTextHandler(&log, nil)))
	defer facet.SetLogger(nil)
	s := kageStudio(t)
	m := flat(white)
	s.add(square(m, 4, -2))
	check := func(vectors int, want facet.Color, warnings int) {
		log.Reset()
		s.tint(m, vectors, green)
		s.shoot()
		s.shoot().want(16, 16, want)
		if strings.Count(log.String(), fmt.Sprint("vectors=", vectors)) != warnings {
			t.Errorf("with %d vectors the log has %q, want %d warnings", vectors, &log, warnings)
		}
	}
	check(64, green, 0)
	if runtime.GOOS != "js" {
		check(65, green, 0)
		return
	}
	check(65, green, 1)
	check(10000, white, 1) // No browser has so many.
}
