//go:build !headless

package kage

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
)

// A welder gives opaque batches fewer vertices for the two depth passes, which read only positions. A flat-shaded mesh has
// each about three times, and Ebitengine's time goes by the vertex.
type welder struct {
	jobs     []weldJob
	numbers  []uint16
	vertices []ebiten.Vertex
	indices  []uint32
	pool     parallel.Pool
}

// A weldJob is one of the pipeline's batches.
type weldJob struct {
	batchCopy
	owner    *batch
	numbers  []uint16 // For each vertex, that of its position. They count up as new ones are met.
	distinct int
}

// weld sets the depth geometry of merged batches, given those that they were merged from.
func (w *welder) weld(merged []batch, sources []pipeline.Batch) {
	const verticesPerWorker = 4096
	w.plan(merged, sources)
	workers := parallel.Workers(len(w.numbers) / verticesPerWorker)
	w.pool.Run((*numberingTask)(w), len(w.jobs), workers)
	w.allocate()
	w.pool.Run((*weldingTask)(w), len(w.jobs), workers)
}

// worthWelding goes by the vertices to a triangle, of which a smooth mesh has about half and a flat-shaded one up to three.
func (b *batch) worthWelding() bool {
	const fewestVertices = 1024
	return b.Pass == pipeline.Opaque && len(b.vertices) >= fewestVertices && 2*len(b.vertices) > len(b.indices)*5/6
}

func (w *welder) plan(merged []batch, sources []pipeline.Batch) {
	clear(w.jobs)
	w.jobs = w.jobs[:0]
	var vertices, indices int
	for i := range merged {
		b := &merged[i]
		b.depth = b.geometry
		for k := 0; b.worthWelding() && k < b.sources; k++ {
			w.jobs = append(w.jobs, weldJob{batchCopy: batchCopy{src: &sources[k]}, owner: b})
			vertices += len(sources[k].Vertices)
			indices += len(sources[k].Indices)
		}
		sources = sources[b.sources:]
	}
	w.numbers = slices.Grow(w.numbers[:0], vertices)
	w.vertices = slices.Grow(w.vertices[:0], vertices)
	w.indices = slices.Grow(w.indices[:0], indices)
	for i := range w.jobs {
		w.jobs[i].numbers = extend(&w.numbers, len(w.jobs[i].src.Vertices))
	}
}

// allocate gives each job its place, once it is known how many positions it has.
func (w *welder) allocate() {
	var firstVertex, firstIndex int
	for i := range w.jobs {
		j := &w.jobs[i]
		if i == 0 || j.owner != w.jobs[i-1].owner {
			firstVertex, firstIndex = len(w.vertices), len(w.indices)
		}
		j.baseVertex = uint32(len(w.vertices) - firstVertex)
		j.vertices, j.indices = extend(&w.vertices, j.distinct), extend(&w.indices, len(j.src.Indices))
		j.owner.depth = geometry{w.vertices[firstVertex:], w.indices[firstIndex:]}
	}
}

type numberingTask welder

// Do finds equal positions through a direct-mapped cache. They lie close together, and a miss costs only a vertex.
func (w *numberingTask) Do(_, job int) {
	const cacheBits = 10
	type entry struct {
		x, y, depth uint32
		number      uint32 // From 1.
	}
	var cache [1 << cacheBits]entry
	j := &w.jobs[job]
	var distinct uint32
	for i := range j.numbers {
		v := &j.src.Vertices[i]
		x, y, depth := math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.InvDepth)
		e := &cache[(x*0x9e3779b1+y*0x85ebca6b+depth*0xc2b2ae35)>>(32-cacheBits)]
		number := e.number
		if (e.x^x)|(e.y^y)|(e.depth^depth) != 0 {
			number = 0
		}
		var isNew uint32
		if number == 0 {
			isNew = 1
		}
		distinct += isNew
		number |= distinct & -isNew
		*e = entry{x, y, depth, number}
		j.numbers[i] = uint16(number - 1)
	}
	j.distinct = int(distinct)
}

type weldingTask welder

func (w *weldingTask) Do(_, job int) {
	j := &w.jobs[job]
	for i, number := range j.numbers {
		v, dst := &j.src.Vertices[i], &j.vertices[number]
		dst.DstX, dst.DstY, dst.Custom0 = v.X, v.Y, v.InvDepth
	}
	indices := j.indices[:len(j.src.Indices)]
	for i, index := range j.src.Indices {
		indices[i] = j.baseVertex + uint32(j.numbers[index])
	}
}
