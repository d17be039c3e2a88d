package facet_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func TestOnlyTrianglesAreCountedAndBounded(t *testing.T) {
	mesh := square(nil, 1, 0)
	mesh.AddVertices(facet.NewVertex(9, 0, 5, 0, 0))
	mesh.AddLines(nil, 0, 4, 1, 4, 2, 4)
	mesh.AddPoints(nil, 4, 0, 1)
	if got := mesh.TriangleCount(); got != 2 {
		t.Errorf("got %d triangles, want 2", got)
	}
	wantVector(t, "the triangles' corner", facet.NewModel("", mesh).TightBounds().Max, vec(1, 1, 0))
	wantVector(t, "the corner of all that is drawn", mesh.Dimensions().Max, vec(9, 1, 5))
	mesh.AutoNormal()
	wantVector(t, "a triangle's normal", mesh.VertexNormals[0], vec(0, 0, 1))
	wantVector(t, "a line's normal", mesh.VertexNormals[4], facet.Vector3{})
}

func TestAutoNormalAveragesByArea(t *testing.T) {
	mesh := facet.NewMesh("fold")
	mesh.VertexPositions = []facet.Vector3{vec(0, 0, 0), vec(1, 0, 0), vec(0, 3, 0), vec(0, 0, 4)}
	mesh.VertexNormals = []facet.Vector3{vec(1, 0, 0)}
	mesh.AddMeshPart(nil, 0, 1, 2, 1, 0, 3)
	mesh.AutoNormal()
	for i, want := range []facet.Vector3{vec(0, 0.8, 0.6), vec(0, 0.8, 0.6), vec(0, 0, 1), up} {
		wantVector(t, "a normal", mesh.VertexNormals[i], want)
	}
}

func TestAMeshCloneSharesOnlyItsMaterials(t *testing.T) {
	mesh := facet.NewCubeMesh()
	mesh.Unique, mesh.VertexUVs2 = true, slices.Clone(mesh.VertexUVs)
	mesh.AddLines(nil, 0, 1)
	mesh.SelectVertices().SelectAll().SetColor(1, red)
	mesh.Properties().Add("weight").Set(3)
	clone := mesh.Clone()
	if !clone.Unique || !clone.Properties().Has("weight") || clone.Name != "Cube" || clone.MeshParts[1].Topology != facet.TopologyLines ||
		clone.MeshParts[0].Material != mesh.MeshParts[0].Material || clone.VertexColors[1][5] != red {
		t.Error("the clone lost something")
	}
	all := clone.SelectVertices().SelectAll()
	all.ApplyMatrix(facet.NewMatrix4Scale(-2, 2, 2))
	all.SetColor(1, blue)
	all.MoveUVs(1, 1)
	clone.VertexUVs2[0].X = 7
	clone.Properties().Get("weight").Set(4)

	fresh := facet.NewCubeMesh()
	if !slices.Equal(mesh.VertexPositions, fresh.VertexPositions) || !slices.Equal(mesh.VertexNormals, fresh.VertexNormals) ||
		!slices.Equal(mesh.VertexUVs, fresh.VertexUVs) || !slices.Equal(mesh.VertexUVs2, fresh.VertexUVs) ||
		!slices.Equal(mesh.MeshParts[0].Indices, fresh.MeshParts[0].Indices) || mesh.VertexColors[1][5] != red ||
		mesh.Properties().Get("weight").AsInt() != 3 {
		t.Error("changing the clone changed the original")
	}
	wantVector(t, "the clone's size", clone.Dimensions().Size(), vec(4, 4, 4))
}

func TestVertexColoursCombineAsTintsOrAsLights(t *testing.T) {
	mesh := facet.NewPlaneMesh(2, 2)
	mesh.VertexColors = [][]facet.Color{{grey(0.25), red, facet.NewColor(0.5, 1, 1, 0.5)}, {grey(0.25), red, facet.NewColor(0.5, 0, 1, 1)}}
	want := func(channel, vertex int, c facet.Color) {
		t.Helper()
		got := mesh.VertexColors[channel][vertex]
		wantVector(t, "the colour", vec(got.R, got.G, got.B), vec(c.R, c.G, c.B))
		wantNumber(t, "the alpha", got.A, c.A)
	}
	mesh.CombineVertexColors(3, false, 0, 1)
	want(3, 0, grey(0.5))
	want(3, 1, red)
	mesh.CombineVertexColors(1, true, 0, 1)
	want(1, 2, facet.NewColor(0.25, 0, 1, 0.5))
	want(1, 3, white)
}

