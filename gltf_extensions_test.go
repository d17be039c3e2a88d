package facet_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// addFlat adds an unlit material of a linear colour.
func (f *file) addFlat(r, g, b float32) int {
	return f.Add("materials", `{"pbrMetallicRoughness": {"baseColorFactor": [%v, %v, %v, 1]}, "extensions": {"KHR_materials_unlit": {}}}`, r, g, b)
}

// addPointers adds a clip of two seconds. Each pointer has its first value, and then its last.
func (f *file) addPointers(name string, tracks map[string][]float32) {
	var channels, samplers []string
	for pointer, values := range tracks {
		channels = append(channels, fmt.Sprintf(`{"sampler": %d, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": %q}}}}`, len(samplers), pointer))
		output, interpolation := f.Floats([]string{"SCALAR", "VEC2", "VEC3", "VEC4"}[len(values)/2-1], values...), "LINEAR"
		if strings.HasSuffix(pointer, "visible") {
			output, interpolation = f.Accessor("SCALAR", false, []uint8{uint8(values[0]), uint8(values[1])}), "STEP"
		}
		samplers = append(samplers, fmt.Sprintf(`{"input": %d, "output": %d, "interpolation": %q}`, f.Floats("SCALAR", 0, 2), output, interpolation))
	}
	f.Add("animations", `{"name": %q, "channels": [%s], "samplers": [%s]}`, name, strings.Join(channels, ","), strings.Join(samplers, ","))
}

func play(library *facet.Library, root facet.INode, clip string, seconds float32) *facet.AnimationPlayer {
	player := root.AnimationPlayer()
	player.PlayAnim(library.FindAnimation(clip))
	player.FinishMode = facet.FinishModeStop
	player.SetPlayhead(seconds)
	return player
}

func TestAVariantSwitchesOneModelsMaterials(t *testing.T) {
	f := &file{}
	f.Set("extensionsRequired", `["KHR_materials_variants"]`)
	f.Set("extensions", `{"KHR_materials_variants": {"variants": [{"name": "Moss"}, {"name": "Ice"}, {"name": "Dry"}]}}`)
	f.addQuad("", fmt.Sprintf(`, "material": %d, "extensions": {"KHR_materials_variants": {"mappings": [{"material": %d, "variants": [0]}, {"material": %d, "variants": [1]}]}}`,
		f.addFlat(1, 0, 0), f.addFlat(0, 1, 0), f.addFlat(0, 0, 1)))
	onEachBackend(t, func(s *studio) {
		library := f.load(t)
		if got := strings.Join(library.Variants, " "); got != "Moss Ice Dry" {
			s.Errorf("the variants are %q", got)
		}
		library.Meshes[0].Unique = true
		left, right := library.FindNode("Quad").Clone(), s.copies(library.FindNode("Quad").Clone(), facet.NewMatrix4Translate(1, 0, 0))
		left.Move(-1, 0, 0)
		s.scene.Root.AddChildren(left)
		right.SetMaterialVariant("Ice")
		for _, step := range []struct {
			name  string
			found bool
			want  facet.Color
		}{{"Moss", true, green}, {"Mud", false, green}, {"Dry", true, red}, {"Ice", true, blue}, {"", true, red}} {
			if found := left.SetMaterialVariant(step.name); found != step.found {
				s.Errorf("%q is found: %v", step.name, found)
			}
			s.shoot().wantOnly(image.Rect(0, 0, 32, 64), step.want, blue)
		}
	})
}

func TestAHiddenSubtreeHidesWhatJoinsItAndRemembersWhatWasHidden(t *testing.T) {
	f := &file{}
	quad := f.addQuad("", fmt.Sprintf(`, "material": %d`, f.addFlat(1, 0, 0)))
	f.Add("nodes", `{"name": "Top", "children": [%d], "extensions": {"KHR_node_visibility": {"visible": false}}}`, quad)
	f.addPointers("show", map[string][]float32{"/nodes/1/extensions/KHR_node_visibility/visible": {0, 255}})
	onEachBackend(t, func(s *studio) {
		library := f.load(t)
		s.scene = library.ExportedScene.Clone()
		top, quad := s.scene.FindNode("Top"), s.scene.FindNode("Quad")
		late := facet.NewModel("", square(flat(blue), 0.1, -0.5))
		quad.AddChildren(late)
		s.shoot().wantOnly(image.Rectangle{}, empty, empty)
		if top.SubtreeVisible() || !top.Visible() || !quad.SubtreeVisible() {
			s.Error("more than the one flag has changed")
		}
		late.Reparent(s.scene.Root, true)
		s.shoot().want(32, 32, blue).want(0, 0, empty)
		late.Reparent(quad, true)
		late.SetVisible(false, false)
		play(library, s.scene.Root, "show", 1.9)
		s.shoot().want(32, 32, empty)
		play(library, s.scene.Root, "show", 2)
		s.shoot().want(32, 32, red)
	})
}

