//go:build !purego

package raster

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// Each kernel takes at least one triangle or patch. The assembly stays inside its memory whatever
// the floats hold: it clamps texel coordinates and passes over a triangle with an index out of range,
// and the slicing here checks the rest.

func checkPackets(n int) { _ = [shadeGroup]struct{}{}[n-1] }

func locate(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, lastX, lastY int32) {
	if simd.AVX2() {
		locateAVX2(dst, vertices, indices[:3*len(dst)], &[4]int32{math.MaxInt32, math.MaxInt32, lastX, lastY})
	} else {
		locateGo(dst, vertices, indices, lastX, lastY)
	}
}

func setUp(e *tileBuffer, first int, vertices []pipeline.Vertex, indices []uint16) int {
	if simd.AVX2() {
		return setUpAVX2(e, e.triangles[first:first+len(indices)/3], vertices, indices)
	}
	return setUpGo(e, first, vertices, indices)
}

func cover(e *tileBuffer, from, to int, dst []patch) int {
	if simd.AVX2() {
		_ = dst[len(e.triangles[from:to])*tilePackets]
		return coverAVX2(e, from, to, dst)
	}
	return coverGo(e, from, to, dst)
}

func interpolate(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	if simd.AVX2() {
		checkPackets(len(patches))
		interpolateAVX2(e, patches, vertices)
	} else {
		interpolateGo(e, patches, vertices)
	}
}

func reconstruct(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	if simd.AVX2() {
		checkPackets(len(patches))
		reconstructAVX2(e, patches, vertices)
	} else {
		reconstructGo(e, patches, vertices)
	}
}

func sampleNearest(t *texture, f *fragments, from, to int) {
	if simd.AVX2() {
		checkPackets(to)
		sampleNearestAVX2(t, &f.u[from*lanes], to-from)
	} else {
		sampleNearestGo(t, f, from, to)
	}
}

func sampleBilinear(t *texture, f *fragments, from, to int) {
	if simd.AVX2() {
		checkPackets(to)
		sampleBilinearAVX2(t, &f.u[from*lanes], to-from)
	} else {
		sampleBilinearGo(t, f, from, to)
	}
}

func combine(e *tileBuffer, patches []patch) {
	if simd.AVX2() {
		checkPackets(len(patches))
		combineAVX2(e, patches)
	} else {
		combineGo(e, patches)
	}
}

func storeShadowTile(dst []int16, stride int, t *tile, c *depthConversion) {
	if simd.AVX2() {
		_ = dst[(tileSize-1)*stride+tileSize-1]
		storeShadowTileAVX2(dst, stride, t, c)
	} else {
		storeShadowTileGo(dst, stride, t, c)
	}
}

func filterShadow(lit *simd.Column, position *simd.Vector, packets int, l *shadowLookup) {
	if simd.AVX2() {
		checkPackets(packets)
		filterShadowAVX2(lit, position, packets, l)
	} else {
		filterShadowGo(lit, position, packets, l)
	}
}

func merge(e *tileBuffer, patches []patch) {
	if simd.AVX2() {
		checkPackets(len(patches))
		mergeAVX2(e, patches)
	} else {
		mergeGo(e, patches)
	}
}

// These reach the assembly through go_asm.h.
type vertex pipeline.Vertex

const (
	passOpaque  = pipeline.Opaque
	passBlended = pipeline.Blended
)

var _, _ = vertex{}, [...]pipeline.Pass{passOpaque, passBlended}

//go:noescape
func locateAVX2(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, limits *[4]int32)

//go:noescape
func setUpAVX2(e *tileBuffer, dst []triangle, vertices []pipeline.Vertex, indices []uint16) int

//go:noescape
func coverAVX2(e *tileBuffer, from, to int, dst []patch) int

//go:noescape
func interpolateAVX2(e *tileBuffer, patches []patch, vertices []pipeline.Vertex)

//go:noescape
func sampleNearestAVX2(t *texture, first *float32, packets int)

//go:noescape
func sampleBilinearAVX2(t *texture, first *float32, packets int)

//go:noescape
func mergeAVX2(e *tileBuffer, patches []patch)

//go:noescape
func reconstructAVX2(e *tileBuffer, patches []patch, vertices []pipeline.Vertex)

//go:noescape
func combineAVX2(e *tileBuffer, patches []patch)

//go:noescape
func storeShadowTileAVX2(dst []int16, stride int, t *tile, c *depthConversion)

//go:noescape
func filterShadowAVX2(lit *simd.Column, position *simd.Vector, packets int, l *shadowLookup)
