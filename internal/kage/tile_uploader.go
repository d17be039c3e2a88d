//go:build !headless

package kage

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// stagingSide is that of the staging image, if the GPU allows. It is a grid of tiles, with two depths to a texel.
const stagingSide = 1024

// A tileUploader brings scattered tiles of shadow maps to the GPU by way of a staging image, and one draw call. A rectangle around
// the tiles would be about three times their size. It uploads a row of tiles at a time, since Ebitengine reuses its copies of
// uploads only if they are no larger than earlier ones.
type tileUploader struct {
	staging  *ebiten.Image // Nil until needed.
	side     int
	row      []int16
	vertices []ebiten.Vertex
	indices  []uint32
}

func (u *tileUploader) columns() int { return 2 * u.side / pipeline.TileSize }

// add queues a tile of a map whose copy has some corner in dst.
func (u *tileUploader) add(dst *ebiten.Image, corner image.Point, m *pipeline.ShadowMap, tile image.Point) {
	const side = pipeline.TileSize
	number := len(u.vertices) / 4
	from, to := image.Pt(number%u.columns(), number/u.columns()).Mul(side), tile.Mul(side)
	size := image.Pt(min(side, m.Size.X-to.X), min(side, m.Size.Y-to.Y))
	if u.staging == nil {
		u.staging = newRenderTarget(image.Rect(0, 0, u.side, u.side))
		u.row = make([]int16, side*2*u.side)
	}
	for y := range size.Y {
		copy(u.row[y*2*u.side+from.X:][:size.X], m.Depths[(to.Y+y)*m.Size.X+to.X:])
	}
	for _, p := range [...]image.Point{{}, {X: size.X}, {Y: size.Y}, size} {
		u.vertices = append(u.vertices, ebiten.Vertex{
			DstX: float32(corner.X + (to.X+p.X)/2), DstY: float32(corner.Y + to.Y + p.Y),
			SrcX: float32((from.X + p.X) / 2), SrcY: float32(from.Y + p.Y),
		})
	}
	for _, k := range [...]int{0, 1, 2, 2, 1, 3} {
		u.indices = append(u.indices, uint32(4*number+k))
	}
	if (number+1)%u.columns() == 0 {
		u.writeRow()
	}
	if number+1 == u.columns()*u.columns()/2 {
		u.flush(dst)
	}
}

// writeRow uploads the row that has the last tile.
func (u *tileUploader) writeRow() {
	top := (len(u.vertices)/4 - 1) / u.columns() * pipeline.TileSize
	writePixels(u.staging, image.Rect(0, top, u.side, top+pipeline.TileSize), bytesOf(u.row))
}

// flush puts the queued tiles in their places.
func (u *tileUploader) flush(dst *ebiten.Image) {
	if len(u.vertices) == 0 {
		return
	}
	if len(u.vertices)/4%u.columns() != 0 {
		u.writeRow()
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}
	options.Images[0] = u.staging
	dst.DrawTrianglesShader32(u.vertices, u.indices, variant{program: copyProgram}.shader(nil), &options)
	u.vertices, u.indices = u.vertices[:0], u.indices[:0]
}

func (u *tileUploader) deallocate() {
	if u.staging != nil {
		u.staging.Deallocate()
		u.staging = nil
	}
}
