package raster

import (
	"cmp"
	"encoding/binary"
	"image"
)

// A colorBuffer is a picture that tiles are drawn into.
type colorBuffer struct {
	picture  *image.RGBA
	resolved *image.RGBA // If not nil, the picture is drawn at twice the size of this.
}

func newColorBuffer(bounds image.Rectangle, samples int) colorBuffer {
	b := colorBuffer{picture: image.NewRGBA(bounds)}
	if samples > 1 {
		b.resolved = image.NewRGBA(image.Rectangle{Max: bounds.Max.Div(samples)})
	}
	return b
}

// finished returns the picture at its own size.
func (b *colorBuffer) finished() *image.RGBA { return cmp.Or(b.resolved, b.picture) }

const tileStride = 4 * tileSize

// pixels returns the picture's memory from an area's first pixel to its last.
func pixels(picture *image.RGBA, area image.Rectangle) []uint8 {
	return picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y):picture.PixOffset(area.Max.X, area.Max.Y-1)]
}

func isWholeTile(area image.Rectangle) bool { return area.Size() == image.Pt(tileSize, tileSize) }

// load copies an area of a buffer to a tile.
func (p *tileRasterizer) load(tile *tilePixels, b *colorBuffer, area image.Rectangle) {
	picture := b.picture
	if isWholeTile(area) {
		loadTile(tile, pixels(picture, area), picture.Stride)
		return
	}
	for y := range area.Dy() {
		copy(p.rows[tileStride*y:], pixels(picture, area)[picture.Stride*y:][:4*area.Dx()])
	}
	loadTile(tile, p.rows[:], tileStride)
}

// store copies a tile to an area of a buffer, and shrinks that if the buffer is supersampled.
func (p *tileRasterizer) store(tile *tilePixels, b *colorBuffer, area image.Rectangle) {
	picture := b.picture
	dst := pixels(picture, area)
	if isWholeTile(area) {
		storeTile(tile, dst, picture.Stride)
	} else {
		storeTile(tile, p.rows[:], tileStride)
		for y := range area.Dy() {
			copy(dst[picture.Stride*y:][:4*area.Dx()], p.rows[tileStride*y:])
		}
	}
	for y := 0; b.resolved != nil && y < area.Dy(); y += 2 {
		resolved := b.resolved
		halveRows(resolved.Pix[resolved.PixOffset(area.Min.X/2, (area.Min.Y+y)/2):][:2*area.Dx()], dst[picture.Stride*y:], dst[picture.Stride*(y+1):])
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
