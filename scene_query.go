package facet

import "slices"

// QueryOptions chooses the colliders that a query of a scene meets. Nil, like the zero value, means all.
type QueryOptions struct {
	Mask   uint32 // Only those with one of these bits in their CollisionMask. Zero means any.
	Ignore INode  // Not this node or its descendants.

	// Filter, unless it is nil, must accept a collider. It must not change the scene.
	Filter func(collider IBoundingObject) bool

	// SkipMTV leaves each Collision's MTV zero. A trigger has no use for it, and deep in a mesh the search
	// for it costs many times what the overlap does.
	SkipMTV bool

	carrier IBoundingObject // Left out too, unless it is nil.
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
	return s.appendOverlaps(dst, solidOf(s.Root.base().checked(collider)), options)
}

// AppendSphereOverlaps is AppendOverlaps for a sphere.
func (s *Scene) AppendSphereOverlaps(dst []Collision, center Vector3, radius float32, options *QueryOptions) []Collision {
	return s.AppendCapsuleOverlaps(dst, center, 0, radius, options)
}

// AppendCapsuleOverlaps is AppendOverlaps for an upright capsule, whose height includes its ends.
func (s *Scene) AppendCapsuleOverlaps(dst []Collision, center Vector3, height, radius float32, options *QueryOptions) []Collision {
	return s.appendOverlaps(dst, uprightCapsule(center, height, radius), options)
}

// AppendBoxOverlaps is AppendOverlaps for a box.
func (s *Scene) AppendBoxOverlaps(dst []Collision, box Box, options *QueryOptions) []Collision {
	return s.appendOverlaps(dst, boxSolid(box), options)
}

func (s *Scene) appendOverlaps(dst []Collision, mover solid, options *QueryOptions) []Collision {
	first := len(dst)
	found := s.prober.gather(s, corridor{box: mover.bounds()}, options)
	defer s.prober.drop(found)
	for i := range found {
		other := &found[i]
		if mover.object != nil && other.object.base() == mover.object.base() {
			continue
		}
		dst = slices.Grow(dst, 1)
		if c := &dst[:len(dst)+1][len(dst)]; s.prober.collide(c, &mover, other) {
			dst = dst[:len(dst)+1]
			if options == nil || !options.SkipMTV {
				c.MTV = s.prober.wayOut(c, &mover, other)
			}
		}
	}
	slices.SortStableFunc(dst[first:], func(a, b Collision) int { return nearerCollision(&a, &b) })
	return dst
}

// Raycast returns the first collider on the segment between two points. A ray that starts inside a
// sphere, capsule or box hits it on the way out, as it does a closed mesh. One of no length hits nothing.
func (s *Scene) Raycast(from, to Vector3, options *QueryOptions) (RayHit, bool) {
	return s.first(rayCast(from, to), options)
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
	return s.first(capsuleCast(from, to, height, radius), options)
}

// AppendSweepHits appends to dst the first hit of SweepCapsule on each collider, nearest first. A height
// of 0 makes a sphere.
func (s *Scene) AppendSweepHits(dst []RayHit, from, to Vector3, height, radius float32, options *QueryOptions) []RayHit {
	return s.appendHits(dst, capsuleCast(from, to, height, radius), options)
}

func (s *Scene) first(c cast, options *QueryOptions) (RayHit, bool) {
	if best, ok := s.strike(&c, options); ok {
		return c.report(&best), true
	}
	return RayHit{}, false
}

// strike returns the first thing that a cast meets.
func (s *Scene) strike(c *cast, options *QueryOptions) (best strike, ok bool) {
	found := s.prober.gather(s, c.corridor(), options)
	defer s.prober.drop(found)
	best.share = 1
	for i := range found {
		ok = c.improve(&best, &s.prober, &found[i]) || ok
	}
	return best, ok
}

func (s *Scene) appendHits(dst []RayHit, c cast, options *QueryOptions) []RayHit {
	found := s.prober.gather(s, c.corridor(), options)
	defer s.prober.drop(found)
	return c.appendHits(dst, &s.prober, found)
}
