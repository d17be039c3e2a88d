package facet

// A RenderMask is a set of 32 bits. A camera draws a node if their masks have a bit in common.
type RenderMask uint32

// The bits that mean something to Facet.
const (
	// RenderMaskShadowCast is the bit that lights look for when they cast shadows. A node with only
	// this bit is a stand-in: it casts a shadow, and no camera draws it.
	RenderMaskShadowCast RenderMask = 1 << 31

	// RenderMaskAll is every other bit. What they mean is up to the game.
	RenderMaskAll = ^RenderMaskShadowCast
)

// RenderMask returns who sees the node or, for a camera, what it sees. At first it is RenderMaskAll
// for a camera, and RenderMaskAll|RenderMaskShadowCast for any other node.
func (n *Node) RenderMask() RenderMask { return n.mask }

// SetRenderMask sets who sees the node or, for a camera, what it sees.
// A light shines for the cameras that see it. The mask of an [Instances]
// node or a [RenderGroup] must let a camera through before those of the nodes within are asked.
func (n *Node) SetRenderMask(mask RenderMask) { n.mask = mask }

// A drawOrder is a node's layer and priority.
type drawOrder struct{ layer, priority int8 }

// key returns the order as a number that rises with it.
func (o drawOrder) key() uint16 { return uint16(int(o.layer)+128)<<8 | uint16(int(o.priority)+128) }

// Layer returns the major part of the node's place in the drawing order. It is 0 at first.
func (n *Node) Layer() int8 { return n.order.layer }

// SetLayer has the node drawn after everything in lower layers, transparent parts included. Depth
// still decides what hides what. A node whose layer and priority are both 0 takes those of the
// [Instances] node or [RenderGroup] that it is in.
func (n *Node) SetLayer(layer int8) { n.order.layer = layer }

// Priority returns the minor part of the node's place in the drawing order. It is 0 at first.
func (n *Node) Priority() int8 { return n.order.priority }

// SetPriority has the node drawn after those of its layer that have a lower priority.
func (n *Node) SetPriority(priority int8) { n.order.priority = priority }
