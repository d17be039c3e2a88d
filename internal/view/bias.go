package view

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// SlopeBias returns the slope-scaled depth bias that keeps a line of some width, in pixels, in front of
// the XZ plane of a transform. It is in 1/depth in perspective, and otherwise in depth. Either is linear
// on the screen, so one amount clears the whole plane; a fixed distance would be too much close by and
// too little at a grazing angle.
func (v *View) SlopeBias(plane *space.Affine, width float32) float32 {
	normal := plane.Z.Cross(plane.X).Unit()
	rise := normal.Cross(v.Eye.Z).Magnitude() * (0.75*max(width, 1) + 0.25) / v.Projection.PixelsPerUnit
	facing := copySign(normal.Dot(v.ToEye(plane.Origin)), 1)
	if v.Projection.Orthographic {
		return rise / max(facing, 0.02) // Edge on, it would have no limit.
	}
	return rise / max(facing, v.Projection.Near)
}

// BiasSegment clips a segment to the near and far planes, and reports whether any is left. It moves that
// towards the eye by a bias as SlopeBias gives it, along the lines of sight, so it covers the same pixels.
func (v *View) BiasSegment(a, b *geom.Vector3, bias float32) bool {
	from, to := *a, *b
	start := v.Depth(from)
	end := v.Depth(to)
	if max(start, end) < v.Projection.Near || min(start, end) > v.Projection.Far {
		return false
	}
	biased := func(p geom.Vector3, depth float32) geom.Vector3 {
		clipped := min(max(depth, v.Projection.Near), v.Projection.Far)
		if clipped != depth {
			p = from.Lerp(to, (clipped-start)/(end-start))
		}
		if v.Projection.Orthographic {
			return p.Add(v.Eye.Z.Scale(bias))
		}
		return v.Eye.Origin.Lerp(p, 1/(1+bias*clipped))
	}
	*a = biased(from, start)
	*b = biased(to, end)
	return true
}
