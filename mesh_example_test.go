package facet_test

import (
	"fmt"
	"slices"

	"github.com/facet3d/facet"
)

func ExampleNewMesh() {
	sail := facet.NewMesh("Sail",
		facet.NewVertex(0, 0, 0, 0, 0), facet.NewVertex(2, 0, 0, 1, 0), facet.NewVertex(0, 3, 0, 0, 1))
	sail.AddMeshPart(facet.NewMaterial("Canvas"), 0, 1, 2)
	sail.AutoNormal()
	fmt.Println(sail.TriangleCount(), sail.Dimensions().Size(), sail.VertexNormals[0])
	// Output: 1 {2 3 0} {0 0 1}
}

func ExampleMesh_AddLines() {
	rope := facet.NewMaterial("Rope")
	rope.LineWidth = 3
	mesh := facet.NewMesh("Washing line",
		facet.NewVertex(-2, 2, 0, 0, 0), facet.NewVertex(0, 1.5, 0, 0, 0), facet.NewVertex(2, 2, 0, 0, 0))
	mesh.AddLines(rope, 0, 1, 1, 2)
	fmt.Println(mesh.FindMeshPart("Rope").Indices, mesh.Dimensions().Size())
	// Output: [0 1 1 2] {4 0.5 0}
}

func ExampleMesh_SelectVertices() {
	roof := facet.NewPlaneMesh(3, 2)
	ridge := roof.SelectVertices().SelectFunc(func(i int) bool { return roof.VertexPositions[i].X == 0 })
	ridge.Move(0, 0.5, 0)
	ridge.SetColor(0, facet.NewColor(1, 0.5, 0, 1))
	roof.AutoNormal()
	fmt.Println(slices.Collect(ridge.Indices()), roof.Dimensions().Size())
	// Output: [1 4] {2 0.5 2}
}

func ExampleVertexSelection_ApplyMatrix() {
	plank := facet.NewCubeMesh()
	plank.SelectVertices().SelectAll().ApplyMatrix(facet.NewMatrix4Scale(2, 0.125, 0.5))
	fmt.Println(plank.Dimensions().Size())
	// Output: {4 0.25 1}
}
