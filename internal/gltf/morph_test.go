package gltf_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// addSparse adds an accessor of count vectors, with more properties, that has the values at the indices.
func addSparse(b *gltftest.Builder, count int, more string, indices []uint32, values ...float32) int {
	return b.Add("accessors", `{%s"componentType": 5126, "type": "VEC3", "count": %d, "sparse": {"count": %d,
		"indices": {"bufferView": %d, "componentType": 5125}, "values": {"bufferView": %d}}}`,
		more, count, len(indices), b.View(indices, 0), b.View(values, 0))
}

func addMorphed(b *gltftest.Builder, positions int, targets ...int) {
	var list []string
	for _, accessor := range targets {
		list = append(list, fmt.Sprintf(`{"POSITION": %d}`, accessor))
	}
	b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}, "targets": [%s]}]}`, positions, strings.Join(list, ","))
}

func TestATargetKeepsOnlyWhatIsNotZero(t *testing.T) {
	var b gltftest.Builder
	base := fmt.Sprintf(`"bufferView": %d, `, b.View([]float32{1, 0, 0, 2, 0, 0, 0, 0, 0}, 0))
	addMorphed(&b, b.Triangle(),
		b.Floats("VEC3", 0, 0, 0, 7, 0, 0, 0, 0, 0),
		b.Add("accessors", `{"componentType": 5126, "type": "VEC3", "count": 3}`),
		addSparse(&b, 3, "", []uint32{2, 0, 2}, 3, 0, 0, 4, 0, 0, 5, 0, 0),
		addSparse(&b, 3, base, []uint32{0, 2}, 0, 0, 0, 6, 0, 0),
		addSparse(&b, 3, base, []uint32{1}, 8, 0, 0))
	x := func(vertex uint32, x float32) gltf.Delta {
		return gltf.Delta{Vertex: vertex, Value: geom.Vector3{X: x}}
	}
	targets := decode(t, &b).Meshes[0].Primitives[0].Targets
	for i, want := range []gltf.Deltas{{x(1, 7)}, nil, {x(0, 4), x(2, 5)}, {x(1, 2), x(2, 6)}, {x(0, 1), x(1, 8)}} {
		equal(t, targets[i].Positions, want)
	}
}

func TestABadSparseTargetIsRefused(t *testing.T) {
	for want, add := range map[string]func(b *gltftest.Builder) int{
		"index 3, but only 3":  func(b *gltftest.Builder) int { return addSparse(b, 3, "", []uint32{3}, 1, 1, 1) },
		"4 values, not 3":      func(b *gltftest.Builder) int { return addSparse(b, 4, "", []uint32{3}, 1, 1, 1) },
		"element 1 holds +Inf": func(b *gltftest.Builder) int { return addSparse(b, 3, "", []uint32{1}, 1, float32(math.Inf(1)), 1) },
	} {
		var b gltftest.Builder
		addMorphed(&b, b.Triangle(), add(&b))
		refused(t, b.GLB(), gltf.Options{}, want)
	}
}

func TestATargetIsChargedForWhatItMoves(t *testing.T) {
	const vertices, targets = 30_000, 500
	options := gltf.Options{Limits: gltf.Limits{MaxBytes: 8 << 20}}
	var sparse, dense gltftest.Builder
	positions := slices.Repeat([]float32{1}, 3*vertices)
	addMorphed(&sparse, sparse.Floats("VEC3", positions...), slices.Repeat([]int{addSparse(&sparse, vertices, "", []uint32{9}, 1, 1, 1)}, targets)...)
	decodeBytes(t, sparse.GLB(), options)
	addMorphed(&dense, dense.Floats("VEC3", positions...), make([]int, targets)...)
	refused(t, dense.GLB(), options, "500 morph targets are too many")

	// The hub of a flat-shaded fan turns the normal of every triangle.
	var fan gltftest.Builder
	target := fmt.Sprintf(`{"POSITION": %d},`, addSparse(&fan, vertices, "", []uint32{0}, 1, 1, 1))
	fan.Add("meshes", `{"primitives": [{"mode": 6, "attributes": {"POSITION": %d}, "targets": [%s{}]}]}`,
		fan.Floats("VEC3", positions...), strings.Repeat(target, targets))
	refused(t, fan.GLB(), options, "501 morph targets are too many")
}
