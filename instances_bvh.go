package facet

import (
	"math"
	"slices"
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/view"
)

// An instanceBVH finds the visible instances of an Instances node by where they are in its own space, so
// moving the node itself costs nothing here.
type instanceBVH struct {
	tree    bvh.Tree
	filled  bool
	solid   Box // Around the template's colliders.
	shape   Box // The template's bounds, as the tree has them.
	entries []bvh.Entry

	// At least the radius of any billboard, or 0 if there are none: in the template, and in any instance.
	billboardRadius, maxBillboardRadius float32

	widestSolid float32 // At least the radius of any convex collider in any instance.
}

// updateBVH gives the tree the instances that have changed, or all of them if the template has.
func (s *Instances) updateBVH() {
	f := &s.bvh
	solid := s.template.colliders.bounds()
	if shape, billboardRadius := s.measureTemplate(); shape != f.shape || solid != f.solid || billboardRadius != f.billboardRadius || !f.filled {
		f.shape = shape
		f.solid = solid
		f.billboardRadius = billboardRadius
		f.maxBillboardRadius = 0
		f.widestSolid = 0
		f.filled = true
		for i := range s.transforms {
			s.markDirty(i)
		}
	}
	f.entries = slices.Grow(f.entries[:0], len(s.changed))
	for _, i := range s.changed {
		entry := bvh.Entry{ID: i, Box: geom.EmptyBox()}
		s.states[i] &^= instanceDirty
		if int(i) < len(s.transforms) && s.states[i]&instanceHidden == 0 {
			entry.Box = view.TransformBillboardBounds(&s.transforms[i], &f.shape, f.billboardRadius)
			if f.billboardRadius > 0 && entry.Box.Size().IsFinite() {
				f.maxBillboardRadius = max(f.maxBillboardRadius, f.billboardRadius*s.transforms[i].MaxScale())
			}
			entry.Box = entry.Box.Union(s.solidBounds(&s.transforms[i]))
		}
		f.entries = append(f.entries, entry)
	}
	wasEmpty := f.tree.Len() == 0
	f.tree.Update(f.entries)
	s.changed = s.changed[:0]
	if wasEmpty && f.tree.Len() > 0 { // Few sets of instances ever change as a whole again.
		s.changed, f.entries = nil, nil
		if spare := cap(s.transforms) - len(s.transforms); spare > len(s.transforms)/32 && len(s.transforms) >= 1024 {
			s.transforms = slices.Clone(s.transforms) // Without the room that it had to grow in.
		}
	}
}

// solidBounds returns a box around the template's colliders, placed by a transform. Each is measured
// where it lands, since a sphere or a box outgrows its stretched or turned self. It keeps widestSolid up to date.
func (s *Instances) solidBounds(place *space.Affine) Box {
	box := geom.EmptyBox()
	for _, n := range s.template.colliders.nodes {
		if n == nil {
			continue
		}
		world := *n.worldTransform()
		world.Concat(&world, place)
		if inner, ok := n.kind.(*Instances); !ok {
			solid := colliderAt(n, &world)
			own := solid.Bounds()
			box = box.Union(own)
			if solid.Mesh == nil {
				s.bvh.noteSolid(own.Size().Magnitude() / 2)
			}
		} else if inner.template.colliders.len() > 0 {
			all := inner.bvh.tree.Bounds()
			box = box.Union(space.Expand(world.Box(&all), inner.overhang(&world)))
			s.bvh.noteSolid(inner.bvh.widestSolid * world.MaxScale())
		}
	}
	return box
}

func (f *instanceBVH) noteSolid(radius float32) {
	if radius > f.widestSolid && radius <= math.MaxFloat32 {
		f.widestSolid = radius
	}
}

// overhang returns how far the instances' colliders may reach beyond their boxes, once a transform has
// carried those. A convex collider does not turn or stretch as its box does.
func (s *Instances) overhang(a *space.Affine) Vector3 {
	if k := a.X.X; a.X == (Vector3{X: k}) && a.Y == (Vector3{Y: k}) && a.Z == (Vector3{Z: k}) {
		return Vector3{}
	}
	return NewVector3(1, 1, 1).Scale(s.bvh.widestSolid * a.MaxScale())
}

