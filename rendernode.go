package facet

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Drawer is a game's own way of drawing a [RenderNode].
type Drawer interface {
	// Draw submits what the node looks like now. It is called on the rendering goroutine, for each view,
	// shadow and copy that has the node in sight. It must not change the scene, or render.
	Draw(canvas *Canvas)
}

// A VisibilityUpdater is a [Drawer] with work that can be left undone while nobody sees its node.
type VisibilityUpdater interface {
	// VisibilityUpdate is called once in each render that draws the node or its shadow, before Draw. It
	// is the place to change the meshes that Draw submits. It must not change the scene, or render.
	VisibilityUpdate(camera *Camera)
}

// A RenderNode is drawn by the game's own code, and is culled, masked, ordered and depth-tested as a
// model is.
type RenderNode struct {
	Node
	drawer Drawer
	bounds Box
	drawn  renderStamp
}

// NewRenderNode returns a node that drawer draws, and that is never culled until it is given bounds.
// A clone shares the drawer. But if the tree knows the node as a game's struct that embeds it and is a
// Drawer, that struct draws it, so one that is also a [Cloner] has clones that draw themselves.
func NewRenderNode(name string, drawer Drawer) *RenderNode {
	if drawer == nil {
		misuse("render node %q needs a Drawer", name)
	}
	n := &RenderNode{drawer: drawer, bounds: infiniteBounds()}
	n.init(n, name)
	return n
}

// SetBounds promises that all that the node draws lies within a box in its own space, and has it
// skipped while that is out of view.
func (n *RenderNode) SetBounds(box Box) {
	n.bounds = box
	n.boundsChanged()
}

func (n *RenderNode) nodeType() NodeType { return NodeTypeRenderNode }
func (n *RenderNode) duplicate() kind    { return shallow(n) }
func (n *RenderNode) enter(s *Scene)     { s.drawables.add(&n.Node) }
func (n *RenderNode) leave(s *Scene)     { s.drawables.remove(&n.Node) }
func (n *RenderNode) boundingSphere() space.Sphere {
	return n.worldTransform().BoundingSphere(n.bounds)
}

func (n *RenderNode) worldBounds() Box {
	switch {
	case n.bounds.IsEmpty():
		return geom.EmptyBox()
	case !n.bounds.Size().IsFinite():
		return infiniteBounds()
	}
	return n.worldTransform().Box(&n.bounds)
}

func (n *RenderNode) collect(c *collector) {
	drawer, embedded := n.self.(Drawer)
	if !embedded {
		drawer = n.drawer
	}
	canvas := c.canvas(c.placementOf(&n.Node, n.worldTransform(), white()))
	if updater, ok := drawer.(VisibilityUpdater); ok && n.drawn.advance(c.viewer.render) {
		updater.VisibilityUpdate(canvas.camera)
	}
	drawer.Draw(canvas)
	canvas.close()
}
