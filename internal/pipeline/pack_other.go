//go:build !amd64 || purego

package pipeline

func (w *vertexScratch) packVertices(blocks []vertexBlock, dst []Vertex, first int) int {
	return pack(w, blocks, dst[:len(blocks)*lanes], first)
}