// measureTemplate returns the template's bounds and, if it has billboards, the radius of the largest
// sphere that fits in there.
func (s *Instances) measureTemplate() (bounds Box, billboardRadius float32) {
	hasBillboards := s.template.billboards.poll()
	bounds = s.template.drawables.bounds()
	if !hasBillboards || bounds.IsEmpty() {
		return bounds, 0
	}
	size := bounds.Size()
	return bounds, min(size.X, size.Y, size.Z) / 2
}

func (s *Instances) boundingSphere() space.Sphere {
	return s.worldTransform().BoundingSphere(s.bvh.tree.Bounds())
}

func (s *Instances) worldBounds() Box {
	s.updateBVH()
	box := s.bvh.tree.Bounds()
	return space.Expand(view.TransformBillboardBounds(s.worldTransform(), &box, s.bvh.maxBillboardRadius), s.overhang(s.worldTransform()))
}

// gatherItems gathers the template once, in a scope of all the instances that pass frustum culling.
func (s *Instances) gatherItems(g *itemGatherer, in scope) {
	first := len(g.instances)
	for k := range in.len() {
		outer := in.instance(k, s.worldTransform())
		s.pushVisible(g, &outer)
	}
	in.instances = g.instances[first:]
	if len(in.instances) > 0 {
		template := &s.template.drawables
		for slot, n := range template.nodes {
			if n != nil && !template.grouped(int32(slot)) {
				g.add(n, in)
			}
		}
	}
	g.instances = g.instances[:first]
}

// pushVisible pushes the instances that are in view, for one appearance of the node itself.
func (s *Instances) pushVisible(g *itemGatherer, outer *instance) {
	frustum := g.view.frustum.ToLocal(&outer.world)
	view.WidenForBillboards(&frustum, &outer.world, s.bvh.maxBillboardRadius)
	first := len(g.ids)
	g.ids = s.bvh.tree.AppendInFrustum(g.ids, &frustum)
	count := len(g.ids) - first
	g.ids = slices.Grow(g.ids, count)[:first+2*count]
	// Instances share an item ID, so their order here is what settles ties between them.
	visible := bvh.SortItems(g.ids[first:][:count], g.ids[first+count:], len(s.transforms))
	if g.view.cullsPiecewise(&s.Node) {
		visible = slices.DeleteFunc(visible, func(i int32) bool { return g.view.sectors.hidesPoint(outer.world.Point(s.transforms[i].Origin)) })
	}
	base := len(g.instances)
	g.instances = slices.Grow(g.instances, len(visible))[:base+len(visible)]
	for k, i := range visible {
		simd.Prefetch(unsafe.Pointer(&s.transforms[visible[min(k+lookAhead, len(visible)-1)]]), unsafe.Sizeof(space.Affine{}))
		one := &g.instances[base+k]
		one.world.Concat(&s.transforms[i], &outer.world)
		one.tint = outer.tint
		if int(i) < len(s.colors) {
			one.tint = one.tint.Mult(s.colors[i])
		}
		one.key = outer.key*0x9e3779b97f4a7c15 + uint64(i) // Fibonacci hashing spreads out nested instances.
	}
	g.ids = g.ids[:first]
}

// TightBounds returns the smallest box in the world around the triangles of the visible instances. It
// visits every one, so it is for framing and tools, not for each frame.
func (s *Instances) TightBounds() Box {
	identity := space.Identity()
	return s.tightBounds(&identity)
}

func (s *Instances) tightBounds(then *space.Affine) Box {
	box := geom.EmptyBox()
	world := *s.worldTransform()
	world.Concat(&world, then)
	for n := range s.template.Root.base().subtree {
		part, solid := n.kind.(interface{ tightBounds(*space.Affine) Box })
		for i := 0; solid && i < len(s.transforms); i++ {
			if s.InstanceVisible(i) {
				var place space.Affine
				place.Concat(&s.transforms[i], &world)
				box = box.Union(part.tightBounds(&place))
			}
		}
	}
	return box
}
