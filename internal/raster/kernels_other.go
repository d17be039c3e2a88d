//go:build !amd64 || purego

package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func locate(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, lastX, lastY int32) {
	locateGo(dst, vertices, indices, lastX, lastY)
}

func setUp(e *tileBuffer, first int, vertices []pipeline.Vertex, indices []uint16) int {
	return setUpGo(e, first, vertices, indices)
}

func interpolate(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	interpolateGo(e, patches, vertices)
}

func cover(e *tileBuffer, from, to int, dst []patch) int { return coverGo(e, from, to, dst) }
func merge(e *tileBuffer, patches []patch)               { mergeGo(e, patches) }

func reconstruct(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	reconstructGo(e, patches, vertices)
}

func sampleNearest(t *texture, f *fragments, from, to int) { sampleNearestGo(t, f, from, to) }

func sampleBilinear(t *texture, f *fragments, from, to int) { sampleBilinearGo(t, f, from, to) }

func combine(e *tileBuffer, patches []patch) { combineGo(e, patches) }

func storeShadowTile(dst []int16, stride int, t *tile, c *depthConversion) {
	storeShadowTileGo(dst, stride, t, c)
}

func filterShadow(lit *simd.Column, position *simd.Vector, packets int, l *shadowLookup) {
	filterShadowGo(lit, position, packets, l)
}
