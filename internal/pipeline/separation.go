package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A relation says how one blended part stands to another, as the eye sees them.
type relation uint8

const (
	crossing relation = iota // No plane parts them. They may be coplanar.
	apart                    // Neither can hide the other.
	inFront
	behind
	around // It contains the other.
	inside
)

// relate compares two boxes in view space: by the separating axis test, and then for containment.
func relate(a, b *space.OBB, orthographic bool) relation {
	// Parts that touch, as a boat does the water, are parted by a plane but for rounding.
	smaller := min(a.Radius(), b.Radius())
	s := separation{a: a, b: b, orthographic: orthographic}
	s.tolerance = 1e-3*smaller + 1e-6*max(a.Center.Magnitude(), b.Center.Magnitude())
	for axis := range 3 {
		s.try(a.FaceNormal(axis))
		s.try(b.FaceNormal(axis))
	}
	if s.found != crossing {
		return s.found
	}
	if a.Radius() > smaller+s.tolerance && a.Encloses(b, s.tolerance) {
		return around
	}
	if b.Radius() > smaller+s.tolerance && b.Encloses(a, s.tolerance) {
		return inside
	}
	for i := 0; i < 9 && s.found == crossing; i++ {
		s.try(a.Axes[i/3].Cross(b.Axes[i%3]).Unit())
	}
	return s.found
}

// A separation is the search for planes between two boxes. As in a BSP tree, the box on the eye's side of one is in front.
type separation struct {
	a, b         *space.OBB
	orthographic bool
	tolerance    float32
	found        relation // Of a to b.
}

// try looks for a plane with a unit normal. Two planes that disagree show that the boxes do not overlap on the screen.
func (s *separation) try(normal geom.Vector3) {
	if normal.Dot(s.b.Center.Sub(s.a.Center)) < 0 {
		normal = normal.Invert()
	}
	a := normal.Dot(s.a.Center)
	b := normal.Dot(s.b.Center)
	endOfA := a + s.a.Extent(normal)
	startOfB := b - s.b.Extent(normal)
	if !(b-a > s.tolerance && endOfA <= startOfB+s.tolerance) {
		return
	}
	var eye float32
	if s.orthographic {
		const veryFar = 1e30
		eye = normal.Z * veryFar
	}
	verdict := apart
	if eye < endOfA {
		verdict = inFront
	} else if eye > startOfB {
		verdict = behind
	}
	if s.found != crossing && s.found != verdict {
		verdict = apart
	}
	s.found = verdict
}
