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

// reversed returns how the other part stands to the one.
func (r relation) reversed() relation {
	return [...]relation{crossing, apart, behind, inFront, inside, around}[r]
}

// relate compares two boxes in view space: by the separating axis test, and then for containment.
func relate(a, b *space.OBB, orthographic bool) relation {
	smaller := min(a.Radius(), b.Radius())
	s := separation{a: a, b: b, orthographic: orthographic, tolerance: contactTolerance(a, b)}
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

// contactTolerance allows for rounding between parts that touch, as a boat does the water.
func contactTolerance(a, b *space.OBB) float32 {
	return 1e-3*min(a.Radius(), b.Radius()) + 1e-6*max(a.Center.Magnitude(), b.Center.Magnitude())
}

// eyeAlong returns how far the eye lies along a unit vector in view space.
func eyeAlong(normal geom.Vector3, orthographic bool) float32 {
	const veryFar = 1e30
	if orthographic {
		return normal.Z * veryFar
	}
	return 0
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
	eye := eyeAlong(normal, s.orthographic)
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

// separateByVertices looks for a face of a large box that all of a small item's vertices lie beyond, though the
// corners of its box do not: those of a ball's box dip through the floor that it rolls on. It returns the item's relation.
func (o *blendOrder) separateByVertices(item *Item, small, large *space.OBB) relation {
	if item.Deformation != nil {
		return crossing
	}
	var modelView space.Affine
	o.view.modelView(&modelView, &item.World)
	tolerance := contactTolerance(small, large)
	for axis := range large.Axes {
		normal := large.FaceNormal(axis)
		if normal.Dot(small.Center.Sub(large.Center)) < 0 {
			normal = normal.Invert()
		}
		face := normal.Dot(large.Center) + large.Extent(normal)
		plane := space.Plane{Normal: normal, Offset: tolerance - face}
		if !(normal.Dot(small.Center) > face+tolerance && o.keepsVertices(plane.ToLocal(&modelView), item.Geometry)) {
			continue
		}
		if eyeAlong(normal, o.view.orthographic) > face {
			return inFront
		}
		return behind
	}
	return crossing
}

// keepsVertices reports whether a plane keeps all of a geometry, if the budget lasts long enough to tell.
func (o *blendOrder) keepsVertices(plane space.Plane, g *Geometry) bool {
	for i := range g.clusters {
		c := &g.clusters[i]
		for k := range c.blocks {
			if o.budget <= 0 {
				return false
			}
			o.budget -= blockCost
			b := &c.blocks[k]
			for lane := range min(lanes, len(c.members)-k*lanes) {
				if plane.Distance(geom.NewVector3(b.x[lane], b.y[lane], b.z[lane])) < 0 {
					return false
				}
			}
		}
	}
	return true
}
