//go:build !purego

package pipeline

import (
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// Each kernel takes the parts of one cluster: at least one block, and no more than a vertexScratch holds.

func project(w *vertexScratch, blocks []vertexBlock) {
	if simd.AVX2() {
		projectAVX2(w, blocks)
	} else {
		projectGo(w, blocks)
	}
}

func classify(w *vertexScratch, triangles []triangleBlock) {
	if simd.AVX2() {
		classifyAVX2(w, triangles)
	} else {
		classifyGo(w, triangles)
	}
}

func shade(w *vertexScratch, blocks []vertexBlock, colors []colorBlock) {
	if simd.AVX2() {
		shadeAVX2(w, blocks, colors)
	} else {
		shadeGo(w, blocks, colors)
	}
}

func pack(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) int {
	if simd.AVX2() {
		return packAVX2(w, blocks, dst[:len(blocks)*lanes], first)
	}
	return packGo(w, blocks, dst, first)
}

func morph(blocks []vertexBlock, deltas []morphDelta, weights []float32) {
	if simd.AVX2() {
		morphAVX2(blocks, deltas, weights)
	} else {
		morphGo(blocks, deltas, weights)
	}
}

func skin(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine) {
	if simd.AVX2() {
		skinAVX2(dst[:len(src)], src, skinWeights, joints)
	} else {
		skinGo(dst, src, skinWeights, joints)
	}
}

//go:noescape
func morphAVX2(blocks []vertexBlock, deltas []morphDelta, weights []float32)

//go:noescape
func skinAVX2(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine)

//go:noescape
func projectAVX2(w *vertexScratch, blocks []vertexBlock)

//go:noescape
func classifyAVX2(w *vertexScratch, triangles []triangleBlock)

//go:noescape
func shadeAVX2(w *vertexScratch, blocks []vertexBlock, colors []colorBlock)

//go:noescape
func packAVX2(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) int
