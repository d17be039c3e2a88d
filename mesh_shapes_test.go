package facet_test

import (
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// volume sums the cones from the origin to the triangles. It is negative if they face inwards.
func volume(m *facet.Mesh) (sum float32) {
	for t := range slices.Chunk(m.MeshParts[0].Indices, 3) {
		sum += m.VertexPositions[t[0]].Dot(m.VertexPositions[t[1]].Cross(m.VertexPositions[t[2]])) / 6
	}
	return sum
}

// openEdges counts the edges that no triangle runs along the other way, between the very same points.
func openEdges(m *facet.Mesh) (count int) {
	edges := map[[2]facet.Vector3]int{}
	for t := range slices.Chunk(m.MeshParts[0].Indices, 3) {
		for i := range 3 {
			edges[[2]facet.Vector3{m.VertexPositions[t[i]], m.VertexPositions[t[(i+1)%3]]}]++
		}
	}
	for edge, uses := range edges {
		if uses != 1 || edges[[2]facet.Vector3{edge[1], edge[0]}] != 1 {
			count++
		}
	}
	return count
}

// wantNormalsInFront checks that each normal has length 1 and leans less than 40° from its triangles'.
func wantNormalsInFront(t *testing.T, m *facet.Mesh) {
	t.Helper()
	for corners := range slices.Chunk(m.MeshParts[0].Indices, 3) {
		a, b, c := m.VertexPositions[corners[0]], m.VertexPositions[corners[1]], m.VertexPositions[corners[2]]
		for _, vertex := range corners {
			normal, face := m.VertexNormals[vertex], b.Sub(a).Cross(c.Sub(a)).Unit()
			if !(normal.Dot(face) > 0.766) || math.Abs(float64(normal.Magnitude())-1) > 1e-5 {
				t.Fatalf("vertex %d has the normal %v, on a triangle that faces %v", vertex, normal, face)
			}
		}
	}
}

func TestShapesAreClosedAndFaceOut(t *testing.T) {
	hexagon := 1.5 * math.Sqrt(3) * 2 * 2
	icosahedron := 5 * (3 + math.Sqrt(5)) / 12 / math.Pow(math.Sin(2*math.Pi/5), 3)
	for _, c := range []struct {
		name            string
		mesh            *facet.Mesh
		triangles, open int
		volume          float64
	}{
		{"Cube", facet.NewCubeMesh(), 12, 0, 8},
		{"Plane", facet.NewPlaneMesh(4, 3), 12, 10, 0},
		{"Quad", facet.NewQuadMesh(3, 5), 2, 4, 0},
		{"Prism", facet.NewPrismMesh(), 8, 0, 4.0 / 3},
		{"Cylinder", facet.NewCylinderMesh(6, 2, 5, true), 24, 0, 5 * hexagon},
		{"Cylinder", facet.NewCylinderMesh(6, 2, 5, false), 12, 12, 5 * hexagon * 2 / 3},
		{"Icosphere", facet.NewIcosphereMesh(0), 20, 0, icosahedron},
		{"Icosphere", facet.NewIcosphereMesh(5), 20480, 0, 4 * math.Pi / 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := c.mesh.TriangleCount(); got != c.triangles || openEdges(c.mesh) != c.open {
				t.Errorf("got %d triangles and %d open edges, want %d and %d", got, openEdges(c.mesh), c.triangles, c.open)
			}
			if got := float64(volume(c.mesh)); math.Abs(got-c.volume) > 0.001*c.volume {
				t.Errorf("the volume is %v, want %v", got, c.volume)
			}
			if c.mesh.FindMeshPart(c.name) == nil || c.mesh.Material().Name != c.name {
				t.Error("no part has a material of the shape's name")
			}
			wantVector(t, "the centre", c.mesh.Dimensions().Center(), facet.Vector3{})
			wantNormalsInFront(t, c.mesh)
		})
	}
}

func TestNoShapeMirrorsOrRewindsItsTexture(t *testing.T) {
	shapes := []*facet.Mesh{facet.NewCubeMesh(), facet.NewPlaneMesh(3, 5), facet.NewCylinderMesh(7, 1, 1, true)}
	for detail := range 5 {
		shapes = append(shapes, facet.NewIcosphereMesh(detail))
	}
	for _, m := range shapes {
		for corners := range slices.Chunk(m.MeshParts[0].Indices, 3) {
			a := m.VertexUVs[corners[0]]
			ab, ac := m.VertexUVs[corners[1]].Sub(a), m.VertexUVs[corners[2]].Sub(a)
			if !(ab.X*ac.Y > ab.Y*ac.X) || m.Name == "Icosphere" && max(ab.X, -ab.X, ac.X, -ac.X) > 0.3 {
				t.Fatalf("%s: a triangle's UVs run from %v by %v and %v", m.Name, a, ab, ac)
			}
		}
	}
}

func TestShapesShowTheirTextureUpright(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		plane := facet.NewPlaneMesh(3, 2)
		plane.SelectVertices().SelectAll().ApplyMatrix(facet.NewMatrix4Rotate(1, 0, 0, math.Pi/2))
		for _, mesh := range []*facet.Mesh{
			facet.NewCubeMesh(), plane, facet.NewQuadMesh(3, 2), facet.NewPrismMesh(), facet.NewIcosphereMesh(2), facet.NewCylinderMesh(9, 1, 2, true),
		} {
			mesh.MeshParts[0].Material = textured(2, red, green, blue, white)
			s.only()
			s.add(mesh).SetLocalPosition(0, 0, -3)
			s.shoot().want(29, 29, red).want(34, 29, green).want(29, 34, blue).want(34, 34, white)
		}
	})
}

func TestImpossibleShapesAreRefused(t *testing.T) {
	wantPanic(t, "2×2", func() { facet.NewPlaneMesh(1, 5) })
	wantPanic(t, "detail", func() { facet.NewIcosphereMesh(-1) })
	wantPanic(t, "detail", func() { facet.NewIcosphereMesh(30) })
	wantPanic(t, "0×1", func() { facet.NewQuadMesh(0, 1) })
	wantPanic(t, "2 sides", func() { facet.NewCylinderMesh(2, 1, 1, true) })
	wantPanic(t, "radius NaN", func() { facet.NewCylinderMesh(8, float32(math.NaN()), 1, true) })
}
