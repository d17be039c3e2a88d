package facet

import (
	"fmt"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// An INode is any node of a scene tree. Its kind is reached by assertion, as in n.(*facet.Model).
// The methods are documented on [Node], which every kind embeds.
type INode interface {
	Name() string
	SetName(name string)
	Visible() bool
	SetVisible(visible, recursive bool)
	AnimationPlayer() *AnimationPlayer

	Scene() *Scene
	Parent() INode
	Children() []INode
	AddChildren(children ...INode)
	RemoveChildren(children ...INode)
	Unparent()
	FindNode(name string) INode

	LocalPosition() Vector3
	SetLocalPosition(x, y, z float32)
	SetLocalPositionVec(position Vector3)
	LocalRotation() Matrix4
	SetLocalRotation(rotation Matrix4)
	LocalScale() Vector3
	SetLocalScale(x, y, z float32)
	Move(x, y, z float32)
	MoveVec(offset Vector3)
	Rotate(x, y, z, angle float32)

	Transform() Matrix4
	SetWorldTransform(transform Matrix4)
	WorldPosition() Vector3
	SetWorldPosition(x, y, z float32)
	SetWorldPositionVec(position Vector3)
	WorldRotation() Matrix4
	SetWorldRotation(rotation Matrix4)
	WorldScale() Vector3
	SetWorldScale(x, y, z float32)
	LookAt(target, up Vector3)

	base() *Node
}

// A kind is one of Facet's own node types, as opposed to a user's struct that embeds one.
// Node has a default for each method.
type kind interface {
	INode
	enter(s *Scene)       // The node has joined s.
	leave(s *Scene)       // The node is about to leave s.
	worldBounds() Box     // Asked only of a node that is in an index.
	collect(c *collector) // The same, once the index finds it in view.
	pointsBackward() bool // It aims along −Z.
}

// A Node is a named place in a scene tree, and the part that all kinds of node share.
// Make one with [NewNode]; it must not be copied.
type Node struct {
	// What a frame reads comes first, to share cache lines.
	world space.Affine
	pose
	stale  bool // world is out of date. So, then, is that of every descendant.
	hidden bool
	slot   int32  // Its number in index.
	index  *index // Whom to tell when it moves, or nil.
	kind   kind

	// Siblings are a linked list, so that a child leaves a parent of any size at once.
	parent, first, last, previous, next *Node

	scene  *Scene
	serial uint32 // Counts the nodes that joined the scene before it.
	source int32  // Its number in the file that library came from.

	library *Library
	self    INode // What the tree hands back: kind, or the user's struct around it.
	name    string
	player  *AnimationPlayer
}

// NewNode returns an empty node, at the origin and outside any scene.
func NewNode(name string) *Node {
	n := &Node{}
	n.init(n, name)
	return n
}

func (n *Node) init(k kind, name string) {
	n.kind, n.self, n.name, n.stale = k, k, name, true
	n.pose = pose{rotation: Quaternion{W: 1}, scale: NewVector3(1, 1, 1)}
}

func (n *Node) base() *Node          { return n }
func (n *Node) enter(*Scene)         {}
func (n *Node) leave(*Scene)         {}
func (n *Node) worldBounds() Box     { return geom.EmptyBox() }
func (n *Node) collect(*collector)   {}
func (n *Node) pointsBackward() bool { return false }

// Name returns the node's name, which need not be unique.
func (n *Node) Name() string { return n.name }

// SetName renames the node.
func (n *Node) SetName(name string) { n.name = name }

// Visible reports whether the node is drawn or, if it is a light, shines.
func (n *Node) Visible() bool { return !n.hidden }

// SetVisible shows or hides the node. Its descendants follow only if recursive is true.
func (n *Node) SetVisible(visible, recursive bool) {
	n.hidden = !visible
	if recursive {
		for d := range n.subtree {
			d.hidden = !visible
		}
	}
}

// Library returns the library that the node was loaded into, or nil.
func (n *Node) Library() *Library { return n.library }

// misuse reports a bad call.
func misuse(format string, args ...any) {
	panic("facet: " + fmt.Sprintf(format, args...))
}
