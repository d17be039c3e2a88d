package gltf_test

import (
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func TestBarePrimitiveIsATriangleList(t *testing.T) {
	var b gltftest.Builder
	addMesh(&b, b.Triangle())
	equal(t, decode(t, &b).Meshes[0].Primitives, []gltf.Primitive{{Positions: triangle, Indices: []uint32{0, 1, 2}, Material: gltf.None}})
}

func TestIntegersAreScaledOnlyIfNormalized(t *testing.T) {
	for _, c := range []struct {
		components      any
		raw, normalized geom.Vector3
	}{
		{[]int8{-128, -127, 127}, geom.NewVector3(-128, -127, 127), geom.NewVector3(-1, -1, 1)},
		{[]uint8{0, 51, 255}, geom.NewVector3(0, 51, 255), geom.NewVector3(0, 0.2, 1)},
		{[]int16{-32768, 0, 32767}, geom.NewVector3(-32768, 0, 32767), geom.NewVector3(-1, 0, 1)},
		{[]uint16{0, 13107, 65535}, geom.NewVector3(0, 13107, 65535), geom.NewVector3(0, 0.2, 1)},
		{[]uint32{0, 1 << 30, 1 << 31}, geom.NewVector3(0, 1<<30, 1<<31), geom.NewVector3(0, 0.25, 0.5)},
	} {
		var b gltftest.Builder
		b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "NORMAL": %d}, "indices": %d}]}`,
			b.Accessor("VEC3", false, c.components), b.Accessor("VEC3", true, c.components), b.Indices(0, 0, 0))
		p := decode(t, &b).Meshes[0].Primitives[0]
		equal(t, p.Positions[0], c.raw)
		equal(t, p.Normals[0], c.normalized)
	}
}

func TestColorsAreTheSameHoweverTheyAreStored(t *testing.T) {
	var b gltftest.Builder
	shorts := []uint16{13107, 26214, 52428, 65535}
	b.Add("meshes", `{"primitives": [{"indices": %d, "attributes": {"POSITION": %d,
		"COLOR_0": %d, "COLOR_1": %d, "COLOR_2": %d, "COLOR_3": %d, "COLOR_4": %d}}]}`,
		b.Indices(0, 0, 0), b.Floats("VEC3", 0, 0, 0),
		b.Floats("VEC3", 0.2, 0.4, 0.8), b.Floats("VEC4", 0.2, 0.4, 0.8, 1), b.Accessor("VEC4", true, []uint8{51, 102, 204, 255}),
		b.Accessor("VEC4", true, shorts), b.Accessor("VEC4", false, shorts))
	want := [][4]float32{{0.2, 0.4, 0.8, 1}}
	equal(t, decode(t, &b).Meshes[0].Primitives[0].Colors, [][][4]float32{want, want, want, want, want})
}

func TestInterleavedAttributesAreSeparated(t *testing.T) {
	var b gltftest.Builder
	view := b.View([]float32{
		0, 0, 0, 0.1, 0.2,
		1, 0, 0, 0.3, 0.4,
		0, 1, 0, 0.5, 0.6,
	}, 20)
	const accessor = `{"bufferView": %d, "byteOffset": %d, "componentType": 5126, "type": %q, "count": 3}`
	b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "TEXCOORD_0": %d}}]}`,
		b.Add("accessors", accessor, view, 0, "VEC3"), b.Add("accessors", accessor, view, 12, "VEC2"))
	p := decode(t, &b).Meshes[0].Primitives[0]
	equal(t, p.Positions, triangle)
	equal(t, p.UVs, [][]geom.Vector2{{{X: 0.1, Y: 0.2}, {X: 0.3, Y: 0.4}, {X: 0.5, Y: 0.6}}})
}

func TestSparseValuesReplaceTheViewOrZeros(t *testing.T) {
	var b gltftest.Builder
	b.Triangle() // View 0.
	indices, values := b.View([]uint8{2}, 0), b.View([]float32{7, 8, 9}, 0)
	for _, base := range []string{`"bufferView": 0,`, ""} {
		addMesh(&b, b.Add("accessors", `{%s "componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 1,
			"indices": {"bufferView": %d, "componentType": 5121}, "values": {"bufferView": %d}}}`, base, indices, values))
	}
	doc := decode(t, &b)
	equal(t, doc.Meshes[0].Primitives[0].Positions, []geom.Vector3{{}, {X: 1}, {X: 7, Y: 8, Z: 9}})
	equal(t, doc.Meshes[1].Primitives[0].Positions, []geom.Vector3{{}, {}, {X: 7, Y: 8, Z: 9}})
}

func TestStripsAndFansKeepTheirWinding(t *testing.T) {
	var b gltftest.Builder
	b.Add("meshes", `{"primitives": [
		{"attributes": {"POSITION": %[1]d}, "mode": 5},
		{"attributes": {"POSITION": %[1]d}, "mode": 6},
		{"attributes": {"POSITION": %[1]d}, "mode": 5, "indices": %[2]d},
		{"attributes": {"POSITION": %[1]d}, "mode": 6, "indices": %[2]d}]}`,
		b.Floats("VEC3", make([]float32, 5*3)...), b.Accessor("SCALAR", false, []uint16{4, 3, 2, 1}))
	p := decode(t, &b).Meshes[0].Primitives
	// Neighbours that face the same way cross their shared edge in opposite directions.
	equal(t, p[0].Indices, []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4})
	equal(t, p[1].Indices, []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0})
	equal(t, p[2].Indices, []uint32{4, 3, 2, 3, 1, 2})
	equal(t, p[3].Indices, []uint32{3, 2, 4, 2, 1, 4})
}

func TestLinesAndPointsAreExpandedAndPrimitivesWithoutPositionsSkipped(t *testing.T) {
	var b gltftest.Builder
	b.Add("meshes", `{"primitives": [
		{"attributes": {"NORMAL": %[1]d}},
		{"attributes": {"POSITION": %[1]d}, "mode": 0},
		{"attributes": {"POSITION": %[1]d}, "mode": 1, "indices": %[2]d},
		{"attributes": {"POSITION": %[1]d}, "mode": 2},
		{"attributes": {"POSITION": %[1]d}, "mode": 3}]}`, b.Triangle(), b.Indices(2, 0))
	shape := func(topology gltf.Topology, indices ...uint32) gltf.Primitive {
		return gltf.Primitive{Positions: triangle, Topology: topology, Indices: indices, Material: gltf.None}
	}
	equal(t, decode(t, &b).Meshes[0].Primitives, []gltf.Primitive{
		shape(gltf.Points, 0, 1, 2), shape(gltf.Lines, 2, 0), shape(gltf.Lines, 0, 1, 1, 2, 2, 0), shape(gltf.Lines, 0, 1, 1, 2),
	})
}

func TestAnAccessorIsDecodedOnce(t *testing.T) {
	var b gltftest.Builder
	positions, indices := b.Triangle(), b.Indices(0, 1, 2)
	for range 2 {
		b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %[1]d, "COLOR_0": %[1]d}, "indices": %d}]}`, positions, indices)
	}
	doc := decode(t, &b)
	p, q := doc.Meshes[0].Primitives[0], doc.Meshes[1].Primitives[0]
	if &p.Positions[0] != &q.Positions[0] || &p.Colors[0][0] != &q.Colors[0][0] || &p.Indices[0] != &q.Indices[0] {
		t.Error("primitives with the same accessors do not share their slices")
	}
}
