//go:build !purego

package pipeline

import "github.com/facet3d/facet/internal/simd"

// packVertices is pack, in a hand-written form where there is AVX2. BenchmarkPack shows that to be about twice as fast.
func (w *vertexScratch) packVertices(blocks []vertexBlock, dst []Vertex, first int) int {
	if simd.Enabled {
		return packByHand(w, blocks, dst[:len(blocks)*lanes], first)
	}
	return pack(w, blocks, dst, first)
}

// packByHand takes at least one block. It clobbers what lies beyond the vertices that it writes.
//
//go:noescape
func packByHand(w *vertexScratch, blocks []vertexBlock, dst []Vertex, first int) int
