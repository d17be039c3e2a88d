package facet_test

import (
	"bytes"
	"encoding/json"
	"image"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/facet3d/facet"
)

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

func TestAGLBCutShortAtAnyByteIsAnError(t *testing.T) {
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
