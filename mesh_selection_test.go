package facet_test

import (
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func TestSelectionsAddUpAndCountAVertexOnce(t *testing.T) {
	mesh := facet.NewPlaneMesh(10, 10)
	mesh.AddLines(facet.NewMaterial("Rope"), 70, 3, 3, 64)
	mesh.SelectVertices().SelectAll().SetColor(0, black)
	mesh.SelectVertices().SelectIndices(8, 63).SetColor(0, blue)
	s := mesh.SelectVertices()
	want := func(indices ...int) {
		t.Helper()
		if got := slices.Collect(s.Indices()); !slices.Equal(got, indices) || s.Count() != len(indices) {
			t.Errorf("got %v and a count of %d, want %v", got, s.Count(), indices)
		}
	}
	s.SelectMeshPart(mesh.FindMeshPart("Absent")).SelectInChannel(1).SelectInChannel(-1)
	want()
	s.SelectMeshPart(mesh.FindMeshPart("Rope")).SelectInChannel(0).SelectIndices(3, 99)
	want(3, 8, 63, 64, 70, 99)
	s.Clear().SelectFunc(func(i int) bool { return i%45 == 0 }).SelectIndices(0)
	want(0, 45, 90)

	s.Move(0, 2, 0)
	s.MoveUVs(0.5, 0.25)
	wantVector(t, "a selected vertex", mesh.VertexPositions[0], vec(-1, 2, 1))
	wantVector(t, "the mesh's size", mesh.Dimensions().Size(), vec(2, 2, 2))
	if mesh.VertexUVs[0] != (facet.Vector2{X: 0.5, Y: 0.25}) || mesh.VertexUVs[9] != (facet.Vector2{X: 1}) {
		t.Errorf("the UVs of the first row are %v", mesh.VertexUVs[:10])
	}
	mesh.VertexPositions = mesh.VertexPositions[:50]
	want(0, 45)
}

func TestApplyMatrixKeepsAShapeFacingOut(t *testing.T) {
	for _, mirror := range []float32{1, -1} {
		mesh := facet.NewPrismMesh()
		matrix := facet.NewMatrix4Scale(mirror*5, 1, 0.3).Mult(facet.NewMatrix4Rotate(1, 2, 3, 1)).Mult(facet.NewMatrix4Translate(1, 2, 3))
		mesh.SelectVertices().SelectAll().ApplyMatrix(matrix)
		wantNumber(t, "the volume", volume(mesh), 2)
		wantVector(t, "the centre", mesh.Dimensions().Center(), vec(1, 2, 3))
		flat := mesh.Clone()
		flat.AutoNormal()
		for i, normal := range mesh.VertexNormals {
			wantVector(t, "a normal", normal, flat.VertexNormals[i])
		}
	}
}
