package pipeline

import (
	"github.com/facet3d/facet/internal/lane"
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
	weights lane.Float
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

// skinKernel is linear blend skinning: it transforms each vertex of src by the weighted sum of its joint
// matrices, into dst, which may be src.
//
//lane:kernel
func skinKernel(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine) {
	next := 0
	for i := range src {
		var blend affine
		blend, next = blendJoints(skinWeights, next, joints)
		dst[i].u, dst[i].v = src[i].u, src[i].v
		dst[i].setPositions(blend.point(src[i].positions()))
		dst[i].setNormals(blend.direction(src[i].normals()))
	}
}

// skinTangentsKernel does the same for tangents.
//
//lane:kernel
func skinTangentsKernel(dst, src []tangentBlock, skinWeights []jointWeights, joints []space.Affine) {
	next := 0
	for i := range src {
		var blend affine
		blend, next = blendJoints(skinWeights, next, joints)
		dst[i] = tangentBlock{blend.direction(src[i].direction), src[i].handedness}
	}
}

// blendJoints sums the matrices of the block whose weights start at an index, and returns where the next block's do.
func blendJoints(skinWeights []jointWeights, first int, joints []space.Affine) (blend affine, next int) {
	blend = affine{}.addScaled(&joints[skinWeights[first].joint], skinWeights[first].weights)
	for next = first; !skinWeights[next].last; next++ {
		w := &skinWeights[next:][1]
		blend = blend.addScaled(&joints[w.joint], w.weights)
	}
	return blend, next + 1
}
