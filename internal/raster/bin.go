package raster

import (
	"github.com/facet3d/facet/internal/crew"
	"github.com/facet3d/facet/internal/pipeline"
)

const (
	subpixelBits = 8
	halfPixel    = pipeline.Subpixels / 2

	// reach bounds the coordinates of a triangle, in subpixels, so that no edge value overflows.
	// The pipeline's clipping keeps well within it.
	reach = 14000 * pipeline.Subpixels
)

// A run is neighbouring triangles of one batch whose boxes touch one tile. A mesh's neighbours in
// order are mostly neighbours on the screen, so there are far fewer runs than triangles.
type run struct {
	batch      int32
	start, end int32 // In the batch's indices.
	next       int32 // The tile's next run, or 0.
}

// A binner sorts a stretch of the batches into tiles. Reading the binners in turn keeps the order.
type binner struct {
	from, to int // Batches.
	runs     []run
	lists    []runList // By tile.
	_        [64]byte  // Keeps the next binner off this one's cache line.
}

type runList struct{ first, last int32 }

// bin shares the batches between the binners, by their number of triangles, and runs those.
func (t *Target) bin() {
	const worthAWorker = 3 * 2000
	total := 0
	for i := range t.batches {
		total += len(t.batches[i].Indices)
	}
	workers := crew.Size(total / worthAWorker)
	for len(t.binners) < workers {
		t.binners = append(t.binners, &binner{runs: make([]run, 1, 4096), lists: make([]runList, len(t.tiles))})
	}
	next, done := 0, 0
	for i, b := range t.binners {
		for b.from = next; next < len(t.batches) && done/3*workers < total/3*(i+1); next++ {
			done += len(t.batches[next].Indices)
		}
		b.to = next
	}
	t.crew.Run((*binTask)(t), len(t.binners), workers)
}

type binTask Target

func (t *binTask) Do(_, piece int) {
	b := t.binners[piece]
	b.runs = b.runs[:1]
	clear(b.lists)
	for i := b.from; i < b.to; i++ {
		b.addBatch((*Target)(t), int32(i))
	}
}

// fixed converts a coordinate to subpixels from the centre of pixel 0.
func fixed(c float32) int32 { return int32(c*pipeline.Subpixels) - halfPixel }

// ceilPixel and floorPixel return the nearest pixel whose centre is at or after, or at or before, c.
func ceilPixel(c int32) int32  { return (c + pipeline.Subpixels - 1) >> subpixelBits }
func floorPixel(c int32) int32 { return c >> subpixelBits }

func (b *binner) addBatch(t *Target, batch int32) {
	vertices, indices := t.batches[batch].Vertices, t.batches[batch].Indices
	lastX, lastY := int32(t.picture.Rect.Dx()-1), int32(t.picture.Rect.Dy()-1)
	for i := 0; i+2 < len(indices); i += 3 {
		p, q, r := &vertices[indices[i]], &vertices[indices[i+1]], &vertices[indices[i+2]]
		// NaN fails this test too, and the conversions below are then exact on every processor.
		if !(p.X*p.X+p.Y*p.Y+q.X*q.X+q.Y*q.Y+r.X*r.X+r.Y*r.Y < 1e12) {
			continue
		}
		px, qx, rx, py, qy, ry := fixed(p.X), fixed(q.X), fixed(r.X), fixed(p.Y), fixed(q.Y), fixed(r.Y)
		left, right, top, bottom := min(px, qx, rx), max(px, qx, rx), min(py, qy, ry), max(py, qy, ry)
		if min(left, top) < -reach || max(right, bottom) > reach {
			continue
		}
		left, right = max(ceilPixel(left), 0), min(floorPixel(right), lastX)
		top, bottom = max(ceilPixel(top), 0), min(floorPixel(bottom), lastY)
		if left > right || top > bottom {
			continue
		}
		for row := uint32(top) / tileSize; row <= uint32(bottom)/tileSize; row++ {
			for column := uint32(left) / tileSize; column <= uint32(right)/tileSize; column++ {
				b.add(&b.lists[row*uint32(t.columns)+column], batch, int32(i))
			}
		}
	}
}

func (b *binner) add(list *runList, batch, index int32) {
	if last := &b.runs[list.last]; last.end == index && last.batch == batch && list.last != 0 {
		last.end += 3
		return
	}
	b.startRun(list, run{batch: batch, start: index, end: index + 3})
}

func (b *binner) startRun(list *runList, r run) {
	number := int32(len(b.runs))
	if list.first == 0 {
		list.first = number
	} else {
		b.runs[list.last].next = number
	}
	list.last, b.runs = number, append(b.runs, r)
}
