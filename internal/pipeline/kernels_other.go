//go:build !amd64 || purego

package pipeline

import "github.com/facet3d/facet/internal/space"

func project(w *bench, blocks []vertexBlock)                    { projectGo(w, blocks) }
func classify(w *bench, triangles []triangleBlock)              { classifyGo(w, triangles) }
func shade(w *bench, blocks []vertexBlock, colors []colorBlock) { shadeGo(w, blocks, colors) }

func pack(w *bench, blocks []vertexBlock, dst []Vertex, first int) int {
	return packGo(w, blocks, dst, first)
}

func morph(blocks []vertexBlock, shifts []shift, weights []float32) { morphGo(blocks, shifts, weights) }

func skin(dst, src []vertexBlock, pulls []pull, joints []space.Affine) {
	skinGo(dst, src, pulls, joints)
}
