package facet_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestARadianceFileLightsAScene(t *testing.T) {
	name := filepath.Join(t.TempDir(), "dusk.hdr")
	if err := os.WriteFile(name, []byte("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x00\x83"), 0o666); err != nil {
		t.Fatal(err)
	}
	environment, err := facet.LoadEnvironmentFile(name)
	if err != nil {
		t.Fatal(err)
	}
	onEachBackend(t, func(s *studio) {
		s.wall(false).Color = grey(0.2)
		s.scene.World.Environment = environment
		s.shoot().wantLight("a radiance of (4, 2, 0)", 0.8, 0.4, 0)
	})
	_, err = facet.LoadEnvironmentFile(name + "x")
	wantError(t, err, "facet: ", "dusk.hdrx")
	_, err = facet.LoadEnvironment(strings.NewReader("#?RADIANCE\n"))
	wantError(t, err, "facet: ", "cut short")
}

func TestThePBROptionLoadsLightsInTheirOwnUnits(t *testing.T) {
	f := pbrQuad(`{"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {` + noSpecular + `}}`)
	f.Add("nodes", `{"extensions": {"KHR_lights_punctual": {"light": %d}}}`, f.Add("lights", `{"type": "directional", "color": [1, 0, 0], "intensity": 683}`))
	f.Add("nodes", `{"translation": [0, 0, 9], "extensions": {"KHR_lights_punctual": {"light": %d}}}`,
		f.Add("lights", `{"type": "point", "color": [0, 1, 0], "intensity": %v}`, 2*683*10*10))
	onEachBackend(t, func(s *studio) {
		library, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), &facet.GLTFLoadOptions{PBR: true})
		if err != nil {
			s.Fatal(err)
		}
		s.scene = library.ExportedScene
		s.scene.World.Exposure = facet.BlenderExposure
		s.shoot().wantLight("1 lux of red and 2 of green", 1/math.Pi, 2/math.Pi, 0)
	})
}

func TestAClonedWorldHasItsOwnEnvironment(t *testing.T) {
	world := facet.NewWorld("")
	world.Environment = compass()
	world.Clone().Environment.Intensity = 5
	wantNumber(t, "the intensity", world.Environment.Intensity, 1)
}

func TestABakeTakesTheEnvironmentAndSunlightThroughGlass(t *testing.T) {
	s := &studio{T: t, scene: facet.NewScene("")}
	wall, pane := s.add(square(facet.NewMaterial("wall"), 1, -2)), facet.NewMaterial("pane")
	s.add(square(pane, 4, -1))
	s.sunFrom(vec(0, 0, 1), 0.5)
	s.scene.World.Environment = uniformEnvironment(0.25)
	for transmission, want := range []float32{0.25, 0.75} {
		pane.Transmission = float32(transmission)
		wall.BakeLighting(0)
		wantVector(t, "the baked light", wall.Mesh().VertexColors[0][0].Linear(), vec(want, want, want))
	}
}
