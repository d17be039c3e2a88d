package facet_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// edited returns a file as JSON, with a change made to each object that has one of the properties.
func edited(t *testing.T, f *file, properties []string, change func(object map[string]any, property string)) []byte {
	var visit func(value any)
	visit = func(value any) {
		list, _ := value.([]any)
		for _, element := range list {
			visit(element)
		}
		object, _ := value.(map[string]any)
		for property, member := range object {
			visit(member)
			if slices.Contains(properties, property) {
				change(object, property)
			}
		}
	}
	var root any
	if err := json.Unmarshal(f.GLTF(), &root); err != nil {
		t.Fatal(err)
	}
	visit(root)
	text, err := json.Marshal(root)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func fullTriangle() *file {
	f := &file{}
	f.Add("textures", `{"name": "T", "source": %d, "sampler": %d}`, f.Image(imageOf(1, white)), f.Add("samplers", `{"wrapS": 10497, "wrapT": 10497}`))
	f.Add("materials", `{"name": "M", "extras": {}, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture": {"index": 0}}}`)
	f.Add("meshes", `{"name": "Mesh", "extras": {}, "primitives": [{"attributes": {"POSITION": %d, "NORMAL": %d}, "indices": %d, "material": 0}]}`,
		f.Triangle(), f.Floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1), f.Indices(0, 1, 2))
	f.Set("scene", "%d", f.Add("scenes", `{"name": "S", "extras": {}, "nodes": [%d]}`, f.Add("nodes", `{"name": "N", "extras": {}, "mesh": 0}`)))
	return f
}

func TestWhatIsOptionalMayBeLeftOut(t *testing.T) {
	all := strings.Fields("pbrMetallicRoughness baseColorFactor source sampler wrapS material indices NORMAL name extras scene scenes")
	for _, absent := range append(slices.Collect(slices.Chunk(all, 1)), all) {
		text := edited(t, fullTriangle(), absent, func(object map[string]any, property string) { delete(object, property) })
		library, err := facet.LoadGLTFData(bytes.NewReader(text), nil)
		if err != nil {
			t.Fatalf("without %v: %v", absent, err)
		}
		mesh := library.ExportedScene.Root.Children()[0].(*facet.Model).Mesh()
		m := mesh.MeshParts[0].Material
		repeats := m.Texture == nil || m.Texture.WrapU == facet.WrapRepeat && m.Texture.WrapV == facet.WrapRepeat
		if mesh.TriangleCount() != 1 || !repeats {
			t.Errorf("without %v: %d triangles and the texture %v", absent, mesh.TriangleCount(), m.Texture)
		}
		wantVector(t, "the colour", vec(m.Color.R, m.Color.G, m.Color.B), vec(1, 1, 1))
		wantVector(t, "the normal", mesh.VertexNormals[2], vec(0, 0, 1))
	}
}

func TestAValueOfTheWrongTypeIsAnErrorUnlessItIsInExtras(t *testing.T) {
	for _, property := range strings.Fields("asset scene scenes nodes mesh meshes primitives attributes POSITION indices material " +
		"baseColorFactor baseColorTexture source sampler buffers byteLength count name extras") {
		for _, value := range []any{true, 0.5, []any{true}} {
			text := edited(t, fullTriangle(), []string{property}, func(object map[string]any, _ string) { object[property] = value })
			if _, err := facet.LoadGLTFData(bytes.NewReader(text), nil); (err == nil) != (property == "extras") {
				t.Errorf("with %v for %s, the error is %v", value, property, err)
			}
		}
	}
}

func TestABadReferenceIsAnErrorThatNamesTheItem(t *testing.T) {
	for want, build := range map[string]func(f *file){
		`mesh 0 "Rock": primitive 0: index 3, but only 3 vertices`: func(f *file) {
			f.Add("meshes", `{"name": "Rock", "primitives": [{"attributes": {"POSITION": %d}, "indices": %d}]}`, f.Triangle(), f.Indices(0, 1, 3))
		},
		"texture 0: ": func(f *file) { f.Add("textures", `{"source": 4294967295}`) },
		"accessor 0: 4 elements of 12 bytes": func(f *file) {
			f.Add("accessors", `{"bufferView": %d, "componentType": 5126, "type": "VEC3", "count": 4}`, f.View(make([]float32, 9), 0))
			f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": 0}}]}`)
		},
	} {
		var f file
		build(&f)
		_, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), nil)
		wantError(t, err, want)
	}
}

