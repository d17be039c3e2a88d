package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// QueryOptions chooses the colliders that a query of a scene meets. Nil, like the zero value, means all.
type QueryOptions struct {
	Mask   uint32 // Only those with one of these bits in their CollisionMask. Zero means any.
	Ignore INode  // Not this node or its descendants.

	// Filter, unless it is nil, must accept a collider. It must not change the scene.
	Filter func(collider IBoundingObject) bool

	// SkipMTV leaves each Collision's MTV zero. A trigger has no use for it, and with a mesh it can cost
	// several times what the contacts do.
	SkipMTV bool

	carrier IBoundingObject // The ground that is carrying a character, which is ignored too. Or nil.
}

func (o *QueryOptions) ignores(n *Node) bool {
	return o != nil && (o.carrier != nil && n == o.carrier.base() || o.Ignore != nil && (n == o.Ignore.base() || n.IsDescendantOf(o.Ignore)))
}

func (o *QueryOptions) accepts(collider IBoundingObject) bool {
	return o == nil || (o.Mask == 0 || o.Mask&collider.CollisionMask() != 0) && (o.Filter == nil || o.Filter(collider))
}

// AppendOverlaps appends to dst how a collider, which need not be in the scene, overlaps the others that
// are, nearest first. It reuses the Intersections of the collisions that lie beyond dst's length, so
// given the last result as dst[:0] it allocates nothing.
func (s *Scene) AppendOverlaps(dst []Collision, collider IBoundingObject, options *QueryOptions) []Collision {
	n := s.Root.base().checked(collider)
	return s.appendOverlaps(dst, colliderOf(n).Collider, n, options)
}

// AppendSphereOverlaps is AppendOverlaps for a sphere.
func (s *Scene) AppendSphereOverlaps(dst []Collision, center Vector3, radius float32, options *QueryOptions) []Collision {
	return s.AppendCapsuleOverlaps(dst, center, 0, radius, options)
}

// AppendCapsuleOverlaps is AppendOverlaps for an upright capsule, whose height includes its ends.
func (s *Scene) AppendCapsuleOverlaps(dst []Collision, center Vector3, height, radius float32, options *QueryOptions) []Collision {
	return s.appendOverlaps(dst, uprightCapsule(center, height, radius), nil, options)
}

// AppendBoxOverlaps is AppendOverlaps for a box.
func (s *Scene) AppendBoxOverlaps(dst []Collision, box Box, options *QueryOptions) []Collision {
	return s.appendOverlaps(dst, collide.BoxCollider(box), nil, options)
}

// appendOverlaps skips the collider whose node is self, which may be nil.
func (s *Scene) appendOverlaps(dst []Collision, shape collide.Collider, self *Node, options *QueryOptions) []Collision {
	first := len(dst)
	candidates := s.broadPhase(collide.SweptAABB{Box: shape.Bounds()}, options)
	defer s.queries.release(candidates)
	for i := range candidates {
		other := &candidates[i]
		if other.object.base() == self {
			continue
		}
		dst = slices.Grow(dst, 1)
		c := &dst[:len(dst)+1][len(dst)]
		if !c.findContacts(&s.queries.Query, &shape, other) {
			continue
		}
		dst = dst[:len(dst)+1]
		if options == nil || !options.SkipMTV {
			c.findMTV(&s.queries.Query, &shape, other)
		}
	}
	slices.SortStableFunc(dst[first:], func(a, b Collision) int { return nearerCollision(&a, &b) })
	return dst
}

// Raycast returns the first collider on the segment between two points. A ray that starts inside a
// sphere, capsule or box hits it as it exits, as it does a closed mesh. One of no length hits nothing.
func (s *Scene) Raycast(from, to Vector3, options *QueryOptions) (RayHit, bool) {
	return s.firstHit(rayCast(from, to), options)
}

// AppendRayHits appends to dst the first hit on each collider along a segment, nearest first.
func (s *Scene) AppendRayHits(dst []RayHit, from, to Vector3, options *QueryOptions) []RayHit {
	return s.appendHits(dst, rayCast(from, to), options)
}

// SweepSphere moves a sphere between two points, and returns the first collider that it touches. One
// that it overlaps from the start is a hit at distance 0, unless the move takes it no deeper.
func (s *Scene) SweepSphere(from, to Vector3, radius float32, options *QueryOptions) (RayHit, bool) {
	return s.SweepCapsule(from, to, 0, radius, options)
}

// SweepCapsule is SweepSphere for an upright capsule, given by its centre, whose height includes its ends.
func (s *Scene) SweepCapsule(from, to Vector3, height, radius float32, options *QueryOptions) (RayHit, bool) {
	return s.firstHit(capsuleCast(from, to, height, radius), options)
}

// AppendSweepHits appends to dst the first hit of SweepCapsule on each collider, nearest first. A height
// of 0 makes a sphere.
func (s *Scene) AppendSweepHits(dst []RayHit, from, to Vector3, height, radius float32, options *QueryOptions) []RayHit {
	return s.appendHits(dst, capsuleCast(from, to, height, radius), options)
}

