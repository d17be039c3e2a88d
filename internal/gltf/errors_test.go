package gltf_test

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// Each case replaces one top-level property of a sound file.
func TestBadItemIsNamed(t *testing.T) {
	const (
		vec3    = `"componentType": 5126, "type": "VEC3"`
		channel = `"channels": [{"sampler": 0, "target": {"node": 0, "path": `
	)
	for _, c := range []struct{ property, value, want string }{
		{"asset", `{"version": "1.0"}`, "it is glTF 1.0"},
		{"asset", `{"version": "3.0"}`, `asset: version "3.0"`},
		{"extensionsRequired", `["KHR_texture_transform", "EXT_new"]`, `extension "EXT_new", which is not supported: export`},
		{"accessors", `[{"bufferView": 0, "count": 4, ` + vec3 + `}]`, "accessor 0: 4 elements of 12 bytes at offset 0 do not fit the 36 bytes"},
		{"accessors", `[{"count": 2000000000, ` + vec3 + `}]`, "accessor 0: 2000000000 elements are too many"},
		{"accessors", `[{"count": -1, ` + vec3 + `}]`, "accessor 0: count -1"},
		{"accessors", `[{}, {"name": "A", "byteOffset": 1e30}]`, `accessor 1 "A": byteOffset: unexpected number`},
		{"accessors", `[{"count": 1, ` + vec3 + `, "sparse": {"count": 1, "values": {"bufferView": 0},
			"indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5125}}}]`, "accessor 0: sparse: index 1, but only 1 elements"},
		{"bufferViews", `[{"buffer": 0, "byteLength": 9999}]`, "bufferView 0: 9999 bytes"},
		{"bufferViews", `[{"buffer": 0, "byteLength": 36, "byteStride": 4}]`, "bufferView 0 has byteStride 4"},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": 1}}]}]`, `POSITION: accessor 1: type "SCALAR", not VEC3`},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": 0}, "mode": 7}]}]`, "mesh 0: primitive 0: unknown mode 7"},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 4}]}]`, "accessor 4: componentType 5126 is not an unsigned"},
		{"materials", `[{"name": "M", "alphaMode": "GLASS"}]`, `material 0 "M": unknown alphaMode`},
		{"textures", `[{"source": 2000000000}]`, "texture 0: image 2000000000 does not exist"},
		{"samplers", `[{"wrapT": 1}]`, "sampler 0: unknown wrap mode 1"},
		{"images", `[{"bufferView": 0}]`, "image 0: not a PNG, JPEG or WebP"},
		{"cameras", `[{"type": "perspective"}]`, "camera 0: no projection"},
		{"cameras", `[{"type": "perspective", "perspective": {"yfov": 60, "znear": 1}}]`, "camera 0: yfov 60"},
		{"cameras", `[{"type": "perspective", "perspective": {"yfov": 1, "znear": 0}}]`, "camera 0: znear 0"},
		{"cameras", `[{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 2, "zfar": 2}}]`, "camera 0: znear 2"},
		{"extensions", `{"KHR_lights_punctual": {"lights": [{"type": "area"}]}}`, `light 0: unknown type "area"`},
		{"nodes", `{}`, "node list: does not start with"},
		{"nodes", `[{"mesh": -1}]`, "node 0: mesh -1 does not exist"},
		{"nodes", `[{"camera": 1}]`, "node 0: camera 1 does not exist"},
		{"nodes", `[{"scale": [1, 1]}]`, "node 0: scale has 2 numbers, not 3"},
		{"nodes", `[{"children": [0]}]`, "node 0: it is its own ancestor"},
		{"nodes", `[{}, {"name": "Loop", "children": [0, 2]}, {"children": [1]}]`, `node 1 "Loop": it is its own ancestor`},
		{"nodes", `[{"children": [2]}, {"children": [2]}, {}]`, "node 1: node 2 is already a child of node 0"},
		{"scenes", `[{"nodes": [null]}]`, "scene 0: nodes: unexpected null"},
		{"scene", `null`, `"scene": unexpected null`},
		{"nodes", `[{"name": "null", "translation": [0, null, 0]}]`, `node 0 "null": translation: unexpected null`},
		{"nodes", `[{"extensions": {"KHR_lights_punctual": {"light": null}}}]`, "node 0: light: unexpected null"},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": null}}]}]`, "mesh 0: attributes: unexpected null"},
		{"materials", `[{"extensions": {"KHR_materials_ior": {"ior": null}}}]`, "material 0: ior: unexpected null"},
		{"extensions", `{"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": null}]}}`, "light 0: intensity: unexpected null"},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": 0}, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}}}]}]`,
			"primitive 0: KHR_materials_variants: mapping 0: variant 0 does not exist"},
		{"meshes", `[{"primitives": [{"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0}}}]}]`,
			"primitive 0: KHR_draco_mesh_compression: bufferView 0: "},
		{"animations", `[{"samplers": [{"input": 4, "output": 4}], ` + channel + `"pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/materials/7/alphaCutoff"}}}}]}]`,
			`channel 0: pointer "/materials/7/alphaCutoff" leads to none of the file's`},
		{"scenes", `[{"nodes": [0, 0]}]`, "scene 0: node 0 is listed twice"},
		{"scene", `1`, "default scene 1 does not exist"},
		{"animations", `[{"samplers": [{"input": 4, "output": 4}], ` + channel + `"weights"}}]}]`, "animation 0: channel 0: node 0: no morph targets"},
		{"animations", `[{"samplers": [{"input": 4, "output": 0, "interpolation": "CUBICSPLINE"}], ` + channel + `"scale"}}]}]`,
			"channel 0: sampler 0: output: 9 numbers, but 3 keys need 27"},
	} {
		b := everything()
		b.Set(c.property, "%s", c.value)
		refused(t, b.GLB(), gltf.Options{}, c.want)
	}
}