func TestPointersAnimateTransformsLightsAndCameras(t *testing.T) {
	f := &file{}
	f.Add("lights", `{"type": "spot", "intensity": 10, "range": 5, "spot": {}}`)
	f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 10}}`)
	f.Add("nodes", `{"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}`)
	f.Add("nodes", `{"name": "Both", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}`)
	const light = "/extensions/KHR_lights_punctual/lights/0/"
	f.addPointers("change", map[string][]float32{
		"/nodes/0/translation": {0, 0, 0, 2, 4, 6}, "/cameras/0/perspective/yfov": {0, math.Pi}, "/cameras/0/perspective/znear": {1, 15},
		light + "intensity": {0, 2 * math.Pi}, light + "color": {0, 0, 0, 1, 1, 1}, light + "range": {4, 8}, light + "spot/outerConeAngle": {0, 1},
		"/cameras/0/perspective/aspectRatio": {1, 2},
	})
	f.addPointers("move", map[string][]float32{"/nodes/0/scale": {1, 1, 1, 1, 1, 1}})
	log := catchLoadWarnings(t)
	library := f.load(t)
	if !strings.Contains(log.String(), "pointer=/cameras/0/perspective/aspectRatio") {
		t.Errorf("the warnings are %q", log)
	}
	scene := library.ExportedScene.Clone()
	player, camera := play(library, scene.Root, "change", 1), scene.FindNode("Both").(*facet.Camera)
	for _, n := range []facet.INode{scene.FindNode("Lamp"), camera.Children()[0]} {
		spot := n.(*facet.SpotLight)
		wantVector(t, "the colour", spot.Color().Linear(), vec(0.5, 0.5, 0.5))
		wantVector(t, "the energy, range and angle", vec(spot.Energy(), spot.Range(), spot.OuterAngle), vec(1, 6, 0.5))
	}
	wantVector(t, "the position", scene.FindNode("Lamp").LocalPosition(), vec(1, 2, 3))
	wantVector(t, "the view", vec(camera.FieldOfView(), camera.Near(), camera.Far()), vec(90, 8, 10))
	wantNumber(t, "the original's range", library.FindNode("Lamp").(*facet.SpotLight).Range(), 5)
	wantNoAllocations(t, 1, func() { player.Update(1e-4) })

	player.SetPlayhead(2)
	if camera.Near() >= camera.Far() {
		t.Errorf("the camera sees from %v to %v", camera.Near(), camera.Far())
	}
	player.BlendTime = 1
	player.PlayAnim(library.FindAnimation("move"))
	player.Update(0.5)
	wantNumber(t, "the range, halfway back to rest", scene.FindNode("Lamp").(*facet.SpotLight).Range(), 6.5)
}

