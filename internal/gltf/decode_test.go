package gltf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

var triangle = []geom.Vector3{{}, {X: 1}, {Y: 1}}

func decode(t *testing.T, b *gltftest.Builder) *gltf.Document {
	t.Helper()
	return decodeBytes(t, b.GLB(), gltf.Options{})
}

func decodeBytes(t *testing.T, data []byte, options gltf.Options) *gltf.Document {
	t.Helper()
	doc, err := gltf.Decode(data, options)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	unspaced := cmp.Transformer("unspaced", func(text json.RawMessage) string { return strings.Join(strings.Fields(string(text)), "") })
	if diff := cmp.Diff(want, got, unspaced, cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func refused(t *testing.T, data []byte, options gltf.Options, want string) {
	t.Helper()
	if _, err := gltf.Decode(data, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func addMesh(b *gltftest.Builder, positions int) int {
	return b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}}]}`, positions)
}

func useImage(b *gltftest.Builder, image int) {
	b.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": %d}}}`, b.Add("textures", `{"source": %d}`, image))
}

func texel(level uint8) image.Image {
	pixels := image.NewGray(image.Rect(0, 0, 1, 1))
	pixels.SetGray(0, 0, color.Gray{Y: level})
	return pixels
}

// everything returns a small file with an item of every kind.
func everything() *gltftest.Builder {
	b := &gltftest.Builder{}
	positions, indices := b.Triangle(), b.Indices(0, 1, 2)
	sparse := b.Add("accessors", `{"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 1,
		"indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5125}, "values": {"bufferView": 0, "byteOffset": 12}}}`)
	colors := b.Add("accessors", `{"bufferView": %d, "byteOffset": 0, "componentType": 5121, "type": "VEC3", "count": 3}`,
		b.View(make([]uint8, 12), 4))
	b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "NORMAL": %d, "COLOR_0": %d},
		"indices": %d, "material": 0, "mode": 5}]}`, positions, sparse, colors, indices)
	b.Add("materials", `{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 0}}}`)
	b.Add("textures", `{"source": %d, "sampler": %d}`, b.Image(texel(7)), b.Add("samplers", `{"wrapS": 33071}`))
	b.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 2}}`)
	b.Add("lights", `{"type": "point"}`)
	b.Add("nodes", `{"children": [1], "mesh": 0, "rotation": [0, 0, 0, 1]}`)
	b.Add("nodes", `{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}`)
	b.Set("scene", "%d", b.Add("scenes", `{"nodes": [0]}`))
	b.Add("animations", `{"samplers": [{"input": %d, "output": %d}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]}`,
		b.Floats("SCALAR", 0, 1, 2), positions)
	return b
}

func TestEveryContainerGivesTheSameDocument(t *testing.T) {
	b := everything()
	want := decode(t, b)
	equal(t, want.Meshes[0].Primitives[0].Positions, triangle)
	equal(t, decodeBytes(t, b.GLTF(), gltf.Options{}), want)
	equal(t, decodeBytes(t, append([]byte("\uFEFF"), b.GLTF()...), gltf.Options{}), want)
	text, bin := b.Split("a.bin")
	equal(t, decodeBytes(t, text, gltf.Options{FS: fstest.MapFS{"a.bin": {Data: bin}}}), want)
}

func TestDocumentOutlivesItsBytes(t *testing.T) {
	data := everything().GLB()
	doc := decodeBytes(t, data, gltf.Options{})
	clear(data)
	equal(t, doc, decode(t, everything()))
}

func TestFileTruncatedAtAnyByteIsAnError(t *testing.T) {
	for _, whole := range [][]byte{everything().GLB(), everything().GLTF()} {
		for n := range whole {
			cut := slices.Clone(whole[:n])
			refused(t, cut, gltf.Options{}, "")
			if n >= 12 && bytes.HasPrefix(cut, []byte("glTF")) { // With a header that agrees, the chunks must notice.
				binary.LittleEndian.PutUint32(cut[8:], uint32(n))
				refused(t, cut, gltf.Options{}, "")
			}
		}
	}
}

func TestSideFilesAreFoundRelativeToTheModel(t *testing.T) {
	for uri, stored := range map[string]string{
		"data/Old%20Wall.bin": "models/data/Old Wall.bin",
		"size 10%.bin":        "models/size 10%.bin",
		`data\wall.bin`:       "models/data/wall.bin",
		"data%5Cwall.bin":     "models/data/wall.bin",
		"50%25.bin":           "models/50%25.bin",
		"%E6%9C%A8 é.bin":     "models/木 é.bin",
		"a+b.bin":             "models/a+b.bin",
		"../shared/a.bin":     "shared/a.bin",
	} {
		var b gltftest.Builder
		addMesh(&b, b.Triangle())
		text, bin := b.Split(uri)
		doc := decodeBytes(t, text, gltf.Options{FS: fstest.MapFS{stored: {Data: bin}}, Dir: "models"})
		equal(t, doc.Meshes[0].Primitives[0].Positions, triangle)
	}
}

func TestUnreachableSideFileIsReportedByName(t *testing.T) {
	var b gltftest.Builder
	addMesh(&b, b.Triangle())
	options := gltf.Options{FS: fstest.MapFS{"models/short.bin": {Data: []byte{1}}, "models/pointer.bin": {Data: []byte(lfsPointer)}}, Dir: "models"}
	for uri, want := range map[string]string{
		"no%20such.bin":  `buffer 0: file "no such.bin"`,
		`..\..\a.bin`:    `file "../../a.bin": it lies outside`,
		"pointer.bin":    `file "pointer.bin": it is a Git LFS pointer`,
		"../../a.bin":    `file "../../a.bin": it lies outside`,
		".":              "not a regular file",
		"short.bin":      "buffer 0: byteLength 36, but it has 1 bytes",
		"data:;base64,!": "buffer 0: data URI",
	} {
		text, _ := b.Split(uri)
		refused(t, text, options, want)
	}
	text, _ := b.Split("a.bin")
	refused(t, text, gltf.Options{}, "load the model from a path or an fs.FS")
}
