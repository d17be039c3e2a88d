//go:build !headless

package kage

import (
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
)

// A batch is the triangles of one draw call, in Ebitengine's own formats, so that it converts nothing
// in any of the three passes.
type batch struct {
	*pipeline.Shading
	vertices []ebiten.Vertex
	indices  []uint32
}

// A merger joins each run of the pipeline's batches that share a shading into one, with 32-bit indices.
type merger struct {
	merged   []batch
	vertices []ebiten.Vertex
	indices  []uint32
	copies   []batchCopy
	pool     parallel.Pool

	mostVertices int // In any draw call so far.
}

// A batchCopy is the job of copying one of the pipeline's batches into a merged one.
type batchCopy struct {
	src        *pipeline.Batch
	vertices   []ebiten.Vertex // Where they go, or nil if they are drawn from where they are.
	indices    []uint32
	baseVertex uint32
}

// merge returns the merged batches, which are valid until the next call.
func (m *merger) merge(batches []pipeline.Batch) []batch {
	const indicesPerWorker = 8192
	m.reset(batches)
	for len(batches) > 0 {
		run := batches[:runLength(batches)]
		m.merged = append(m.merged, m.allocate(run))
		batches = batches[len(run):]
	}
	m.pool.Run(m, len(m.copies), parallel.Workers(len(m.indices)/indicesPerWorker))
	return m.merged
}

// runLength counts the batches at the start that one draw call can take.
func runLength(batches []pipeline.Batch) int {
	vertices := 0
	for i := range batches {
		vertices += len(batches[i].Vertices)
		if batches[i].Shading != batches[0].Shading || vertices > ebiten.MaxVertexCount {
			return i
		}
	}
	return len(batches)
}

// reset empties the arrays and makes room for all the batches, so that slices of them stay valid.
func (m *merger) reset(batches []pipeline.Batch) {
	var vertices, indices int
	for i := range batches {
		vertices += len(batches[i].Vertices)
		indices += len(batches[i].Indices)
	}
	clear(m.merged)
	clear(m.copies)
	m.merged = m.merged[:0]
	m.copies = m.copies[:0]
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
	if withHeadroom(vertices) > cap(m.vertices) {
		m.vertices = make([]ebiten.Vertex, 0, withHeadroom(withHeadroom(vertices)))
	}
	if indices > cap(m.indices) {
		m.indices = make([]uint32, 0, withHeadroom(indices))
	}
}

func withHeadroom(count int) int { return count + count/4 }

// padded returns a merged batch's vertices, with unused ones after them if they are the most so far. Ebitengine makes its scratch
// memory just large enough, so it would otherwise allocate megabytes whenever a frame has a few more.
func (m *merger) padded(vertices []ebiten.Vertex) []ebiten.Vertex {
	if len(vertices) <= m.mostVertices {
		return vertices
	}
	m.mostVertices = min(withHeadroom(len(vertices)), ebiten.MaxVertexCount)
	return vertices[:m.mostVertices]
}

// allocate returns the batch that a run will make, and queues the copies that fill it.
func (m *merger) allocate(run []pipeline.Batch) batch {
	if len(run) == 1 {
		indices := extend(&m.indices, len(run[0].Indices))
		m.copies = append(m.copies, batchCopy{src: &run[0], indices: indices})
		return batch{&run[0].Shading, ebitenVertices(run[0].Vertices), indices}
	}
	firstVertex := len(m.vertices)
	firstIndex := len(m.indices)
	for i := range run {
		job := batchCopy{src: &run[i], baseVertex: uint32(len(m.vertices) - firstVertex)}
		job.vertices = extend(&m.vertices, len(run[i].Vertices))
		job.indices = extend(&m.indices, len(run[i].Indices))
		m.copies = append(m.copies, job)
	}
	return batch{&run[0].Shading, m.padded(m.vertices[firstVertex:]), m.indices[firstIndex:]}
}

// extend lengthens a slice within its capacity, and returns the new part.
func extend[T any](s *[]T, n int) []T {
	start := len(*s)
	*s = (*s)[:start+n]
	return (*s)[start:]
}

// Do makes one of the copies.
func (m *merger) Do(_, job int) {
	c := m.copies[job]
	copy(c.vertices, ebitenVertices(c.src.Vertices))
	indices := c.indices[:len(c.src.Indices)]
	for i, index := range c.src.Indices {
		indices[i] = c.baseVertex + uint32(index)
	}
}

// The two vertex types are twelve floats in the same order. This fails to compile if their sizes differ.
var _ [unsafe.Sizeof(ebiten.Vertex{})]byte = [unsafe.Sizeof(pipeline.Vertex{})]byte{}

func ebitenVertices(vertices []pipeline.Vertex) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(vertices))), len(vertices))
}
