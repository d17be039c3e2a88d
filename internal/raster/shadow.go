package raster

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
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

// storeShadowTileKernel writes a tile as texels, in rows of stride.
//
//lane:kernel
func storeShadowTileKernel(dst []int16, stride int, t *tile, conversion *depthConversion) {
	c := *conversion
	store := func(convert func(invDepth lane.Float) lane.Float) {
		eachSpan((*tilePixels)(unsafe.Pointer(&t.depth)), func(x, y int, left, right *[packetWidth]int32) {
			depth := convert(lane.LoadHalves(left, right).AsFloat()).Plus(c.offset).Clamp(0, shading.FarthestDepth)
			depth.Trunc().StoreUint16((*[lanes]uint16)(unsafe.Pointer(&dst[y*stride:][x])))
		})
	}
	if c.inverse == 0 {
		store(func(invDepth lane.Float) lane.Float { return invDepth.Scale(c.linear) })
	} else {
		store(func(invDepth lane.Float) lane.Float {
			return lane.Splat(c.inverse).Div(invDepth.Max(lane.Splat(1e-30)))
		})
	}
}