func TestBadEditsNameTheirCause(t *testing.T) {
	mesh := facet.NewCubeMesh()
	wantPanic(t, "whole segments", func() { mesh.AddLines(nil, 0, 1, 2) })
	wantPanic(t, "index 24", func() { mesh.AddPoints(nil, 24) })
	wantPanic(t, "index -1", func() { mesh.SelectVertices().SelectIndices(-1) })
	wantPanic(t, "another mesh", func() { mesh.SelectVertices().SelectMeshPart(facet.NewCubeMesh().MeshParts[0]) })
	wantPanic(t, "channel -1", func() { mesh.SelectVertices().SetColor(-1, red) })
	wantPanic(t, "channels [2]", func() { mesh.CombineVertexColors(0, true, 2) })
	mesh.MeshParts[0].Topology = 9
	wantPanic(t, "topology", func() { mesh.Dimensions() })
}

// A clone starts with no memory to reuse, so it shows what an edited mesh should look like.
func TestAnEditedMeshLooksLikeANewOne(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		r, mesh := rand.New(rand.NewPCG(7, 8)), facet.NewIcosphereMesh(3)
		mesh.SelectVertices().SelectAll().Move(0, 0, -2)
		part, original := mesh.MeshParts[0], mesh.Clone()
		part.Material.Texture, part.Material.UVSet = facet.NewTexture(imageOf(2, red, white)), 1
		some := func() *facet.VertexSelection {
			return mesh.SelectVertices().SelectFunc(func(int) bool { return r.IntN(4) == 0 })
		}
		edits := []func(){
			func() { some().Move(r.Float32()/9, 0, 0) },
			func() { some().SetColor(0, green) },
			func() { some().SetNormal(facet.Vector3{}) },
			func() { some().Move(float32(math.NaN()), 0, 0) },
			func() { copy(mesh.VertexPositions, original.VertexPositions) },
			func() { mesh.VertexColors, mesh.VertexUVs2 = nil, nil },
			func() { mesh.VertexUVs2 = make([]facet.Vector2, r.IntN(600)) },
			func() { part.Indices = slices.Clone(original.MeshParts[0].Indices[r.IntN(1000)*3:]) },
			func() { slices.Reverse(part.Indices) },
			func() { part.Topology = facet.Topology(r.IntN(5) % 3) },
			func() { mesh.AddLines(nil, r.IntN(600), r.IntN(600)); slices.Reverse(mesh.MeshParts) },
			func() { mesh.MeshParts = []*facet.MeshPart{part} },
		}
		for range 200 {
			edits[r.IntN(len(edits))]()
			mesh.UpdateBounds()
			s.only(mesh)
			edited := s.shoot()
			s.only(mesh.Clone())
			s.shoot().wantSame(edited)
		}
	})
}

func TestEditingAMeshEveryFrameAllocatesNothing(t *testing.T) {
	scene, camera, mesh := facet.NewScene("pond"), facet.NewCamera(200, 100), facet.NewPlaneMesh(40, 40)
	camera.SetBackend(facet.BackendCPU)
	camera.SetLocalPosition(0, 0.5, 0.5)
	mesh.AddLines(glass(red, 0.5), 0, 1599, 39, 1560)
	mesh.AddPoints(nil, 1500, 1501)
	mesh.VertexUVs2, mesh.MeshParts[0].Material.UVSet = mesh.VertexUVs, 1
	scene.Root.AddChildren(facet.NewModel("water", mesh))
	crests, rise := mesh.SelectVertices().SelectFunc(func(i int) bool { return i%3 == 0 }), float32(0.125)
	wantNoAllocations(t, 4, func() {
		rise = -rise
		crests.ApplyMatrix(facet.NewMatrix4Translate(0, rise, 0))
		crests.MoveUVs(rise, 0)
		crests.SetColor(0, blue)
		mesh.AutoNormal()
		camera.Clear()
		camera.RenderScene(scene)
		camera.Image()
	})
}
