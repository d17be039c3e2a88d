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

// What a painter holds before it must shade. They bound its memory, and are rarely reached.
const (
	maxTriangles = 2048
	maxPatches   = 1 << 15

	coverGroup = 16                        // Triangles that are covered in one call.
	shadeGroup = simd.ColumnLength / lanes // Patches that pass through the shading stages together.
)

// fragments are the pixels of a group of patches on their way through the shading stages.
type fragments struct {
	u, v               simd.Column
	rgb                simd.Vector
	a, nearness, reach simd.Column
}

// An easel is the kernels' memory while they draw one tile.
type easel struct {
	fragments fragments
	color     [tileSize * tileSize * 4]uint8 // In rows, like the picture.
	triangles [maxTriangles]triangle
	tile      *tile

	place, extra simd.Vector // From survey: each pixel in the camera's space, and its vertices' Extra.
	kept         fragments   // For combine: the share of the old pixel that stays.
	sight        sight

	x, y         int32   // The tile's place, in subpixels.
	tolerance    float32 // The share of its nearness by which a pixel may miss the depth test and pass.
	divide, keep float32 // A pixel's weight is nearness·divide + keep.
	cutoff       float32
	pass         pipeline.Pass
	depthOnly    bool // merge writes no colour.
	casting      bool // The picture is a shadow map.
	wholePackets bool // The Go twins must fill the lanes outside a patch's mask too, as the assembly does.
}

// A sight takes a pixel of the tile to the camera's space. With u for 1 over its weight, that is
// (left + x·step)·u, (top − y·step)·u, and nearness·slope + base − u·divide.
type sight struct{ left, top, step, slope, base float32 }

// A stretch is the patches from start on that belong to one batch.
type stretch struct{ batch, start int }

// A painter draws one tile at a time.
type painter struct {
	easel
	patches [maxPatches]patch
	settled [tilePackets]uint8 // The lanes that a later opaque triangle has taken.

	target *Target
	shader shader
	spare  tile // Empty between tiles. It serves when the target's depth is not wanted.

	stretches         []stretch
	prepared, covered int // Counts of triangles.
	patchCount        int
}

func (p *painter) paint(number int) {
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
		export(s.depths[corner.Y*s.stride+corner.X:], s.stride, &p.spare, &s.scale)
		clear(p.spare.floor[:])
	case begun:
		p.store(area, 4*tileSize)
	case t.clearing:
		p.fill(4 * tileSize)
		p.store(area, 0)
	}
}

func (p *painter) begin(number int, area image.Rectangle) {
	t := p.target
	p.aim(&t.lens, area.Min)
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

// aim tells the kernels about the lens, and where the tile's corner is.
func (e *easel) aim(lens *pipeline.Projection, corner image.Point) {
	e.x = int32(corner.X << subpixelBits)
	e.y = int32(corner.Y << subpixelBits)
	step := 1 / lens.PixelsPerUnit
	e.sight = sight{left: float32(2*corner.X+1-lens.Width) / 2 * step, top: float32(lens.Height-1-2*corner.Y) / 2 * step, step: step}
	// The tolerance is about one step of the Kage back end's depth, so that both settle ties alike.
	e.divide = 1
	e.keep = 0
	e.tolerance = 1e-5
	if lens.Orthographic {
		e.divide = 0
		e.keep = 1
		e.tolerance = 3e-6
		e.sight.slope = lens.Far - lens.Near
		e.sight.base = -lens.Far
	}
}

// fill sets the first bytes of the easel to the background.
func (p *painter) fill(bytes int) {
	c := p.target.background
	p.color[0] = c.R
	p.color[1] = c.G
	p.color[2] = c.B
	p.color[3] = c.A
	for done := 4; done < bytes; done *= 2 {
		copy(p.color[done:bytes], p.color[:done])
	}
}

// store copies the easel's rows, which are stride bytes apart, to the picture.
func (p *painter) store(area image.Rectangle, stride int) {
	picture := p.target.picture
	for y := range area.Dy() {
		copy(picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()], p.color[stride*y:])
	}
	for y := 0; p.target.shrunk != nil && y < area.Dy(); y += 2 {
		shrunk := p.target.shrunk
		halveRows(shrunk.Pix[shrunk.PixOffset(area.Min.X/2, (area.Min.Y+y)/2):][:2*area.Dx()], p.color[stride*y:], p.color[stride*(y+1):])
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

func (p *painter) addRun(r *run) {
	if n := len(p.stretches); n == 0 || p.stretches[n-1].batch != int(r.batch) {
		p.beginStretch(int(r.batch))
	}
	batch := &p.target.batches[r.batch]
	for indices := batch.Indices[r.start:r.end]; len(indices) > 0; {
		n := min(len(indices), 3*(p.covered+coverGroup-p.prepared))
		p.prepared += setUp(&p.easel, p.prepared, batch.Vertices, indices[:n])
		indices = indices[n:]
		if p.prepared-p.covered == coverGroup {
			p.cover()
			if p.full() {
				p.flush()
				p.beginStretch(int(r.batch))
			}
		}
	}
}

func (p *painter) beginStretch(batch int) {
	pass := p.target.batches[batch].Pass
	// Only opaque stretches gain by waiting for those that follow.
	p.cover()
	if pass != pipeline.Opaque || p.pass != pipeline.Opaque || p.full() {
		p.flush()
	}
	p.pass = pass
	p.stretches = append(p.stretches, stretch{batch, p.patchCount})
}

// full reports whether another group of triangles might not fit.
func (p *painter) full() bool {
	return p.prepared+coverGroup > maxTriangles || p.patchCount+coverGroup*tilePackets >= maxPatches
}

// cover adds the patches of the triangles that are waiting.
func (p *painter) cover() {
	if p.covered < p.prepared {
		if p.casting {
			p.pushBack(p.triangles[p.covered:p.prepared])
		}
		p.patchCount += cover(&p.easel, p.covered, p.prepared, p.patches[p.patchCount:])
		p.covered = p.prepared
	}
}

// flush shades all the patches.
func (p *painter) flush() {
	p.cover()
	if p.pass == pipeline.Opaque {
		clear(p.settled[:])
	}
	for i := len(p.stretches) - 1; i >= 0; i-- {
		s := p.stretches[i]
		patches := p.patches[s.start:p.patchCount]
		if p.pass == pipeline.Opaque && !p.casting {
			patches = p.dropHidden(patches)
		}
		p.shade(patches, s.batch)
		p.patchCount = s.start
	}
	p.stretches = p.stretches[:0]
	p.prepared = 0
	p.covered = 0
}

// dropHidden takes out the pixels that were drawn over. Each opaque patch passed the depth test when
// its turn came, so the last one on a pixel is the one that shows, and a walk backwards finds it.
func (p *painter) dropHidden(patches []patch) []patch {
	kept := len(patches)
	for i := len(patches) - 1; i >= 0; i-- {
		settled := &p.settled[patches[i].packet()]
		visible := patches[i] &^ patch(*settled)
		*settled |= visible.mask()
		patches[kept-1] = visible
		kept -= (int(visible.mask()) + 255) >> 8 // Without a branch, which would be a coin toss.
	}
	return patches[kept:]
}

func (p *painter) shade(patches []patch, batch int) {
	t, s := p.target, &p.shader
	if len(patches) > 0 {
		s.easel = &p.easel
		s.frame = t.frame
		s.Batch = &t.batches[batch]
		s.images = &t.textures.byBatch[batch]
		s.shade(patches)
	}
}
