package raster

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// A depthSink takes the tiles of a render that has no picture. Its methods are called from every worker.
type depthSink interface {
	wants(tile int) bool

	// store takes a tile's depth, which is all zero unless something was drawn.
	store(tile int, depth *tile, drawn bool)
}

// drawDepth draws some batches, which are DepthOnly, into a sink. Each is pushed back by so many pixels' worth of its own slope.
func (t *Target) drawDepth(frame *pipeline.Frame, batches []pipeline.Batch, sink depthSink, slopeBias float32) {
	t.sink, t.slopeBias = sink, slopeBias
	t.setSize(frame.Projection.Width, frame.Projection.Height)
	t.Draw(frame, batches)
}

// A ShadowTarget draws shadow maps, for both back ends. A tile's depth never leaves the first-level
// cache but as the finished texels, and that is quicker than handing the casters to Ebitengine twice more.
type ShadowTarget struct {
	Map        *pipeline.ShadowMap
	Offsets    []int32 // For each tile of the picture, by rows: where its first texel goes in the map, or −1 to leave it out.
	Conversion DepthConversion
	Merge      bool // The map keeps what it has, where that is nearer.

	target Target
}

// A DepthConversion takes inverse depth n to a map's depth: √(Inverse/n) + Linear·n + Offset. One of the first two is 0.
type DepthConversion struct{ Inverse, Linear, Offset float32 }

// shadowSlopeBias is the slope-scaled depth bias of casters. That is as far as the shadow filter reaches, so a plane has no
// shadow acne, however the light grazes it.
const shadowSlopeBias = 1.5

// Draw puts the depth of some batches into the map. The sides of their picture are multiples of [pipeline.TileSize].
func (s *ShadowTarget) Draw(frame *pipeline.Frame, batches []pipeline.Batch) {
	s.target.drawDepth(frame, batches, s, shadowSlopeBias)
}

func (s *ShadowTarget) wants(tile int) bool { return s.Offsets[tile] >= 0 }

func (s *ShadowTarget) store(tile int, depth *tile, drawn bool) {
	if stride := s.Map.Size.X; drawn || !s.Merge {
		storeShadowTile(s.Map.Depths[s.Offsets[tile]:][:(tileSize-1)*stride+tileSize], stride, depth, &s.Conversion, s.Merge)
	}
}

// storeShadowTileKernel writes a tile as texels, in rows of stride.
//
//lane:kernel
func storeShadowTileKernel(dst []int16, stride int, t *tile, conversion *DepthConversion, merge bool) {
	c := *conversion
	store := func(merge bool, convert func(invDepth lane.Float) lane.Float) {
		eachSpan((*tilePixels)(unsafe.Pointer(&t.depth)), func(x, y int, left, right *[packetWidth]int32) {
			texels := (*[lanes]uint16)(unsafe.Pointer(&dst[y*stride:][x]))
			depth := convert(lane.LoadHalves(left, right).AsFloat()).Plus(c.Offset).Clamp(0, shading.FarthestDepth).Trunc()
			if merge {
				depth = depth.Min(lane.LoadUint16(texels))
			}
			depth.StoreUint16(texels)
		})
	}
	linear := func(invDepth lane.Float) lane.Float { return invDepth.Scale(c.Linear) }
	root := func(invDepth lane.Float) lane.Float {
		return lane.Splat(c.Inverse).Div(invDepth.Max(lane.Splat(1e-30))).Sqrt()
	}
	switch {
	case c.Inverse == 0 && merge:
		store(true, linear)
	case c.Inverse == 0:
		store(false, linear)
	case merge:
		store(true, root)
	default:
		store(false, root)
	}
}