func (s *Scene) firstHit(cast collide.Cast, options *QueryOptions) (RayHit, bool) {
	hit, on := s.cast(&cast, options)
	if on.object == nil {
		return RayHit{}, false
	}
	return newRayHit(&cast, &hit, &on), true
}

// cast returns a cast's earliest hit and the collider that it is on, whose object is nil if there is none.
func (s *Scene) cast(cast *collide.Cast, options *QueryOptions) (hit collide.Hit, on colliderRef) {
	candidates := s.broadPhase(cast.Bounds(), options)
	defer s.queries.release(candidates)
	hit = collide.NoHit()
	for i := range candidates {
		if s.queries.Cast(cast, &candidates[i].Collider, &hit) {
			on = candidates[i].colliderRef
		}
	}
	return hit, on
}

func (s *Scene) appendHits(dst []RayHit, cast collide.Cast, options *QueryOptions) []RayHit {
	candidates := s.broadPhase(cast.Bounds(), options)
	defer s.queries.release(candidates)
	return appendCastHits(dst, &s.queries.Query, &cast, candidates)
}

// A colliderRef names a collider, and the instance that it is in if it belongs to a template.
type colliderRef struct {
	object    IBoundingObject
	instances *Instances // The outermost, or nil.
	instance  int
}

// A worldCollider is a collider with its shape in world space.
type worldCollider struct {
	collide.Collider
	colliderRef
}

// colliderOf returns the collider that a node is, at its own world transform.
func colliderOf(n *Node) worldCollider { return colliderAt(n, n.worldTransform()) }

// colliderAt returns the collider that a node is, at any transform.
func colliderAt(n *Node, world *space.Affine) worldCollider {
	inner := n.kind.(IBoundingObject)
	object, ok := n.self.(IBoundingObject) // The game's own struct, if it has one around the node.
	if !ok {
		object = inner
	}
	return worldCollider{inner.shapeAt(*world), colliderRef{object: object}}
}

// queryScratch is the memory that a scene's queries reuse. Its lists are stacks, so that a filter can query too.
type queryScratch struct {
	collide.Query
	slots      []int32
	candidates []worldCollider
}

// broadPhase returns the colliders whose bounds may touch a volume. Release them afterwards.
func (s *Scene) broadPhase(volume collide.SweptAABB, options *QueryOptions) []worldCollider {
	first := len(s.queries.candidates)
	if volume.Valid() {
		s.queries.gather(s, volume, options, &instanceContext{})
	}
	return s.queries.candidates[first:]
}

// release pops the result of the latest broad phase.
func (q *queryScratch) release(candidates []worldCollider) {
	rest := len(q.candidates) - len(candidates)
	clear(q.candidates[rest:])
	q.candidates = q.candidates[:rest]
}

// An instanceContext is the instance whose template is being searched, if instances is not nil.
type instanceContext struct {
	world     space.Affine
	instances *Instances // The outermost.
	instance  int
}

// gather pushes the candidates of a scene or a template. The volume is in that one's own space.
func (q *queryScratch) gather(scene *Scene, volume collide.SweptAABB, options *QueryOptions, in *instanceContext) {
	scene.colliders.update()
	first := len(q.slots)
	q.slots = volume.AppendCandidates(q.slots, &scene.colliders.tree)
	for _, slot := range q.slots[first:] {
		n := scene.colliders.nodes[slot]
		if n == nil || options.ignores(n) {
			continue
		}
		world := *n.worldTransform()
		if in.instances != nil {
			world.Concat(&world, &in.world)
		}
		if instances, ok := n.kind.(*Instances); ok {
			q.gatherInstances(instances, volume, options, &world, in)
			continue
		}
		c := colliderAt(n, &world)
		if options.accepts(c.object) {
			c.instances = in.instances
			c.instance = in.instance
			q.candidates = append(q.candidates, c)
		}
	}
	q.slots = q.slots[:first]
}

// gatherInstances pushes the template's colliders for each instance that may touch a volume.
func (q *queryScratch) gatherInstances(s *Instances, volume collide.SweptAABB, options *QueryOptions, world *space.Affine, outer *instanceContext) {
	volume.Box = space.Expand(volume.Box, s.overhang(s.worldTransform()))
	local, ok := volume.ToLocal(s.worldTransform())
	if !ok || s.template.colliders.len() == 0 {
		return
	}
	first := len(q.slots)
	q.slots = local.AppendCandidates(q.slots, &s.bvh.tree)
	var in instanceContext // Inside the loop it would escape to the heap, since this recurses.
	for _, i := range q.slots[first:] {
		in = *outer
		in.world.Concat(&s.transforms[i], world)
		if in.instances == nil {
			in.instances = s
			in.instance = int(i)
		}
		// A sphere or an AABB can outgrow its transformed bounds, so the template's own BVH cannot cull.
		q.gather(s.template, collide.SweptAABB{Box: hugeBounds()}, options, &in)
	}
	q.slots = q.slots[:first]
}
