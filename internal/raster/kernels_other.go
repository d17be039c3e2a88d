//go:build !amd64 || purego

package raster

import "github.com/facet3d/facet/internal/pipeline"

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
func sampleNearest(e *easel, count int)             { sampleNearestGo(e, count) }
func sampleLinear(e *easel, count int)              { sampleLinearGo(e, count) }
func merge(e *easel, patches []patch)               { mergeGo(e, patches) }
