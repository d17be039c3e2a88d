//go:build !purego

package pipeline

import "github.com/facet3d/facet/internal/simd"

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

//go:noescape
func projectAVX2(w *bench, blocks []vertexBlock)

//go:noescape
func classifyAVX2(w *bench, triangles []triangleBlock)

//go:noescape
func shadeAVX2(w *bench, blocks []vertexBlock, colors []colorBlock)

//go:noescape
func packAVX2(w *bench, blocks []vertexBlock, dst []Vertex, first int) int
