package rigid

import (
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/contact"
)

// Speculative contacts guard the path that a body was on as the step began. One that is struck or deflected leaves that path, so its
// move is cast against the static shapes afterwards, and cut short if it would pass through one. The next step has the contact.

// backstop returns as much of a dynamic body's move as it can make.
func (w *World) backstop(memory *worker, b *Body, moved vec) vec {
	along := moved.Dot(b.move) / (b.move.Dot(b.move) + 1e-12)
	if along < 0 {
		along = 0
	} else if along > 1 {
		along = 1
	}
	strayed := moved.DistanceSquared(b.move.Scale(along))
	for i := 0; strayed > contact.Margin*contact.Margin && i < len(b.shapes); i++ {
		if s := b.shapes[i]; strayed > s.Convex.Inner*s.Convex.Inner {
			moved = w.castMiddle(memory, s, moved)
		}
	}
	return moved
}

// castMiddle shortens a shape's move so that its middle stays its inner radius short of any static shape.
func (w *World) castMiddle(memory *worker, s *Shape, move vec) vec {
	ray := collide.RayCast(collide.Widen(s.body.frame.Point(s.Convex.Middle)), collide.Widen(move))
	volume, earliest := ray.Bounds(), collide.NoHit()
	if !volume.Valid() {
		return move
	}
	memory.ids = volume.AppendCandidates(memory.ids[:0], &w.broad.trees[0])
	for _, id := range memory.ids {
		other := w.broad.shapes[id]
		target, hit := other.collider(), earliest
		if mayCollide(s, other) && memory.query.Cast(&ray, &target, &hit) && (other.Mesh != nil || !hit.BackFace) {
			earliest = hit
		}
	}
	if earliest.Fraction == 1 {
		return move
	}
	return move.Scale(max(float32(earliest.Fraction)-s.Convex.Inner/length(move), 0))
}

// collider returns the shape in the world.
func (s *Shape) collider() collide.Collider {
	frame, v := &s.body.frame, s.Convex.Vertices
	switch {
	case s.Mesh != nil:
		c := collide.Collider{Mesh: s.Mesh}
		c.World.Concat(&s.MeshToBody, frame)
		return c
	case len(s.Convex.Faces) > 0:
		return collide.Collider{Convex: collide.Polytope(&s.Convex.Hull, frame)}
	}
	return collide.Collider{Convex: collide.Capsule(collide.Widen(frame.Point(v[0])), collide.Widen(frame.Point(v[len(v)-1])), float64(s.Convex.Radius))}
}
