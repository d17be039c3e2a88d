//go:build !headless

package kage

import (
	"slices"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// A joiner merges neighbouring batches into as few draw calls as their shadings and sizes allow.
type joiner struct {
	joined   []pipeline.Batch
	vertices []pipeline.Vertex
	indices  []uint16
}

// join returns the merged batches, which are valid until the next call.
func (j *joiner) join(batches []pipeline.Batch) []pipeline.Batch {
	j.reserve(batches)
	for len(batches) > 0 {
		run, vertices := 1, len(batches[0].Vertices)
		for ; run < len(batches) && batches[run].Shading == batches[0].Shading; run++ {
			if vertices += len(batches[run].Vertices); vertices > pipeline.MaxBatchVertices {
				break
			}
		}
		j.joined, batches = append(j.joined, j.concatenate(batches[:run])), batches[run:]
	}
	return j.joined
}

func (j *joiner) reserve(batches []pipeline.Batch) {
	var vertices, indices int
	for i := range batches {
		vertices, indices = vertices+len(batches[i].Vertices), indices+len(batches[i].Indices)
	}
	clear(j.joined)
	j.joined, j.vertices, j.indices = j.joined[:0], slices.Grow(j.vertices[:0], vertices), slices.Grow(j.indices[:0], indices)
}

func (j *joiner) concatenate(run []pipeline.Batch) pipeline.Batch {
	if len(run) == 1 {
		return run[0]
	}
	firstVertex, firstIndex := len(j.vertices), len(j.indices)
	for i := range run {
		base, n := uint16(len(j.vertices)-firstVertex), len(j.indices)
		j.vertices, j.indices = append(j.vertices, run[i].Vertices...), j.indices[:n+len(run[i].Indices)]
		moved := j.indices[n:][:len(run[i].Indices)]
		for k, index := range run[i].Indices {
			moved[k] = base + index
		}
	}
	return pipeline.Batch{Shading: run[0].Shading, Vertices: j.vertices[firstVertex:], Indices: j.indices[firstIndex:]}
}

// The two vertex types are twelve floats in the same order. This fails to compile if their sizes part.
var _ [unsafe.Sizeof(ebiten.Vertex{})]byte = [unsafe.Sizeof(pipeline.Vertex{})]byte{}

func ebitenVertices(vertices []pipeline.Vertex) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(vertices))), len(vertices))
}
