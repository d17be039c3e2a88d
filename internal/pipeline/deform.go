package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Deformation is the pose of one item: its geometry is displaced, morphed, and then skinned.
type Deformation struct {
	Offsets []geom.Vector3 // Added to each vertex, or none.
	Normals []geom.Vector3 // As many. Those that are not zero replace the vertices' own.
	Reach   float32        // No offset is longer.

	Weights []float32      // One for each of the geometry's morphs.
	Joints  []space.Affine // From the rest pose to this one: none, or every one that an influence names.
	Bounds  geom.Box       // Around the result.

	// These follow from the joints: see [Deformation.ClassifyJoints].
	Mirrors   bool   // Most of them reverse the winding.
	Irregular []bool // For each, whether it scales unevenly or differs from Mirrors. Empty if none does.
}

// Position returns where a vertex goes, but for its offset. It is for the odd query; drawing uses the kernels.
func (d *Deformation) Position(a *Attributes, vertex uint32) geom.Vector3 {
	p := a.Positions[vertex]
	for _, delta := range a.Morphs.Of(vertex) {
		p = p.Add(delta.Position.Scale(d.Weights[delta.Target]))
	}
	if len(d.Joints) == 0 {
		return p
	}
	var sum geom.Vector3
	for _, influence := range itemOr(a.Influences, vertex, unbound()) {
		sum = sum.Add(d.Joints[influence.Joint].Point(p).Scale(influence.Weight))
	}
	return sum
}

// deformed returns a copy of c in a pose, or c itself if that leaves it alone.
func (s *clusterCopy) deformed(c *cluster, d *Deformation) *cluster {
	if len(d.Offsets) > 0 {
		c = s.copyOf(c)
		c.displace(d.Offsets, d.Normals)
	}
	if len(c.deltas) > 0 {
		c = s.copyOf(c)
		morph(c.blocks, c.deltas, d.Weights[:c.morphs])
	}
	if len(c.skinWeights) > 0 && len(d.Joints) > 0 {
		from := c.blocks
		c = s.writable(c)
		if len(d.Irregular) > 0 {
			s.skinIrregularly(from, d)
		} else {
			skin(c.blocks, from, c.skinWeights, d.Joints[:c.joints])
		}
	}
	return c
}

// poseTangents skins the tangents of a cluster that deformed has returned. Morph targets need not move them, since packing
// sets each at right angles to its normal.
func (s *clusterCopy) poseTangents(c *cluster, d *Deformation) {
	if len(c.skinWeights) > 0 && len(d.Joints) > 0 {
		rest := c.tangents
		c.tangents = s.tangents[:len(rest)]
		skinTangents(c.tangents, rest, c.skinWeights, d.Joints[:c.joints])
	}
}

func (c *cluster) displace(offsets, normals []geom.Vector3) {
	for i, vertex := range c.members {
		b := &c.blocks[uint(i)/lanes]
		lane := uint(i) % lanes
		offset := itemOr(offsets, vertex, geom.Vector3{})
		b.x[lane] = b.x[lane] + offset.X
		b.y[lane] = b.y[lane] + offset.Y
		b.z[lane] = b.z[lane] + offset.Z
		if n := itemOr(normals, vertex, geom.Vector3{}); !n.IsZero() {
			b.setNormal(int(lane), n)
		}
	}
}