func TestAGLBTruncatedAtAnyByteIsAnError(t *testing.T) {
	for name, f := range extensionFiles() {
		whole := f.GLB()
		for n := range whole {
			if _, err := facet.LoadGLTFData(bytes.NewReader(whole[:n]), nil); err == nil {
				t.Fatalf("%s: %d of %d bytes load", name, n, len(whole))
			}
		}
	}
}

// catchLoadWarnings sends the log to the buffer that it returns, until the test ends.
func catchLoadWarnings(t testing.TB) *bytes.Buffer {
	var log bytes.Buffer
	facet.SetLogger(slog.New(slog.NewTextHandler(&log, nil)))
	t.Cleanup(func() { facet.SetLogger(nil) })
	return &log
}

func TestAMissingImageIsAWarningAndAPlaceholder(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for uri, cause := range map[string]string{"gone.png": "does not exist", "../out.png": "outside", "lfs.png": "Git LFS pointer"} {
			var f file
			f.Add("textures", `{"source": %d}`, f.Add("images", `{"uri": %q}`, uri))
			f.addTexturedQuad()
			log := catchLoadWarnings(s)
			files := fstest.MapFS{"A.GLB": {Data: f.GLB()}, "lfs.png": {Data: []byte("version https://git-lfs.github.com/spec/v1\n")}}
			library, err := facet.LoadGLTFFileSystem(files, "A.GLB", nil)
			if err != nil {
				s.Fatal(err)
			}
			for _, part := range []string{"WARN", "A.GLB", uri, cause} {
				if !strings.Contains(log.String(), part) {
					s.Errorf("the log %q says nothing of %q", log, part)
				}
			}
			s.show(library)
			s.shoot().want(4, 4, facet.NewColor(1, 0, 1, 1)).want(12, 4, black)
		}
	})
}

func TestNamesThatAreNotUTF8AreAWarning(t *testing.T) {
	for name, want := range map[string]bool{"caf\xe9": true, "café": false} {
		var f file
		f.Add("nodes", `{"name": "%s"}`, name)
		log := catchLoadWarnings(t)
		f.load(t)
		if strings.Contains(log.String(), "not UTF-8") != want {
			t.Errorf("for %q, the log is %q", name, log)
		}
	}
}

func TestEachLimitRefusesAFileUntilItIsRaised(t *testing.T) {
	var f file
	f.Add("textures", `{"source": %d}`, f.Image(imageOf(2, red, red, red, red)))
	f.Add("nodes", `{"children": [%d]}`, f.addTexturedQuad())
	f.Set("scenes", `[{"nodes": [1]}, {"nodes": [1]}]`)
	for _, c := range []struct {
		want      string
		low, high facet.GLTFLoadOptions
	}{
		{"MaxBytes", facet.GLTFLoadOptions{MaxBytes: 100}, facet.GLTFLoadOptions{MaxBytes: 10_000}},
		{"MaxPixels", facet.GLTFLoadOptions{MaxPixels: 3}, facet.GLTFLoadOptions{MaxPixels: 4}},
		{"MaxNodes", facet.GLTFLoadOptions{MaxNodes: 1}, facet.GLTFLoadOptions{MaxNodes: 4}},
		{"MaxNodes", facet.GLTFLoadOptions{MaxNodes: 3}, facet.GLTFLoadOptions{MaxNodes: 4}},
		{"MaxDepth", facet.GLTFLoadOptions{MaxDepth: 1}, facet.GLTFLoadOptions{MaxDepth: 2}},
	} {
		_, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), &c.low)
		wantError(t, err, c.want)
		if _, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), &c.high); err != nil {
			t.Error(err)
		}
	}
}
