package facet_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// addOnFile has a use for each kind of the add-on's keys. The settings go in its scene's extras.
func addOnFile(settings string) *file {
	f := &file{}
	f.Add("materials", `{"name": "Glow", "alphaCutoff": 0, "extras": {"t3dMaterialColor__": [1, 0, 0, 0.5], "t3dMaterialShadeless__": 1, "t3dMaterialFogless__": true,
		"t3dTransparencyMode__": 2, "t3dBlendMode__": 1, "t3dBillboardMode__": 1, "t3dMaterialLightingMode__": 2, "t3dCustomDepthOn__": 1, "t3dCustomDepthValue__": -2}}`)
	f.Add("materials", `{"name": "Bare", "alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.8, 0.8, 1]},
		"extras": {"t3dVisible__": 0, "t3dCompositeMode__": 3, "t3dBillboardEnabled__": 1, "t3dBillboardLockX__": 1, "t3dTextureFilterMode__": 1}}`)
	f.Add("meshes", `{"name": "Wedge", "primitives": [{"attributes": {"POSITION": %d, "COLOR_0": %d, "_WET": %d}, "material": 0}],
		"extras": {"t3dVertexColorNames__": ["Dry", "Wet"], "t3dActiveVertexColorIndex__": 1, "t3dUniqueMesh__": 1, "t3dUniqueMaterials__": 1}}`,
		f.Floats("VEC3", 0, 0, 0, 2, 0, 0, 0, 6, 1), f.Floats("VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0), f.Floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1))
	f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}, "extras":
		{"t3dSectorRendering__": 1, "t3dSectorRenderDepth__": 2, "t3dMaxLightCount__": 3, "t3dPerspectiveCorrectedTextureMapping__": 0}}`)
	f.Add("lights", `{"type": "point", "intensity": 160}`)
	f.Add("lights", `{"type": "spot", "intensity": 40}`)
	f.Add("lights", `{"type": "directional", "intensity": 4}`)
	f.Set("nodes", `[{"name": "Room", "mesh": 0, "extras": {"own": 7, "t3dOriginalLocalPosition__": [0, 0, 0], "t3dBoundsType__": 1, "t3dSectorType__": 1,
			"t3dVisible__": 0, "t3dObjectColor__": [0, 1, 0, 1], "t3dGameProperties__": [{"valueInt": 9},
			{"name": "int", "valueType": 1, "valueInt": -3}, {"name": "float", "valueType": 2, "valueFloat": 0.25}, {"name": "text", "valueType": 3, "valueString": "5s"},
			{"name": "object", "valueType": 4, "valueReference": {"name": "Eye"}, "valueReferenceScene": null}, {"name": "unset", "valueType": 4, "valueReference": {}},
			{"name": "color", "valueType": 5, "valueColor": [0, 0, 1, 1]}, {"name": "vector", "valueType": 6, "valueVector3D": [1, 2, 3]},
			{"name": "file", "valueType": 7, "valueFilepath": "//a/b.ogg"}, {"name": "folder", "valueType": 8, "valueDirpath": "//a/"},
			{"name": "pair", "valueType": 9, "valueVector2D": [1, 2]}, {"name": "action", "valueType": 10, "valueAction": {"name": "Walk"}},
			{"name": "scene", "valueType": 11, "valueReferenceScene": {"name": "Cave"}}, {"name": "bits", "valueType": 12, "valueBitfield": 5}]}},
		{"name": "Pillar", "mesh": 0, "extras": {"t3dBoundsType__": 2, "t3dCapsuleCustomHeight__": 9}},
		{"name": "Log", "extras": {"t3dBoundsType__": 2, "t3dCapsuleCustomEnabled__": 1, "t3dCapsuleCustomHeight__": 9, "t3dCapsuleUp__": 0}},
		{"name": "Ball", "extras": {"t3dBoundsType__": 3, "t3dSphereCustomEnabled__": true, "t3dSphereCustomRadius__": 4}},
		{"name": "Nothing", "extras": {"t3dBoundsType__": 1}},
		{"name": "Ramp", "mesh": 0, "extras": {"t3dBoundsType__": 4}},
		{"name": "Path", "extras": {"t3dPathPoints__": [[0, 0, 0, 1], [3, 0, 0], [3, 4, 0]], "t3dPathCyclic__": true}},
		{"name": "Grid", "extras": {"t3dGridEntries__": ["(0.0, 0.0, 0.0)", "(1e-05, 2.0, 3.0)", "(4, 0, 0)"], "t3dGridConnections__": {"0": ["1"], "1": ["0", "2"], "2": ["1"]}}},
		{"name": "Eye", "camera": 0}, {"name": "Left out", "extras": {"t3dAddToSceneTree__": 0}},
		{"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}, {"name": "Spot", "extensions": {"KHR_lights_punctual": {"light": 1}}},
		{"name": "Sun", "extensions": {"KHR_lights_punctual": {"light": 2}}}, {"name": "Copy", "extras": {"t3dInstanceCollection__": "Set"}}]`)
	f.Add("animations", `{"samplers": [{"input": %d, "output": %d}], "channels": [{"sampler": 0, "target": {"node": 4, "path": "translation"}}],
		"extras": {"t3dMarkers__": [{"name": "Step", "time": 0.5}], "t3dRelativeMotion__": 1, "t3dLoopMode__": 2}}`, f.Floats("SCALAR", 1), f.Floats("VEC3", 0, 0, 0))
	f.Set("scenes", `[{"nodes": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], "extras": {%s,
		"t3dCollections__": {"Set": {"objects": ["Ramp"], "offset": [0, 0, 0]}}, "t3dCurrentWorld__": "Murk", "t3dWorlds__": {"Clear": {"fog mode": "OFF"},
			"Murk": {"ambient color": [1, 0, 0], "ambient energy": 0.5, "clear color": [0, 0, 1], "fog mode": "OVERWRITE", "fog color": [0, 1, 0, 1],
				"fog curve": "INCIRC", "fog range start": 0.25, "fog range end": 0.5, "dithered transparency": 2}},
		"t3dView3DCameraData__": [{"fovY": 40, "location": [1, 2, 3], "rotation": [[0, 0, 1], [0, 1, 0], [-1, 0, 0]]},
			{"perspective": false, "clip_start": 1, "clip_end": 9, "rotation": [0, 0, -1, 0, 1, 0, 1, 0, 0]}]}}]`, settings)
	return f
}

const olderSettings = `"t3dRenderResolutionW__": 320, "t3dRenderResolutionH__": 200, "t3dSectorDetection__": 1`

func TestGamePropertiesReplaceTheAddOnsKeys(t *testing.T) {
	got := map[string]any{}
	for name, p := range addOnFile(olderSettings).load(t).FindNode("Room").Properties().All() {
		got[name] = p.Value()
	}
	wantEqual(t, "the properties", got, map[string]any{
		"own": 7.0, "New Property": false, "int": -3, "float": 0.25, "text": "5s", "object": ":Eye", "unset": nil, "color": blue, "vector": vec(1, 3, -2),
		"file": "a/b.ogg", "folder": "a/", "pair": facet.Vector2{X: 1, Y: 2}, "action": "Walk", "scene": "Cave", "bits": 5,
	})
}

func TestTheAddOnMakesWorldsLightsAndCameras(t *testing.T) {
	library := addOnFile(olderSettings).load(t)
	w := library.ExportedScene.World
	wantEqual(t, "the worlds", []any{len(library.Worlds), w == library.FindWorld("Murk"), library.FindWorld("Clear").FogOn}, []any{2, true, false})
	wantEqual(t, w.Name, []any{w.AmbientLight.Color(), w.AmbientLight.Energy(), w.ClearColor, w.FogOn, w.FogMode, w.FogColor, w.FogCurve, w.FogRange, w.DitheredFogSize},
		[]any{red, float32(0.5), blue, true, facet.FogOverwrite, green, facet.FogCurveInCirc, [2]float32{0.25, 0.5}, float32(2)})
	wantVector(t, "the energies", vec(library.FindNode("Lamp").(*facet.PointLight).Energy(), library.FindNode("Spot").(*facet.AmbientLight).Energy(),
		library.FindNode("Sun").(*facet.DirectionalLight).Energy()), vec(2, 0.5, 4))

	c, views := library.FindNode("Eye").(*facet.Camera), library.View3DCameras
	wantEqual(t, "the camera", []any{c.SectorRendering, c.SectorRenderDepth, c.MaxLightCount, c.PerspectiveCorrectedTextureMapping}, []any{true, 2, 3, false})
	wantEqual(t, "the viewports", []any{views[0].WorldPosition(), views[1].Perspective(), views[1].Far(), views[0].PerspectiveCorrectedTextureMapping}, []any{vec(1, 2, 3), false, float32(9), true})
	for _, view := range views {
		wantVector(t, "a viewport's right", view.WorldRotation().Right(), vec(0, 0, -1))
	}
}

func TestTheNewestAddOnsSettingsWinOverTheirLeftovers(t *testing.T) {
	for settings, want := range map[string][]any{
		olderSettings:            {320, 200, facet.SectorDetectionAABB},
		`"t3dPackTextures__": 1`: {640, 360, facet.SectorDetectionVertices},
		olderSettings + `, "t3dGlobals__": {"t3dRenderResolutionW__": 800}`: {800, 1080, facet.SectorDetectionVertices},
		`"t3dGlobals__": {"t3dSectorDetectionType__": "AABB"}`:              {1920, 1080, facet.SectorDetectionAABB},
	} {
		scene := addOnFile(settings).load(t).ExportedScene
		width, height := scene.FindNode("Eye").(*facet.Camera).Size()
		wantEqual(t, settings, []any{width, height, scene.SectorDetection}, want)
	}
}

func TestAPlainLoadIgnoresTheAddOn(t *testing.T) {
	library, err := facet.LoadGLTFData(bytes.NewReader(addOnFile(olderSettings).GLB()), &facet.GLTFLoadOptions{Plain: true})
	if err != nil {
		t.Fatal(err)
	}
	room := library.FindNode("Room")
	wantEqual(t, "what the add-on would change",
		[]any{len(library.ExportedScene.Root.SearchTree().INodes()), len(library.Worlds), room.Visible(), room.Properties().Has("t3dVisible__"),
			library.Materials[0].Color, len(library.Meshes[0].VertexColors), library.FindNode("Spot").Type()},
		[]any{14, 0, true, true, white, 1, facet.NodeTypeSpotLight})
}

func TestAnAddOnValueOfTheWrongTypeIsAWarningThatNamesItsItem(t *testing.T) {
	text := addOnFile(olderSettings).GLTF()
	for _, key := range regexp.MustCompile(`"t3d\w+__":`).FindAllIndex(text, -1) {
		for _, wrong := range []string{`[[{}]]`, `-1e300`, `"?"`, `{"0": 1}`} {
			log := catchLoadWarnings(t)
			data := fmt.Sprintf(`%s%s,"was":%s`, text[:key[1]], wrong, text[key[1]:])
			library, err := facet.LoadGLTFData(strings.NewReader(data), &facet.GLTFLoadOptions{CameraWidth: 8, CameraHeight: 8})
			if err != nil {
				t.Fatal(err)
			}
			drawLibrary(library)
			if name := string(text[key[0]:key[1]]); name == `"t3dObjectColor__":` && !strings.Contains(log.String(), "node=Room property=t3dObjectColor__") {
				t.Errorf("%s%s logs %q", name, wrong, log)
			}
		}
	}
}

// The light's 160 units of intensity give 160/π of light at one unit, and a hundredth of that at ten.
func TestAnAddOnPointLightStaysAsBrightWhenItIsGivenAColour(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		light := addOnFile(olderSettings).load(t).FindNode("Lamp").(*facet.PointLight)
		light.SetColor(white)
		s.add(square(facet.NewMaterial("wall"), 0.5, -10))
		s.scene.Root.AddChildren(light)
		light.SetWorldPosition(0, 0, 0)
		s.shoot().want(32, 32, grey(160/math.Pi/100))
	})
}

func TestCamerasLoadWithTheirProjection(t *testing.T) {
	var f file
	f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 0.5235988, "aspectRatio": 2, "znear": 0.5}}`)
	f.Add("cameras", `{"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 1, "znear": 0, "zfar": 9}}`)
	f.Add("nodes", `{"name": "Eye", "camera": 0}`)
	f.Add("nodes", `{"name": "Map", "camera": 1}`)
	library := f.load(t)
	eye, plan := library.FindNode("Eye").(*facet.Camera), library.FindNode("Map").(*facet.Camera)
	width, height := eye.Size()
	wantVector(t, "the size and angle", vec(float32(width), float32(height), eye.FieldOfView()), vec(640, 320, 30))
	wantVector(t, "the orthographic projection", vec(plan.OrthoScale(), plan.Near(), plan.Far()), vec(8, 0, 9))
	if !eye.Perspective() || plan.Perspective() || eye.Far() < 1e5 || math.IsInf(float64(eye.Far()), 0) {
		t.Errorf("perspective is %t and %t, and far is %v", eye.Perspective(), plan.Perspective(), eye.Far())
	}
}

func TestBlendersLightsLookAsTheyDidInBlender(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, c := range []struct{ lux, scale, want float32 }{
			{683, 0, 0.5 / math.Pi}, {341.5, 0, 0.25 / math.Pi},
			{1, 0, 0.5 / math.Pi}, // Exported without units.
			{683, 1.0 / 683, 0.5},
		} {
			var f file
			f.Add("materials", `{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1]}}`)
			f.addQuad("", `, "material": 0`)
			f.Add("nodes", `{"extensions": {"KHR_lights_punctual": {"light": %d}}}`, f.Add("lights", `{"type": "directional", "intensity": %v}`, c.lux))
			library, err := facet.LoadGLTFData(bytes.NewReader(f.GLTF()), &facet.GLTFLoadOptions{LightScale: c.scale})
			if err != nil {
				s.Fatal(err)
			}
			s.scene = library.ExportedScene
			s.shoot().want(32, 32, grey(c.want))
		}
	})
}
