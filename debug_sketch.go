package facet

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A sketch gathers the debug lines that a viewer can see, in the world.
type sketch struct {
	viewer     viewer
	frustum    space.Frustum
	override   Color // Or zero.
	markerSize float32
	onTop      bool

	lines []Line
	slots []int32 // A stack of the lists being gone through.
}

// line adds a segment, brought nearer by enough to show on a surface that faces the viewer.
func (s *sketch) line(from, to Vector3, color Color) { s.liftedLine(from, to, color, 0) }

// liftedLine adds a segment that is brought nearer by lift, as [viewer.raise] takes it.
func (s *sketch) liftedLine(from, to Vector3, color Color, lift float32) {
	box := Box{Min: from, Max: from}.Include(to)
	if !from.Add(to).IsFinite() || !s.frustum.IntersectsBox(&box) {
		return
	}
	// The cap keeps the edges of a triangle that is seen edge on from coming through what hides it.
	const leastPixels, mostPixels = 0.25, 12
	pixel := s.pixelLift(from.Lerp(to, 0.5))
	if s.onTop || s.viewer.raise(&from, &to, min(lift, mostPixels*pixel)+leastPixels*pixel) {
		s.lines = append(s.lines, Line{From: from, To: to, Color: cmp.Or(s.override, color)})
	}
}

// pixelLift returns the lift that moves a point by as much as a pixel is wide there.
func (s *sketch) pixelLift(at Vector3) float32 {
	return 1 / (s.viewer.projection.PixelsPerUnit * s.shrinking(at))
}

// shrinking returns how many times smaller perspective makes things at a point.
func (s *sketch) shrinking(at Vector3) float32 {
	if s.viewer.projection.Orthographic {
		return 1
	}
	return max(s.viewer.depth(at), s.viewer.projection.Near)
}

// markerLength returns the size of a marker at a point, in world units.
func (s *sketch) markerLength(at Vector3) float32 {
	return s.markerSize * s.shrinking(at) / s.viewer.projection.PixelsPerUnit
}

// mark adds a diamond that faces the viewer.
func (s *sketch) mark(at Vector3, color Color) {
	radius := s.markerLength(at) / 2
	s.arc(at, s.viewer.eye.X.Scale(radius), s.viewer.eye.Y.Scale(radius), 1, 4, color)
}

// arc adds some turns of the ellipse that starts at centre+x and heads for centre+y.
func (s *sketch) arc(centre, x, y Vector3, turns float64, segments int, color Color) {
	from := centre.Add(x)
	for i := range segments {
		sin, cos := math.Sincos(2 * math.Pi * turns * float64(i+1) / float64(segments))
		to := centre.Add(x.Scale(float32(cos))).Add(y.Scale(float32(sin)))
		s.line(from, to, color)
		from = to
	}
}

// hexahedron adds the twelve edges of a box or a frustum, given the corner at shares of 0 or 1 along
// each of its axes.
func (s *sketch) hexahedron(corner func(share Vector3) Vector3, color Color) {
	var corners [8]Vector3
	for i := range corners {
		corners[i] = corner(NewVector3(float32(i&1), float32(i>>1&1), float32(i>>2)))
		for axis := 1; axis <= i; axis *= 2 {
			if i&axis != 0 {
				s.line(corners[i-axis], corners[i], color)
			}
		}
	}
}

// triangle adds the edges of a triangle, clear of the surface that it may be drawn as.
func (s *sketch) triangle(a, b, c Vector3, color Color) {
	lift := s.viewer.liftFrom(&space.Affine{X: b.Sub(a), Z: c.Sub(a), Origin: a}, 1)
	s.liftedLine(a, b, color, lift)
	s.liftedLine(b, c, color, lift)
	s.liftedLine(c, a, color, lift)
}

// wireframe leaves out the triangles that face away, if they are not drawn either.
func (s *sketch) wireframe(patch *pipeline.Patch, doubleSided bool) {
	for _, t := range patch.Triangles {
		a := patch.Positions[t[0]]
		b := patch.Positions[t[1]]
		c := patch.Positions[t[2]]
		towardsEye := s.viewer.eye.Origin.Sub(a)
		if s.viewer.projection.Orthographic {
			towardsEye = s.viewer.eye.Z
		}
		if doubleSided || b.Sub(a).Cross(c.Sub(a)).Dot(towardsEye) > 0 {
			s.triangle(a, b, c, white())
		}
	}
}

func (s *sketch) normals(patch *pipeline.Patch) {
	for i, p := range patch.Positions {
		s.line(p, p.Add(patch.Normals[i].Scale(s.markerLength(p))), Color{0.4, 0.6, 1, 1})
	}
}
