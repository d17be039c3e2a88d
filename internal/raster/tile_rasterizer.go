package raster

import (
	"encoding/binary"
	"image"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A patch is some pixels of one packet that one triangle covers: the triangle's number, the packet's,
// and a bit for each lane.
type patch uint32

const (
	patchPacketShift   = 8
	patchTriangleShift = 17
)

func (p patch) mask() uint8   { return uint8(p) }
func (p patch) packet() int   { return int(p >> patchPacketShift % tilePackets) }
func (p patch) triangle() int { return int(p >> patchTriangleShift % maxTriangles) }

// What a tile rasterizer holds before it must shade. They bound its memory, and are rarely reached.
const (
	maxTriangles = 2048
	maxPatches   = 1 << 15

	coverGroup = 16                        // Triangles that are covered in one call.
	shadeGroup = simd.ColumnLength / lanes // Patches that pass through the shading stages together.
)

// A batchSpan is the patches from start on that belong to one batch.
type batchSpan struct{ batch, start int }

// A tileRasterizer draws one tile at a time.
type tileRasterizer struct {
	tileBuffer
	patches  [maxPatches]patch
	occluded [tilePackets]uint8 // The lanes that a later opaque triangle has taken.

	target *Target
	shader shader
	spare  tile // Empty between tiles. It serves when the target's depth is not wanted.

	batchSpans        []batchSpan
	prepared, covered int // Counts of triangles.
	patchCount        int
}

func (p *tileRasterizer) rasterize(number int) {
	t := p.target
	corner := image.Pt(number%t.columns, number/t.columns).Mul(tileSize)
	area := image.Rectangle{corner, corner.Add(image.Pt(tileSize, tileSize))}.Intersect(t.bounds)
	begun := false
	for _, b := range t.binners {
		for r := b.lists[number].first; r != 0; r = b.runs[r].next {
			if !begun {
				p.begin(number, area)
				begun = true
			}
			p.addRun(&b.runs[r])
		}
	}
	if begun {
		p.flush()
	}
	switch s := t.shadow; {
	case s != nil:
		storeShadowTile(s.depths[corner.Y*s.stride+corner.X:], s.stride, &p.spare, &s.scale)
		clear(p.spare.hiZ[:])
	case begun:
		p.store(area, 4*tileSize)
	case t.clearing:
		p.fill(4 * tileSize)
		p.store(area, 0)
	}
}

func (p *tileRasterizer) begin(number int, area image.Rectangle) {
	t := p.target
	p.setProjection(&t.projection, area.Min)
	p.tile = &p.spare
	p.casting = t.shadow != nil
	if p.casting {
		return
	}
	if !t.frame.NoDepthTest {
		p.tile = &t.tiles[number]
		if !t.inUse[number] {
			*p.tile = tile{}
			t.inUse[number] = true
		}
	}
	if t.clearing {
		p.fill(len(p.color))
		return
	}
	for y := range area.Dy() {
		copy(p.color[4*tileSize*y:], t.picture.Pix[t.picture.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()])
	}
}

// fill sets the first bytes of the tile buffer to the background.
func (p *tileRasterizer) fill(bytes int) {
	c := p.target.background
	p.color[0] = c.R
	p.color[1] = c.G
	p.color[2] = c.B
	p.color[3] = c.A
	for done := 4; done < bytes; done *= 2 {
		copy(p.color[done:bytes], p.color[:done])
	}
}

// store copies the tile buffer's rows, which are stride bytes apart, to the picture.
func (p *tileRasterizer) store(area image.Rectangle, stride int) {
	picture := p.target.picture
	for y := range area.Dy() {
		copy(picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()], p.color[stride*y:])
	}
	for y := 0; p.target.resolved != nil && y < area.Dy(); y += 2 {
		resolved := p.target.resolved
		halveRows(resolved.Pix[resolved.PixOffset(area.Min.X/2, (area.Min.Y+y)/2):][:2*area.Dx()], p.color[stride*y:], p.color[stride*(y+1):])
	}
}

