//go:build !amd64 || purego

package pipeline

import "github.com/facet3d/facet/internal/space"

func project(w *vertexScratch, blocks []vertexBlock)                    { projectGo(w, blocks) }
func classify(w *vertexScratch, triangles []triangleBlock)              { classifyGo(w, triangles) }
func shade(w *vertexScratch, blocks []vertexBlock, colors []colorBlock) { shadeGo(w, blocks, colors) }

func pack(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) int {
	return packGo(w, blocks, dst, first)
}

func morph(blocks []vertexBlock, deltas []morphDelta, weights []float32) {
	morphGo(blocks, deltas, weights)
}

func skin(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine) {
	skinGo(dst, src, skinWeights, joints)
}
