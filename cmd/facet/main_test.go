package main

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// slider writes a file whose unit triangle, with an awkward name, moves 4 along X in 2 seconds.
func slider(t *testing.T) string {
	var b gltftest.Builder
	b.Add("nodes", `{"name": "Sail\u001b[2J", "mesh": %d}`, b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}}]}`, b.Triangle()))
	b.Add("animations", `{"name": "slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
		"samplers": [{"input": %d, "output": %d}]}`, b.Floats("SCALAR", 0, 2), b.Floats("VEC3", 0, 0, 0, 4, 0, 0))
	name := filepath.Join(t.TempDir(), "slider.glb")
	if err := os.WriteFile(name, b.GLB(), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestOutputAndExitStatus(t *testing.T) {
	file := slider(t)
	for _, c := range []struct {
		args   []string
		status int
		text   string
	}{
		{nil, 2, "Usage"},
		{[]string{"-h"}, 0, "render"},
		{[]string{"render", "-h"}, 0, "-background"},
		{[]string{"paint", file}, 2, `no command "paint"`},
		{[]string{"info", file, "-json"}, 2, "after the flags"},
		{[]string{"render", "-size", "0x5", file}, 2, "from 1 to 8192"},
		{[]string{"render", "-eye", "1,2", file}, 2, "three numbers"},
		{[]string{"render", "-tonemap", "aces", file}, 2, "none, neutral or agx"},
		{[]string{"render", "-exposure", "0", file}, 2, "a positive number"},
		{[]string{"render", "-environment", file, file}, 1, "not a Radiance"},
		{[]string{"info", "-time", "NaN", file}, 2, "want a number"},
		{[]string{"info", "no\nsuch.glb"}, 1, `no\nsuch.glb`},
		{[]string{"info", "-animation", "run", file}, 1, `no animation "run": the file has ["slide"]`},
		{[]string{"info", file}, 0, `Model "Sail\x1b[2J"`},
		{[]string{"info", "-json", "-plain", file}, 0, `{"triangles":1,"bounds":{"min":[0,0,0],"max":[1,1,0]},"animations":[{"name":"slide","duration":2}]`},
		{[]string{"info", "-json", "-animation", "slide", "-time", "0.5", file}, 0, `"min":[1,0,0]`},
		{[]string{"info", "-json", "-animation", "0", "-time", "9", file}, 0, `"min":[4,0,0]`},
	} {
		var stdout, stderr strings.Builder
		status, said := run(c.args, &stdout, &stderr), &stdout
		if c.status != 0 {
			said = &stderr
		}
		if status != c.status || !strings.Contains(said.String(), c.text) || status == 1 && strings.Count(said.String(), "\n") != 1 {
			t.Errorf("%q: exit %d with %q, want %d with %q", c.args, status, stdout.String()+stderr.String(), c.status, c.text)
		}
	}
}

func TestInfoListsWhatAFileUses(t *testing.T) {
	var b gltftest.Builder
	b.Set("extensionsUsed", `["ACME_doors"]`)
	b.Set("extensions", `{"KHR_materials_variants": {"variants": [{"name": "Moss"}]}, "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 5000}]}}`)
	b.Add("textures", `{"name": "Atlas", "source": %d, "sampler": %d}`, b.Image(image.NewGray(image.Rect(0, 0, 512, 256))), b.Add("samplers", `{"minFilter": 9729}`))
	b.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`)
	b.Add("nodes", `{"extensions": {"KHR_lights_punctual": {"light": 0}}}`)
	name := filepath.Join(t.TempDir(), "kit.glb")
	if err := os.WriteFile(name, b.GLB(), 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	run([]string{"info", name}, &out, &out)
	for _, want := range []string{
		`Variant: "Moss"`, `Texture: "Atlas", 512×256, 0.5 MiB`, "683 lumens", "Extension: ACME_doors", "Warning: an extension is not read extension=ACME_doors",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestFramingFillsThePictureWithoutCropping(t *testing.T) {
	for _, size := range []image.Point{{400, 100}, {100, 400}} {
		for _, extent := range []facet.Vector3{{X: 1, Y: 1, Z: 1}, {X: 900, Y: 1, Z: 3}, {X: 0.001, Y: 0.02}} {
			camera, box := facet.NewCamera(size.X, size.Y), facet.Box{Min: extent, Max: extent.Scale(2)}
			frame(camera, box, box.Center())
			fitClipPlanes(camera, box)
			var ndc float32 // The farthest corner, in normalized device coordinates: 1 at the picture's edge.
			for corner := range 8 {
				weights := facet.NewVector3(float32(corner&1), float32(corner>>1&1), float32(corner>>2))
				p := camera.Transform().Inverted().MultVec(extent.Add(extent.Mult(weights)))
				ndc = max(ndc, max(p.Abs().X*float32(size.Y)/float32(size.X), p.Abs().Y)/-p.Z/float32(math.Tan(math.Pi/6)))
				if -p.Z < camera.Near() || -p.Z > camera.Far() {
					t.Errorf("%v: a corner at %v is outside %v to %v", extent, -p.Z, camera.Near(), camera.Far())
				}
			}
			if ndc < 0.9 || ndc > 1 {
				t.Errorf("%v in %v reaches %v of the way to the edge", extent, size, ndc)
			}
		}
	}
}

func TestSimulateLetsABodyFall(t *testing.T) {
	var b gltftest.Builder
	b.Add("nodes", `{"name": "Still"}`)
	b.Add("nodes", `{"name": "Stone", "extras": {"facet_mass": 2}}`)
	name := filepath.Join(t.TempDir(), "stone.glb")
	if err := os.WriteFile(name, b.GLB(), 0o666); err != nil {
		t.Fatal(err)
	}
	var text, data strings.Builder
	run([]string{"simulate", "-seconds", "1", name}, &text, &text)
	run([]string{"simulate", "-json", "-seconds", "0", name}, &data, &data)
	if !strings.Contains(text.String(), "moving at [0.000 -9.810 0.000]") || !strings.Contains(data.String(), `"bodies":[{"node":1,"name":"Stone","position":[0,0,0]`) {
		t.Errorf("it prints %q and %q", &text, &data)
	}
}