func TestPointersAnimateAMaterialsColorsAndEachTextureAlone(t *testing.T) {
	f := &file{}
	f.Add("textures", `{"source": %d, "sampler": %d}`, f.Image(imageOf(2, white, black)), f.Add("samplers", `{"magFilter": 9728}`))
	f.addQuad("", fmt.Sprintf(`, "material": %d`, f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveTexture": {"index": 0}}`)))
	f.addPointers("change", map[string][]float32{
		"/materials/0/pbrMetallicRoughness/baseColorFactor":                                          {0, 0, 0, 0, 1, 0, 0, 0},
		"/materials/0/emissiveFactor":                                                                {0, 0, 0, 0, 0.5, 0},
		"/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength":                   {1, 3},
		"/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset": {0, 0, 1, 0},
	})
	onEachBackend(t, func(s *studio) {
		library := f.load(t)
		s.scene = library.ExportedScene
		s.scene.World.AmbientLight.SetEnergy(1)
		play(library, s.scene.Root, "change", 1)
		s.shoot().wantOnly(image.Rect(0, 0, 32, 64), facet.NewColorFromLinear(0, 0.5, 0, 1), facet.NewColorFromLinear(0.5, 0, 0, 1))
	})
}

func TestAnExtensionThatIsNotReadIsAWarningAndStaysAvailable(t *testing.T) {
	f := &file{}
	f.Set("extensionsUsed", `["KHR_texture_transform", "ACME_doors"]`)
	f.Set("extensionsRequired", `["KHR_materials_sheen", "KHR_texture_basisu"]`)
	f.Set("extensions", `{"ACME_doors": [1, null]}`)
	f.Add("textures", `{"extensions": {"KHR_texture_basisu": {"source": %d}}}`, f.Add("images", `{"bufferView": %d}`, f.View([]byte("\xabKTX 20\xbb\r\n\x1a\n"), 0)))
	f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_sheen": {"x": 1}}}`)
	f.Add("nodes", `{"name": "Door", "extensions": {"ACME_doors": {"key": null}}}`)
	log := catchLoadWarnings(t)
	library := f.load(t)
	for _, text := range []string{"extension=ACME_doors", "extension=KHR_materials_sheen", "KTX2"} {
		if !strings.Contains(log.String(), text) || strings.Contains(log.String(), "KHR_texture_transform") {
			t.Errorf("the warnings are %q, want one about %s", log, text)
		}
	}
	got := fmt.Sprintf("%s %s %s %q %q", library.GLTFExtension("ACME_doors"), library.FindNode("Door").Clone().GLTFExtension("ACME_doors"),
		library.Materials[0].GLTFExtension("KHR_materials_sheen"), []byte(library.ExportedScene.Root.GLTFExtension("ACME_doors")), []byte(facet.NewNode("").GLTFExtension("")))
	if want := `[1,null]{"key":null}{"x":1}""""`; strings.ReplaceAll(got, " ", "") != want {
		t.Errorf("the extensions are %s", got)
	}
	if r, g, b, _ := library.Materials[0].Texture.Image().At(0, 0).RGBA(); r != 0xffff || g != 0 || b != 0xffff {
		t.Error("the texture is not the placeholder")
	}
}

func TestASceneMayListANodesChild(t *testing.T) {
	f := &file{}
	f.Set("nodes", `[{"name": "Top", "children": [1], "translation": [5, 0, 0]}, {"children": [2]}, {"name": "Ship"}]`)
	f.Set("scenes", `[{"nodes": [2]}, {"nodes": [2, 0]}]`)
	for i, scene := range f.load(t).Scenes {
		if ships := scene.Root.SearchTree().ByName("Ship").INodes(); len(ships) != 1 || ships[0].WorldPosition().X != float32(5*i) {
			t.Errorf("scene %d is\n%s", i, scene.HierarchyAsString())
		}
	}
}

func TestASideFilesNameMayDifferInLetterCase(t *testing.T) {
	f := &file{}
	f.Add("textures", `{"source": %d}`, f.Add("images", `{"uri": "../TEXTURES/Über.PNG"}`))
	f.addTexturedQuad()
	text, bin := f.Split("Ship.BIN")
	picture := &fstest.MapFile{Data: gltftest.PNG(imageOf(1, green))}
	files := fstest.MapFS{"kit/ships/a.gltf": {Data: text}, "kit/ships/ship.bin": {Data: bin}, "kit/Textures/über.png": picture}
	log := catchLoadWarnings(t)
	if library, err := facet.LoadGLTFFileSystem(files, "kit/ships/a.gltf", nil); err != nil || log.Len() > 0 || library.Textures[0].Image().Bounds().Dx() != 1 {
		t.Fatalf("got %v, and the warnings %q", err, log)
	}
	files["kit/Textures/ÜBER.png"] = picture
	if _, err := facet.LoadGLTFFileSystem(files, "kit/ships/a.gltf", nil); err != nil || !strings.Contains(log.String(), "letter case") {
		t.Errorf("with two that match, got %v, and the warnings %q", err, log)
	}
}

func TestShadowsMayBeAskedForOnALightsData(t *testing.T) {
	f := &file{}
	f.Add("lights", `{"type": "point", "extras": {"facet_shadows": 1, "facet_hidden": true}}`)
	for _, extras := range []string{`{}`, `{"a": 1}`, `{"facet_shadows": false}`} {
		f.Add("nodes", `{"extras": %s, "extensions": {"KHR_lights_punctual": {"light": 0}}}`, extras)
	}
	log := catchLoadWarnings(t)
	for i, n := range f.load(t).ExportedScene.Root.Children() {
		if got := n.(*facet.PointLight).CastShadows; got != (i < 2) {
			t.Errorf("light %d casts shadows: %v", i, got)
		}
	}
	if strings.Count(log.String(), "facet_hidden") != 1 || strings.Contains(log.String(), "facet_shadows") {
		t.Errorf("the warnings are %q", log)
	}
}

func TestACloseGuessAtLightUnitsIsAWarning(t *testing.T) {
	const candelaPerWatt = 683 / (4 * math.Pi)
	for watts, want := range map[float64]struct {
		lumens float32
		warns  bool
	}{0.5: {1, false}, 3: {1, true}, 4: {683, true}, 10: {683, false}} {
		f := &file{}
		f.Add("lights", `{"type": "point", "intensity": %v}`, watts*candelaPerWatt)
		log := catchLoadWarnings(t)
		wantNumber(t, "the lumens to a watt", 1/math.Pi/f.load(t).LightScale, want.lumens)
		if strings.Contains(log.String(), "LightScale") != want.warns {
			t.Errorf("for %v W the warnings are %q", watts, log)
		}
	}
}

// dracoFile has a torus about Z, of radii 2 and 1 and 6×4 cells less one, with some attributes of its stream.
func dracoFile(t testing.TB, stream, attributes string) *file {
	data, err := os.ReadFile("internal/gltf/draco/testdata/" + stream)
	if err != nil {
		t.Fatal(err)
	}
	f := &file{}
	f.Set("extensionsRequired", `["KHR_draco_mesh_compression"]`)
	f.Add("accessors", `{"componentType": 5126, "type": "VEC3", "count": 35}`)
	f.Add("accessors", `{"componentType": 5126, "type": "VEC2", "count": 35}`)
	f.Add("nodes", `{"name": "Ring", "mesh": %d}`, f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 1},
		"extensions": {"KHR_draco_mesh_compression": {"bufferView": %d, "attributes": {%s}}}}]}`, f.View(data, 0), attributes))
	return f
}

const dracoAttributes = `"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2`

