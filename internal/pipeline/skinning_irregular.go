package pipeline

import (
	"slices"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/space"
)

// The skin kernel takes a normal through the same matrix as a position, and leaves the winding to the item as a
// whole. That is right for regular joints: similarities, all of one handedness. This file mends the normals and
// the winding of the vertices that any other joint moves.

// ClassifyJoints sets Mirrors and Irregular from the joints that move some vertex.
func (d *Deformation) ClassifyJoints(used []int32) {
	var balance int
	regular := true
	for _, joint := range used {
		handedness, similar := d.Joints[joint].Similarity()
		regular = regular && similar && handedness*balance >= 0
		balance += handedness
	}
	d.Mirrors = balance < 0
	d.Irregular = d.Irregular[:0]
	if regular {
		return
	}
	d.Irregular = slices.Grow(d.Irregular, len(d.Joints))[:len(d.Joints)]
	for _, joint := range used {
		handedness, similar := d.Joints[joint].Similarity()
		d.Irregular[joint] = !similar || handedness != 0 && (handedness < 0) != d.Mirrors
	}
}

// A vertexSet has a bit for each of a cluster's vertices.
type vertexSet [clusterVertices / lanes]uint8

func (s *vertexSet) bit(vertex uint16) uint8 { return s[vertex/lanes] >> (vertex % lanes) & 1 }

// skinIrregularly is skin for a pose with irregular joints. It skins src, which may be the copy's own blocks, into the copy.
func (s *clusterCopy) skinIrregularly(src []vertexBlock, d *Deformation) {
	c := &s.cluster
	var reversed vertexSet
	skinIrregular(c.blocks, src, c.skinWeights, d.Joints[:c.joints], d.Irregular[:c.joints], d.Mirrors, &reversed)
	if reversed != (vertexSet{}) {
		s.rewind(&reversed)
	}
}

// skinIrregularKernel is skinKernel, but a vertex with some weight in an irregular joint has its normal taken through the
// inverse transpose. It is marked as reversed if its handedness is not the pose's.
//
//lane:kernel
func skinIrregularKernel(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine, irregular []bool, mirrors bool, reversed *vertexSet) {
	first := 0
	for i := range src {
		blend, next := blendJoints(skinWeights, first, joints)
		regular := lane.SplatMask(true)
		for ; first < next; first++ {
			if w := &skinWeights[first]; irregular[w.joint] {
				regular = regular.And(w.weights.Equal(lane.Float{}))
			}
		}
		normals, mirrored := blend.normal(src[i].normals())
		if mirrors {
			mirrored = mirrored.Not()
		}
		dst[i].u, dst[i].v = src[i].u, src[i].v
		dst[i].setPositions(blend.point(src[i].positions()))
		dst[i].setNormals(regular.Select3(blend.direction(src[i].normals()), normals))
		reversed[i] = uint8(mirrored.AndNot(regular).Bits())
	}
}

// rewind gives the copy triangles of its own, and reverses the winding of each that has most of its corners reversed.
func (s *clusterCopy) rewind(reversed *vertexSet) {
	c := &s.cluster
	c.triangles = append(s.triangles[:0], c.triangles...)
	for i := range c.triangles {
		t := &c.triangles[i]
		for lane := range lanes {
			if reversed.bit(t.a[lane])+reversed.bit(t.b[lane])+reversed.bit(t.c[lane]) >= 2 {
				t.b[lane], t.c[lane] = t.c[lane], t.b[lane]
			}
		}
	}
}
