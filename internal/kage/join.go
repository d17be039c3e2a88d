//go:build !headless

package kage

import (
	"slices"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
)

// A joiner merges neighbouring batches into as few draw calls as their shadings and sizes allow.
type joiner struct {
	joined   []pipeline.Batch
	vertices []pipeline.Vertex
	indices  []uint16
	moves    []move
	crew     parallel.Pool
}

// A move is the copying of one batch into a merged one.
type move struct {
	from          *pipeline.Batch
	vertex, index int    // Where it goes in the joiner's arrays.
	base          uint16 // What its first vertex is called there.
}

// join returns the merged batches, which are valid until the next call.
func (j *joiner) join(batches []pipeline.Batch) []pipeline.Batch {
	j.reserve(batches)
	for len(batches) > 0 {
		run := 1
		vertices := len(batches[0].Vertices)
		for ; run < len(batches) && batches[run].Shading == batches[0].Shading; run++ {
			vertices += len(batches[run].Vertices)
			if vertices > pipeline.MaxBatchVertices {
				break
			}
		}
		j.joined = append(j.joined, j.concatenate(batches[:run]))
		batches = batches[run:]
	}
	j.crew.Run(j, len(j.moves), parallel.Workers(len(j.vertices)/4096))
	return j.joined
}

func (j *joiner) reserve(batches []pipeline.Batch) {
	var vertices, indices int
	for i := range batches {
		vertices = vertices + len(batches[i].Vertices)
		indices = indices + len(batches[i].Indices)
	}
	clear(j.joined)
	j.moves = j.moves[:0]
	j.joined = j.joined[:0]
	j.vertices = slices.Grow(j.vertices[:0], vertices)
	j.indices = slices.Grow(j.indices[:0], indices)
}

// concatenate returns the batch that a run will make, once its moves are done.
func (j *joiner) concatenate(run []pipeline.Batch) pipeline.Batch {
	if len(run) == 1 {
		return run[0]
	}
	firstVertex := len(j.vertices)
	firstIndex := len(j.indices)
	for i := range run {
		j.moves = append(j.moves, move{&run[i], len(j.vertices), len(j.indices), uint16(len(j.vertices) - firstVertex)})
		j.vertices = j.vertices[:len(j.vertices)+len(run[i].Vertices)]
		j.indices = j.indices[:len(j.indices)+len(run[i].Indices)]
	}
	return pipeline.Batch{Shading: run[0].Shading, Vertices: j.vertices[firstVertex:], Indices: j.indices[firstIndex:]}
}

// Do makes one of the moves.
func (j *joiner) Do(_, piece int) {
	m := j.moves[piece]
	copy(j.vertices[m.vertex:], m.from.Vertices)
	moved := j.indices[m.index:][:len(m.from.Indices)]
	for k, index := range m.from.Indices {
		moved[k] = m.base + index
	}
}

// The two vertex types are twelve floats in the same order. This fails to compile if their sizes part.
var _ [unsafe.Sizeof(ebiten.Vertex{})]byte = [unsafe.Sizeof(pipeline.Vertex{})]byte{}

func ebitenVertices(vertices []pipeline.Vertex) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(vertices))), len(vertices))
}
