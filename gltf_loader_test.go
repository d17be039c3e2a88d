package facet_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// A file is a glTF file under construction.
type file struct{ gltftest.Builder }

// addQuad adds a node whose mesh fills the studio's view, with more properties for its primitive.
func (f *file) addQuad(attributes, more string) int {
	mesh := f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "TEXCOORD_0": %d %s}, "indices": %d %s}]}`,
		f.Floats("VEC3", -1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1), f.Floats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0), attributes,
		f.Indices(0, 1, 2, 0, 2, 3), more)
	return f.Add("nodes", `{"name": "Quad", "mesh": %d}`, mesh)
}

func (f *file) load(t testing.TB) *facet.Library {
	t.Helper()
	library, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// show makes a library's scene the studio's, in plain white light.
func (s *studio) show(library *facet.Library) {
	s.scene = library.ExportedScene
	s.scene.Root.AddChildren(facet.NewAmbientLight("white", 1, 1, 1, 1))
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

func TestSideFilesAreFoundBesideTheModel(t *testing.T) {
	var f file
	f.Add("images", `{"uri": "tex/Old%%20Wall.png"}`)
	f.Add("textures", `{"source": 0}`)
	f.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`)
	f.addQuad("", `, "material": 0`)
	text, bin := f.Split("size 10%.bin")
	files := fstest.MapFS{"models/a.gltf": {Data: text}, "models/size 10%.bin": {Data: bin}, "models/tex/Old Wall.png": {Data: gltftest.PNG(imageOf(1, red))}}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	check := func(library *facet.Library, err error) {
		if err != nil {
			t.Fatal(err)
		}
		if got := library.Materials[0].Texture.Image().At(0, 0); color.RGBAModel.Convert(got) != color.RGBAModel.Convert(red) {
			t.Errorf("the texture is %v, want red", got)
		}
	}
	check(facet.LoadGLTFFileSystem(files, "models/a.gltf", nil))
	check(facet.LoadGLTFFile(filepath.Join(dir, "models", "a.gltf"), nil))

	delete(files, "models/size 10%.bin")
	_, err := facet.LoadGLTFFileSystem(files, "models/a.gltf", nil)
	wantError(t, err, "facet: models/a.gltf", "size 10%.bin")
}

func TestCamerasLoadWithTheirLens(t *testing.T) {
	var f file
	f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 0.5235988, "aspectRatio": 2, "znear": 0.5}}`)
	f.Add("cameras", `{"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 1, "znear": 0, "zfar": 9}}`)
	f.Add("nodes", `{"name": "Eye", "camera": 0}`)
	f.Add("nodes", `{"name": "Map", "camera": 1}`)
	library := f.load(t)
	eye, plan := library.FindNode("Eye").(*facet.Camera), library.FindNode("Map").(*facet.Camera)
	width, height := eye.Size()
	wantVector(t, "the size and angle", vec(float32(width), float32(height), eye.FieldOfView()), vec(640, 320, 30))
	wantVector(t, "the orthographic lens", vec(plan.OrthoScale(), plan.Near(), plan.Far()), vec(8, 0, 9))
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
