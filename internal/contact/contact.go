// Package contact is the narrow phase of the physics. It finds contact manifolds: where two shapes touch, or are about to.
//
// Every convex shape is a hull, a segment or a point, with a radius. GJK finds the axis that separates two, and clipping the faces
// that meet on it gives the points. Contacts are speculative: they are found up to a step ahead, by conservative advancement
// where shapes are fast, and the solver lets each gap close and no more. That is the continuous collision detection too.
package contact

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

type vec = geom.Vector3

const (
	// Margin is the gap within which shapes at rest have a contact.
	Margin = 0.02

	// slop is the overlap that only grazes.
	slop = 0.003
)

// A Convex is all that is within a radius of a core.
type Convex struct {
	convex.Hull
	Radius float32

	Middle       vec
	Inner, Outer float32 // The radii about that of a sphere inside it and one around it.
}

// NewConvex returns the shape around a core.
func NewConvex(core *convex.Hull, radius float32) Convex {
	c := Convex{Hull: *core, Radius: radius, Middle: core.Middle()}
	for _, v := range core.Vertices {
		c.Outer = max(c.Outer, v.Distance(c.Middle))
	}
	for i, f := range core.Faces {
		if depth := f.Offset - f.Normal.Dot(c.Middle); i == 0 || depth < c.Inner {
			c.Inner = depth
		}
	}
	c.Inner, c.Outer = c.Inner+radius, c.Outer+radius
	return c
}

// A Point is one of a manifold's, on each shape's surface.
type Point struct {
	OnA, OnB   vec
	Separation float32
}

// A Manifold is up to four points that share a normal.
type Manifold struct {
	Normal vec // From A to B.
	Count  int
	Points [4]Point
}

// A Motion is what shape B is expected to do in a step, as A sees it.
type Motion struct {
	Move   vec
	Margin float32 // [Margin], and as much as turning may add.
}

// A Finder has the memory for one goroutine's work. The zero value is ready.
type Finder struct {
	pair
	polygons, clipped [2][]vec
	points            []Point
	meshMemory
}

// Between finds the manifold of two shapes, in A's space, which bToA takes B to. It returns a gap that they are at least apart by.
// The cache is the pair's own. If A is still, B slides onto it from a level neighbour without a bump.
func (f *Finder) Between(m *Manifold, a, b *Convex, bToA *space.Affine, motion Motion, cache *Cache, still bool) (gap float32) {
	f.pair = pair{a: a, b: b, bToA: *bToA, cache: cache}
	m.Count = 0
	axis, gap, meets := f.approach(motion)
	if !meets {
		return gap
	}
	if still {
		f.preferGrazedFace(&axis, motion.Move)
	}
	f.points = f.appendPoints(f.points[:0], &axis, motion)
	m.fill(axis.normal, f.points)
	return gap
}

// fill keeps the deepest of some points, and the three that span the most area with it.
func (m *Manifold) fill(normal vec, points []Point) {
	m.Normal, m.Count = normal, copy(m.Points[:], points)
	if len(points) <= len(m.Points) {
		return
	}
	p := &m.Points
	keep := func(slot int, score func(*Point) float32) (best float32) {
		best = -math.MaxFloat32
		for i := range points {
			if s := score(&points[i]); s > best {
				p[slot], best = points[i], s
			}
		}
		return best
	}
	area := func(a, b, c *Point) float32 { return b.OnB.Sub(a.OnB).Cross(c.OnB.Sub(a.OnB)).Dot(normal) }
	keep(0, func(q *Point) float32 { return -q.Separation })
	keep(1, func(q *Point) float32 { return q.OnB.DistanceSquared(p[0].OnB) })
	least := 1e-3 * p[0].OnB.DistanceSquared(p[1].OnB)
	if m.Count = 2; keep(2, func(q *Point) float32 { return simd.Abs(area(&p[0], &p[1], q)) }) <= least {
		return
	}
	if area(&p[0], &p[1], &p[2]) > 0 {
		p[0], p[1] = p[1], p[0]
	}
	if m.Count = 3; keep(3, func(q *Point) float32 {
		return max(area(&p[0], &p[1], q), area(&p[1], &p[2], q), area(&p[2], &p[0], q))
	}) > least {
		m.Count = 4
	}
}

// unit returns v at length 1, or zero.
func unit(v vec) vec { return v.Scale(1 / float32(math.Sqrt(float64(v.Dot(v)+1e-37)))) }
