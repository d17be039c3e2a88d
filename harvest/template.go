package harvest

import (
	"math"
	"slices"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Template is one kind of harvest node. Its Name, Node and Stump are read when a group first gets a
// node of it, and the rest at every hit.
type Template struct {
	Name string

	// Node is what stands there: any tree of models, render groups and colliders. As for
	// [facet.NewInstances], its own position is dropped and its rotation and scale are kept.
	Node facet.INode

	Stump facet.INode // What stands there once it is destroyed, or nil for nothing.

	HitPoints int      // The damage that destroys it. Any does if this is 0.
	Tools     []string // The names of the tools that work on it. If there are none, all do.
	Drops     []Drop   // What whoever destroys it is awarded.
}

// A Drop is an amount of a resource, from Min to Max. If Max is less than Min, it is Min.
type Drop struct {
	Resource string
	Min, Max int
}

// A Tool is something that players hit nodes with.
type Tool struct {
	Name     string
	Damage   int
	Reach    float32 // From the player's capsule to the node's colliders, in world units. It may be +Inf.
	Cooldown float32 // The seconds after a hit before the player's next.
}

// A batch is a group's nodes of one template, as instances.
type batch struct {
	template *Template
	name     string
	standing *facet.Instances
	members  []uint32 // The group's number for each instance, in ascending order.

	stumps     *facet.Instances // Or nil.
	stumpOf    map[int]int      // The stump of each instance that has one.
	freeStumps []int            // A free list of hidden stumps.

	// queryScene holds one proxy instance, which is moved onto any other to test that one's reach.
	queryScene *facet.Scene
	proxy      *facet.Instances
	radius     float32 // Of a bounding sphere of the proxy's colliders, about its origin.
}

func newBatch(t *Template, root *facet.Node) *batch {
	if t == nil || t.Node == nil {
		misuse("a template needs a node")
	}
	b := &batch{template: t, name: t.Name, standing: facet.NewInstances(t.Name, t.Node)}
	root.AddChildren(b.standing)
	if t.Stump != nil {
		b.stumps = facet.NewInstances(t.Name+" stumps", t.Stump)
		b.stumpOf = map[int]int{}
		root.AddChildren(b.stumps)
	}
	return b
}

// show swaps an instance and its stump.
func (b *batch) show(instance int, active bool) {
	b.standing.SetInstanceVisible(instance, active)
	switch last := len(b.freeStumps) - 1; {
	case b.stumps == nil:
	case active:
		b.stumps.SetInstanceVisible(b.stumpOf[instance], false)
		b.freeStumps = append(b.freeStumps, b.stumpOf[instance])
		delete(b.stumpOf, instance)
	case last < 0:
		b.stumpOf[instance] = b.stumps.Add(b.standing.InstanceTransform(instance))
	default:
		b.stumpOf[instance] = b.freeStumps[last]
		b.freeStumps = b.freeStumps[:last]
		b.stumps.SetInstanceTransform(b.stumpOf[instance], b.standing.InstanceTransform(instance))
		b.stumps.SetInstanceVisible(b.stumpOf[instance], true)
	}
}

// transform returns the transform from an instance's space to the world's.
func (b *batch) transform(instance int) facet.Matrix4 {
	return b.standing.InstanceTransform(instance).Mult(b.standing.Transform())
}

// within reports whether an instance, standing or not, would come within a distance of a player.
func (b *batch) within(instance int, p *Player, distance float32, scratch *[]facet.Collision) bool {
	if b.queryScene == nil {
		b.makeQueryScene()
	}
	b.proxy.SetInstanceTransform(0, b.transform(instance))
	centre, height, radius := p.capsule(min(distance, 1e12)) // An infinite shape would touch nothing.
	*scratch = b.queryScene.AppendCapsuleOverlaps((*scratch)[:0], centre, height, radius, &facet.QueryOptions{SkipMTV: true})
	return len(*scratch) > 0
}

// bounds returns a box in the world around all that within tests of an instance.
func (b *batch) bounds(instance int) geom.Box {
	if b.queryScene == nil {
		b.makeQueryScene()
	}
	world := space.FromMatrix(b.transform(instance))
	rounding := 1e-6 * world.Origin.Magnitude()
	return space.Pad(geom.Box{Min: world.Origin, Max: world.Origin}, b.radius*world.MaxScale()+rounding)
}

// boundingRadius returns how far from the origin the colliders of a tree can reach, however it is then turned.
func boundingRadius(root facet.INode) (radius float32) {
	var own float32
	switch n := root.(type) {
	case nil:
		return 0
	case *facet.BoundingSphere:
		own = n.Radius()
	case *facet.BoundingCapsule:
		height, r := n.Dimensions()
		own = max(height/2, r)
	case *facet.BoundingAABB:
		own = float32(math.Sqrt(3)) * n.Dimensions().Magnitude() / 2 // It grows to hold its turned self.
	case *facet.BoundingOBB:
		own = n.Dimensions().Magnitude() / 2
	case *facet.BoundingHull:
		for _, p := range n.Points() {
			own = max(own, p.Magnitude())
		}
	case *facet.BoundingTriangles:
		if n.Mesh() != nil && !n.Mesh().Dimensions().IsEmpty() {
			box := n.Mesh().Dimensions()
			own = box.Center().Magnitude() + box.Size().Magnitude()/2
		}
	case *facet.Instances:
		each := boundingRadius(n.Template())
		for i := range n.Len() {
			own = max(own, reachUnder(n.InstanceTransform(i), each))
		}
	case facet.IBoundingObject:
		return 1e12 // A game's own struct hides the shape, so it may reach anyone.
	}
	radius = reachUnder(root.Transform(), own)
	for _, child := range root.Children() {
		radius = max(radius, boundingRadius(child))
	}
	return radius
}

// reachUnder returns how far from the origin a sphere about it reaches once transformed, or 0 if that is not finite.
func reachUnder(transform facet.Matrix4, radius float32) float32 {
	a := space.FromMatrix(transform)
	if reach := a.Origin.Magnitude() + radius*a.MaxScale(); reach <= math.MaxFloat32 {
		return reach
	}
	return 0
}

// makeQueryScene builds the proxy from the template's colliders. A mesh collider is hollow, so its AABB is
// added, as are those of the models if there are no colliders at all.
func (b *batch) makeQueryScene() {
	shape := facet.NewNode("")
	shape.AddChildren(b.standing.Template().Clone())
	parts := shape.SearchTree()
	solid := !parts.ByType(facet.NodeTypeBoundingObject).Empty()
	for _, n := range parts.INodes() {
		var mesh *facet.Mesh
		if triangles, ok := n.(*facet.BoundingTriangles); ok {
			mesh = triangles.Mesh()
		} else if model, ok := n.(*facet.Model); ok && !solid {
			mesh = model.Mesh()
		}
		if mesh != nil && !mesh.Dimensions().IsEmpty() {
			n.AddChildren(boxAround(mesh.Dimensions()))
		}
	}
	b.radius = boundingRadius(shape)
	b.queryScene = facet.NewScene("")
	b.proxy = facet.NewInstances("", shape)
	b.proxy.Add(facet.NewMatrix4())
	b.queryScene.Root.AddChildren(b.proxy)
}

func boxAround(box geom.Box) facet.INode {
	size := box.Size()
	collider := facet.NewBoundingAABB("", size.X, size.Y, size.Z)
	collider.SetLocalPositionVec(box.Center())
	return collider
}

func (t *Template) acceptsTool(tool string) bool {
	return len(t.Tools) == 0 || slices.Contains(t.Tools, tool)
}
