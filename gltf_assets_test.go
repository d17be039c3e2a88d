package facet_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"
	"testing/fstest"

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
		"EXT_mesh_gpu_instancing": func(f *file) { // Each instance is narrowed, then laid on its side, then moved.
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

// linesAndPointsFile has a line along row 16 and a point at (48, 48), neither with normals.
func linesAndPointsFile() *file {
	f := &file{}
	f.Add("materials", redMaterial)
	f.Add("nodes", `{"mesh": %d}`, f.Add("meshes", `{"primitives": [
		{"attributes": {"POSITION": %d}, "mode": 3, "material": 0}, {"attributes": {"POSITION": %d}, "mode": 0}]}`,
		f.Floats("VEC3", -16, 15.5, -32, 0, 15.5, -32, 16, 15.5, -32), f.Floats("VEC3", 16.5, -16.5, -32)))
	return f
}

func TestLoadedLinesAndPointsAreDrawnUnlitWithoutNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = linesAndPointsFile().load(s).ExportedScene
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

func TestTexturesLoadTheRightWayUpWithTheirTransform(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// A quarter turn takes the picture's top right corner to the quad's bottom right.
		for transform, want := range map[string][4]facet.Color{
			`{}`: {red, green, blue, white}, `{"offset": [0.5, 0]}`: {green, red, white, blue},
			`{"scale": [1, 0.5]}`: {red, green, red, green}, `{"rotation": 1.5707963}`: {blue, red, white, green},
		} {
			var f file
			f.Add("samplers", `{"magFilter": 9728}`)
			f.Add("textures", `{"source": %d, "sampler": 0}`, f.Image(imageOf(2, red, green, blue, white)))
			f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": %s}}}}`, transform)
			f.addQuad("", `, "material": 0`)
			s.show(f.load(s))
			s.shoot().want(16, 16, want[0]).want(48, 16, want[1]).want(16, 48, want[2]).want(48, 48, want[3])
		}
	})
}

func TestAnOpaqueMaterialShowsTheColorOfTransparentTexelsInEveryPNGFormat(t *testing.T) {
	wide := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	wide.SetNRGBA64(0, 0, color.NRGBA64{R: 0xffff})
	clearRed := color.NRGBA{R: 255}
	onEachBackend(t, func(s *studio) {
		for _, img := range []image.Image{imageOf(1, clearRed), wide, image.NewPaletted(wide.Rect, color.Palette{clearRed})} {
			var f file
			f.Add("textures", `{"source": %d}`, f.Image(img))
			f.Add("materials", `{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5], "baseColorTexture": {"index": 0}}}`)
			f.addQuad("", `, "material": 0`)
			s.show(f.load(s))
			s.shoot().want(32, 32, red)
		}
	})
}

func TestInterleavedPrimitivesKeepTheirVerticesAndMaterials(t *testing.T) {
	build := func(attributes func(f *file, positions, normals []facet.Vector3) (int, int)) *file {
		f := &file{}
		facing := slices.Repeat([]facet.Vector3{vec(0, 0.6, 0.8)}, 4)
		p0, n0 := attributes(f, []facet.Vector3{vec(-1, -1, -1), vec(0, -1, -1), vec(-1, 1, -1)}, facing[:3])
		p1, n1 := attributes(f, []facet.Vector3{vec(0, -1, -1), vec(1, -1, -1), vec(1, 1, -1), vec(0, 1, -1)}, facing)
		f.Set("materials", `[{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}, {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}]`)
		const primitive = `{"attributes": {"POSITION": %d, "NORMAL": %d}, "indices": %d, "material": %d}`
		f.Add("meshes", `{"primitives": [`+primitive+`,`+primitive+`]}`, p0, n0, f.Indices(0, 1, 2), 0, p1, n1, f.Indices(0, 1, 2, 0, 2, 3), 1)
		f.Add("nodes", `{"mesh": 0}`)
		return f
	}
	const accessor = `{"bufferView": %d, "byteOffset": %d, "componentType": 5126, "type": "VEC3", "count": %d}`
	packed := build(func(f *file, p, n []facet.Vector3) (int, int) {
		return f.Add("accessors", accessor, f.View(p, 0), 0, len(p)), f.Add("accessors", accessor, f.View(n, 0), 0, len(n))
	})
	interleaved := build(func(f *file, p, n []facet.Vector3) (int, int) {
		var both []facet.Vector3
		for i := range p {
			both = append(both, p[i], n[i])
		}
		view := f.View(both, 24)
		return f.Add("accessors", accessor, view, 0, len(p)), f.Add("accessors", accessor, view, 12, len(n))
	})
	got, want := interleaved.load(t).Meshes[0], packed.load(t).Meshes[0]
	if got.TriangleCount() != 3 || !slices.Equal(got.VertexPositions, want.VertexPositions) || !slices.Equal(got.VertexNormals, want.VertexNormals) {
		t.Errorf("%d triangles at %v, with normals %v", got.TriangleCount(), got.VertexPositions, got.VertexNormals)
	}
	onEachBackend(t, func(s *studio) {
		s.show(interleaved.load(s))
		s.shoot().want(8, 56, red).want(28, 8, empty).wantArea(image.Rect(32, 0, 64, 64), green)
	})
}

