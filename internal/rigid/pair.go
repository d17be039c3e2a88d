package rigid

import (
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/simd"
)

// A pair is two shapes whose fat boxes touch. B's body is dynamic.
type pair struct {
	a, b         *Shape
	bodyA, bodyB *Body
	manifolds    []manifold

	gap        float32 // They are at least this far apart.
	parted     bool    // Their fat boxes have.
	recyclable bool
	touching   bool // As the last event had it.
	found      Pose // B's, relative to A's, when the manifolds were.

	friction, staticFriction, restitution float32

	activeAt, atA, atB int32 // Its places in the lists, the first from 1.
	first              [1]manifold
	cache              contact.Cache

	near      geom.Box // For a mesh: a box in A's space, and the triangles in that.
	triangles []int32
}

// Pairs and bodies lie scattered over the heap, so a loop over many prefetches the parts that it reads, so many ahead.
const (
	prefetchDistance = 8
	pairHead         = unsafe.Offsetof(pair{}.first)
	bodyHead         = unsafe.Offsetof(Body{}.Velocity)
)

func prefetch[T pair | manifold | Shape | Body](p *T, bytes uintptr) {
	simd.Prefetch(unsafe.Pointer(p), bytes)
}

// A manifold is kept in its bodies' own spaces, so that it can follow them. Its impulses warm start the next step.
type manifold struct {
	normal   vec // A's.
	count    int32
	points   [4]manifoldPoint
	friction vec // In the world.
	twist    float32
}

type manifoldPoint struct {
	onA, onB vec // From the centres of mass.
	impulse  float32
}

func (p *pair) other(b *Body) *Body {
	if p.bodyA == b {
		return p.bodyB
	}
	return p.bodyA
}

func (w *World) addPair(a, b *Shape) {
	if b.body.Kind != Dynamic || a.body.Kind == Dynamic && a.Convex.Outer < b.Convex.Outer {
		a, b = b, a
	}
	p := w.takeSpare()
	*p = pair{
		a: a, b: b, bodyA: a.body, bodyB: b.body, atA: int32(len(a.body.pairs)), atB: int32(len(b.body.pairs)),
		manifolds: p.manifolds[:0], triangles: p.triangles, near: geom.EmptyBox(),
		friction:       combine(a.Friction, b.Friction, a.FrictionRule, b.FrictionRule),
		staticFriction: combine(a.StaticFriction, b.StaticFriction, a.FrictionRule, b.FrictionRule),
		restitution:    combine(a.Restitution, b.Restitution, a.RestitutionRule, b.RestitutionRule),
	}
	a.body.pairs, b.body.pairs = append(a.body.pairs, p), append(b.body.pairs, p)
	w.activate(p)
}

func (w *World) takeSpare() *pair {
	if len(w.spare) == 0 {
		slab := make([]pair, 16+len(w.active)/4)
		for i := len(slab) - 1; i >= 0; i-- {
			slab[i].manifolds, w.spare = slab[i].first[:0], append(w.spare, &slab[i])
		}
	}
	p := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	return p
}

func (w *World) activate(p *pair) {
	if p.activeAt == 0 {
		w.active = append(w.active, p)
		p.activeAt = int32(len(w.active))
	}
}

func (w *World) deactivate(p *pair) {
	if last := len(w.active) - 1; p.activeAt != 0 {
		w.active[p.activeAt-1], w.active[last].activeAt = w.active[last], p.activeAt
		w.active, p.activeAt = w.active[:last], 0
	}
}

func (w *World) removePair(p *pair) {
	w.release(p)
	w.deactivate(p)
	p.bodyA.dropPair(p.atA)
	p.bodyB.dropPair(p.atB)
	p.a, p.b, p.bodyA, p.bodyB = nil, nil, nil, nil
	w.spare = append(w.spare, p)
}

func (b *Body) dropPair(at int32) {
	last := b.pairs[len(b.pairs)-1]
	if b.pairs[at], b.pairs = last, b.pairs[:len(b.pairs)-1]; last.bodyA == b {
		last.atA = at
	} else {
		last.atB = at
	}
}
