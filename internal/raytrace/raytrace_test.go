package raytrace

import (
	"context"
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane/lanetest"
)

func randomVector(s lanetest.Source, reach float32) geom.Vector3 {
	return geom.NewVector3(s.Float32()-0.5, s.Float32()-0.5, s.Float32()-0.5).Scale(2 * reach)
}

func randomTree(s lanetest.Source, count int) (*Tree, []Triangle) {
	triangles := make([]Triangle, count)
	for i := range triangles {
		at := randomVector(s, 5)
		triangles[i] = Triangle{at, at.Add(randomVector(s, 3)), at.Add(randomVector(s, 3))}
	}
	tree, _ := Build(context.Background(), triangles)
	return tree, triangles
}

func TestKernelsMatchTheirDescriptions(t *testing.T) {
	lanetest.Check(t, kernels, map[string]lanetest.Arguments{"trace": func(seed uint64) []any {
		s := lanetest.NewSource(seed)
		tree, _ := randomTree(s, s.IntN(200))
		r := new(ray)
		r.aim(randomVector(s, 5), geom.NewVector3(s.Between(-1, 1), s.Between(-1, 1), float32(s.IntN(2))), 20*s.Float32())
		return []any{r, tree.nodes, tree.leaves, s.Bool()}
	}}, 200)
}

// scan meets each triangle's plane, and tests the point against its edges.
func scan(triangles []Triangle, origin, direction geom.Vector3) (first int, nearest float32) {
	first, nearest = -1, 100
	for i, t := range triangles {
		normal := t.Normal()
		distance := t[0].Sub(origin).Dot(normal) / direction.Dot(normal)
		inside := distance > 0 && distance < nearest
		for k, corner := range t {
			inside = inside && t[(k+1)%3].Sub(corner).Cross(origin.Add(direction.Scale(distance)).Sub(corner)).Dot(normal) >= 0
		}
		if inside {
			first, nearest = i, distance
		}
	}
	return first, nearest
}

func TestARayFindsWhatAFullScanFinds(t *testing.T) {
	s := lanetest.NewSource(1)
	for _, count := range []int{0, 1, 8, 9, 700} {
		tree, triangles := randomTree(s, count)
		tracer := tree.NewTracer()
		for i := range 300 {
			origin, direction := randomVector(s, 6), randomVector(s, 1)
			if i%4 == 0 {
				direction = geom.Vector3{Y: -1}
			}
			want, nearest := scan(triangles, origin, direction)
			got, distance := tracer.Closest(origin, direction, 100)
			if got != want || math.Abs(float64(distance-nearest)) > 1e-2 || tracer.Any(origin, direction, 100) < 0 != (want < 0) {
				t.Fatalf("among %d, a ray meets %d at %v, want %d at %v", count, got, distance, want, nearest)
			}
		}
	}
}

// The surface area heuristic peels such triangles off a few at a time.
func TestTrianglesOfEverySizeInOnePlaceFitTheStack(t *testing.T) {
	var triangles []Triangle
	for i := range 3000 {
		size := float32(math.Pow(1.01, float64(i-1500)))
		triangles = append(triangles, Triangle{{}, {X: size}, {Y: size}})
	}
	tree, _ := Build(t.Context(), triangles)
	var depth func(child int32) int
	depth = func(child int32) (most int) {
		for _, below := range tree.nodes[child].children {
			if below > 0 {
				most = max(most, depth(below))
			}
		}
		return most + 1
	}
	if got := depth(0); got > maxDepth {
		t.Errorf("the tree has %d levels", got)
	}
}
