//go:build !purego

package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// Each kernel takes at least one triangle or patch. The assembly stays inside its memory whatever
// the floats hold: it clamps texel coordinates, and the slicing here checks the rest.

func cover(e *easel, from, to int, dst []patch) int {
	if simd.AVX2() {
		_ = dst[len(e.triangles[from:to])*tilePackets]
		return coverAVX2(e, from, to, dst)
	}
	return coverGo(e, from, to, dst)
}

func interpolate(e *easel, patches []patch) {
	if simd.AVX2() {
		_ = e.fragments[len(patches)-1]
		interpolateAVX2(e, patches)
	} else {
		interpolateGo(e, patches)
	}
}

func sampleNearest(e *easel, count int) {
	if simd.AVX2() {
		sampleNearestAVX2(&e.texture, e.fragments[:count])
	} else {
		sampleNearestGo(e, count)
	}
}

func sampleLinear(e *easel, count int) {
	if simd.AVX2() {
		sampleLinearAVX2(&e.texture, e.fragments[:count])
	} else {
		sampleLinearGo(e, count)
	}
}

func merge(e *easel, patches []patch) {
	if simd.AVX2() {
		_ = e.fragments[len(patches)-1]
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
func coverAVX2(e *easel, from, to int, dst []patch) int

//go:noescape
func interpolateAVX2(e *easel, patches []patch)

//go:noescape
func sampleNearestAVX2(t *texture, group []fragments)

//go:noescape
func sampleLinearAVX2(t *texture, group []fragments)

//go:noescape
func mergeAVX2(e *easel, patches []patch)
