package facet

import (
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// An IBoundingObject is a collider: a node with a solid shape. It is not drawn, and is solid whether or
// not it is visible. One with no size, or with a transform that is not finite, touches nothing.
type IBoundingObject interface {
	INode

	// CollisionMask returns the collider's categories, a bit each, which queries choose among. It is 1 by default.
	CollisionMask() uint32

	// SetCollisionMask sets the collider's categories, a bit each.
	SetCollisionMask(mask uint32)

	// IsTrigger reports whether it is a trigger.
	IsTrigger() bool

	// SetTrigger makes it a trigger, which stops nothing and reports what enters and leaves, or solid again.
	SetTrigger(trigger bool)

	// Colliding reports whether it overlaps another. To touch is not to overlap.
	Colliding(other IBoundingObject) bool

	// Collision returns how it overlaps another, or nil if it does not.
	Collision(other IBoundingObject) *Collision

	// CollisionTest returns how it overlaps some others, nearest first. It skips itself.
	CollisionTest(settings CollisionTestSettings) []*Collision

	// shapeAt returns its shape under a world transform.
	shapeAt(world space.Affine) collide.Collider
	collide.HasForm
}

// bounding has the methods that all kinds of collider share. It is embedded beside their Node, not around
// it, so that their documentation shows the Node.
type bounding struct {
	colliderNode *Node // The one beside it.
	categories   uint32
	trigger      bool
	formHolder
}

type formHolder = collide.FormHolder

func (b *bounding) form() *collide.Form                         { return collide.FormOf(b) }
func (b *bounding) shapeAt(world space.Affine) collide.Collider { return b.form().At(world) }
func (b *bounding) quit(scene *Scene)                           { scene.colliders.remove(b.colliderNode) }

func (b *bounding) join(scene *Scene) {
	scene.colliders.add(b.colliderNode)
	if b.trigger {
		scene.triggers.add(b)
	}
}

func (b *bounding) initBounding(k kind, name string) {
	b.colliderNode = k.base()
	b.colliderNode.init(k, name)
	b.categories = 1
}

// attachTo points a copy of the struct at the copy's own Node.
func (b *bounding) attachTo(clone kind) kind {
	b.colliderNode = clone.base()
	return clone
}

// CollisionMask returns the collider's categories, a bit each, which queries choose among. It is 1 by default.
func (b *bounding) CollisionMask() uint32 { return b.categories }

// SetCollisionMask sets the collider's categories, a bit each.
func (b *bounding) SetCollisionMask(mask uint32) {
	b.categories = mask
	b.colliderNode.boundsChanged()
}

func (b *bounding) shapeBounds() Box {
	c := colliderOf(b.colliderNode)
	return c.Bounds()
}

// resizeCollider panics unless each is finite and not negative, and notes that the node's bounds have changed.
func resizeCollider(n *Node, sizes ...float32) {
	for _, size := range sizes {
		if !(0 <= size && size <= math.MaxFloat32) {
			misuse("%v: a size of %v: it must be finite, and 0 or more", n, size)
		}
	}
	n.boundsChanged()
}

// A BoundingSphere is a sphere collider, centred on its node. Its radius is scaled by the largest of its world scales.
type BoundingSphere struct {
	Node
	bounding
}

// NewBoundingSphere returns a sphere of that radius.
func NewBoundingSphere(name string, radius float32) *BoundingSphere {
	s := &BoundingSphere{}
	s.initBounding(s, name)
	s.SetRadius(radius)
	return s
}

// Radius returns the radius before scaling.
func (s *BoundingSphere) Radius() float32 { return s.form().Radius }

// SetRadius sets the radius before scaling.
func (s *BoundingSphere) SetRadius(radius float32) {
	resizeCollider(&s.Node, radius)
	s.form().Radius = radius
}

func (s *BoundingSphere) nodeType() NodeType { return NodeTypeBoundingSphere }
func (s *BoundingSphere) enter(scene *Scene) { s.join(scene) }
func (s *BoundingSphere) leave(scene *Scene) { s.quit(scene) }
func (s *BoundingSphere) worldBounds() Box   { return s.shapeBounds() }

func (s *BoundingSphere) duplicate() kind {
	clone := *s
	return clone.attachTo(&clone)
}

// A BoundingCapsule is a capsule collider, along its node's Y axis and centred on it. Its height
// takes the world scale of that axis, and its radius the larger of the other two.
type BoundingCapsule struct {
	Node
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
	resizeCollider(&c.Node, height, radius)
	c.height = height
	c.radius = radius
	*c.form() = collide.Form{Height: max(height, math.SmallestNonzeroFloat32), Radius: radius} // It never scales as a sphere does.
}

func (c *BoundingCapsule) nodeType() NodeType { return NodeTypeBoundingCapsule }
func (c *BoundingCapsule) enter(scene *Scene) { c.join(scene) }
func (c *BoundingCapsule) leave(scene *Scene) { c.quit(scene) }
func (c *BoundingCapsule) worldBounds() Box   { return c.shapeBounds() }

func (c *BoundingCapsule) duplicate() kind {
	clone := *c
	return clone.attachTo(&clone)
}

// A BoundingAABB is an axis-aligned box collider, centred on its node. When the node rotates, it
// grows to hold the rotated box. For an oriented box, use a [BoundingOBB].
type BoundingAABB struct {
	Node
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

// Dimensions returns the full sizes before rotation and scaling.
func (b *BoundingAABB) Dimensions() Vector3 { return b.size }

// SetDimensions sets the full sizes before rotation and scaling.
func (b *BoundingAABB) SetDimensions(width, height, depth float32) {
	resizeCollider(&b.Node, width, height, depth)
	b.size = NewVector3(width, height, depth)
	*b.form() = collide.BoxForm(b.size)
}

// WorldBox returns the box as it is in the world.
func (b *BoundingAABB) WorldBox() Box { return b.boxAt(b.worldTransform()) }

func (b *BoundingAABB) nodeType() NodeType { return NodeTypeBoundingAABB }
func (b *BoundingAABB) enter(scene *Scene) { b.join(scene) }
func (b *BoundingAABB) leave(scene *Scene) { b.quit(scene) }
func (b *BoundingAABB) worldBounds() Box   { return b.shapeBounds() }

func (b *BoundingAABB) duplicate() kind {
	clone := *b
	return clone.attachTo(&clone)
}

func (b *BoundingAABB) boxAt(world *space.Affine) Box {
	return world.Box(&geom.Box{Min: b.size.Scale(-0.5), Max: b.size.Scale(0.5)})
}

func (b *BoundingAABB) shapeAt(world space.Affine) collide.Collider {
	return collide.BoxCollider(b.boxAt(&world))
}

// A BoundingTriangles is a triangle mesh collider. Its triangles are two-sided and in the mesh's rest
// pose, and it is hollow. All the colliders of one mesh share one BVH.
type BoundingTriangles struct {
	Node
	bounding
	mesh      *Mesh
	triangles *collisionMesh
}

// NewBoundingTriangles returns a collider of the mesh as it is now. A cell size, which Tetra3D asks for
// here, is accepted and not needed.
func NewBoundingTriangles(name string, mesh *Mesh, cellSize ...float32) *BoundingTriangles {
	t := &BoundingTriangles{}
	t.initBounding(t, name)
	t.SetMesh(mesh)
	return t
}

// Mesh returns the mesh that the triangles came from, or nil.
func (t *BoundingTriangles) Mesh() *Mesh { return t.mesh }

// SetMesh takes the triangles of a mesh as it is now, so call it again after editing that. Nil has none.
func (t *BoundingTriangles) SetMesh(mesh *Mesh) {
	t.mesh = mesh
	t.triangles, t.form().Mesh = nil, nil
	if mesh != nil {
		t.triangles = mesh.collisionMesh()
		t.form().Mesh = t.triangles.Mesh
	}
	t.boundsChanged()
}

func (t *BoundingTriangles) nodeType() NodeType { return NodeTypeBoundingTriangles }
func (t *BoundingTriangles) enter(scene *Scene) { t.join(scene) }
func (t *BoundingTriangles) leave(scene *Scene) { t.quit(scene) }
func (t *BoundingTriangles) worldBounds() Box   { return t.shapeBounds() }

func (t *BoundingTriangles) duplicate() kind {
	clone := *t
	return clone.attachTo(&clone)
}

// A collisionMesh is a snapshot of a mesh's triangles, part after part, with what a hit reports of them.
// It never changes, and any goroutine may query it.
type collisionMesh struct {
	*collide.Mesh
	uvs      []Vector2
	parts    []*MeshPart
	partEnds []int // How many triangles there are up to the end of each part.
}

// collisionMesh returns the snapshot of the mesh as it is now, which all its colliders share.
func (m *Mesh) collisionMesh() *collisionMesh {
	if cached := m.cache.triangles.Load(); cached != nil {
		return cached
	}
	m.checkParts()
	c := &collisionMesh{uvs: slices.Clone(m.VertexUVs), parts: slices.Clone(m.MeshParts)}
	var indices []uint32
	for _, part := range m.MeshParts {
		indices = append(indices, part.triangles()...)
		c.partEnds = append(c.partEnds, len(indices)/3)
	}
	c.Mesh = collide.NewMesh(slices.Clone(m.VertexPositions), indices)
	m.cache.triangles.Store(c)
	return c
}

func (c *collisionMesh) material(triangle int) *Material {
	part, _ := slices.BinarySearch(c.partEnds, triangle+1)
	return c.parts[part].Material
}

// uv interpolates a triangle's texture coordinates, by the barycentric weights of its second and third vertices.
func (c *collisionMesh) uv(triangle int, second, third float32) (uv Vector2) {
	weights := [3]float32{1 - second - third, second, third}
	for i, vertex := range c.Indices(triangle) {
		if int(vertex) < len(c.uvs) {
			uv = uv.Add(c.uvs[vertex].Scale(weights[i]))
		}
	}
	return uv
}
