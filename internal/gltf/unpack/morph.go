package unpack

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/trimesh"
)

// AppendMorphs appends the deltas of the primitive's morph targets. A target costs only the vertices that it moves.
func (v *Vertices) AppendMorphs(dst *pipeline.Morphs) {
	switch {
	case len(v.primitive.Targets) == 0:
	case v.primitive.Flat():
		dst.Append(v.Base, len(v.Sources), v.flatDeltas())
	default:
		dst.Append(v.Base, len(v.Sources), v.indexedDeltas())
	}
}

// indexedDeltas yields the deltas of vertices whose Sources rise.
func (v *Vertices) indexedDeltas() iter.Seq2[int, pipeline.VertexDelta] {
	return func(yield func(int, pipeline.VertexDelta) bool) {
		for index, target := range v.primitive.Targets {
			if v.primitive.Normals == nil {
				target.Normals = nil
			}
			for vertex, delta := range movedBy(target, v.Sources) {
				delta.Target = int32(index)
				if !yield(vertex, delta) {
					return
				}
			}
		}
	}
}

// flatDeltas yields the deltas of flat-shaded triangles. Moving one corner turns the normals of all three.
func (v *Vertices) flatDeltas() iter.Seq2[int, pipeline.VertexDelta] {
	corners := sequence(len(v.Sources))
	slices.SortFunc(corners, func(a, b uint32) int { return cmp.Compare(v.Sources[a], v.Sources[b]) })
	sources := slices.Sorted(slices.Values(v.Sources)) // Of those corners.
	return func(yield func(int, pipeline.VertexDelta) bool) {
		done := make([]int, len(corners)/3) // For each triangle, 1 + the last target that moved it.
		for index, target := range v.primitive.Targets {
			for i := range movedBy(gltf.Target{Positions: target.Positions}, sources) {
				triangle := int(corners[i] / 3)
				if done[triangle] > index {
					continue
				}
				done[triangle] = index + 1
				for k, delta := range v.triangleDeltas(triangle, index) {
					if !yield(3*triangle+k, delta) {
						return
					}
				}
			}
		}
	}
}

// triangleDeltas returns what moves a flat-shaded triangle, and turns its normal into that of the morphed one.
func (v *Vertices) triangleDeltas(triangle, target int) (deltas [3]pipeline.VertexDelta) {
	var rest, morphed [3]geom.Vector3
	for k, source := range v.Sources[3*triangle:][:3] {
		deltas[k].Position = v.primitive.Targets[target].Positions.At(source)
		deltas[k].Target = int32(target)
		rest[k] = v.primitive.Positions[source]
		morphed[k] = rest[k].Add(deltas[k].Position)
	}
	turn := trimesh.FaceNormal(morphed[0], morphed[1], morphed[2]).Unit().Sub(trimesh.FaceNormal(rest[0], rest[1], rest[2]).Unit())
	for k := range deltas {
		deltas[k].Normal = turn
	}
	return deltas
}

// movedBy yields the index in sources, which are sorted, of each vertex that a target changes, with its delta. It
// is a leapfrog join: each list skips ahead to the other's next vertex, so the shorter one decides the cost.
func movedBy(target gltf.Target, sources []uint32) iter.Seq2[int, pipeline.VertexDelta] {
	return func(yield func(int, pipeline.VertexDelta) bool) {
		positions := target.Positions
		normals := target.Normals
		for i := 0; i < len(sources); {
			source := sources[i]
			positions = positions.From(source)
			normals = normals.From(source)
			if next := min(firstVertex(positions), firstVertex(normals)); next > source {
				skipped, _ := slices.BinarySearch(sources[i:], next)
				i += skipped
				continue
			}
			if !yield(i, pipeline.VertexDelta{Position: positions.At(source), Normal: normals.At(source)}) {
				return
			}
			i++
		}
	}
}

// firstVertex returns the first vertex with a delta, or else one past any that there can be.
func firstVertex(deltas gltf.Deltas) uint32 {
	if len(deltas) == 0 {
		return math.MaxUint32
	}
	return deltas[0].Vertex
}
