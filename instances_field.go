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

// A copyField finds the visible copies of an Instances node by where they are in its own space, so
// moving the node itself costs nothing here.
type copyField struct {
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

// catchUp gives the tree the copies that have changed, or all of them if the template has.
func (s *Instances) catchUp() {
	f := &s.drawn
	solid := s.template.solids.bounds()
	if shape, swing := s.measureTemplate(); shape != f.shape || solid != f.solid || swing != f.swing || !f.filled {
		f.shape = shape
		f.solid = solid
		f.swing = swing
		f.widestSwing = 0
		f.widestSolid = 0
		f.filled = true
		for i := range s.places {
			s.touch(i)
		}
	}
	f.entries = slices.Grow(f.entries[:0], len(s.changed))
	for _, i := range s.changed {
		entry := bvh.Entry{ID: i, Box: geom.EmptyBox()}
		s.states[i] &^= copyChanged
		if int(i) < len(s.places) && s.states[i]&copyHidden == 0 {
			entry.Box = carrySwinging(&s.places[i], &f.shape, f.swing)
			if f.swing > 0 && entry.Box.Size().IsFinite() {
				f.widestSwing = max(f.widestSwing, f.swing*stretch(&s.places[i]))
			}
			entry.Box = entry.Box.Union(s.solidBounds(&s.places[i]))
		}
		f.entries = append(f.entries, entry)
	}
	wasEmpty := f.tree.Len() == 0
	f.tree.Update(f.entries)
	s.changed = s.changed[:0]
	if wasEmpty && f.tree.Len() > 0 { // Few fields ever change as a whole again.
		s.changed, f.entries = nil, nil
		if spare := cap(s.places) - len(s.places); spare > len(s.places)/32 && len(s.places) >= 1024 {
			s.places = slices.Clone(s.places) // Without the room that it had to grow in.
		}
	}
}

// solidBounds returns a box around the template's colliders, placed by a transform. Each is measured
// where it lands, since a sphere or a box outgrows its stretched or turned self. It keeps widestSolid up to date.
func (s *Instances) solidBounds(place *space.Affine) Box {
	box := geom.EmptyBox()
	for _, n := range s.template.solids.nodes {
		if n == nil {
			continue
		}
		world := *n.placed()
		world.Chain(&world, place)
		if inner, ok := n.kind.(*Instances); !ok {
			solid := solidIn(n, &world)
			own := solid.bounds()
			box = box.Union(own)
			if solid.triangles == nil {
				s.drawn.noteSolid(own.Size().Magnitude() / 2)
			}
		} else if inner.template.solids.len() > 0 {
			all := inner.drawn.tree.Bounds()
			box = box.Union(grown(world.Box(&all), inner.overhang(&world)))
			s.drawn.noteSolid(inner.drawn.widestSolid * stretch(&world))
		}
	}
	return box
}

func (f *copyField) noteSolid(radius float32) {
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
	return NewVector3(1, 1, 1).Scale(s.drawn.widestSolid * stretch(a))
}

// measureTemplate returns the template's bounds and, if it has billboards, the radius of the largest
// ball that fits in there.
func (s *Instances) measureTemplate() (shape Box, swing float32) {
	s.drawn.swings = s.template.watchBillboards()
	shape = s.template.drawn.bounds()
	if !s.drawn.swings || shape.IsEmpty() {
		return shape, 0
	}
	size := shape.Size()
	return shape, min(size.X, size.Y, size.Z) / 2
}

func (s *Instances) ball() ball { return ballAround(s.placed(), s.drawn.tree.Bounds()) }

func (s *Instances) worldBounds() Box {
	s.catchUp()
	box := s.drawn.tree.Bounds()
	return grown(carrySwinging(s.placed(), &box, s.drawn.widestSwing), s.overhang(s.placed()))
}

func (s *Instances) collect(c *collector) {
	outer := c.within
	defer func() { c.within = outer }()
	whole := c.placementOf(&s.Node, s.placed(), white())
	frustum := c.frustum.Inside(&whole.world)
	widenForSwinging(&frustum, &whole.world, s.drawn.widestSwing)

	first := len(c.slots)
	c.slots = s.drawn.tree.AppendVisible(c.slots, &frustum)
	count := len(c.slots) - first
	c.slots = slices.Grow(c.slots, count)[:first+2*count]
	// Copies share an ID, so their order here is what settles ties between them.
	visible := bvh.SortItems(c.slots[first:][:count], c.slots[first+count:], len(s.places))
	if c.sortsBySector(&s.Node) {
		visible = slices.DeleteFunc(visible, func(i int32) bool { return c.sectors.hidesPoint(whole.world.Point(s.places[i].Origin)) })
	}
	c.within = placement{tint: whole.tint, id: whole.id, order: whole.order, copied: true}
	if len(visible) > 0 && s.copiesAreAlike() {
		s.stamp(c, visible, &whole.world)
		visible = nil
	}
	for _, i := range visible {
		c.within.world.Chain(&s.places[i], &whole.world)
		c.within.tint = whole.tint.Mult(s.InstanceColor(int(i)))
		c.within.copy = outer.copy*0x9e3779b97f4a7c15 + uint64(i) // The odd factor spreads out the copies of copies.
		s.collectTemplate(c)
	}
	c.slots = c.slots[:first]
}

func (s *Instances) collectTemplate(c *collector) {
	for slot, n := range s.template.drawn.nodes {
		if n != nil && !s.template.drawn.grouped(int32(slot)) {
			c.add(n)
		}
	}
}

// copiesAreAlike reports whether the items of two copies can differ in nothing but their place.
func (s *Instances) copiesAreAlike() bool {
	return s.colors == nil && !s.drawn.swings && !slices.ContainsFunc(s.template.drawn.nodes, func(n *Node) bool {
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
		simd.Prefetch(unsafe.Pointer(&s.places[copies[max(k-lookAhead, 0)]]), unsafe.Sizeof(s.places[0]))
		place := s.places[copies[k]]
		if !unmoved {
			place.Chain(&place, world)
		}
		for part := range parts {
			item := &items[k*parts+part]
			*item = items[part]
			item.World.Chain(&item.World, &place)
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
	world := *s.placed()
	world.Chain(&world, then)
	for n := range s.template.Root.base().subtree {
		part, solid := n.kind.(interface{ tightBounds(*space.Affine) Box })
		for i := 0; solid && i < len(s.places); i++ {
			if s.InstanceVisible(i) {
				var place space.Affine
				place.Chain(&s.places[i], &world)
				box = box.Union(part.tightBounds(&place))
			}
		}
	}
	return box
}
