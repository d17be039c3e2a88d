package raster

import (
	"slices"

	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

const (
	subpixelBits = 8
	halfPixel    = pipeline.Subpixels / 2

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
	boxes    [512]tileBox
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

// fixed converts a coordinate to subpixels from the centre of pixel 0.
func fixed(c float32) int32 { return int32(c*pipeline.Subpixels) - halfPixel }

// ceilPixel and floorPixel return the nearest pixel whose centre is at or after, or at or before, c.
func ceilPixel(c int32) int32  { return (c + pipeline.Subpixels - 1) >> subpixelBits }
func floorPixel(c int32) int32 { return c >> subpixelBits }

// A tileBox is the columns and rows of tiles that a triangle's pixels span, inclusive, a byte each
// from the lowest: left, top, right, bottom.
type tileBox uint32

// emptyTileBox is the box of a triangle that is off the picture, out of range or NaN.
const emptyTileBox tileBox = 1<<32 - 1

// locateGo finds the tiles of len(dst) triangles, in a picture whose last pixel is given.
func locateGo(dst []tileBox, vertices []pipeline.Vertex, indices []uint16, lastX, lastY int32) {
	for i := range dst {
		a := &vertices[indices[3*i]]
		b := &vertices[indices[3*i+1]]
		c := &vertices[indices[3*i+2]]
		left, right, acrossOK := span(a.X, b.X, c.X, lastX)
		top, bottom, downOK := span(a.Y, b.Y, c.Y, lastY)
		dst[i] = emptyTileBox
		if acrossOK && downOK {
			dst[i] = tileBox(left/tileSize | top/tileSize<<8 | right/tileSize<<16 | bottom/tileSize<<24)
		}
	}
}

// span returns the pixels from 0 to limit whose centres lie between three coordinates.
func span(a, b, c float32, limit int32) (first, last int32, ok bool) {
	const far = maxCoordinate / pipeline.Subpixels
	if !(simd.Abs(a) <= far && simd.Abs(b) <= far && simd.Abs(c) <= far) {
		return 0, 0, false
	}
	first = max(ceilPixel(min(fixed(a), fixed(b), fixed(c))), 0)
	last = min(floorPixel(max(fixed(a), fixed(b), fixed(c))), limit)
	return first, last, first <= last
}

func (b *binner) addBatch(t *Target, batch int32) {
	vertices := t.batches[batch].Vertices
	indices := t.batches[batch].Indices
	for done := 0; done+3 <= len(indices); done += 3 * len(b.boxes) {
		boxes := b.boxes[:min(len(b.boxes), (len(indices)-done)/3)]
		locate(boxes, vertices, indices[done:], int32(t.bounds.Dx()-1), int32(t.bounds.Dy()-1))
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
	for row := int(uint8(box >> 8)); row <= int(box>>24); row++ {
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
