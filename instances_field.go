package facet

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// A copyField finds the visible copies of an Instances node by where they are in its own space, so
// moving the node itself costs nothing here.
type copyField struct {
	tree    bvh.Tree
	filled  bool
	shape   Box // The template's bounds, as the tree has them.
	entries []bvh.Entry
}

// catchUp gives the tree the copies that have changed, or all of them if the template has.
func (s *Instances) catchUp() {
	f := &s.drawn
	if shape := s.template.drawn.bounds(); shape != f.shape || !f.filled {
		f.shape, f.filled = shape, true
		for i := range s.places {
			s.touch(i)
		}
	}
	f.entries = slices.Grow(f.entries[:0], len(s.changed))
	for _, i := range s.changed {
		entry := bvh.Entry{ID: i, Box: geom.EmptyBox()}
		if s.states[i] &^= copyChanged; int(i) < len(s.places) && s.states[i]&copyHidden == 0 {
			entry.Box = s.places[i].Box(&f.shape)
		}
		f.entries = append(f.entries, entry)
	}
	wasEmpty := f.tree.Len() == 0
	f.tree.Update(f.entries)
	if s.changed = s.changed[:0]; wasEmpty && f.tree.Len() > 0 { // Few fields ever change as a whole again.
		s.changed, f.entries = nil, nil
	}
}

func (s *Instances) worldBounds() Box {
	s.catchUp()
	box := s.drawn.tree.Bounds()
	return s.placed().Box(&box)
}

func (s *Instances) collect(c *collector) {
	outer := c.within
	defer func() { c.within = outer }()
	whole := c.placementOf(&s.Node, s.placed(), white())
	frustum := c.frustum.Inside(&whole.world)

	first := len(c.slots)
	c.slots = s.drawn.tree.AppendVisible(c.slots, &frustum)
	visible := c.slots[first:]
	slices.Sort(visible) // Copies share an ID, so this order is what settles ties between them.
	for _, i := range visible {
		c.within = placement{tint: whole.tint.Mult(s.InstanceColor(int(i))), id: whole.id, copied: true}
		c.within.world.Chain(&s.places[i], &whole.world)
		for _, n := range s.template.drawn.nodes {
			if n != nil {
				c.add(n)
			}
		}
	}
	c.slots = c.slots[:first]
}

// TightBounds returns the smallest box in the world around the triangles of the visible copies. It
// visits every one, so it is for framing and tools, not for each frame.
func (s *Instances) TightBounds() Box {
	identity := space.Identity()
	return s.tightBounds(&identity)
}

func (s *Instances) tightBounds(then *space.Affine) Box {
	box, world := geom.EmptyBox(), *s.placed()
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
