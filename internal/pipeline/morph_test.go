package pipeline

import (
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
)

func TestOnlyTheBlocksThatATargetMovesHaveDeltas(t *testing.T) {
	a := &Attributes{Positions: make([]geom.Vector3, 64), Morphs: Morphs{Targets: 1000}}
	a.Morphs.Append(16, 48, func(yield func(int, VertexDelta) bool) {
		_ = yield(0, VertexDelta{Target: 7}) && yield(7, VertexDelta{Target: 7}) && yield(0, VertexDelta{Target: 999}) && yield(47, VertexDelta{Target: 999})
	})
	var indices []uint32
	for i := range uint32(64) {
		indices = append(indices, i)
	}
	var g Geometry
	new(Builder).Build(&g, a, Points, indices)
	if want := []morphDelta{{morph: 7, block: 2}, {morph: 999, block: 2}, {morph: 999, block: 7}}; !slices.Equal(g.clusters[0].deltas, want) {
		t.Errorf("got %v, want %v", g.clusters[0].deltas, want)
	}
}

func TestMorphTargetsBlendNormals(t *testing.T) {
	a := &Attributes{
		Positions: []geom.Vector3{{}},
		Normals:   []geom.Vector3{{Z: 1}},
		Morphs:    Morphs{Targets: 1},
	}
	a.Morphs.Append(0, 1, slices.All([]VertexDelta{{Normal: geom.NewVector3(2, 4, 6)}}))
	var g Geometry
	new(Builder).Build(&g, a, Points, []uint32{0})
	b := new(clusterCopy).deformed(&g.clusters[0], &Deformation{Weights: []float32{0.5}}).blocks[0]
	want := geom.NewVector3(1, 2, 4)
	if got := geom.NewVector3(b.nx[0], b.ny[0], b.nz[0]); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
