package trimesh_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/trimesh"
)

func wantNear(t *testing.T, what string, got, want geom.Vector3) {
	t.Helper()
	if !(got.Distance(want) < 1e-6) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSmoothNormalsWeighFacesByAreaAcrossParts(t *testing.T) {
	positions := []geom.Vector3{{}, {X: 1}, {Y: 1}, {Z: 3}, {X: 9}}
	normals := []geom.Vector3{{Y: 7}, {}, {}, {}, {Y: 2}}
	trimesh.SmoothNormals(normals, positions, [][]uint32{{0, 1, 2}, {0, 2, 3}}, func(part []uint32) []uint32 { return part })
	wantNear(t, "a shared vertex", normals[0], geom.NewVector3(3, 0, 1).Unit())
	wantNear(t, "a loose vertex", normals[4], geom.Vector3{Y: 1})
}

func TestTheNormalMatrixSurvivesMirroringAndFlattening(t *testing.T) {
	normal := geom.NewVector3(1, 1, 0)
	wantNear(t, "mirrored", trimesh.NormalMatrix(geom.NewMatrix4Scale(-2, 1, 1)).MultDirection(normal).Unit(), geom.NewVector3(-0.5, 1, 0).Unit())
	wantNear(t, "flattened", trimesh.NormalMatrix(geom.NewMatrix4Scale(1, 0, 1)).MultDirection(normal).Unit(), geom.Vector3{Y: 1})
}

func TestMeasureUVsGivesTheSizeOfTheWholeTexture(t *testing.T) {
	s := trimesh.Rectangle(3, 2, geom.Vector3{X: 2}, geom.Vector3{Y: 1})
	for i := range s.UVs {
		s.UVs[i].Y /= 4
	}
	world := space.FromMatrix(geom.NewMatrix4Translate(0, 0, 5))
	extent, ok := trimesh.MeasureUVs(s.Positions, s.UVs, s.Indices, &world)
	if !ok || math.Abs(extent.Width-4) > 1e-6 || math.Abs(extent.Height-8) > 1e-6 {
		t.Errorf("got %+v, %t, want 4×8", extent, ok)
	}
	wantNear(t, "the centre", extent.Center, geom.Vector3{Z: 5})
	clear(s.UVs)
	if _, ok := trimesh.MeasureUVs(s.Positions, s.UVs, s.Indices, &world); ok {
		t.Error("UVs with no area have an extent")
	}
}

func TestClosedShapesHaveTheEulerCharacteristicOfASphere(t *testing.T) {
	for name, s := range map[string]trimesh.Shape{
		"cube": trimesh.Cube(), "cylinder": trimesh.Cylinder(7, 1, 2, true), "octahedron": trimesh.Octahedron(), "icosphere": trimesh.Icosphere(2),
	} {
		vertices := map[geom.Vector3]bool{}
		for _, p := range s.Positions {
			vertices[p] = true
		}
		faces := len(s.Indices) / 3
		edges := 3 * faces / 2
		if got := len(vertices) - edges + faces; got != 2 {
			t.Errorf("%s: V − E + F = %d", name, got)
		}
	}
}
