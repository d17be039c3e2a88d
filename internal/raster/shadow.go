package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A ShadowTarget draws shadow maps, for both back ends. A tile's depth never leaves the first-level
// cache but as the finished texels, and that is quicker than handing the casters to Ebitengine twice more.
type ShadowTarget struct {
	target Target
	depths []int16
	stride int
	scale  depthConversion
}

// A depthConversion takes inverse depth n to a map's depth: inverse/n + linear·n + offset.
type depthConversion struct{ inverse, linear, offset float32 }

// Draw fills a map with the depth of some batches, which are DepthOnly. Its side, which is the projection's,
// is a multiple of 64; depths begins with its first texel, and has stride of them to a row.
func (s *ShadowTarget) Draw(frame *pipeline.Frame, batches []pipeline.Batch, depths []int16, stride int, scale pipeline.DepthScale) {
	projection := &frame.Projection
	s.depths = depths
	s.stride = stride
	s.scale = depthConversion{inverse: scale.Factor, offset: scale.Offset}
	if projection.Orthographic {
		s.scale = depthConversion{linear: (projection.Near - projection.Far) * scale.Factor, offset: projection.Far*scale.Factor + scale.Offset}
	}
	s.target.shadow = s
	s.target.setSize(projection.Width, projection.Height)
	s.target.Draw(frame, batches)
}

// slopeBias is the slope-scaled depth bias: how many texels' worth of its own slope a caster is pushed
// away from the light. That is as far as the shadow filter reaches, so a plane has no shadow acne, however
// the light grazes it.
const slopeBias = 1.5

// applySlopeBias biases the triangles that are about to be covered.
func (p *tileRasterizer) applySlopeBias(triangles []triangle) {
	for i := range triangles {
		t := &triangles[i]
		t.slack = -slopeBias * (simd.Abs(t.invDepthX) + simd.Abs(t.invDepthY))
		if p.pass == pipeline.Opaque {
			t.invDepth = t.invDepth + t.slack
			t.slack = 0
		}
	}
}

// epsilon stands in for an inverse depth of 0.
const epsilon = 1e-30

// storeShadowTileGo writes a tile as texels, in rows of stride, and leaves it empty.
func storeShadowTileGo(dst []int16, stride int, t *tile, c *depthConversion) {
	for packet := range t.depth {
		for lane, invDepth := range t.depth[packet] {
			x, y := lanePosition(packet, lane)
			depth := simd.Mad(invDepth, c.linear, c.inverse/simd.AtLeast(invDepth, epsilon)) + c.offset
			dst[int(y)*stride+int(x)] = int16(simd.AtMost(simd.AtLeast(depth, 0), pipeline.FarthestDepth))
		}
	}
	clear(t.depth[:])
}
