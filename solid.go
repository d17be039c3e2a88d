package facet

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// A solid is a collider's shape at one place in the world: a convex one, or some triangles.
type solid struct {
	convex    collide.Shape
	triangles *triangleTree // Or nil.
	world     space.Affine  // Of the triangles.

	object    IBoundingObject // Nil for the shape of a query.
	instances *Instances      // Or nil.
	instance  int
}

// solidOf returns the shape of a collider's node where it stands.
func solidOf(n *Node) solid { return solidIn(n, n.placed()) }

func solidIn(n *Node, world *space.Affine) solid {
	inner := n.kind.(IBoundingObject)
	s := inner.solidAt(*world)
	if s.object, _ = n.self.(IBoundingObject); s.object == nil {
		s.object = inner
	}
	return s
}

func (s *solid) bounds() Box {
	switch {
	case s.triangles != nil:
		return s.world.Box(&s.triangles.bounds)
	case s.convex.Valid():
		return s.convex.Bounds()
	}
	return geom.EmptyBox()
}

// A corridor is the space that a box passes through.
type corridor struct {
	box  Box
	move Vector3
}

// within returns the corridor in the space of something with that transform, if that has a volume.
func (c corridor) within(world *space.Affine) (corridor, bool) {
	inverse, ok := world.Inverse()
	c.box = c.padded()
	return corridor{inverse.Box(&c.box), inverse.Direction(c.move)}, ok
}

// padded returns the box with room for the rounding of float32.
func (c *corridor) padded() Box {
	reach := c.box.Min.Abs().Max(c.box.Max.Abs()).Add(c.move.Abs())
	return grown(c.box, NewVector3(1, 1, 1).Scale(1e-6*max(reach.X, reach.Y, reach.Z)))
}

// appendIn appends the items of a tree that may lie in the corridor.
func (c *corridor) appendIn(dst []int32, tree *bvh.Tree) []int32 {
	box := c.padded()
	if c.move.IsZero() {
		return tree.AppendTouching(dst, &box)
	}
	return tree.AppendAlong(dst, &box, c.move)
}

// A prober holds the memory that collision tests reuse. Its lists are stacks, so tests can nest.
type prober struct {
	ids    []int32
	solids []solid
	pair   solidPair
}

// eachPiece calls visit with those of a solid's convex pieces that may lie in a corridor, and with their
// numbers as triangles or −1.
func (p *prober) eachPiece(s *solid, c corridor, visit func(piece collide.Shape, triangle int)) {
	if s.triangles == nil {
		if s.convex.Valid() {
			visit(s.convex, -1)
		}
		return
	}
	local, ok := c.within(&s.world)
	if !ok {
		return
	}
	first := len(p.ids)
	p.ids = local.appendIn(p.ids, s.triangles.searchable())
	for _, i := range p.ids[first:] {
		if piece := s.triangles.shape(i, &s.world); piece.Valid() {
			visit(piece, int(i))
		}
	}
	p.ids = p.ids[:first]
}

// eachContact calls visit with every contact of a, moved by an offset, with b, and with b's triangle or −1.
func (p *prober) eachContact(a, b *solid, offset collide.Vec, visit func(c collide.Contact, triangle int)) {
	reach, back := b.bounds(), offset.Narrow()
	p.eachPiece(a, corridor{box: Box{Min: reach.Min.Sub(back), Max: reach.Max.Sub(back)}}, func(mine collide.Shape, _ int) {
		mine = mine.Moved(offset)
		p.eachPiece(b, corridor{box: mine.Bounds()}, func(theirs collide.Shape, triangle int) {
			if c, ok := collide.Overlap(&mine, &theirs); ok {
				visit(c, triangle)
			}
		})
	})
}

// deepen replaces a contact with a deeper one between two solids, if there is one.
func (p *prober) deepen(deepest *collide.Contact, a, b *solid, offset collide.Vec) {
	p.eachContact(a, b, offset, func(c collide.Contact, _ int) {
		if c.Depth > deepest.Depth {
			*deepest = c
		}
	})
}

// A solidPair is one solid as an obstacle to another.
type solidPair struct {
	prober       *prober
	mover, other solid
}

func (s *solidPair) Deepest(offset collide.Vec) (c collide.Contact, stuck bool) {
	s.prober.deepen(&c, &s.mover, &s.other, offset)
	return c, c.Depth > 0
}

// gather pushes onto the stack the colliders of a scene that may lie in a corridor, and returns them.
// The caller pops them with drop.
func (p *prober) gather(scene *Scene, c corridor, options *QueryOptions) []solid {
	first := len(p.solids)
	if c.box.Size().IsFinite() && c.move.IsFinite() && !c.box.IsEmpty() {
		p.gatherIn(scene, c, options, &copyContext{})
	}
	return p.solids[first:]
}

func (p *prober) drop(found []solid) {
	clear(p.solids[len(p.solids)-len(found):])
	p.solids = p.solids[:len(p.solids)-len(found)]
}

// A copyContext is the copy whose template is being searched, if instances is not nil.
type copyContext struct {
	world     space.Affine
	instances *Instances // The outermost.
	instance  int
}

// gatherIn takes the corridor in the scene's own space.
func (p *prober) gatherIn(scene *Scene, c corridor, options *QueryOptions, in *copyContext) {
	scene.solids.catchUp()
	first := len(p.ids)
	p.ids = c.appendIn(p.ids, &scene.solids.tree)
	for _, slot := range p.ids[first:] {
		n := scene.solids.nodes[slot]
		if n == nil || options.ignores(n) {
			continue
		}
		world := *n.placed()
		if in.instances != nil {
			world.Chain(&world, &in.world)
		}
		if copies, ok := n.kind.(*Instances); ok {
			p.gatherCopies(copies, c, options, &world, in)
		} else if s := solidIn(n, &world); options.accepts(s.object) {
			s.instances, s.instance = in.instances, in.instance
			p.solids = append(p.solids, s)
		}
	}
	p.ids = p.ids[:first]
}

func (p *prober) gatherCopies(s *Instances, c corridor, options *QueryOptions, world *space.Affine, outer *copyContext) {
	c.box = grown(c.box, s.overhang(s.placed()))
	c, ok := c.within(s.placed())
	if !ok || s.template.solids.len() == 0 {
		return
	}
	first := len(p.ids)
	p.ids = c.appendIn(p.ids, &s.drawn.tree)
	var in copyContext // Inside the loop it would escape to the heap, since this recurses.
	for _, i := range p.ids[first:] {
		in = *outer
		if in.world.Chain(&s.places[i], world); in.instances == nil {
			in.instances, in.instance = s, int(i)
		}
		// A sphere or a box outgrows its stretched or turned self, so the template's own tree cannot judge.
		p.gatherIn(s.template, corridor{box: vastBounds()}, options, &in)
	}
	p.ids = p.ids[:first]
}
