// Package debugdraw makes the lines and the text of debug drawing.
package debugdraw

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/view"
)

// A Color is sRGB with straight alpha.
type Color struct{ R, G, B, A float32 }

// A Line is a segment in world space.
type Line struct {
	From, To geom.Vector3
	Color    Color
}

// A Style says how a list's lines look.
type Style struct {
	Color      Color   // Replaces every line's own, unless it is zero.
	MarkerSize float32 // In pixels.
	OnTop      bool    // The lines will be drawn with no depth test, so they need no depth bias.
}

// A List gathers the debug lines that a view can see. The zero value is ready for Reset.
type List struct {
	Lines   []Line
	Frustum space.Frustum // The view's.

	view  view.View
	style Style
}

// Reset empties the list for another view.
func (l *List) Reset(v view.View, style Style) {
	*l = List{Lines: l.Lines[:0], Frustum: v.Frustum(), view: v, style: style}
}

// Line adds a segment, with enough depth bias to show on a surface that faces the view.
func (l *List) Line(from, to geom.Vector3, color Color) { l.biasedLine(from, to, color, 0) }

// biasedLine adds a segment with a further bias, as [view.View.BiasSegment] takes it.
func (l *List) biasedLine(from, to geom.Vector3, color Color, bias float32) {
	box := geom.Box{Min: from, Max: from}.Include(to)
	if !from.Add(to).IsFinite() || !l.Frustum.IntersectsBox(&box) {
		return
	}
	// The clamp keeps the edges of a triangle that is seen edge on from coming through what hides it.
	const constantBias, biasClamp = 0.25, 12 // In the widths of a pixel there.
	pixel := 1 / (l.view.Projection.PixelsPerUnit * l.view.W(from.Lerp(to, 0.5)))
	if l.style.OnTop || l.view.BiasSegment(&from, &to, min(bias, biasClamp*pixel)+constantBias*pixel) {
		l.Lines = append(l.Lines, Line{from, to, cmp.Or(l.style.Color, color)})
	}
}

// markerLength returns the size of a marker at a point, in world units.
func (l *List) markerLength(at geom.Vector3) float32 {
	return l.style.MarkerSize * l.view.W(at) / l.view.Projection.PixelsPerUnit
}

// Marker adds a diamond that faces the view.
func (l *List) Marker(at geom.Vector3, color Color) {
	radius := l.markerLength(at) / 2
	l.arc(at, l.view.Eye.X.Scale(radius), l.view.Eye.Y.Scale(radius), 1, 4, color)
}

// Axes adds a transform's X, Y and Z in red, green and blue, at the size of a marker.
func (l *List) Axes(world *space.Affine) {
	at := world.Origin
	if length := l.markerLength(at); l.Frustum.IntersectsSphere(at, length) {
		l.Line(at, at.Add(world.X.Unit().Scale(length)), Color{1, 0, 0, 1})
		l.Line(at, at.Add(world.Y.Unit().Scale(length)), Color{0, 1, 0, 1})
		l.Line(at, at.Add(world.Z.Unit().Scale(length)), Color{0, 0, 1, 1})
	}
}

// arc adds some turns of the ellipse that starts at center+x and heads for center+y.
func (l *List) arc(center, x, y geom.Vector3, turns float64, segments int, color Color) {
	from := center.Add(x)
	for i := range segments {
		sin, cos := math.Sincos(2 * math.Pi * turns * float64(i+1) / float64(segments))
		to := center.Add(x.Scale(float32(cos))).Add(y.Scale(float32(sin)))
		l.Line(from, to, color)
		from = to
	}
}

// Capsule adds a ring at each end of the cylinder, and two outlines along it. A sphere's are three circles.
func (l *List) Capsule(a, b geom.Vector3, radius float32, color Color) {
	const segments = 32
	axes := geom.NewLookAtMatrix(a, b, geom.Vector3{Y: 1})
	x := axes.Right().Scale(radius)
	y := axes.Up().Scale(radius)
	along := axes.Forward().Scale(radius)
	l.arc(a, x, y, 1, segments, color)
	if a != b {
		l.arc(b, x, y, 1, segments, color)
		for _, side := range [...]geom.Vector3{x, y, x.Invert(), y.Invert()} {
			l.Line(a.Add(side), b.Add(side), color)
		}
	}
	for _, side := range [...]geom.Vector3{x, y} {
		l.arc(a, side, along.Invert(), 0.5, segments/2, color)
		l.arc(b, side, along, 0.5, segments/2, color)
	}
}

// Hexahedron adds the twelve edges of a box or a frustum, given where the unit cube's corners go.
func (l *List) Hexahedron(corner func(unit geom.Vector3) geom.Vector3, color Color) {
	var corners [8]geom.Vector3
	for i := range corners {
		corners[i] = corner(geom.NewVector3(float32(i&1), float32(i>>1&1), float32(i>>2)))
		for axis := 1; axis <= i; axis *= 2 {
			if i&axis != 0 {
				l.Line(corners[i-axis], corners[i], color)
			}
		}
	}
}

// Triangle adds the edges of a triangle, with enough depth bias to show on the triangle itself.
func (l *List) Triangle(a, b, c geom.Vector3, color Color) {
	bias := l.view.SlopeBias(&space.Affine{X: b.Sub(a), Z: c.Sub(a), Origin: a}, 1)
	l.biasedLine(a, b, color, bias)
	l.biasedLine(b, c, color, bias)
	l.biasedLine(c, a, color, bias)
}

// Wireframe adds a patch's triangles, with back-face culling unless they are double-sided.
func (l *List) Wireframe(patch *pipeline.Patch, doubleSided bool, color Color) {
	for _, t := range patch.Triangles {
		a := patch.Positions[t[0]]
		b := patch.Positions[t[1]]
		c := patch.Positions[t[2]]
		if doubleSided || b.Sub(a).Cross(c.Sub(a)).Dot(l.view.ToEye(a)) > 0 {
			l.Triangle(a, b, c, color)
		}
	}
}

// Normals adds the normal of each of a patch's vertices, at the size of a marker.
func (l *List) Normals(patch *pipeline.Patch, color Color) {
	for i, p := range patch.Positions {
		l.Line(p, p.Add(patch.Normals[i].Scale(l.markerLength(p))), color)
	}
}
