package pipeline

import (
	"testing"

	"github.com/facet3d/facet/geom"
)

func TestMorphTargetsBlendNormals(t *testing.T) {
	a := &Attributes{
		Positions: []geom.Vector3{{}},
		Normals:   []geom.Vector3{{Z: 1}},
		Morphs:    []Morph{{Normals: []geom.Vector3{{X: 2, Y: 4, Z: 6}}}},
	}
	var g Geometry
	new(Builder).Build(&g, a, Points, []uint32{0})
	b := new(clusterCopy).deformed(&g.clusters[0], &Deformation{Weights: []float32{0.5}}).blocks[0]
	want := geom.NewVector3(1, 2, 4)
	if got := geom.NewVector3(b.nx[0], b.ny[0], b.nz[0]); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