// halveRows sets each pixel of dst to the mean of four, two channels at a time.
func halveRows(dst, upper, lower []uint8) {
	const alternate, half = 0x00ff00ff_00ff00ff, 0x00020002
	for i := 0; i < len(dst); i += 4 {
		a := binary.LittleEndian.Uint64(upper[2*i:])
		b := binary.LittleEndian.Uint64(lower[2*i:])
		mean := func(sums uint64) uint32 { return (uint32(sums) + uint32(sums>>32) + half) >> 2 & 0x00ff00ff }
		binary.LittleEndian.PutUint32(dst[i:], mean(a&alternate+b&alternate)|mean(a>>8&alternate+b>>8&alternate)<<8)
	}
}

func (p *tileRasterizer) addRun(r *run) {
	if n := len(p.batchSpans); n == 0 || p.batchSpans[n-1].batch != int(r.batch) {
		p.beginBatchSpan(int(r.batch))
	}
	batch := &p.target.batches[r.batch]
	for indices := batch.Indices[r.start:r.end]; len(indices) > 0; {
		n := min(len(indices), 3*(p.covered+coverGroup-p.prepared))
		p.prepared += setUp(&p.tileBuffer, p.prepared, batch.Vertices, indices[:n])
		indices = indices[n:]
		if p.prepared-p.covered == coverGroup {
			p.cover()
			if p.full() {
				p.flush()
				p.beginBatchSpan(int(r.batch))
			}
		}
	}
}

func (p *tileRasterizer) beginBatchSpan(batch int) {
	pass := p.target.batches[batch].Pass
	// Only opaque batches gain by waiting for those that follow.
	p.cover()
	if pass != pipeline.Opaque || p.pass != pipeline.Opaque || p.full() {
		p.flush()
	}
	p.pass = pass
	p.batchSpans = append(p.batchSpans, batchSpan{batch, p.patchCount})
}

// full reports whether another group of triangles might not fit.
func (p *tileRasterizer) full() bool {
	return p.prepared+coverGroup > maxTriangles || p.patchCount+coverGroup*tilePackets >= maxPatches
}

// cover adds the patches of the triangles that are waiting.
func (p *tileRasterizer) cover() {
	if p.covered < p.prepared {
		if p.casting {
			p.applySlopeBias(p.triangles[p.covered:p.prepared])
		}
		p.patchCount += cover(&p.tileBuffer, p.covered, p.prepared, p.patches[p.patchCount:])
		p.covered = p.prepared
	}
}

// flush shades all the patches.
func (p *tileRasterizer) flush() {
	p.cover()
	if p.pass == pipeline.Opaque {
		clear(p.occluded[:])
	}
	for i := len(p.batchSpans) - 1; i >= 0; i-- {
		s := p.batchSpans[i]
		patches := p.patches[s.start:p.patchCount]
		if p.pass == pipeline.Opaque && !p.casting {
			patches = p.dropHidden(patches)
		}
		p.shade(patches, s.batch)
		p.patchCount = s.start
	}
	p.batchSpans = p.batchSpans[:0]
	p.prepared = 0
	p.covered = 0
}

// dropHidden removes overdraw before shading. Each opaque patch passed the depth test when its turn came,
// so the last one on a pixel is the one that shows, and a walk backwards finds it.
func (p *tileRasterizer) dropHidden(patches []patch) []patch {
	kept := len(patches)
	for i := len(patches) - 1; i >= 0; i-- {
		occluded := &p.occluded[patches[i].packet()]
		visible := patches[i] &^ patch(*occluded)
		*occluded |= visible.mask()
		patches[kept-1] = visible
		kept -= (int(visible.mask()) + 255) >> 8 // Without a branch, which would be unpredictable.
	}
	return patches[kept:]
}

func (p *tileRasterizer) shade(patches []patch, batch int) {
	t, s := p.target, &p.shader
	if len(patches) > 0 {
		s.tileBuffer = &p.tileBuffer
		s.frame = t.frame
		s.Batch = &t.batches[batch]
		s.images = &t.textures.byBatch[batch]
		s.shade(patches)
	}
}
