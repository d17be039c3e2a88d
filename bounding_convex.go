package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/convex"
)

// A BoundingOBB is an oriented box collider, centred on its node. It follows any transform exactly.
type BoundingOBB struct {
	Node
	bounding
	size Vector3
}

// NewBoundingOBB returns a box of those full sizes.
func NewBoundingOBB(name string, width, height, depth float32) *BoundingOBB {
	b := &BoundingOBB{}
	b.initBounding(b, name)
	b.SetDimensions(width, height, depth)
	return b
}

// Dimensions returns the full sizes before scaling.
func (b *BoundingOBB) Dimensions() Vector3 { return b.size }

// SetDimensions sets the full sizes before scaling.
func (b *BoundingOBB) SetDimensions(width, height, depth float32) {
	resizeCollider(&b.Node, width, height, depth)
	b.size = NewVector3(width, height, depth)
	*b.form() = collide.BoxForm(b.size)
}

func (b *BoundingOBB) nodeType() NodeType { return NodeTypeBoundingOBB }
func (b *BoundingOBB) enter(scene *Scene) { b.join(scene) }
func (b *BoundingOBB) leave(scene *Scene) { b.quit(scene) }
func (b *BoundingOBB) worldBounds() Box   { return b.shapeBounds() }

func (b *BoundingOBB) duplicate() kind {
	clone := *b
	return clone.attachTo(&clone)
}

// A BoundingHull is a solid collider that is the convex hull of some points. It follows any transform exactly.
type BoundingHull struct {
	Node
	bounding
}

// NewBoundingHull returns the hull of some points, such as a mesh's VertexPositions. Clones share it.
func NewBoundingHull(name string, points []Vector3) *BoundingHull {
	h := &BoundingHull{}
	h.initBounding(h, name)
	h.SetPoints(points)
	return h
}

// SetPoints makes it the hull of some points. If that has more than 64 vertices, it keeps the 64 that stand out most. Points
// that lie in one line touch nothing.
func (h *BoundingHull) SetPoints(points []Vector3) {
	*h.form() = collide.Form{Hull: convex.Around(points), Size: NewVector3(1, 1, 1)}
	h.boundsChanged()
}

// Points returns a new slice of the hull's vertices.
func (h *BoundingHull) Points() []Vector3 {
	if h.form().Hull == nil {
		return nil
	}
	return slices.Clone(h.form().Hull.Vertices)
}

func (h *BoundingHull) nodeType() NodeType { return NodeTypeBoundingHull }
func (h *BoundingHull) enter(scene *Scene) { h.join(scene) }
func (h *BoundingHull) leave(scene *Scene) { h.quit(scene) }
func (h *BoundingHull) worldBounds() Box   { return h.shapeBounds() }

func (h *BoundingHull) duplicate() kind {
	clone := *h
	return clone.attachTo(&clone)
}
