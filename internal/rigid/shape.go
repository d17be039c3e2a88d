package rigid

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/space"
)

// A Combine is a rule for two surfaces' values. Of two rules the lower wins, but for the first, which yields to any.
type Combine uint8

// The rules.
const (
	Unset Combine = iota
	Average
	Minimum
	Maximum
	Multiply
)

func combine(a, b float32, ofA, ofB Combine) float32 {
	switch min(ofA-1, ofB-1) + 1 {
	case Minimum:
		return min(a, b)
	case Maximum:
		return max(a, b)
	case Multiply:
		return a * b
	}
	return (a + b) / 2
}

// A Surface is what a shape is made of, and what it collides with.
type Surface struct {
	Friction, StaticFriction, Restitution float32
	FrictionRule, RestitutionRule         Combine
	Categories, Ignores                   uint32
}

// A Shape is a convex shape or, if its body is not dynamic, a mesh. It is in its body's space, and does not change while it has one.
type Shape struct {
	tight, fat geom.Box // In the world: around where it may go in this step, and what the broad phase has.
	body       *Body
	Convex     contact.Convex
	Mesh       *collide.Mesh
	MeshToBody space.Affine
	Surface
	Owner any

	core    geom.Box // In its body's space, without its radius.
	id      int32
	escaped bool // From its fat box.
	moved   bool // The broad phase has yet to look at its fat box.
}

// AddShape gives a body a shape. Refresh the body afterwards.
func (w *World) AddShape(b *Body, s *Shape) {
	if s.body, s.core = b, s.Convex.Bounds(); s.Mesh != nil {
		box := s.Mesh.Bounds()
		s.core = s.MeshToBody.Box(&box)
	}
	b.shapes = append(b.shapes, s)
	w.broad.add(s)
}

// RemoveShape takes a shape from its body for good, and wakes what it touches. Refresh the body afterwards.
func (w *World) RemoveShape(s *Shape) {
	b := s.body
	for _, p := range slices.Backward(b.pairs) {
		if p.a == s || p.b == s {
			if len(p.manifolds) > 0 {
				w.Wake(p.other(b))
			}
			w.removePair(p)
		}
	}
	i := slices.Index(b.shapes, s)
	b.shapes = slices.Delete(b.shapes, i, i+1)
	w.broad.remove(s)
}

// Bounds returns a box in the world around the shape, outside which it has no neighbours.
func (s *Shape) Bounds() geom.Box { return s.fat }

// Isolated reports whether nothing is near the body.
func (b *Body) Isolated() bool { return len(b.pairs) == 0 }

// fitBoxes updates the tight box. It renews the fat one if that is forced, too small or far too large, and reports whether it did.
func (s *Shape) fitBoxes(force bool) (renewed bool) {
	const stepsAhead, mostPadding = 4, 0.08
	b := s.body
	here := space.Pad(b.frame.Box(&s.core), s.Convex.Radius+contact.Margin/2+b.swing)
	s.tight = stretched(here, b.move)
	fat := space.Pad(stretched(here, b.move.Scale(stepsAhead)), min(b.extent/4, mostPadding))
	if renewed = force || !encloses(&s.fat, &s.tight) || s.fat.Size().MagnitudeSquared() > 3*fat.Size().MagnitudeSquared(); renewed {
		s.fat = fat
	}
	return renewed
}

func stretched(box geom.Box, by vec) geom.Box {
	size := by.Abs()
	return geom.Box{Min: box.Min.Add(by.Sub(size).Scale(0.5)), Max: box.Max.Add(by.Add(size).Scale(0.5))}
}

func encloses(outer, inner *geom.Box) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}
