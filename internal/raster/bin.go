package raster

import (
	"slices"
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
)

const (
	subpixelBits = pipeline.SubpixelBits
	halfPixel    = pipeline.Subpixels / 2

	binGroup = 512 // Triangles that are located in one call.

	// maxCoordinate bounds the coordinates of a triangle, in subpixels, so that no edge value overflows.
	// The pipeline's clipping keeps well within it.
	maxCoordinate = 14000 * pipeline.Subpixels
)

// A run is neighbouring triangles of one batch whose boxes touch one tile. A mesh's neighbours in
// order are mostly neighbours on the screen, so there are far fewer runs than triangles.
type run struct {
	batch      int32
	start, end int32 // In the batch's indices.
	next       int32 // The tile's next run, or 0.
}

// A binner sorts a range of the batches into tiles. Reading the binners in turn keeps the order.
type binner struct {
	from, to int // Batches.
	runs     []run
	lists    []runList // By tile.
	boxes    [binGroup]tileBox
}

type runList struct{ first, last int32 }

// bin divides the batches between the binners, by their number of triangles, and runs those.
func (t *Target) bin() {
	const worthAWorker = 3 * 2000
	total := 0
	for i := range t.batches {
		total += len(t.batches[i].Indices)
	}
	workers := parallel.Workers(total / worthAWorker)
	for len(t.binners) < workers {
		t.binners = append(t.binners, &binner{runs: make([]run, 1, 4096)})
	}
	next, done := 0, 0
	for i, b := range t.binners {
		for b.from = next; next < len(t.batches) && done/3*workers < total/3*(i+1); next++ {
			done += len(t.batches[next].Indices)
		}
		b.to = next
	}
	t.pool.Run((*binTask)(t), len(t.binners), workers)
}

type binTask Target

func (t *binTask) Do(_, piece int) {
	b := t.binners[piece]
	b.runs = b.runs[:1]
	b.lists = slices.Grow(b.lists[:0], t.columns*t.rows)[:t.columns*t.rows]
	clear(b.lists)
	for i := b.from; i < b.to; i++ {
		b.addBatch((*Target)(t), int32(i))
	}
}

// A tileBox is the columns and rows of tiles that a triangle's pixels span, inclusive, a byte each
// from the lowest: left, top, right, bottom.
type tileBox int32

// emptyTileBox is the box of a triangle that is off the picture, out of range or NaN.
const emptyTileBox tileBox = -1

// locateKernel finds the tiles of the triangles that some indices list, in a picture whose last pixel is given. It fills dst
// up to a multiple of eight.
//
//lane:kernel
func locateKernel(dst *[binGroup]tileBox, vertices []pipeline.Vertex, indices []uint16, lastX, lastY int) {
	for i := 0; 3*i < len(indices); i += lanes {
		offsets := lane.Indices().Scale(triangleBytes).Add(splat(i * triangleBytes)).Min(splat(2*len(indices) - triangleBytes))
		var p [3]lane.Vec2
		for k, index := range gatherIndices(indices, offsets, len(vertices)) {
			p[k] = gatherPosition(vertices, index)
		}
		left, right, acrossOK := tileSpan(p[0].X, p[1].X, p[2].X, lastX)
		top, bottom, downOK := tileSpan(p[0].Y, p[1].Y, p[2].Y, lastY)
		box := left.Or(top.Shl(8)).Or(right.Shl(16)).Or(bottom.Shl(24))
		*(*lane.Int)(unsafe.Pointer(&dst[i])) = acrossOK.And(downOK).SelectInt(box, splat(int(emptyTileBox)))
	}
}

// tileSpan returns the tiles of the pixels from 0 to limit whose centres lie between three coordinates.
func tileSpan(a, b, c lane.Float, limit int) (first, last lane.Int, ok lane.Mask) {
	far := lane.Splat(maxCoordinate / pipeline.Subpixels)
	ok = a.Abs().LessEq(far).And(b.Abs().LessEq(far)).And(c.Abs().LessEq(far))
	low := pipeline.ToSubpixels(ok.Select(a.Min(b).Min(c), lane.Float{}))
	high := pipeline.ToSubpixels(ok.Select(a.Max(b).Max(c), lane.Float{}))
	first, last = pipeline.PixelSpan(low, high)
	first, last = first.Max(lane.Int{}), last.Min(splat(limit))
	return first.Shr(tileBits), last.Shr(tileBits), ok.AndNot(last.Less(first))
}

func (b *binner) addBatch(t *Target, batch int32) {
	vertices := t.batches[batch].Vertices
	indices := t.batches[batch].Indices
	for done := 0; done+3 <= len(indices) && len(vertices) > 0; done += 3 * len(b.boxes) {
		boxes := b.boxes[:min(len(b.boxes), (len(indices)-done)/3)]
		locate(&b.boxes, vertices, indices[done:][:3*len(boxes)], t.bounds.Dx()-1, t.bounds.Dy()-1)
		for start, end := 0, 0; start < len(boxes); start = end {
			box := boxes[start]
			for end++; end < len(boxes) && boxes[end] == box; end++ {
			}
			if box != emptyTileBox {
				b.add(box, t.columns, run{batch: batch, start: int32(done + 3*start), end: int32(done + 3*end)})
			}
		}
	}
}

// add appends a run to each tile of a box, or lengthens the tile's last one if that leads up to it.
func (b *binner) add(box tileBox, columns int, r run) {
	for row := int(uint8(box >> 8)); row <= int(uint8(box>>24)); row++ {
		for column := int(uint8(box)); column <= int(uint8(box>>16)); column++ {
			list := &b.lists[row*columns+column]
			if last := &b.runs[list.last]; last.end == r.start && last.batch == r.batch && list.last != 0 {
				last.end = r.end
			} else {
				b.startRun(list, r)
			}
		}
	}
}

func (b *binner) startRun(list *runList, r run) {
	number := int32(len(b.runs))
	if list.first == 0 {
		list.first = number
	} else {
		b.runs[list.last].next = number
	}
	list.last = number
	b.runs = append(b.runs, r)
}
