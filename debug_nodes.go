package facet

import "github.com/facet3d/facet/internal/space"

// node adds those of a node's own lines that are asked for, but for a collider's.
func (s *sketch) node(n *Node, show DebugFlags) {
	if show&DebugCenters != 0 {
		s.axes(n.worldTransform())
	}
	if show&DebugBones != 0 && n.bone {
		s.bone(n)
	}
	switch k := n.kind.(type) {
	case *Camera:
		if show&DebugFrustums != 0 {
			s.view(k)
		}
	case *GridPoint:
		if show&DebugGrids != 0 {
			s.gridPoint(k)
		}
	case *Path:
		if show&DebugPaths != 0 {
			s.path(k.traced())
		}
	}
}

func (s *sketch) axes(world *space.Affine) {
	at := world.Origin
	length := s.markerLength(world.Origin)
	if s.frustum.IntersectsSphere(at, length) {
		s.line(at, at.Add(world.X.Unit().Scale(length)), Color{1, 0, 0, 1})
		s.line(at, at.Add(world.Y.Unit().Scale(length)), Color{0, 1, 0, 1})
		s.line(at, at.Add(world.Z.Unit().Scale(length)), Color{0, 0, 1, 1})
	}
}

func (s *sketch) bone(n *Node) {
	orange := Color{1, 0.5, 0, 1}
	s.mark(n.WorldPosition(), orange)
	if n.parent != nil && n.parent.bone {
		s.line(n.parent.WorldPosition(), n.WorldPosition(), orange)
	}
}

func (s *sketch) view(c *Camera) {
	s.hexahedron(func(share Vector3) Vector3 {
		return c.ScreenToWorld(2*share.X-1, 2*share.Y-1, c.near+share.Z*(c.far-c.near))
	}, Color{1, 1, 0, 1})
}

// gridPoint adds a point and its own half of each link.
func (s *sketch) gridPoint(p *GridPoint) {
	here := p.WorldPosition()
	open := Color{0, 1, 1, 1}
	barred := Color{1, 0, 0, 1}
	s.mark(here, open)
	for connection, neighbour := range p.neighbours {
		color := open
		if !connection.Passable {
			color = barred
		}
		s.line(here, here.Lerp(neighbour.WorldPosition(), 0.5), color)
	}
}

func (s *sketch) path(line *polyline) {
	magenta := Color{1, 0, 1, 1}
	for i, corner := range line.corners {
		s.mark(corner.position, magenta)
		if i > 0 {
			s.line(line.corners[i-1].position, corner.position, magenta)
		}
	}
}

// colliders adds those in view of the scene, or of a subtree if root is not nil.
func (s *sketch) colliders(scene *Scene, root *Node) {
	identity := space.Identity()
	if root != nil {
		for n := range root.subtree {
			s.collider(n, &identity)
		}
		return
	}
	first := len(s.slots)
	s.slots = scene.colliders.appendInFrustum(s.slots, &s.frustum)
	for _, slot := range s.slots[first:] {
		s.collider(scene.colliders.nodes[slot], &identity)
	}
	s.slots = s.slots[:first]
}

// collider adds whatever a node makes solid, with a further transform.
func (s *sketch) collider(n *Node, then *space.Affine) {
	var world space.Affine
	switch k := n.kind.(type) {
	case IBoundingObject:
		world.Concat(n.worldTransform(), then)
		shape := k.solidAt(world)
		s.solid(&shape)
	case *Instances:
		world.Concat(n.worldTransform(), then)
		s.solidCopies(k, &world)
	}
}

func (s *sketch) solidCopies(copies *Instances, world *space.Affine) {
	if copies.template.colliders.len() == 0 {
		return
	}
	copies.updateBVH()
	first := len(s.slots)
	seen := s.frustum.ToLocal(world)
	s.slots = copies.bvh.tree.AppendInFrustum(s.slots, &seen)
	for _, i := range s.slots[first:] {
		var place space.Affine
		place.Concat(&copies.transforms[i], world)
		for _, n := range copies.template.colliders.nodes {
			if n != nil {
				s.collider(n, &place)
			}
		}
	}
	s.slots = s.slots[:first]
}

func (s *sketch) solid(shape *solid) {
	green := Color{0, 1, 0, 1}
	box := shape.bounds()
	switch a, b, radius, round := shape.convex.Capsule(); {
	case box.IsEmpty() || !s.frustum.IntersectsBox(&box):
	case shape.triangles != nil:
		s.solidTriangles(shape.triangles, &shape.world, green)
	case round:
		s.capsule(a.Narrow(), b.Narrow(), float32(radius), green)
	default:
		s.hexahedron(func(share Vector3) Vector3 { return box.Min.Add(box.Size().Mult(share)) }, green)
	}
}

func (s *sketch) solidTriangles(t *triangleTree, world *space.Affine, color Color) {
	first := len(s.slots)
	seen := s.frustum.ToLocal(world)
	s.slots = t.searchable().AppendInFrustum(s.slots, &seen)
	for _, i := range s.slots[first:] {
		corner := func(k int32) Vector3 { return world.Point(t.positions[t.corners[3*i+k]]) }
		s.triangle(corner(0), corner(1), corner(2), color)
	}
	s.slots = s.slots[:first]
}

// capsule adds a ring at each end of the tube, and two outlines along it. A sphere's are three circles.
func (s *sketch) capsule(a, b Vector3, radius float32, color Color) {
	const segments = 32
	axes := NewLookAtMatrix(a, b, Vector3{Y: 1})
	x := axes.Right().Scale(radius)
	y := axes.Up().Scale(radius)
	along := axes.Forward().Scale(radius)
	s.arc(a, x, y, 1, segments, color)
	if a != b {
		s.arc(b, x, y, 1, segments, color)
		for _, side := range [...]Vector3{x, y, x.Invert(), y.Invert()} {
			s.line(a.Add(side), b.Add(side), color)
		}
	}
	for _, side := range [...]Vector3{x, y} {
		s.arc(a, side, along.Invert(), 0.5, segments/2, color)
		s.arc(b, side, along, 0.5, segments/2, color)
	}
}
