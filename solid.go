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
func solidOf(n *Node) solid { return solidIn(n, n.worldTransform()) }

func solidIn(n *Node, world *space.Affine) solid {
	inner := n.kind.(IBoundingObject)
	s := inner.solidAt(*world)
	s.object, _ = n.self.(IBoundingObject)
	if s.object == nil {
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

// corridorOf returns a corridor that holds a shape. A slanting capsule fills little of its bounds, so that is
// taken as a ball on a move.
func corridorOf(s collide.Shape) corridor {
	if from, to, radius, ok := s.Capsule(); ok {
		ball := collide.Capsule(from, from, radius)
		return corridor{ball.Bounds(), to.Sub(from).Narrow()}
	}
	return corridor{box: s.Bounds()}
}

// within returns the corridor in the space of something with that transform, if that has a volume.
func (c corridor) within(world *space.Affine) (corridor, bool) {
	inverse, ok := world.Inverse()
	return c.through(&inverse), ok
}

// through returns a corridor that holds this one after a transform.
func (c corridor) through(transform *space.Affine) corridor {
	c.box = c.padded()
	return corridor{transform.Box(&c.box), transform.Direction(c.move)}
}

// padded returns the box with room for the rounding of float32.
func (c *corridor) padded() Box {
	reach := c.box.Min.Abs().Max(c.box.Max.Abs()).Add(c.move.Abs())
	return space.Pad(c.box, 1e-6*max(reach.X, reach.Y, reach.Z))
}

// appendIn appends the items of a tree that may lie in the corridor.
func (c *corridor) appendIn(dst []int32, tree *bvh.Tree) []int32 {
	box := c.padded()
	if c.move.IsZero() {
		return tree.AppendOverlapping(dst, &box)
	}
	return tree.AppendAlong(dst, &box, c.move)
}

// A prober holds the memory that collision tests reuse. Its lists are stacks, so tests can nest.
type prober struct {
	ids     []int32
	solids  []solid
	pair    solidPair
	escaper collide.Escaper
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
	if local, ok := c.within(&s.world); ok {
		p.eachTriangle(s, local, visit)
	}
}

// eachTriangle is eachPiece for a mesh, and a corridor in the mesh's own space.
func (p *prober) eachTriangle(s *solid, local corridor, visit func(piece collide.Shape, triangle int)) {
	first := len(p.ids)
	p.ids = local.appendIn(p.ids, s.triangles.searchable())
	for _, i := range p.ids[first:] {
		if piece := s.triangles.shape(i, &s.world); piece.Valid() {
			visit(piece, int(i))
		}
	}
	p.ids = p.ids[:first]
}

// eachPair calls visit with the pieces of a and b that may meet if a is moved by an offset. It gives a's
// unmoved, and the number of b's as a triangle or −1.
func (p *prober) eachPair(a, b *solid, offset collide.Vec, visit func(mine, theirs collide.Shape, triangle int)) {
	reach := b.bounds()
	back := offset.Narrow()
	near := corridor{box: Box{Min: reach.Min.Sub(back), Max: reach.Max.Sub(back)}}
	if b.triangles == nil {
		if b.convex.Valid() {
			p.eachPiece(a, near, func(mine collide.Shape, _ int) { visit(mine, b.convex, -1) })
		}
		return
	}
	inverse, ok := b.world.Inverse()
	if !ok {
		return
	}
	// A mirror turns triangles over, and it matters whether two face the same way.
	turned := a.triangles != nil && (a.world.Determinant() < 0) != (b.world.Determinant() < 0)
	p.eachPiece(a, near, func(mine collide.Shape, _ int) {
		if turned {
			mine = mine.Reversed()
		}
		p.eachTriangle(b, corridorOf(mine.Moved(offset)).through(&inverse), func(theirs collide.Shape, triangle int) { visit(mine, theirs, triangle) })
	})
}

// deepen offers a clash all that may meet of two solids, at its offset.
func (p *prober) deepen(clash *collide.Clash, a, b *solid) {
	p.eachPair(a, b, clash.Offset, func(mine, theirs collide.Shape, _ int) { clash.Deepen(&mine, &theirs) })
}

// A solidPair is one solid as an obstacle to another.
type solidPair struct {
	prober       *prober
	mover, other solid
}

func (s *solidPair) Deepest(offset collide.Vec) collide.Clash {
	clash := collide.Clash{Offset: offset}
	s.prober.deepen(&clash, &s.mover, &s.other)
	return clash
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
	scene.colliders.update()
	first := len(p.ids)
	p.ids = c.appendIn(p.ids, &scene.colliders.tree)
	for _, slot := range p.ids[first:] {
		n := scene.colliders.nodes[slot]
		if n == nil || options.ignores(n) {
			continue
		}
		world := *n.worldTransform()
		if in.instances != nil {
			world.Concat(&world, &in.world)
		}
		if copies, ok := n.kind.(*Instances); ok {
			p.gatherCopies(copies, c, options, &world, in)
		} else if s := solidIn(n, &world); options.accepts(s.object) {
			s.instances = in.instances
			s.instance = in.instance
			p.solids = append(p.solids, s)
		}
	}
	p.ids = p.ids[:first]
}

func (p *prober) gatherCopies(s *Instances, c corridor, options *QueryOptions, world *space.Affine, outer *copyContext) {
	c.box = space.Expand(c.box, s.overhang(s.worldTransform()))
	c, ok := c.within(s.worldTransform())
	if !ok || s.template.colliders.len() == 0 {
		return
	}
	first := len(p.ids)
	p.ids = c.appendIn(p.ids, &s.bvh.tree)
	var in copyContext // Inside the loop it would escape to the heap, since this recurses.
	for _, i := range p.ids[first:] {
		in = *outer
		in.world.Concat(&s.transforms[i], world)
		if in.instances == nil {
			in.instances = s
			in.instance = int(i)
		}
		// A sphere or a box outgrows its stretched or turned self, so the template's own tree cannot judge.
		p.gatherIn(s.template, corridor{box: hugeBounds()}, options, &in)
	}
	p.ids = p.ids[:first]
}
