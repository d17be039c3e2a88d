package geom

import "math"

// A Box is an axis-aligned bounding box (AABB), given by two corners.
type Box struct{ Min, Max Vector3 }

// EmptyBox returns a box that holds nothing, to be grown with Include and Union.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Vector3{far, far, far}, Vector3{-far, -far, -far}}
}

// IsEmpty reports whether b holds no point at all.
func (b Box) IsEmpty() bool {
	return !(b.Min.X <= b.Max.X) || !(b.Min.Y <= b.Max.Y) || !(b.Min.Z <= b.Max.Z)
}

// Center returns the centre of b.
func (b Box) Center() Vector3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns b's width, height and depth.
func (b Box) Size() Vector3 { return b.Max.Sub(b.Min) }

// Include returns the smallest box that holds b and the point p.
func (b Box) Include(p Vector3) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Contains reports whether the point p is inside b or on its surface.
func (b Box) Contains(p Vector3) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// ClosestPoint returns the point of b that is nearest to p.
func (b Box) ClosestPoint(p Vector3) Vector3 { return p.Max(b.Min).Min(b.Max) }
