package space

import "github.com/facet3d/facet/geom"

// A Sphere is a bounding sphere. Unlike a box, it keeps its size as its contents turn. One of no
// radius holds nothing.
type Sphere struct {
	Center geom.Vector3
	Radius float32
}

// BoundingSphere returns a sphere around the transformed box, or none if that is empty or infinite.
func (a *Affine) BoundingSphere(box geom.Box) Sphere {
	if box.IsEmpty() || !box.Size().IsFinite() {
		return Sphere{}
	}
	return a.Sphere(Sphere{box.Center(), box.Size().Magnitude() / 2})
}

// Sphere returns a sphere around the transformed s.
func (a *Affine) Sphere(s Sphere) Sphere { return Sphere{a.Point(s.Center), s.Radius * a.MaxScale()} }

// Union returns the smallest sphere around two.
func (s Sphere) Union(t Sphere) Sphere {
	distance := s.Center.Distance(t.Center)
	switch {
	case !(t.Radius > 0) || s.Radius > 0 && s.Radius >= distance+t.Radius:
		return s
	case s.Radius == 0 || t.Radius >= distance+s.Radius:
		return t
	}
	radius := (s.Radius + distance + t.Radius) / 2
	return Sphere{s.Center.Lerp(t.Center, (radius-s.Radius)/distance), radius}
}
