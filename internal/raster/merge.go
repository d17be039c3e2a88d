package raster

import (
	"math/bits"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func (e *tileBuffer) pixel(packet, lane int) *[4]uint8 {
	x, y := lanePosition(packet, lane)
	return (*[4]uint8)(e.color[4*(y*tileSize+x):])
}

func (f *fragments) color(i int) [4]float32 {
	return [4]float32{simd.Saturate(f.rgb[0][i]), simd.Saturate(f.rgb[1][i]), simd.Saturate(f.rgb[2][i]), simd.Saturate(f.a[i])}
}

// mergeGo puts each patch's fragments on the tile buffer, as the pass says.
func mergeGo(e *tileBuffer, patches []patch) {
	f := &e.fragments
	for n, p := range patches {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			pixel := e.pixel(p.packet(), lane)
			stored := &e.tile.depth[p.packet()][lane]
			color := f.color(i)
			alpha := color[3]
			switch color[3] = 1; e.pass {
			case pipeline.Blended:
				for k, old := range pixel {
					pixel[k] = uint8(simd.Mad(float32(old), 1-alpha, simd.Mad(color[k], alpha*255, 0.5)))
				}
				continue
			case pipeline.Cutout: // An earlier patch of this group may have come in front since cover.
				if !(alpha >= e.cutoff && f.testDepth[i] >= *stored) {
					continue
				}
				*stored = simd.AtLeast(f.invDepth[i], *stored)
				if e.depthOnly {
					continue
				}
			}
			for k := range pixel {
				pixel[k] = uint8(simd.Mad(color[k], 255, 0.5))
			}
		}
	}
}

// combineGo adds each patch's fragments, which are premultiplied, to the tile buffer times the destination factors.
func combineGo(e *tileBuffer, patches []patch) {
	for n, p := range patches {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			pixel := e.pixel(p.packet(), lane)
			color := e.fragments.color(n*lanes + lane)
			kept := e.dstFactor.color(n*lanes + lane)
			for k, old := range pixel {
				pixel[k] = uint8(simd.AtMost(simd.Mad(float32(old), kept[k], simd.Mad(color[k], 255, 0.5)), 255))
			}
		}
	}
}
