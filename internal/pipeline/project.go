package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
)

// snapMagicFor returns the magic number whose addition rounds a position within the guard band to a multiple
// of step, which is a power of two.
func snapMagicFor(step float32) float32 { return float32(1.5 * (1 << 23) * step) }

// project returns where a point in view space lands, relative to the picture's centre.
func (s screen) project(p lane.Vec3) (right, up, weight, invDepth lane.Float) {
	weight = p.Z.Scale(-s.wPerDepth).Plus(s.wOffset).Reciprocal()
	scale := weight.Scale(s.pixelsPerUnit)
	snap := func(x lane.Float) lane.Float { return x.Mul(scale).Plus(s.snapMagic).Sub(lane.Splat(s.snapMagic)) }
	return snap(p.X), snap(p.Y), weight, weight.Mul(p.Z.Scale(-s.slope).Plus(s.base))
}

// projectKernel fills the rows from x to inverse depth, and the points.
//
//lane:kernel
func projectKernel(w *vertexScratch, blocks []vertexBlock) {
	s := w.screen
	modelView := splatAffine(&w.modelView)
	for i := range blocks {
		p := modelView.point(blocks[i].positions())
		*w.x.block(i), *w.y.block(i), *w.z.block(i) = p.X, p.Y, p.Z
		right, up, weight, invDepth := s.project(p)
		*w.weight.block(i), *w.invDepth.block(i) = weight, invDepth

		betweenPlanes := p.Z.LessEq(lane.Splat(-s.near)).And(lane.Splat(-s.far).LessEq(p.Z))
		whole := betweenPlanes.And(right.Abs().LessEq(lane.Splat(guardBand))).And(up.Abs().LessEq(lane.Splat(guardBand)))
		x := whole.Select(right.Plus(s.centreX), lane.Float{})
		y := whole.Select(lane.Splat(s.centreY).Sub(up), lane.Float{})
		*w.screenX.block(i), *w.screenY.block(i) = x, y
		lane.StorePairs((*[lanes][2]int32)(w.points[i*lanes:]), whole.SelectInt(ToSubpixels(x), lane.SplatInt(clippedPoint)), ToSubpixels(y))
	}
}

// projectOneKernel sets the position and inverse depth of a vertex that clipping has made, and its weight.
//
//lane:kernel
func projectOneKernel(s *screen, p *geom.Vector3, v *Vertex, weight *float32) {
	const limit = guardBand + 1 // Reached only if rounding has ruined the cut.
	right, up, k, invDepth := s.project(lane.Splat3(*p))
	v.X = s.centreX + right.Clamp(-limit, limit).Lane(0)
	v.Y = s.centreY - up.Clamp(-limit, limit).Lane(0)
	v.InvDepth = invDepth.Lane(0)
	*weight = k.Lane(0)
}

// SubpixelBits is the logarithm of [Subpixels].
const SubpixelBits = 8

// ToSubpixels converts a coordinate on the screen to subpixels from the centre of the first pixel.
func ToSubpixels(c lane.Float) lane.Int { return c.Scale(Subpixels).Round().Plus(-Subpixels / 2) }

// PixelSpan returns the first and last pixel whose centres lie between two coordinates in subpixels.
func PixelSpan(low, high lane.Int) (first, last lane.Int) {
	return low.Plus(Subpixels - 1).Sar(SubpixelBits), high.Sar(SubpixelBits)
}

// Extent returns the least and the greatest of three coordinates.
func Extent(a, b, c lane.Int) (low, high lane.Int) { return a.Min(b).Min(c), a.Max(b).Max(c) }