func TestVertexColorsDrawTheSameHoweverTheyAreStored(t *testing.T) {
	shorts := slices.Repeat([]uint16{13107, 26214, 52428, 65535}, 4)
	onEachBackend(t, func(s *studio) {
		for _, c := range []struct {
			elementType string
			normalized  bool
			components  any
		}{
			{"VEC3", false, slices.Repeat([]float32{0.2, 0.4, 0.8}, 4)}, {"VEC4", false, slices.Repeat([]float32{0.2, 0.4, 0.8, 1}, 4)},
			{"VEC4", true, slices.Repeat([]uint8{51, 102, 204, 255}, 4)}, {"VEC4", true, shorts}, {"VEC4", false, shorts},
		} {
			var f file
			f.addQuad(f.attribute("COLOR_0", c.elementType, c.normalized, c.components), "")
			library := f.load(s)
			wantVector(s.T, "the linear colour", library.Meshes[0].VertexColors[0][3].Linear(), vec(0.2, 0.4, 0.8))
			s.show(library)
			s.shoot().want(32, 32, facet.NewColorFromLinear(0.2, 0.4, 0.8, 1))
		}
	})
}

func TestTheAddOnSetsMaterialsMeshesAndAnimations(t *testing.T) {
	library := addOnFile(olderSettings).load(t)
	m := library.FindMaterial("Glow")
	wantEqual(t, m.Name, []any{m.Color, m.Shadeless, m.Fogless, m.TransparencyMode, m.CompositeMode, m.BillboardMode, m.LightingMode, m.DepthOffset, m.TextureFilterMode}, []any{
		facet.NewColor(1, 0, 0, 0.5), true, true, facet.TransparencyModeAlphaClip, facet.CompositeModeAdditive,
		facet.BillboardModeFixedVertical, facet.LightingModeDoubleSided, float32(2), facet.FilterNearest,
	})
	wantEqual(t, "whether clear texels are clipped", m.AlphaCutoff > 0, true)
	m = library.FindMaterial("Bare")
	wantEqual(t, m.Name, []any{m.Color, m.Visible, m.TransparencyMode, m.CompositeMode, m.BillboardMode, m.TextureFilterMode},
		[]any{white, false, facet.TransparencyModeTransparent, facet.CompositeModeClear, facet.BillboardModeHorizontal, facet.FilterLinear})

	mesh, other := library.FindNode("Room").(*facet.Model).Mesh(), library.FindNode("Ramp").(*facet.Model).Mesh()
	wantEqual(t, "the channels", []any{mesh.VertexColors[0][0], mesh.VertexColors[1][0], mesh.Clone().VertexColorNames}, []any{red, blue, []string{"Dry", "Wet"}})
	wantEqual(t, "whether unique things are shared", mesh == other || mesh.MeshParts[0].Material == other.MeshParts[0].Material, false)

	a := library.Animations[0]
	wantEqual(t, "the clip", []any{a.Markers, a.RelativeMotion, a.FinishMode}, []any{[]facet.Marker{{Name: "Step", Time: 0.5}}, true, facet.FinishModeStop})
}

func TestTheAddOnsActiveColorChannelIsDrawn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh := addOnFile(olderSettings).load(s).FindMesh("Wedge")
		mesh.MeshParts[0].Material = flat(white)
		s.add(mesh).SetLocalPosition(-0.5, -1, -3)
		s.shoot().want(32, 32, blue)
	})
}

func TestTheNewestAddOnsImagesAreInTheirOwnFiles(t *testing.T) {
	var f file
	f.Add("textures", `{"source": %d}`, f.Add("images", `{"uri": "wall.png", "bufferView": %d}`, f.View(gltftest.PNG(imageOf(1, white)), 0)))
	f.Set("scenes", `[{"nodes": [%d], "extras": {"t3dGlobals__": {}}}]`, f.addTexturedQuad())
	files := fstest.MapFS{"a.glb": {Data: f.GLB()}, "wall.png": {Data: gltftest.PNG(imageOf(1, red))}}
	for plain, want := range map[bool]uint32{false: 0, true: 0xffff} {
		library, err := facet.LoadGLTFFileSystem(files, "a.glb", &facet.GLTFLoadOptions{Plain: plain})
		if err != nil {
			t.Fatal(err)
		}
		_, got, _, _ := library.Textures[0].Image().At(0, 0).RGBA()
		wantEqual(t, "the texel's green", got, want)
	}
}

func TestEachOfTheAddOnsModesHasItsCounterpart(t *testing.T) {
	composite := []facet.CompositeMode{facet.CompositeModeNormal, facet.CompositeModeAdditive, facet.CompositeModeMultiply, facet.CompositeModeClear}
	transparency := []facet.TransparencyMode{facet.TransparencyModeAuto, facet.TransparencyModeOpaque, facet.TransparencyModeAlphaClip, facet.TransparencyModeTransparent}
	billboard := []facet.BillboardMode{facet.BillboardModeNone, facet.BillboardModeFixedVertical, facet.BillboardModeHorizontal, facet.BillboardModeAll}
	lighting := []facet.LightingMode{facet.LightingModeDefault, facet.LightingModeFixedNormals, facet.LightingModeDoubleSided}
	finish := []facet.FinishMode{facet.FinishModeLoop, facet.FinishModePingPong, facet.FinishModeStop}
	for i := range 4 {
		var f file
		f.Add("nodes", `{}`)
		f.Add("materials", `{"alphaMode": "MASK", "extras": {"t3dBlendMode__": %d, "t3dTransparencyMode__": %d, "t3dBillboardMode__": %d, "t3dMaterialLightingMode__": %d}}`, i, i, i, i%3)
		f.Add("animations", `{"samplers": [{"input": %d, "output": %d}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
			"extras": {"t3dLoopMode__": %d}}`, f.Floats("SCALAR", 1), f.Floats("VEC3", 0, 0, 0), i%3)
		library := f.load(t)
		m := library.Materials[0]
		wantEqual(t, "the modes",
			[]any{m.CompositeMode, m.TransparencyMode, m.BillboardMode, m.LightingMode, library.Animations[0].FinishMode},
			[]any{composite[i], transparency[i], billboard[i], lighting[i%3], finish[i%3]})
	}
}
