//go:build !headless

package kage

import (
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

func TestARunOfBatchesMergesPast16BitIndices(t *testing.T) {
	const size = 40_000
	var batches []pipeline.Batch
	for i, pass := range []pipeline.Pass{pipeline.Opaque, pipeline.Opaque, pipeline.Opaque, pipeline.Cutout, pipeline.Blended, pipeline.Blended} {
		b := pipeline.Batch{Shading: pipeline.Shading{Pass: pass}, Vertices: make([]pipeline.Vertex, size), Indices: []uint16{size - 1, 0, 7}}
		for v := range b.Vertices {
			b.Vertices[v] = pipeline.Vertex{X: float32(i), Y: float32(v)}
		}
		batches = append(batches, b)
	}
	var m merger
	merged := m.merge(batches)
	if len(merged) != 3 {
		t.Fatalf("got %d batches, want one for each pass", len(merged))
	}
	corners := 0
	for _, b := range merged {
		for _, index := range b.indices {
			source := corners / 3
			want := batches[source].Indices[corners%3]
			got := b.vertices[index]
			if got.DstX != float32(source) || got.DstY != float32(want) || b.Pass != batches[source].Pass {
				t.Errorf("corner %d is vertex %v of batch %v, want %d of %d", corners, got.DstY, got.DstX, want, source)
			}
			corners++
		}
	}
	if corners != 3*len(batches) {
		t.Errorf("got %d corners, want %d", corners, 3*len(batches))
	}
}
