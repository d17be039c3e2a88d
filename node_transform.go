package facet

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A trs is a transform relative to the parent: the scale, then the rotation, then the move.
type trs struct {
	position Vector3
	rotation Quaternion
	scale    Vector3
}

func identityTRS() trs { return trs{rotation: Quaternion{W: 1}, scale: NewVector3(1, 1, 1)} }

// transformChanged marks the world transforms of a subtree as stale. It stops at nodes that are already, so
// any number of changes between two reads cost one walk.
func (n *Node) transformChanged() {
	for d := n; d != nil; {
		if d.dirty {
			d = d.nextSkippingChildren(n)
			continue
		}
		d.dirty = true
		d.boundsChanged()
		for i := 0; d.followed && i < len(d.cold.followers); i++ {
			d.cold.followers[i].model.boundsChanged()
		}
		d = d.nextPreorder(n)
	}
}

func (n *Node) boundsChanged() {
	if n.index != nil {
		n.index.markDirty(n.slot)
	}
	if n.solidToo {
		n.scene.colliders.markDirty(n.kind.(*Instances).solidSlot)
	}
}

// worldTransform returns the world transform, which it first brings up to date.
func (n *Node) worldTransform() *space.Affine {
	if n.dirty {
		n.updateWorldTransform()
	}
	return &n.world
}

func (n *Node) updateWorldTransform() {
	n.world.Compose(n.position, n.rotation, n.scale)
	if n.parent != nil {
		n.world.Concat(&n.world, n.parent.worldTransform())
	}
	n.dirty = false
}

// LocalPosition returns the node's position in its parent's space.
func (n *Node) LocalPosition() Vector3 { return n.position }

// SetLocalPosition places the node in its parent's space.
func (n *Node) SetLocalPosition(x, y, z float32) { n.SetLocalPositionVec(NewVector3(x, y, z)) }

// SetLocalPositionVec is SetLocalPosition for a vector.
func (n *Node) SetLocalPositionVec(position Vector3) {
	n.position = position
	n.transformChanged()
}

// LocalRotation returns the node's rotation in its parent's space.
func (n *Node) LocalRotation() Matrix4 { return n.rotation.ToMatrix4() }

// SetLocalRotation turns the node in its parent's space. Scale and translation in the matrix are ignored.
func (n *Node) SetLocalRotation(rotation Matrix4) { n.setRotation(rotation.ToQuaternion()) }

func (n *Node) setRotation(rotation Quaternion) {
	n.rotation = rotation
	n.transformChanged()
}

// LocalScale returns the node's scale along its own axes.
func (n *Node) LocalScale() Vector3 { return n.scale }

// SetLocalScale scales the node along its own axes. A negative factor mirrors it.
func (n *Node) SetLocalScale(x, y, z float32) { n.SetLocalScaleVec(NewVector3(x, y, z)) }

// SetLocalScaleVec is SetLocalScale for a vector.
func (n *Node) SetLocalScaleVec(scale Vector3) {
	n.scale = scale
	n.transformChanged()
}

// Grow adds to the node's scale.
func (n *Node) Grow(x, y, z float32) { n.SetLocalScaleVec(n.scale.Add(NewVector3(x, y, z))) }

// ClearLocalTransform puts the node at its parent's origin, unturned and at a scale of 1.
func (n *Node) ClearLocalTransform() {
	n.trs = identityTRS()
	n.transformChanged()
}

// Move adds to the node's position, in its parent's space.
func (n *Node) Move(x, y, z float32) { n.MoveVec(NewVector3(x, y, z)) }

// MoveVec is Move for a vector.
func (n *Node) MoveVec(offset Vector3) { n.SetLocalPositionVec(n.position.Add(offset)) }

// Rotate turns the node by angle radians about its own axis (x, y, z).
func (n *Node) Rotate(x, y, z, angle float32) {
	n.setRotation(geom.NewQuaternionFromAxisAngle(NewVector3(x, y, z), angle).Mult(n.rotation).Unit())
}