func TestADracoMeshHasItsAttributesTogether(t *testing.T) {
	for _, stream := range []string{"torus-speed0.drc", "torus-speed10.drc", "torus-floats.drc"} {
		mesh := dracoFile(t, stream, dracoAttributes).load(t).Meshes[0]
		if len(mesh.VertexPositions) < 6*4 || mesh.TriangleCount() != 2*(6*4-1) {
			t.Fatalf("%s: %d vertices and %d triangles", stream, len(mesh.VertexPositions), mesh.TriangleCount())
		}
		for i, p := range mesh.VertexPositions {
			sin, cos := math.Sincos(2 * math.Pi * float64(mesh.VertexUVs[i].X))
			if want := vec(float32(2*cos), float32(2*sin), 0).Add(mesh.VertexNormals[i]); p.Distance(want) > 0.03 {
				t.Errorf("%s: vertex %d is at %v, and its normal and coordinates put it at %v", stream, i, p, want)
			}
		}
	}
}

func TestADracoMeshThatDoesNotMatchItsPrimitiveIsAnError(t *testing.T) {
	for attributes, want := range map[string]string{`"POSITION": 9`: "no attribute 9", `"POSITION": 2`: "2 components"} {
		_, err := facet.LoadGLTFData(bytes.NewReader(dracoFile(t, "torus-speed5.drc", attributes).GLB()), nil)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mesh 0") {
			t.Errorf("%s: the error is %v", attributes, err)
		}
	}
}

// switchesFile has variants, a hidden node and pointers.
func switchesFile() *file {
	f := &file{}
	f.Set("extensions", `{"KHR_materials_variants": {"variants": [{"name": "Moss"}]}, "KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}}`)
	f.addQuad("", fmt.Sprintf(`, "material": %d, "extensions": {"KHR_materials_variants": {"mappings": [{"material": %d, "variants": [0]}]}}`,
		f.addFlat(1, 0, 0), f.addFlat(0, 1, 0)))
	f.Add("nodes", `{"extensions": {"KHR_node_visibility": {"visible": false}, "KHR_lights_punctual": {"light": 0}}}`)
	f.addPointers("", map[string][]float32{
		"/nodes/1/extensions/KHR_node_visibility/visible": {0, 1}, "/materials/0/emissiveFactor": {0, 0, 0, 1, 1, 1},
		"/extensions/KHR_lights_punctual/lights/0/spot.outerConeAngle": {0.2, 0.6},
	})
	return f
}

func TestAConeAnglesPointerMayBeSpeltAsBlenderDoes(t *testing.T) {
	library := switchesFile().load(t)
	root := library.ExportedScene.Root
	play(library, root, "", 1)
	if angle := root.Children()[1].(*facet.SpotLight).OuterAngle; math.Abs(float64(angle)-0.4) > 1e-6 {
		t.Errorf("halfway from 0.2 to 0.6 is %v", angle)
	}
}
