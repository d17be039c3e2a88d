package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// MaxInfluences is the most joints that can move one vertex.
const MaxInfluences = 8

// Influences are the joints that move a vertex. The weights sum to 1, and unused ones are 0.
type Influences [MaxInfluences]Influence

// An Influence is a joint's share in a vertex.
type Influence struct {
	Joint  int32 // An index into a deformation's joints.
	Weight float32
}

// A Morph is what a target adds to each vertex at a weight of 1. A short slice goes on with zeros.
type Morph struct{ Positions, Normals []geom.Vector3 }

// A Deformation is the pose of one item: its geometry is displaced, morphed, and then skinned.
type Deformation struct {
	Offsets []geom.Vector3 // Added to each vertex, or none.
	Normals []geom.Vector3 // As many. Those that are not zero replace the vertices' own.
	Reach   float32        // No offset is longer.

	Weights []float32      // One for each of the geometry's morphs.
	Joints  []space.Affine // From the rest pose to this one: none, or every one that an influence names.
	Bounds  geom.Box       // Around the result.
	Mirrors bool           // The joints turn the triangles over.
}

// unbound is the influence on a vertex that has none. Joint 0 is expected to change nothing.
func unbound() Influences { return Influences{{Weight: 1}} }

// Position returns where a vertex goes, but for its offset. It is for the odd query; drawing uses the kernels.
func (d *Deformation) Position(a *Attributes, vertex uint32) geom.Vector3 {
	p := a.Positions[vertex]
	for i := range a.Morphs {
		p = p.Add(itemOr(a.Morphs[i].Positions, vertex, geom.Vector3{}).Scale(d.Weights[i]))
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

// A pull is one joint's weight in each vertex of a block. Neighbouring vertices mostly share their
// joints, so a block has few pulls, and skinning it needs neither gathers nor a transposition.
type pull struct {
	weights [lanes]float32
	joint   int32
	last    bool // Of its block. Every block has a pull.
}

// A shift is what one morph adds to one block. The blocks that it leaves alone have none.
type shift struct {
	x, y, z, nx, ny, nz [lanes]float32
	morph, block        int32
}

func (c *cluster) fillPulls(influences []Influences) {
	c.pulls, c.joints = c.pulls[:0], 0
	if len(influences) == 0 {
		return
	}
	for start := 0; start < len(c.members); start += lanes {
		first := len(c.pulls)
		for lane, vertex := range c.members[start:min(start+lanes, len(c.members))] {
			for _, influence := range itemOr(influences, vertex, unbound()) {
				if influence.Weight != 0 {
					c.pullOf(first, influence.Joint).weights[lane] += influence.Weight
				}
			}
		}
		c.pulls[len(c.pulls)-1].last = true
	}
}

// pullOf finds a joint's pull among those from first on, or adds it.
func (c *cluster) pullOf(first int, joint int32) *pull {
	for i := first; i < len(c.pulls); i++ {
		if c.pulls[i].joint == joint {
			return &c.pulls[i]
		}
	}
	c.pulls = append(c.pulls, pull{joint: joint})
	c.joints = max(c.joints, joint+1)
	return &c.pulls[len(c.pulls)-1]
}

func (c *cluster) fillShifts(morphs []Morph) {
	c.shifts = c.shifts[:0]
	for m := range morphs {
		for block := range c.blocks {
			var s shift
			for lane, vertex := range c.members[block*lanes : min((block+1)*lanes, len(c.members))] {
				p := itemOr(morphs[m].Positions, vertex, geom.Vector3{})
				n := itemOr(morphs[m].Normals, vertex, geom.Vector3{})
				s.x[lane] = p.X
				s.y[lane] = p.Y
				s.z[lane] = p.Z
				s.nx[lane] = n.X
				s.ny[lane] = n.Y
				s.nz[lane] = n.Z
			}
			if s != (shift{}) {
				s.morph = int32(m)
				s.block = int32(block)
				c.shifts = append(c.shifts, s)
			}
		}
	}
	c.morphs = int32(len(morphs))
}

// deformed returns a stand-in for c in a pose, or c itself if that leaves it alone.
func (s *understudy) deformed(c *cluster, d *Deformation) *cluster {
	if len(d.Offsets) > 0 {
		c = s.copyOf(c)
		c.displace(d.Offsets, d.Normals)
	}
	if len(c.shifts) > 0 {
		c = s.copyOf(c)
		morph(c.blocks, c.shifts, d.Weights[:c.morphs])
	}
	if len(c.pulls) > 0 && len(d.Joints) > 0 {
		from := c.blocks
		c = s.standIn(c)
		skin(c.blocks, from, c.pulls, d.Joints[:c.joints])
	}
	return c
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
			b.nx[lane] = n.X
			b.ny[lane] = n.Y
			b.nz[lane] = n.Z
		}
	}
}

// morphGo adds the shifts to their blocks, each times its morph's weight.
func morphGo(blocks []vertexBlock, shifts []shift, weights []float32) {
	for i := range shifts {
		s := &shifts[i]
		b := &blocks[s.block]
		k := weights[s.morph]
		for lane := 0; lane < lanes && k != 0; lane++ {
			b.x[lane] = simd.Mad(s.x[lane], k, b.x[lane])
			b.y[lane] = simd.Mad(s.y[lane], k, b.y[lane])
			b.z[lane] = simd.Mad(s.z[lane], k, b.z[lane])
			b.nx[lane] = simd.Mad(s.nx[lane], k, b.nx[lane])
			b.ny[lane] = simd.Mad(s.ny[lane], k, b.ny[lane])
			b.nz[lane] = simd.Mad(s.nz[lane], k, b.nz[lane])
		}
	}
}

// skinGo moves each vertex of src by the weighted sum of its joints, into dst, which may be src.
func skinGo(dst, src []vertexBlock, pulls []pull, joints []space.Affine) {
	for i := range src {
		count := 1
		for !pulls[count-1].last {
			count++
		}
		from, to := &src[i], &dst[i]
		for lane := range lanes {
			m := blend(pulls[:count], lane, joints)
			x, y, z := turn(&m, from.x[lane], from.y[lane], from.z[lane])
			to.x[lane] = x + m.Origin.X
			to.y[lane] = y + m.Origin.Y
			to.z[lane] = z + m.Origin.Z
			to.nx[lane], to.ny[lane], to.nz[lane] = turn(&m, from.nx[lane], from.ny[lane], from.nz[lane])
		}
		to.u = from.u
		to.v = from.v
		pulls = pulls[count:]
	}
}

func blend(pulls []pull, lane int, joints []space.Affine) (m space.Affine) {
	for i := range pulls {
		if k := pulls[i].weights[lane]; k != 0 {
			j := &joints[pulls[i].joint]
			m.X = addScaled(m.X, j.X, k)
			m.Y = addScaled(m.Y, j.Y, k)
			m.Z = addScaled(m.Z, j.Z, k)
			m.Origin = addScaled(m.Origin, j.Origin, k)
		}
	}
	return m
}

func addScaled(sum, v geom.Vector3, k float32) geom.Vector3 {
	return geom.Vector3{X: simd.Mad(v.X, k, sum.X), Y: simd.Mad(v.Y, k, sum.Y), Z: simd.Mad(v.Z, k, sum.Z)}
}

func turn(m *space.Affine, x, y, z float32) (float32, float32, float32) {
	return dot(x, y, z, m.X.X, m.Y.X, m.Z.X), dot(x, y, z, m.X.Y, m.Y.Y, m.Z.Y), dot(x, y, z, m.X.Z, m.Y.Z, m.Z.Z)
}
