package facet

import (
	"math"
	"slices"
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// A instanceBVH finds the visible copies of an Instances node by where they are in its own space, so
// moving the node itself costs nothing here.
type instanceBVH struct {
	tree    bvh.Tree
	swings  bool // The template has a billboard.
	filled  bool
	solid   Box // Around the template's colliders.
	shape   Box // The template's bounds, as the tree has them.
	entries []bvh.Entry

	// At least the radius of any billboard, or 0 if there are none: in the template, and in any copy.
	swing, widestSwing float32

	widestSolid float32 // At least the radius of any convex collider in any copy.
}

// updateBVH gives the tree the copies that have changed, or all of them if the template has.
func (s *Instances) updateBVH() {
	f := &s.bvh
	solid := s.template.colliders.bounds()
	if shape, swing := s.measureTemplate(); shape != f.shape || solid != f.solid || swing != f.swing || !f.filled {
		f.shape = shape
		f.solid = solid
		f.swing = swing
		f.widestSwing = 0
		f.widestSolid = 0
		f.filled = true
		for i := range s.transforms {
			s.markDirty(i)
		}
	}
	f.entries = slices.Grow(f.entries[:0], len(s.changed))
	for _, i := range s.changed {
		entry := bvh.Entry{ID: i, Box: geom.EmptyBox()}
		s.states[i] &^= copyChanged
		if int(i) < len(s.transforms) && s.states[i]&copyHidden == 0 {
			entry.Box = carrySwinging(&s.transforms[i], &f.shape, f.swing)
			if f.swing > 0 && entry.Box.Size().IsFinite() {
				f.widestSwing = max(f.widestSwing, f.swing*s.transforms[i].MaxScale())
			}
			entry.Box = entry.Box.Union(s.solidBounds(&s.transforms[i]))
		}
		f.entries = append(f.entries, entry)
	}
	wasEmpty := f.tree.Len() == 0
	f.tree.Update(f.entries)
	s.changed = s.changed[:0]
	if wasEmpty && f.tree.Len() > 0 { // Few fields ever change as a whole again.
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
			solid := solidIn(n, &world)
			own := solid.bounds()
			box = box.Union(own)
			if solid.triangles == nil {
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

// overhang returns how far the copies' colliders may reach beyond their boxes, once a transform has
// carried those. A convex collider does not turn or stretch as its box does.
func (s *Instances) overhang(a *space.Affine) Vector3 {
	if k := a.X.X; a.X == (Vector3{X: k}) && a.Y == (Vector3{Y: k}) && a.Z == (Vector3{Z: k}) {
		return Vector3{}
	}
	return NewVector3(1, 1, 1).Scale(s.bvh.widestSolid * a.MaxScale())
}

// measureTemplate returns the template's bounds and, if it has billboards, the radius of the largest
// ball that fits in there.
func (s *Instances) measureTemplate() (shape Box, swing float32) {
	s.bvh.swings = s.template.watchBillboards()
	shape = s.template.drawables.bounds()
	if !s.bvh.swings || shape.IsEmpty() {
		return shape, 0
	}
	size := shape.Size()
	return shape, min(size.X, size.Y, size.Z) / 2
}

func (s *Instances) boundingSphere() space.Sphere {
	return s.worldTransform().BoundingSphere(s.bvh.tree.Bounds())
}

func (s *Instances) worldBounds() Box {
	s.updateBVH()
	box := s.bvh.tree.Bounds()
	return space.Expand(carrySwinging(s.worldTransform(), &box, s.bvh.widestSwing), s.overhang(s.worldTransform()))
}

func (s *Instances) collect(c *collector) {
	outer := c.within
	defer func() { c.within = outer }()
	whole := c.placementOf(&s.Node, s.worldTransform(), white())
	frustum := c.frustum.ToLocal(&whole.world)
	widenForSwinging(&frustum, &whole.world, s.bvh.widestSwing)

	first := len(c.slots)
	c.slots = s.bvh.tree.AppendInFrustum(c.slots, &frustum)
	count := len(c.slots) - first
	c.slots = slices.Grow(c.slots, count)[:first+2*count]
	// Copies share an ID, so their order here is what settles ties between them.
	visible := bvh.SortItems(c.slots[first:][:count], c.slots[first+count:], len(s.transforms))
	if c.sortsBySector(&s.Node) {
		visible = slices.DeleteFunc(visible, func(i int32) bool { return c.sectors.hidesPoint(whole.world.Point(s.transforms[i].Origin)) })
	}
	c.within = placement{tint: whole.tint, id: whole.id, order: whole.order, copied: true}
	if len(visible) > 0 && s.copiesAreAlike() {
		s.stamp(c, visible, &whole.world)
		visible = nil
	}
	for _, i := range visible {
		c.within.world.Concat(&s.transforms[i], &whole.world)
		c.within.tint = whole.tint.Mult(s.InstanceColor(int(i)))
		c.within.copy = outer.copy*0x9e3779b97f4a7c15 + uint64(i) // The odd factor spreads out the copies of copies.
		s.collectTemplate(c)
	}
	c.slots = c.slots[:first]
}

func (s *Instances) collectTemplate(c *collector) {
	for slot, n := range s.template.drawables.nodes {
		if n != nil && !s.template.drawables.grouped(int32(slot)) {
			c.add(n)
		}
	}
}

// copiesAreAlike reports whether the items of two copies can differ in nothing but their place.
func (s *Instances) copiesAreAlike() bool {
	return s.colors == nil && !s.bvh.swings && !slices.ContainsFunc(s.template.drawables.nodes, func(n *Node) bool {
		return n != nil && n.Type() != NodeTypeModel
	})
}

// stamp collects the template once, where it stands, and repeats its items for each of some copies.
func (s *Instances) stamp(c *collector, copies []int32, world *space.Affine) {
	first := len(c.frame.Items)
	c.within.world = space.Identity()
	s.collectTemplate(c)
	parts := len(c.frame.Items) - first
	unmoved := *world == space.Identity()
	c.frame.Items = slices.Grow(c.frame.Items, parts*(len(copies)-1))[:first+parts*len(copies)]
	items := c.frame.Items[first:]
	for k := len(copies) - 1; k >= 0; k-- { // Backwards, so that the first items serve as the pattern until last.
		simd.Prefetch(unsafe.Pointer(&s.transforms[copies[max(k-lookAhead, 0)]]), unsafe.Sizeof(s.transforms[0]))
		place := s.transforms[copies[k]]
		if !unmoved {
			place.Concat(&place, world)
		}
		for part := range parts {
			item := &items[k*parts+part]
			*item = items[part]
			item.World.Concat(&item.World, &place)
		}
	}
}

// TightBounds returns the smallest box in the world around the triangles of the visible copies. It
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
