// Package view holds the geometry of a point of view: its frustum, sizes on the screen, the turn of
// billboards, and the depth bias of lines.
package view

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A View is a camera or a light, as it looks at the world.
type View struct {
	Eye        space.Affine // From view space to the world: a rotation and a translation, no scale.
	Projection pipeline.Projection
}

// Frustum returns what the view sees, in world space.
func (v *View) Frustum() space.Frustum {
	frustum := v.Projection.Frustum()
	return frustum.Transformed(&v.Eye)
}

// Depth returns how far a point in the world lies along the view.
func (v *View) Depth(p geom.Vector3) float32 { return v.Eye.Origin.Sub(p).Dot(v.Eye.Z) }

// ToEye returns a vector from a point towards the eye, of any length.
func (v *View) ToEye(p geom.Vector3) geom.Vector3 {
	if v.Projection.Orthographic {
		return v.Eye.Z
	}
	return v.Eye.Origin.Sub(p)
}

// W returns the divisor of the perspective divide at a point: its depth, but no less than the near
// plane's. In an orthographic view it is 1.
func (v *View) W(p geom.Vector3) float32 {
	if v.Projection.Orthographic {
		return 1
	}
	return max(v.Depth(p), v.Projection.Near)
}

// ScreenSize returns a sphere's diameter as a fraction of the picture's height. In perspective the sphere
// is taken to be straight ahead, so that turning the camera changes nothing.
func (v *View) ScreenSize(s space.Sphere) float32 {
	size := 2 * s.Radius * v.Projection.PixelsPerUnit / float32(v.Projection.Height)
	if v.Projection.Orthographic {
		return size
	}
	return size / max(s.Center.Distance(v.Eye.Origin), v.Projection.Near)
}

// ReconstructionError bounds how far outside a box in the world the positions of its pixels may be. Snapping moves a surface
// across the screen, a depth offset slides it along the lines of sight, and float32 rounds it.
func (v *View) ReconstructionError(box *geom.Box, depthOffset float32) float32 {
	p := &v.Projection
	reach := box.Max.Sub(v.Eye.Origin).Max(v.Eye.Origin.Sub(box.Min))
	pixel, slant := 1/p.PixelsPerUnit, float32(1)
	if !p.Orthographic {
		slant += float32(p.Width+p.Height) * pixel / 2
		pixel *= min(reach.X+reach.Y+reach.Z, p.Far)
	}
	eye := v.Eye.Origin.Abs()
	return (p.Snap+0.25)*pixel + max(depthOffset, -depthOffset)*slant + 1e-6*(eye.X+eye.Y+eye.Z)
}

// Reach returns how far from the eye the corners of the far plane are.
func (v *View) Reach() float32 {
	p := &v.Projection
	corner := geom.NewVector3(float32(p.Width), float32(p.Height), 0).Scale(0.5 / p.PixelsPerUnit)
	if !p.Orthographic {
		corner = corner.Scale(p.Far)
	}
	return corner.Add(geom.Vector3{Z: p.Far}).Magnitude()
}

// BoundingSphere returns the smallest sphere around the part of the frustum that lies within a distance
// of the eye. A distance of 0 means the far plane's.
func (v *View) BoundingSphere(distance float32) space.Sphere {
	p := &v.Projection
	if !(distance > 0 && distance < p.Far) {
		distance = p.Far
	}
	ahead := func(depth, radius float32) space.Sphere {
		return space.Sphere{Center: v.Eye.Origin.Sub(v.Eye.Z.Scale(depth)), Radius: radius}
	}
	// In perspective, half the diagonal is the tangent of the angle from the axis to a corner.
	halfDiagonal := float32(math.Hypot(float64(p.Width), float64(p.Height))) / 2 / p.PixelsPerUnit
	if p.Orthographic {
		return ahead((p.Near+distance)/2, geom.NewVector3(halfDiagonal, (distance-p.Near)/2, 0).Magnitude())
	}
	cos := 1 / geom.NewVector3(halfDiagonal, 1, 0).Magnitude()
	if halfDiagonal < 1 { // A narrow cone: the sphere passes through its apex.
		return ahead(distance/2/cos, distance/2/cos)
	}
	return ahead(distance*cos, distance*cos*halfDiagonal)
}
