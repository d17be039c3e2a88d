package rigid

import (
	"math"

	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/space"
)

type narrowPhase World

func (w *narrowPhase) DoRange(worker, _, first, end int) {
	for i, p := range w.active[first:end] {
		next := w.active[min(first+i+prefetchDistance/2, end-1)]
		prefetch(w.active[min(first+i+prefetchDistance, end-1)], pairHead)
		prefetch(next.a, 64)
		prefetch(next.b, 64)
		if next.recyclable {
			prefetch(next.bodyA, bodyHead)
			prefetch(next.bodyB, bodyHead)
		}
		p.update(w.workers[worker])
	}
}

// update brings the manifolds up to date, as cheaply as it can.
func (p *pair) update(w *worker) {
	if !bvh.Touch(&p.a.tight, &p.b.tight) {
		p.parted = !bvh.Touch(&p.a.fat, &p.b.fat)
		p.manifolds, p.gap, p.recyclable = p.manifolds[:0], 0, false
		return
	}
	a, b := p.bodyA, p.bodyB
	if p.gap -= a.travel + a.overshoot + b.travel + b.overshoot; p.gap > contact.Margin {
		return
	}
	move, swing := b.move.Sub(a.move), a.swing+b.swing
	now := Pose{a.toLocal(b.pose.Position.Sub(a.pose.Position)), b.pose.Rotation.Mult(a.pose.Rotation.Inverted())}
	tolerance := min(contact.Margin/2, p.b.Convex.Inner/16)
	if p.a.Convex.Radius+p.b.Convex.Radius > 0 { // A point that turned with what rolls would fall behind, and drive it on.
		tolerance = 1e-5
	}
	slow := length(move)+swing < contact.Margin/2
	if p.recyclable && slow && drift(&p.found, &now, b.extent) < tolerance {
		return
	}
	p.found, p.recyclable = now, true
	if p.a.Mesh != nil {
		p.collideMesh(w, contact.Motion{Move: b.toLocal(move), Margin: contact.Margin + swing})
		return
	}
	bToA := a.relativeFrame(b)
	w.manifolds = append(w.manifolds[:0], contact.Manifold{})
	motion := contact.Motion{Move: a.toLocal(move), Margin: contact.Margin + swing}
	p.gap = w.finder.Between(&w.manifolds[0], &p.a.Convex, &p.b.Convex, &bToA, motion, &p.cache, a.Kind != Dynamic) - a.travel - b.travel
	if w.manifolds[0].Count == 0 {
		p.manifolds = p.manifolds[:0]
		return
	}
	p.gap = 0
	p.adopt(w.manifolds, nil, &bToA)
}

// drift returns about how far any point of a body of some extent is from where it was. While that is little, its manifolds are
// recycled: they follow the bodies, and are not found again.
func drift(was, now *Pose, extent float32) float32 {
	p, q := was.Rotation, now.Rotation
	chord := quat{X: p.X - q.X, Y: p.Y - q.Y, Z: p.Z - q.Z, W: p.W - q.W}
	return length(now.Position.Sub(was.Position)) + 2*extent*float32(math.Sqrt(float64(chord.Dot(chord))))
}

// relativeFrame returns the transform from another body's space to b's.
func (b *Body) relativeFrame(other *Body) space.Affine {
	f := &other.frame
	return space.Affine{X: b.toLocal(f.X), Y: b.toLocal(f.Y), Z: b.toLocal(f.Z), Origin: b.toLocal(f.Origin.Sub(b.frame.Origin))}
}

func (p *pair) collideMesh(w *worker, motion contact.Motion) {
	a, b := p.bodyA, p.bodyB
	bToA := a.relativeFrame(b)
	reach := stretched(space.Pad(bToA.Box(&p.b.core), p.b.Convex.Radius+motion.Margin), bToA.Direction(motion.Move))
	if !encloses(&p.near, &reach) {
		p.near = space.Pad(reach, p.b.Convex.Outer/4)
		toMesh, _ := p.a.MeshToBody.Inverse()
		box := toMesh.Box(&p.near)
		p.triangles = p.a.Mesh.BVH().AppendOverlapping(p.triangles[:0], &box)
	}
	meshToB := b.relativeFrame(a)
	meshToB.Concat(&p.a.MeshToBody, &meshToB)
	w.manifolds = w.finder.AppendWithMesh(w.manifolds[:0], p.a.Mesh, p.triangles, &meshToB, &p.b.Convex, motion)
	p.adopt(w.manifolds, &bToA, nil)
}

// adopt replaces the manifolds with some that are in B's space or in A's, so that one of the transforms from B to A is nil.
func (p *pair) adopt(found []contact.Manifold, fromB, fromA *space.Affine) {
	var memory [contact.MaxManifolds]manifold
	old := memory[:copy(memory[:], p.manifolds)]
	p.manifolds = p.manifolds[:0]
	for i := range found {
		p.manifolds = append(p.manifolds, manifold{normal: found[i].Normal, count: int32(found[i].Count)})
		m := &p.manifolds[i]
		if fromB != nil {
			m.normal = fromB.Direction(m.normal)
		}
		for k, point := range found[i].Points[:m.count] {
			if fromB != nil {
				point.OnA = fromB.Point(point.OnA)
			} else {
				point.OnB = fromA.TransposedDirection(point.OnB.Sub(fromA.Origin))
			}
			m.points[k] = manifoldPoint{onA: point.OnA.Sub(p.bodyA.centre), onB: point.OnB.Sub(p.bodyB.centre)}
		}
	}
	for i := range old {
		old[i].warmStart(p.manifolds)
	}
}

// warmStart gives a manifold's impulses to the successor whose normal is most like its own, each to the nearest point.
func (m *manifold) warmStart(successors []manifold) {
	var successor *manifold
	likeness := float32(0.9)
	for i := range successors {
		if cosine := successors[i].normal.Dot(m.normal); cosine > likeness {
			successor, likeness = &successors[i], cosine
		}
	}
	if successor == nil {
		return
	}
	successor.friction, successor.twist = successor.friction.Add(m.friction), successor.twist+m.twist
	for _, point := range m.points[:m.count] {
		nearest, least := 0, float32(math.MaxFloat32)
		for k := range successor.points[:successor.count] {
			if distance := successor.points[k].onB.DistanceSquared(point.onB); distance < least {
				nearest, least = k, distance
			}
		}
		successor.points[nearest].impulse += point.impulse
	}
}
