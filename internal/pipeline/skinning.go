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

// An Influence is a joint's weight in a vertex.
type Influence struct {
	Joint  int32 // An index into a deformation's joints.
	Weight float32
}

// unbound is the influence on a vertex that has none. Joint 0 is expected to change nothing.
func unbound() Influences { return Influences{{Weight: 1}} }

// A jointWeights is one joint's weight in each vertex of a block. Neighbouring vertices mostly have the
// same joints, so a block needs few of these, and skinning it takes neither gathers nor a transposition.
type jointWeights struct {
	weights [lanes]float32
	joint   int32
	last    bool // Of its block. Every block has at least one.
}

func (c *cluster) fillJointWeights(influences []Influences) {
	c.skinWeights = c.skinWeights[:0]
	c.joints = 0
	if len(influences) == 0 {
		return
	}
	for start := 0; start < len(c.members); start += lanes {
		first := len(c.skinWeights)
		for lane, vertex := range c.members[start:min(start+lanes, len(c.members))] {
			for _, influence := range itemOr(influences, vertex, unbound()) {
				if influence.Weight != 0 {
					c.weightsOf(first, influence.Joint).weights[lane] += influence.Weight
				}
			}
		}
		c.skinWeights[len(c.skinWeights)-1].last = true
	}
}

// weightsOf finds a joint's weights among those from first on, or adds them.
func (c *cluster) weightsOf(first int, joint int32) *jointWeights {
	for i := first; i < len(c.skinWeights); i++ {
		if c.skinWeights[i].joint == joint {
			return &c.skinWeights[i]
		}
	}
	c.skinWeights = append(c.skinWeights, jointWeights{joint: joint})
	c.joints = max(c.joints, joint+1)
	return &c.skinWeights[len(c.skinWeights)-1]
}

// skinGo is linear blend skinning: it transforms each vertex of src by the weighted sum of its joint
// matrices, into dst, which may be src.
func skinGo(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine) {
	for i := range src {
		weights := firstBlock(skinWeights)
		from, to := &src[i], &dst[i]
		for lane := range lanes {
			m := blendJoints(weights, lane, joints)
			x, y, z := transformDirection(&m, from.x[lane], from.y[lane], from.z[lane])
			to.x[lane] = x + m.Origin.X
			to.y[lane] = y + m.Origin.Y
			to.z[lane] = z + m.Origin.Z
			to.nx[lane], to.ny[lane], to.nz[lane] = transformDirection(&m, from.nx[lane], from.ny[lane], from.nz[lane])
		}
		to.u = from.u
		to.v = from.v
		skinWeights = skinWeights[len(weights):]
	}
}

// firstBlock returns the weights of the first block that a list covers.
func firstBlock(skinWeights []jointWeights) []jointWeights {
	count := 1
	for !skinWeights[count-1].last {
		count++
	}
	return skinWeights[:count]
}

func blendJoints(skinWeights []jointWeights, lane int, joints []space.Affine) (m space.Affine) {
	for i := range skinWeights {
		if k := skinWeights[i].weights[lane]; k != 0 {
			j := &joints[skinWeights[i].joint]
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

func transformDirection(m *space.Affine, x, y, z float32) (float32, float32, float32) {
	return dot(x, y, z, m.X.X, m.Y.X, m.Z.X), dot(x, y, z, m.X.Y, m.Y.Y, m.Z.Y), dot(x, y, z, m.X.Z, m.Y.Z, m.Z.Z)
}
