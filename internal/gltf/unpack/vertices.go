// Package unpack restates glTF's data in Facet's conventions: one vertex buffer for all of a mesh's
// primitives, explicit normals, V pointing up, and a bounded number of joints for each vertex.
package unpack

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/trimesh"
)

// Vertices are the vertices of a primitive that a mesh needs. Each Append method pads its buffer up to
// Base, in case earlier primitives lacked the attribute.
type Vertices struct {
	Base    int      // The index of the first one in the mesh.
	Sources []uint32 // The index of each in the primitive.

	primitive *gltf.Primitive
}

// Primitive returns a primitive's vertices, to go into a mesh from base on, and its index buffer there.
// Flat-shaded triangles are unindexed, since each needs normals of its own.
func Primitive(p *gltf.Primitive, base int) (v Vertices, indices []uint32) {
	v = Vertices{Base: base, primitive: p}
	switch {
	case p.Flat():
		v.Sources = p.Indices
		indices = sequence(len(p.Indices))
	case len(p.Positions) <= len(p.Indices):
		v.Sources = sequence(len(p.Positions))
		indices = slices.Clone(p.Indices)
	default: // Some exporters give every primitive the vertices of the whole file.
		v.Sources = slices.Compact(slices.Sorted(slices.Values(p.Indices)))
		for _, vertex := range p.Indices {
			index, _ := slices.BinarySearch(v.Sources, vertex)
			indices = append(indices, uint32(index))
		}
	}
	for i := range indices {
		indices[i] += uint32(base)
	}
	return v, indices
}

func sequence(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

func (v *Vertices) end() int { return v.Base + len(v.Sources) }

func (v *Vertices) gather(dst, src []geom.Vector3) []geom.Vector3 {
	dst = slices.Grow(trimesh.Resized(dst, v.Base, geom.Vector3{}), len(v.Sources))
	for _, i := range v.Sources {
		dst = append(dst, src[i])
	}
	return dst
}

// AppendPositions appends the vertices' positions.
func (v *Vertices) AppendPositions(dst []geom.Vector3) []geom.Vector3 {
	return v.gather(dst, v.primitive.Positions)
}

// AppendNormals appends the vertices' normals. Without any, as glTF asks, triangles get their face
// normals, and lines and points zeros, which leave them unlit.
func (v *Vertices) AppendNormals(dst []geom.Vector3) []geom.Vector3 {
	p := v.primitive
	switch {
	case p.Normals != nil:
		return v.gather(dst, p.Normals)
	case !p.Flat():
		return trimesh.Resized(dst, v.end(), geom.Vector3{})
	}
	dst = trimesh.Resized(dst, v.Base, geom.Vector3{})
	for t := range slices.Chunk(v.Sources, 3) {
		normal := trimesh.FaceNormal(p.Positions[t[0]], p.Positions[t[1]], p.Positions[t[2]]).Unit()
		dst = append(dst, normal, normal, normal)
	}
	return dst
}

// AppendTangents appends the vertices' tangents, if they have any.
func (v *Vertices) AppendTangents(dst [][4]float32) [][4]float32 {
	if v.primitive.Tangents == nil {
		return dst
	}
	dst = trimesh.Resized(dst, v.Base, [4]float32{})
	for _, vertex := range v.Sources {
		dst = append(dst, v.primitive.Tangents[vertex])
	}
	return dst
}

// AppendUVs appends a set of texture coordinates, which the primitive may lack.
func (v *Vertices) AppendUVs(dst []geom.Vector2, set int) []geom.Vector2 {
	dst = trimesh.Resized(dst, v.end(), flipV(geom.Vector2{}))
	if set < len(v.primitive.UVs) {
		for i, vertex := range v.Sources {
			dst[v.Base+i] = flipV(v.primitive.UVs[set][vertex])
		}
	}
	return dst
}

// AppendInfluences appends the vertices' skinning weights, if they have any, and returns the length of
// the joint palette that they need. Joint 0 is the identity, and joint i+1 the i-th of the skin.
func (v *Vertices) AppendInfluences(dst []pipeline.Influences) (_ []pipeline.Influences, joints int) {
	if v.primitive.Joints == nil {
		return dst, 0
	}
	dst = trimesh.Resized(dst, v.Base, pipeline.Influences{{Weight: 1}})
	for _, vertex := range v.Sources {
		kept := influences(v.primitive, vertex)
		for _, influence := range kept {
			joints = max(joints, int(influence.Joint)+1)
		}
		dst = append(dst, kept)
	}
	return dst, joints
}

// influences returns a vertex's heaviest joints, with their weights normalized to sum to 1.
func influences(p *gltf.Primitive, vertex uint32) pipeline.Influences {
	all := make([]pipeline.Influence, 0, 2*pipeline.MaxInfluences)
	for set, joints := range p.Joints {
		for k, weight := range p.Weights[set][vertex] {
			if joint := joints[vertex][k]; weight > 0 && 0 <= joint && joint < gltf.MaxJoints {
				all = append(all, pipeline.Influence{Joint: int32(joint) + 1, Weight: weight})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pipeline.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	kept := pipeline.Influences{{Weight: 1}}
	copy(kept[:], all)
	total := 0.0
	for _, influence := range kept {
		total += float64(influence.Weight)
	}
	for i := range kept {
		kept[i].Weight = float32(float64(kept[i].Weight) / total)
	}
	return kept
}
