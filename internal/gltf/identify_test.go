package gltf_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1234\n"

func TestAFileOfAnotherKindIsCalledWhatItIs(t *testing.T) {
	for data, want := range map[string]string{
		"":                                     "empty",
		"BLENDER-v304REND":                     "a .blend file: export",
		"\x28\xb5\x2f\xfd\x00":                 "compressed .blend",
		"Kaydara FBX Binary  \x00":             "an .fbx file: export",
		"; FBX 7.4.0 project file":             "an .fbx file",
		"PK\x03\x04":                           "zip archive",
		"\xff\xfe{\x00}\x00":                   "UTF-16",
		lfsPointer:                             "git lfs pull",
		"glTF\x01\x00\x00\x00\x0c\x00\x00\x00": "glTF 1.0",
		`{"accessors": {"a": {}}, "asset": {"version": "1.0"}}`:                      "glTF 1.0",
		`{"asset": {"version": 1}}`:                                                  "glTF 1.0",
		`{"asset": {"version": "2.0"}, "extensionsRequired": ["ACME_mesh_packing"]}`: `"ACME_mesh_packing", which is not supported: export it with that feature switched off`,
	} {
		refused(t, []byte(data), gltf.Options{}, want)
	}
}

func TestTextSavedOnWindowsGivesTheSameDocument(t *testing.T) {
	var text bytes.Buffer
	if err := json.Indent(&text, everything().GLTF(), "", "\t"); err != nil {
		t.Fatal(err)
	}
	saved := "\uFEFF" + strings.ReplaceAll(text.String(), "\n", "\r\n") + "\r\n"
	equal(t, decodeBytes(t, []byte(saved), gltf.Options{}), decode(t, everything()))
}

func TestIntegersMayHaveAPointOrAnExponent(t *testing.T) {
	integer := regexp.MustCompile(`([:,\[]\d+)\b`)
	for _, spelling := range []string{"${1}.0", "${1}e0", "${1}.00E+0"} {
		equal(t, decodeBytes(t, integer.ReplaceAll(everything().GLTF(), []byte(spelling)), gltf.Options{}), decode(t, everything()))
	}
}

func TestNamesPutNoControlCharactersInAnError(t *testing.T) {
	var b gltftest.Builder
	b.Add("meshes", `{"name": "\u001b[2J", "primitives": [{"attributes": {"POSITION": %d}}]}`, b.Triangle())
	missing, _ := b.Split("\x1b[2J\a%0A.bin")
	b.Set("extensionsRequired", `["\u009b2J"]`)
	for _, data := range [][]byte{missing, b.GLB(), []byte(`{"\u001b": }`), []byte(`{"meshes": [{"primitives": [{"attributes": {"\u001b": ""}}]}]}`)} {
		if _, err := gltf.Decode(data, gltf.Options{FS: fstest.MapFS{}}); err == nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("got the error %q", err)
		}
	}
}
