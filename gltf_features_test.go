package facet_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// attribute adds an accessor, and returns the text that gives it to addQuad.
func (f *file) attribute(name, elementType string, normalized bool, components any) string {
	return fmt.Sprintf(`, %q: %d`, name, f.Accessor(elementType, normalized, components))
}

// addTexturedQuad adds a quad that shows texture 0.
func (f *file) addTexturedQuad() int {
	return f.addQuad("", fmt.Sprintf(`, "material": %d`, f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`)))
}

const redMaterial = `{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}`

// extensionFiles returns a file for each extension, which it requires. All fill the view with red.
func extensionFiles() map[string]*file {
	files := map[string]*file{}
	for name, build := range map[string]func(f *file){
		"KHR_materials_pbrSpecularGlossiness": func(f *file) {
			f.Add("textures", `{"source": %d}`, f.Image(imageOf(1, facet.NewColor(1, 1, 0, 1))))
			f.Add("materials", `{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 1, 1], "diffuseTexture": {"index": 0}}}}`)
			f.addQuad("", `, "material": 0`)
		},
		"KHR_texture_transform": func(f *file) {
			f.Add("textures", `{"source": %d, "sampler": %d}`, f.Image(imageOf(2, green, red)), f.Add("samplers", `{"magFilter": 9728}`))
			f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
				"extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [0.5, 1]}}}}}`)
			f.addQuad("", `, "material": 0`)
		},
		"KHR_lights_punctual": func(f *file) { // Blue light adds nothing to a red surface.
			f.Add("materials", redMaterial)
			f.addQuad("", `, "material": 0`)
			f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": 9}}`)
			f.Add("nodes", `{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": %d}}}`, f.Add("lights", `{"type": "point", "color": [0, 0, 1], "range": 9}`))
		},
		"KHR_materials_unlit": func(f *file) {
			f.Add("materials", `{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}`)
			f.addQuad("", `, "material": 0`)
		},
		"KHR_mesh_quantization": func(f *file) {
			f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}, "mode": 6, "material": %d}]}`,
				f.Accessor("VEC3", false, []int16{-8, -8, -1, 8, -8, -1, 8, 8, -1, -8, 8, -1}), f.Add("materials", redMaterial))
			f.Add("nodes", `{"mesh": 0, "matrix": [0.125, 0, 0, 0,  0, 0.125, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1]}`)
		},
		"EXT_mesh_gpu_instancing": func(f *file) { // Each copy is narrowed, then laid on its side, then moved.
			f.Add("materials", redMaterial)
			f.addQuad("", `, "material": 0`)
			f.Set("nodes", `[{"mesh": 0, "translation": [0, 1, 0], "extensions": {"EXT_mesh_gpu_instancing":
				{"attributes": {"TRANSLATION": %d, "ROTATION": %d, "SCALE": %d}}}}]`, f.Floats("VEC3", 0, -0.5, 0, 0, -1.5, 0),
				f.Accessor("VEC4", true, []int8{0, 0, 90, 90, 0, 0, -90, 90}), f.Floats("VEC3", 0.5, 1, 1, 0.5, 1, 1))
		},
		"EXT_meshopt_compression": func(f *file) {
			const one, minusOne = 1, 0xffffff
			corners := gltftest.MeshoptAttributes([]uint32{minusOne, minusOne, minusOne, one, minusOne, minusOne, minusOne, one, minusOne, one, one, minusOne}, 12)
			const accessor = `{"bufferView": %d, "componentType": %d, "type": %q, "count": %d}`
			f.Add("accessors", accessor, f.CompressedView(corners, "ATTRIBUTES", "EXPONENTIAL", 4, 12), 5126, "VEC3", 4)
			f.Add("accessors", accessor, f.CompressedView(append([]byte{0xe1, 0xf0}, make([]byte, 16)...), "TRIANGLES", "NONE", 3, 2), 5123, "SCALAR", 3)
			f.Add("accessors", accessor, f.CompressedView([]byte{0xd1, 8, 2, 8, 0, 0, 0, 0}, "INDICES", "NONE", 3, 4), 5125, "SCALAR", 3)
			f.Add("materials", redMaterial)
			f.Add("nodes", `{"mesh": %d}`, f.Add("meshes", `{"primitives": [
				{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}, {"attributes": {"POSITION": 0}, "indices": 2, "material": 0}]}`))
		},
	} {
		files[name] = &file{}
		files[name].Set("extensionsRequired", `[%q]`, name)
		build(files[name])
	}
	return files
}

func TestEachExtensionIsDrawn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for name, f := range extensionFiles() {
			s.Run(name, func(t *testing.T) {
				s := &studio{T: t, camera: s.camera}
				s.show(f.load(t))
				s.shoot().wantArea(image.Rect(0, 0, 64, 64), red)
			})
		}
	})
}

func TestAnUnlitMaterialNeedsNoLight(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = extensionFiles()["KHR_materials_unlit"].load(s).ExportedScene
		s.scene.Root.AddChildren(facet.NewAmbientLight("night", 0, 0, 0, 1))
		s.shoot().want(32, 32, red)
	})
}

func webPFile(picture []byte) *file {
	f := &file{}
	f.Set("extensionsRequired", `["EXT_texture_webp"]`)
	f.Add("textures", `{"extensions": {"EXT_texture_webp": {"source": %d}}}`, f.Add("images", `{"bufferView": %d}`, f.View(picture, 0)))
	f.addTexturedQuad()
	return f
}

func TestWebPKeepsItsColors(t *testing.T) {
	for name, picture := range gltftest.WebPs() {
		got := color.NRGBAModel.Convert(webPFile(picture).load(t).Textures[0].Image().At(1, 1)).(color.NRGBA)
		if vec(float32(got.R), float32(got.G), float32(got.B)).Distance(vec(224, 32, 64)) > 3 || (got.A == 128) != (name == "translucent") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// strokesFile has a line along row 16 and a point at (48, 48), neither with normals.
func strokesFile() *file {
	f := &file{}
	f.Add("materials", redMaterial)
	f.Add("nodes", `{"mesh": %d}`, f.Add("meshes", `{"primitives": [
		{"attributes": {"POSITION": %d}, "mode": 3, "material": 0}, {"attributes": {"POSITION": %d}, "mode": 0}]}`,
		f.Floats("VEC3", -16, 15.5, -32, 0, 15.5, -32, 16, 15.5, -32), f.Floats("VEC3", 16.5, -16.5, -32)))
	return f
}

func TestLoadedLinesAndPointsAreDrawnUnlitWithoutNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = strokesFile().load(s).ExportedScene
		s.scene.Root.AddChildren(facet.NewAmbientLight("night", 0, 0, 0, 1))
		s.shoot().wantArea(image.Rect(17, 16, 47, 17), red).want(48, 48, white).want(32, 32, empty)
	})
}

// uvSetsFile has a quad whose second and third sets point at a green and a blue texel.
func uvSetsFile(set int) *file {
	f := &file{}
	f.Add("textures", `{"source": %d, "sampler": %d}`, f.Image(imageOf(2, red, green, blue, white)), f.Add("samplers", `{"magFilter": 9728}`))
	f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": %d}}}`, set)
	f.addQuad(f.attribute("TEXCOORD_1", "VEC2", false, slices.Repeat([]float32{0.75, 0.25}, 4))+
		f.attribute("TEXCOORD_2", "VEC2", true, slices.Repeat([]uint8{64, 192}, 4)), `, "material": 0`)
	return f
}

