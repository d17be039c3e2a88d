package facet

import (
	"unsafe"
	"weak"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// An INode is any node of a scene tree. Its kind is reached by assertion, as in n.(*facet.Model).
// The methods are documented on [Node], which every kind embeds.
//
// A game's own struct that embeds a pointer to a kind is a node too. Once it has been added to a tree,
// or has taken a node's place with ReplaceWith, the tree hands back that struct. See also [Cloner].
type INode interface {
	Name() string
	SetName(name string)
	Type() NodeType
	Visible() bool
	SetVisible(visible, recursive bool)
	RenderMask() RenderMask
	SetRenderMask(mask RenderMask)
	Layer() int8
	SetLayer(layer int8)
	Priority() int8
	SetPriority(priority int8)
	SectorType() SectorType
	SetSectorType(t SectorType)
	Sector() *Sector
	Data() any
	SetData(data any)
	Properties() *Properties
	Tags() *Properties
	Library() *Library
	IsBone() bool
	AnimationPlayer() *AnimationPlayer
	Clone() INode
	HierarchyAsString() string

	Scene() *Scene
	Root() INode
	Parent() INode
	Children() []INode
	Index() int
	IsDescendantOf(ancestor INode) bool
	Path() string
	Get(path string) INode
	FindNode(name string) INode
	SearchTree() NodeFilter

	AddChildren(children ...INode)
	RemoveChildren(children ...INode)
	ReindexChild(child INode, index int)
	Unparent()
	Reparent(parent INode, keepWorldTransform bool)
	ReplaceWith(replacement INode)

	LocalPosition() Vector3
	SetLocalPosition(x, y, z float32)
	SetLocalPositionVec(position Vector3)
	LocalRotation() Matrix4
	SetLocalRotation(rotation Matrix4)
	LocalScale() Vector3
	SetLocalScale(x, y, z float32)
	SetLocalScaleVec(scale Vector3)
	Move(x, y, z float32)
	MoveVec(offset Vector3)
	Rotate(x, y, z, angle float32)
	Grow(x, y, z float32)
	ClearLocalTransform()

	Transform() Matrix4
	SetWorldTransform(transform Matrix4)
	ResetWorldTransform()
	ResetWorldPosition()
	ResetWorldRotation()
	ResetWorldScale()
	WorldPosition() Vector3
	SetWorldPosition(x, y, z float32)
	SetWorldPositionVec(position Vector3)
	SetWorldX(x float32)
	SetWorldY(y float32)
	SetWorldZ(z float32)
	WorldRotation() Matrix4
	SetWorldRotation(rotation Matrix4)
	WorldScale() Vector3
	SetWorldScale(x, y, z float32)
	LookAt(target, up Vector3)
	DistanceTo(other INode) float32
	DistanceSquaredTo(other INode) float32

	base() *Node
}

// A kind is one of Facet's own node types, as opposed to a user's struct that embeds one.
// Node has a default for each method.
type kind interface {
	INode
	nodeType() NodeType
	enter(s *Scene)       // The node has joined s.
	leave(s *Scene)       // The node is about to leave s.
	worldBounds() Box     // Asked only of a node that is in an index.
	collect(c *collector) // The same, once the index finds it in view.
	pointsBackward() bool // It aims along −Z.
	duplicate() kind      // Copies the struct, and whatever it owns apart from its Node.
	relink(to remap)      // Passes its links to other nodes through to.
}

// A Node is a named place in a scene tree, and the part that all kinds of node share.
// Make one with [NewNode]; it must not be copied.
type Node struct {
	// What a frame reads comes first, to share cache lines.
	world space.Affine
	trs
	dirty      bool // world is out of date. So, then, is that of every descendant.
	hidden     bool
	bone       bool
	linkedTo   bool  // Another node or a player may hold a one-way link to it. Whoever makes one sets this.
	source     int32 // Its number in the file that library came from.
	mask       RenderMask
	order      drawOrder
	sectorType SectorType
	kind       kind
	treeState

	library      *Library
	self         INode // What the tree hands back: kind, or the user's struct around it.
	name         string
	properties   Properties
	cold         *coldData    // Or nil.
	initialWorld space.Affine // Its world transform when it was loaded or cloned.
}

// treeState hold a node in its tree and its scene. A clone starts with none.
type treeState struct {
	index  *spatialIndex // Whom to tell when it moves, or nil.
	slot   int32         // Its number in index.
	serial uint32        // Counts the nodes that joined the scene before it.

	// Siblings are a linked list, so that a child leaves a parent of any size at once.
	parent, first, last, previous, next *Node

	scene    *Scene
	solidToo bool // It is an Instances node, which is in the scene's solids as well as in index.
	followed bool // Its annex may list followers.
	watched  bool // It, or an ancestor, may have a watcher. So, then, may every descendant.
}

// An coldData holds what few nodes have.
type coldData struct {
	data      any
	player    *AnimationPlayer
	watchers  []weak.Pointer[TreeWatcher]
	followers []follower // The models whose bounds depend on where it is.
	found     []*Node    // Empty, between the searches that start here.
}

func (n *Node) ensureCold() *coldData {
	if n.cold == nil {
		n.cold = &coldData{}
	}
	return n.cold
}

// NewNode returns an empty node, at the origin and outside any scene.
func NewNode(name string) *Node {
	n := &Node{}
	n.init(n, name)
	return n
}

func (n *Node) init(k kind, name string) {
	n.kind = k
	n.self = k
	n.name = name
	n.dirty = true
	n.trs = identityTRS()
	n.initialWorld = space.Identity()
	n.mask = RenderMaskAll | RenderMaskShadowCast
}

// lookAhead is how many nodes ahead a loop over many prefetches. They lie scattered over the heap, and
// waiting for each in turn would take longer than the work on it.
const lookAhead = 8

// prefetch starts loading n, which may be nil, as if it were the commonest kind.
func (n *Node) prefetch() {
	if n != nil {
		simd.Prefetch(unsafe.Pointer(n), unsafe.Sizeof(Model{}))
	}
}

func (n *Node) base() *Node          { return n }
func (n *Node) nodeType() NodeType   { return NodeTypeNode }
func (n *Node) duplicate() kind      { return shallow(n) }
func (n *Node) relink(remap)         {}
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

// Data returns what SetData stored, or nil.
func (n *Node) Data() any {
	if n.cold == nil {
		return nil
	}
	return n.cold.data
}

// SetData stores a value of the game's own on the node. A clone shares it.
func (n *Node) SetData(data any) { n.ensureCold().data = data }
