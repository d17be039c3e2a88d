package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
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

// skinIrregular is skin for a pose with irregular joints. It skins src, which may be the copy's own blocks, into
// the copy. The positions are the kernel's, so no crack opens between the two kinds of vertex.
func (s *clusterCopy) skinIrregular(src []vertexBlock, d *Deformation) {
	c := &s.cluster
	var reversed [clusterVertices]uint8 // 1 where the handedness is not the pose's.
	remaining := c.skinWeights
	for i := range src {
		weights := firstBlock(remaining)
		remaining = remaining[len(weights):]
		rest := src[i]
		skin(c.blocks[i:i+1], src[i:i+1], weights, d.Joints[:c.joints])
		for lane, irregular := range d.irregularLanes(weights) {
			if !irregular {
				continue
			}
			blend := blendJoints(weights, lane, d.Joints)
			normal, mirrors := skinNormal(&blend, rest.normal(lane))
			c.blocks[i].setNormal(lane, normal)
			if mirrors != d.Mirrors {
				reversed[i*lanes+lane] = 1
			}
		}
	}
	if slices.Contains(reversed[:], 1) {
		s.rewind(&reversed)
	}
}

// irregularLanes reports which vertices of a block have some weight in an irregular joint.
func (d *Deformation) irregularLanes(weights []jointWeights) (irregular [lanes]bool) {
	for i := range weights {
		if d.Irregular[weights[i].joint] {
			for lane, weight := range weights[i].weights {
				irregular[lane] = irregular[lane] || weight != 0
			}
		}
	}
	return irregular
}

// skinNormal takes a normal through the inverse transpose of a vertex's blended matrix, at some scale, and reports
// whether that matrix mirrors. One that flattens space does not.
func skinNormal(blend *space.Affine, normal geom.Vector3) (_ geom.Vector3, mirrors bool) {
	cofactors, handedness := blend.Cofactors()
	normal = cofactors.Direction(normal)
	if handedness < 0 {
		return normal.Invert(), true
	}
	return normal, false
}

// rewind gives the copy triangles of its own, and reverses the winding of each that has most of its corners reversed.
func (s *clusterCopy) rewind(reversed *[clusterVertices]uint8) {
	c := &s.cluster
	c.triangles = append(s.triangles[:0], c.triangles...)
	for i := range c.triangles {
		t := &c.triangles[i]
		for lane := range lanes {
			if reversed[t.a[lane]]+reversed[t.b[lane]]+reversed[t.c[lane]] >= 2 {
				t.b[lane], t.c[lane] = t.c[lane], t.b[lane]
			}
		}
	}
}
