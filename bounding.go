package facet

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// An IBoundingObject is a node with a solid shape, or collider. It is not drawn, and is solid whether or
// not it is visible. One with no size, or with a transform that is not finite, touches nothing.
type IBoundingObject interface {
	INode

	// CollisionMask returns the collider's categories, a bit each, which queries choose among. It is 1 at first.
	CollisionMask() uint32
	SetCollisionMask(mask uint32)

	// Colliding reports whether it overlaps another. To touch is not to overlap.
	Colliding(other IBoundingObject) bool

	// Collision returns how it overlaps another, or nil if it does not.
	Collision(other IBoundingObject) *Collision

	// CollisionTest returns how it overlaps some others, nearest first. It skips itself.
	CollisionTest(settings CollisionTestSettings) []*Collision

	solidAt(world space.Affine) solid
}

// bounding is what the kinds of collider share.
type bounding struct {
	Node
	categories uint32
}

func (b *bounding) initBounding(k kind, name string) {
	b.init(k, name)
	b.categories = 1
}

// CollisionMask returns the collider's categories, a bit each, which queries choose among. It is 1 at first.
func (b *bounding) CollisionMask() uint32 { return b.categories }

// SetCollisionMask sets the collider's categories, a bit each.
func (b *bounding) SetCollisionMask(mask uint32) { b.categories = mask }

func (b *bounding) enter(s *Scene) { s.colliders.add(&b.Node) }
func (b *bounding) leave(s *Scene) { s.colliders.remove(&b.Node) }

func (b *bounding) worldBounds() Box {
	s := solidOf(&b.Node)
	return s.bounds()
}

// checkSizes panics unless each is finite and not negative.
func checkSizes(n *Node, sizes ...float32) {
	for _, size := range sizes {
		if !(0 <= size && size <= math.MaxFloat32) {
			misuse("%v: a size of %v: it must be finite, and 0 or more", n, size)
		}
	}
	n.boundsChanged()
}

// A BoundingSphere is a ball around its node. Its radius is scaled by the largest of its world scales.
type BoundingSphere struct {
	bounding
	radius float32
}

// NewBoundingSphere returns a sphere of that radius.
func NewBoundingSphere(name string, radius float32) *BoundingSphere {
	s := &BoundingSphere{}
	s.initBounding(s, name)
	s.SetRadius(radius)
	return s
}

// Radius returns the radius before scaling.
func (s *BoundingSphere) Radius() float32 { return s.radius }

// SetRadius sets the radius before scaling.
func (s *BoundingSphere) SetRadius(radius float32) {
	checkSizes(&s.Node, radius)
	s.radius = radius
}

func (s *BoundingSphere) nodeType() NodeType { return NodeTypeBoundingSphere }
func (s *BoundingSphere) duplicate() kind    { return shallow(s) }

func (s *BoundingSphere) solidAt(world space.Affine) solid {
	centre := collide.Widen(world.Origin)
	scale := max(world.X.Magnitude(), world.Y.Magnitude(), world.Z.Magnitude())
	return solid{convex: collide.Capsule(centre, centre, float64(s.radius)*float64(scale))}
}

// A BoundingCapsule is a tube with round ends, along its node's Y axis and centred on it. Its height
// takes the world scale of that axis, and its radius the larger of the other two.
type BoundingCapsule struct {
	bounding
	height, radius float32
}

// NewBoundingCapsule returns a capsule. The height includes both ends, so it is never under twice the radius.
func NewBoundingCapsule(name string, height, radius float32) *BoundingCapsule {
	c := &BoundingCapsule{}
	c.initBounding(c, name)
	c.SetDimensions(height, radius)
	return c
}

// Dimensions returns the height and radius before scaling.
func (c *BoundingCapsule) Dimensions() (height, radius float32) { return c.height, c.radius }

// SetDimensions sets the height, with both ends, and the radius, before scaling.
func (c *BoundingCapsule) SetDimensions(height, radius float32) {
	checkSizes(&c.Node, height, radius)
	c.height, c.radius = height, radius
}

func (c *BoundingCapsule) nodeType() NodeType { return NodeTypeBoundingCapsule }
func (c *BoundingCapsule) duplicate() kind    { return shallow(c) }

func (c *BoundingCapsule) solidAt(world space.Affine) solid {
	radius := c.radius * max(world.X.Magnitude(), world.Z.Magnitude())
	return solid{convex: capsuleShape(world.Origin, world.Y.Unit(), c.height*world.Y.Magnitude(), radius)}
}

func capsuleShape(centre, axis Vector3, height, radius float32) collide.Shape {
	half := collide.Widen(axis).Scale(max(float64(height)/2-float64(radius), 0))
	return collide.Capsule(collide.Widen(centre).Sub(half), collide.Widen(centre).Add(half), float64(radius))
}

// A BoundingAABB is a box around its node whose faces keep to the world's axes. When the node turns, it
// grows to hold the turned box. For a box that turns, use a [BoundingTriangles] of a cube.
type BoundingAABB struct {
	bounding
	size Vector3
}

// NewBoundingAABB returns a box of those full sizes.
func NewBoundingAABB(name string, width, height, depth float32) *BoundingAABB {
	b := &BoundingAABB{}
	b.initBounding(b, name)
	b.SetDimensions(width, height, depth)
	return b
}

// Dimensions returns the full sizes before turning and scaling.
func (b *BoundingAABB) Dimensions() Vector3 { return b.size }

// SetDimensions sets the full sizes before turning and scaling.
func (b *BoundingAABB) SetDimensions(width, height, depth float32) {
	checkSizes(&b.Node, width, height, depth)
	b.size = NewVector3(width, height, depth)
}

// WorldBox returns the box as it is in the world.
func (b *BoundingAABB) WorldBox() Box { return b.boxAt(b.worldTransform()) }

func (b *BoundingAABB) nodeType() NodeType { return NodeTypeBoundingAABB }
func (b *BoundingAABB) duplicate() kind    { return shallow(b) }

func (b *BoundingAABB) boxAt(world *space.Affine) Box {
	return world.Box(&geom.Box{Min: b.size.Scale(-0.5), Max: b.size.Scale(0.5)})
}

func (b *BoundingAABB) solidAt(world space.Affine) solid { return boxSolid(b.boxAt(&world)) }

func boxSolid(box Box) solid {
	return solid{convex: collide.Box(collide.Widen(box.Min), collide.Widen(box.Max))}
}