func TestBadVertexDataIsNamed(t *testing.T) {
	var b gltftest.Builder
	three := b.Triangle()
	check := func(want, primitive string, args ...any) {
		t.Helper()
		b.Set("meshes", `[{}, {}, {"name": "Rock", "primitives": [`+primitive+`]}]`, args...)
		refused(t, b.GLB(), gltf.Options{}, want)
	}
	const indexed = `{"attributes": {"POSITION": %d}, "indices": %d}`
	beyond := b.Indices(0, 1, 3)
	check(`mesh 2 "Rock": primitive 0: index 3, but only 3 vertices`, indexed, three, beyond)
	check("primitive 1: index 3, but only 3 vertices", indexed+","+indexed, b.Floats("VEC3", make([]float32, 12)...), beyond, three, beyond)
	check("4 corners do not make whole triangles", indexed, three, b.Indices(0, 1, 2, 0))
	check("NORMAL: 1 values, not 3", `{"attributes": {"POSITION": %d, "NORMAL": %d}}`, three, b.Floats("VEC3", 0, 0, 1))
	check("element 1 holds NaN", `{"attributes": {"POSITION": %d}}`, b.Floats("VEC3", 0, 0, 0, 0, float32(math.NaN()), 0))
}

func TestNoNumberInAFileBreaksTheGuarantees(t *testing.T) {
	text := everything().GLTF()
	for _, match := range regexp.MustCompile(`[:,\[](\d+)`).FindAllSubmatchIndex(text, -1) {
		for _, number := range []string{
			"null", "-1", "0", "1", "3", "0.5", "3e38", "1e39", "2147483647", "4294967295",
			"4611686018427387904", "9223372036854775807", "-9223372036854775808",
		} {
			checkGuarantees(t, slices.Concat(text[:match[2]], []byte(number), text[match[3]:]))
		}
	}
}

// checkGuarantees checks that data is either refused or safe to use.
func checkGuarantees(t *testing.T, data []byte) {
	doc, err := gltf.Decode(data, gltf.Options{})
	if err != nil {
		return
	}
	hold := func(ok bool, what string) {
		if !ok {
			t.Fatalf("bad %s from %q", what, data)
		}
	}
	within := func(index, length int) bool { return index >= 0 && index < length }
	optional := func(index, length int) bool { return index == gltf.None || within(index, length) }

	hold(within(doc.Scene, len(doc.Scenes)), "scene")
	for _, n := range doc.Nodes {
		hold(optional(n.Mesh, len(doc.Meshes)) && optional(n.Camera, len(doc.Cameras)) && optional(n.Light, len(doc.Lights)), "node")
		hold(math.Abs(float64(n.Rotation.Dot(n.Rotation))-1) < 1e-5, "rotation")
	}
	for _, mesh := range doc.Meshes {
		for _, p := range mesh.Primitives {
			hold(len(p.Indices)%[...]int{gltf.Points: 1, gltf.Lines: 2, gltf.Triangles: 3}[p.Topology] == 0 && within(int(slices.Max(p.Indices)), len(p.Positions)), "indices")
			hold(p.Normals == nil || len(p.Normals) == len(p.Positions), "normals")
			hold(optional(p.Material, len(doc.Materials)), "material")
		}
	}
	for _, m := range doc.Materials {
		hold(optional(m.BaseTexture.Texture, len(doc.Textures)) && m.BaseTexture.UVSet >= 0, "texture")
	}
	for _, texture := range doc.Textures {
		hold(optional(texture.Image, len(doc.Images)), "image")
	}
	for _, animation := range doc.Animations {
		for _, c := range animation.Channels {
			hold(optional(c.Node, len(doc.Nodes)) && slices.IsSorted(c.Times) && len(c.Values) >= c.Width*len(c.Times), "channel")
		}
	}
}