func TestATextureReadsTheUVSetThatItsMaterialNames(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for set, want := range []facet.Color{white, green, blue} {
			s.show(uvSetsFile(set).load(s))
			s.shoot().want(48, 48, want)
		}
	})
	if got := uvSetsFile(0).load(t).Meshes[0].VertexUVs2; len(got) == 0 || got[0] != (facet.Vector2{X: 0.75, Y: 0.75}) {
		t.Errorf("a second set that no material reads is %v", got)
	}
}

func extrasFile() *file {
	f := &file{}
	f.Add("materials", `{"extras": {"id": 1}}`)
	f.Add("meshes", `{"extras": {"id": 2}}`)
	f.Add("nodes", `{"name": "Door", "extras": {"id": 3, "locks": {"top": true}}}`)
	f.Add("nodes", `{"name": "Note", "extras": "any value"}`)
	f.Add("nodes", `{"name": "Bare"}`)
	f.Set("scenes", `[{"nodes": [0, 1, 2], "extras": {"id": 4}}, {"nodes": [0]}]`)
	f.Add("animations", `{"extras": {"id": 5}, "samplers": [{"input": %d, "output": %d}],
		"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}`, f.Floats("SCALAR", 0, 1, 2), f.Triangle())
	return f
}

func TestExtrasBecomeProperties(t *testing.T) {
	l := extrasFile().load(t)
	for i, p := range []*facet.Properties{
		l.Materials[0].Properties(), l.Meshes[0].Properties(), l.FindNode("Door").Properties(), l.Scenes[0].Properties(), l.Animations[0].Properties(),
	} {
		if got := p.Get("id").AsInt(); got != i+1 {
			t.Errorf("an id is %d, want %d", got, i+1)
		}
	}
	if note, bare := l.FindNode("Note").Properties(), l.FindNode("Bare").Properties(); note.Get("extras").AsString() != "any value" || bare.Count() != 0 {
		t.Errorf("extras that are no object gave %v, and none gave %v", note, bare)
	}
	locks := func(scene int) map[string]any {
		return l.Scenes[scene].FindNode("Door").Properties().Get("locks").Value().(map[string]any)
	}
	clear(locks(0))
	if locks(1)["top"] != true {
		t.Error("two scenes share a node's extras")
	}
}
