package unpack_test

import (
	"image"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/unpack"
	"github.com/facet3d/facet/internal/pipeline"
)

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestUnusedVerticesAreDroppedAndIndicesRebased(t *testing.T) {
	p := &gltf.Primitive{
		Topology: gltf.Lines, Indices: []uint32{3, 1},
		Positions: []geom.Vector3{{}, {X: 1}, {X: 2}, {X: 3}}, UVs: [][]geom.Vector2{{{}, {Y: 0.25}, {}, {X: 1, Y: 1}}},
	}
	vertices, indices := unpack.Primitive(p, 1)
	wantEqual(t, "indices", indices, []uint32{2, 1})
	wantEqual(t, "positions", vertices.AppendPositions([]geom.Vector3{{Y: 9}}), []geom.Vector3{{Y: 9}, {X: 1}, {X: 3}})
	wantEqual(t, "normals", vertices.AppendNormals(nil), make([]geom.Vector3, 3))
	wantEqual(t, "UVs", vertices.AppendUVs(nil, 0), []geom.Vector2{{Y: 1}, {Y: 0.75}, {X: 1}})
}

func TestFlatNormalsFollowAMorphTarget(t *testing.T) {
	vertices, _ := unpack.Primitive(&gltf.Primitive{
		Positions: []geom.Vector3{{}, {X: 1}, {Y: 1}}, Indices: []uint32{0, 1, 2},
		Targets: []gltf.Target{{Positions: gltf.Deltas{{Vertex: 2, Value: geom.Vector3{Y: -1, Z: -1}}}}}, // It folds the triangle back to face +Y.
	}, 0)
	var morphs pipeline.Morphs
	vertices.AppendMorphs(&morphs)
	wantEqual(t, "the morphed normal", vertices.AppendNormals(nil)[1].Add(morphs.Of(1)[0].Normal), geom.Vector3{Y: 1})
}

func TestEachVertexGetsTheDeltasOfItsSource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someDeltas := func() (list gltf.Deltas, dense [60]geom.Vector3) {
		for vertex := random.IntN(70); vertex < len(dense); vertex += 1 + random.IntN(8) {
			dense[vertex].X = 1 + random.Float32()
			list = append(list, gltf.Delta{Vertex: uint32(vertex), Value: dense[vertex]})
		}
		return list, dense
	}
	for round := range 100 {
		p := &gltf.Primitive{Positions: make([]geom.Vector3, 60), Targets: make([]gltf.Target, 4)}
		var positions, normals [4][60]geom.Vector3
		for i := range p.Targets {
			p.Targets[i].Positions, positions[i] = someDeltas()
			if round%2 == 0 {
				p.Normals = p.Positions
				p.Targets[i].Normals, normals[i] = someDeltas()
			}
		}
		for range 3 * (1 + random.IntN(40)) {
			p.Indices = append(p.Indices, random.Uint32N(60))
		}
		vertices, _ := unpack.Primitive(p, 5)
		var morphs pipeline.Morphs
		vertices.AppendMorphs(&morphs)
		for vertex, source := range vertices.Sources {
			var got, want [4][2]geom.Vector3
			for _, delta := range morphs.Of(uint32(5 + vertex)) {
				got[delta.Target][0] = got[delta.Target][0].Add(delta.Position)
				got[delta.Target][1] = got[delta.Target][1].Add(delta.Normal)
			}
			for i := range want {
				want[i] = [2]geom.Vector3{positions[i][source], normals[i][source]}
			}
			wantEqual(t, "the deltas", got, want)
		}
	}
}

func TestTheHeaviestInfluencesAreKeptAndNormalized(t *testing.T) {
	vertices, _ := unpack.Primitive(&gltf.Primitive{
		Topology: gltf.Points, Positions: []geom.Vector3{{}}, Indices: []uint32{0},
		Joints:  [][][4]float32{{{20, 1, 2, 3}}, {{4, 5, 6, 7}}, {{8, 30, 0, 0}}},
		Weights: [][][4]float32{{{0.5, 1, 1, 1}}, {{1, 1, 1, 1}}, {{9, 0, 0, 0}}},
	}, 1)
	got, joints := vertices.AppendInfluences(nil)
	want := pipeline.Influences{{Joint: 9, Weight: 9.0 / 16}}
	for i := 1; i < len(want); i++ {
		want[i] = pipeline.Influence{Joint: int32(i) + 1, Weight: 1.0 / 16}
	}
	wantEqual(t, "influences", got, []pipeline.Influences{{{Weight: 1}}, want})
	wantEqual(t, "joints", joints, 10)
}

func TestAUVTransformMovesItsOriginToTheBottomLeft(t *testing.T) {
	offset, _ := unpack.UVTransform(gltf.TextureUse{Offset: geom.Vector2{X: 0.5, Y: 0.25}, Scale: geom.Vector2{X: 1, Y: 0.5}})
	wantEqual(t, "the offset", offset, geom.Vector2{X: 0.5, Y: 0.25})
	if _, scale := unpack.UVTransform(gltf.TextureUse{}); scale == (geom.Vector2{}) {
		t.Error("a scale of zero would be taken for unset")
	}
}

func TestOcclusionStrengthBlendsTheRedChannelTowardsWhite(t *testing.T) {
	occlusion := &image.NRGBA{Pix: []uint8{0, 9, 9, 255, 255, 9, 9, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	wantEqual(t, "texels", unpack.LightMap(occlusion, 0.75, func(x float32) float32 { return x }).Pix, []uint8{64, 255})
}
