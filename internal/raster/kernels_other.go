//go:build !amd64 || purego

package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func locate(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, lastX, lastY int32) {
	locateGo(dst, vertices, indices, lastX, lastY)
}

func setUp(e *easel, first int, vertices []pipeline.Vertex, indices []uint16) int {
	return setUpGo(e, first, vertices, indices)
}

func interpolate(e *easel, patches []patch, vertices []pipeline.Vertex) {
	interpolateGo(e, patches, vertices)
}

func cover(e *easel, from, to int, dst []patch) int { return coverGo(e, from, to, dst) }
func merge(e *easel, patches []patch)               { mergeGo(e, patches) }

func survey(e *easel, patches []patch, vertices []pipeline.Vertex) { surveyGo(e, patches, vertices) }

func sampleNearest(t *texture, f *fragments, from, to int) { sampleNearestGo(t, f, from, to) }

func sampleLinear(t *texture, f *fragments, from, to int) { sampleLinearGo(t, f, from, to) }

func combine(e *easel, patches []patch) { combineGo(e, patches) }

func export(dst []int16, stride int, t *tile, c *depthConversion) { exportGo(dst, stride, t, c) }

func filterShadow(lit *simd.Column, place *simd.Vector, packets int, l *shadowLookup) {
	filterShadowGo(lit, place, packets, l)
}
