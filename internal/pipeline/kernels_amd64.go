//go:build !purego

package pipeline

import (
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// Each kernel takes the parts of one cluster: at least one block, and no more than a bench holds.

func project(w *bench, blocks []vertexBlock) {
	if simd.AVX2() {
		projectAVX2(w, blocks)
	} else {
		projectGo(w, blocks)
	}
}

func classify(w *bench, triangles []triangleBlock) {
	if simd.AVX2() {
		classifyAVX2(w, triangles)
	} else {
		classifyGo(w, triangles)
	}
}

func shade(w *bench, blocks []vertexBlock, colors []colorBlock) {
	if simd.AVX2() {
		shadeAVX2(w, blocks, colors)
	} else {
		shadeGo(w, blocks, colors)
	}
}

func pack(w *bench, blocks []vertexBlock, dst []Vertex, first int) int {
	if simd.AVX2() {
		return packAVX2(w, blocks, dst[:len(blocks)*lanes], first)
	}
	return packGo(w, blocks, dst, first)
}

func morph(blocks []vertexBlock, shifts []shift, weights []float32) {
	if simd.AVX2() {
		morphAVX2(blocks, shifts, weights)
	} else {
		morphGo(blocks, shifts, weights)
	}
}

func skin(dst, src []vertexBlock, pulls []pull, joints []space.Affine) {
	if simd.AVX2() {
		skinAVX2(dst[:len(src)], src, pulls, joints)
	} else {
		skinGo(dst, src, pulls, joints)
	}
}

//go:noescape
func morphAVX2(blocks []vertexBlock, shifts []shift, weights []float32)

//go:noescape
func skinAVX2(dst, src []vertexBlock, pulls []pull, joints []space.Affine)

//go:noescape
func projectAVX2(w *bench, blocks []vertexBlock)

//go:noescape
func classifyAVX2(w *bench, triangles []triangleBlock)

//go:noescape
func shadeAVX2(w *bench, blocks []vertexBlock, colors []colorBlock)

//go:noescape
func packAVX2(w *bench, blocks []vertexBlock, dst []Vertex, first int) int
