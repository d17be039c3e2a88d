package facet

import (
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// An occurrence is a node as a query meets it: in a scene, or in one instance of a template.
type occurrence struct {
	node      *Node
	toWorld   space.Affine // From the space of the node's own scene or template.
	instances *Instances   // The outermost around it, or nil.
	instance  int
}

func occurrenceOf(n *Node) occurrence { return occurrence{node: n, toWorld: space.Identity()} }

// world returns the node's transform in this occurrence.
func (o *occurrence) world() space.Affine {
	world := *o.node.worldTransform()
	if o.instances != nil {
		world.Concat(&world, &o.toWorld)
	}
	return world
}

// leaves says which of a template's two indexes a query is about.
type leaves uint8

const (
	drawnLeaves leaves = iota
	colliderLeaves
)

// A cullFunc appends the items of a tree, which has a transform to the world, that may come within a
// margin of a query's volume.
type cullFunc func(dst []int32, tree *bvh.Tree, toWorld space.Affine, margin Vector3) []int32

// cullSwept returns the cullFunc of a swept AABB in the world.
func cullSwept(volume *collide.SweptAABB) cullFunc {
	return func(dst []int32, tree *bvh.Tree, toWorld space.Affine, margin Vector3) []int32 {
		if local, ok := (collide.SweptAABB{Box: space.Expand(volume.Box, margin), Move: volume.Move}).ToLocal(&toWorld); ok {
			return local.AppendCandidates(dst, tree)
		}
		return dst
	}
}

// An instanceWalker is how every query other than a render sees into Instances nodes: it traverses their
// two-level BVH, at any depth of nesting.
type instanceWalker struct {
	ids []int32 // A stack of the lists being gone through.
}

// walk visits a node. If that is an Instances node and visit returns true, it then walks the leaves of its
// template, in each instance that cull keeps. With a nil cull it walks every node of every visible instance.
func (w *instanceWalker) walk(o occurrence, which leaves, cull cullFunc, visit func(occurrence) bool) {
	s, ok := o.node.kind.(*Instances)
	if !visit(o) || !ok {
		return
	}
	index := &s.template.drawables
	if which == colliderLeaves {
		index = &s.template.colliders
	}
	if index.len() == 0 {
		return
	}
	world := o.world()
	first := len(w.ids)
	w.ids = s.appendInstances(w.ids, which, cull, &world)
	for _, i := range w.ids[first:] {
		inner := o
		inner.toWorld.Concat(&s.transforms[i], &world)
		if inner.instances == nil {
			inner.instances = s
			inner.instance = int(i)
		}
		w.walkTemplate(inner, index, which, cull, visit)
	}
	w.ids = w.ids[:first]
}

func (s *Instances) appendInstances(dst []int32, which leaves, cull cullFunc, world *space.Affine) []int32 {
	switch {
	case cull == nil:
		for i := range s.transforms {
			if s.InstanceVisible(i) {
				dst = append(dst, int32(i))
			}
		}
		return dst
	case which == colliderLeaves:
		return cull(dst, &s.bvh.tree, *world, s.colliderMargin(world))
	}
	return cull(dst, &s.bvh.tree, *world, Vector3{})
}

func (w *instanceWalker) walkTemplate(o occurrence, index *spatialIndex, which leaves, cull cullFunc, visit func(occurrence) bool) {
	first := len(w.ids)
	// A convex collider can outgrow its transformed bounds, so the template's own tree cannot cull those.
	if cull != nil && which == drawnLeaves {
		w.ids = append(cull(w.ids, &index.tree, o.toWorld, Vector3{}), index.unbounded...)
	} else {
		for slot := range index.nodes {
			w.ids = append(w.ids, int32(slot))
		}
	}
	for _, slot := range w.ids[first:] {
		o.node = index.nodes[slot]
		if o.node != nil {
			w.walk(o, which, cull, visit)
		}
	}
	w.ids = w.ids[:first]
}
