//go:build !headless

package kage

import (
	"cmp"
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// MaxImageSize returns the greatest side of an image on this GPU. That is unknown until the game starts, so till
// then it is what the smallest phones and boards can hold.
func MaxImageSize() int { return cmp.Or(ebiten.MaxImageSize(), 4096) }

// A gpuTexture is a texture as a draw call reads it.
type gpuTexture struct {
	source *pipeline.Image
	usage  pipeline.Usage
	size   image.Point // Of its first level, which may be less than the source's.
}

// newGPUTexture halves each side of a texture until it fits the GPU, with its mipmaps.
func newGPUTexture(source *pipeline.Image, usage pipeline.Usage, maxSide int) gpuTexture {
	g := gpuTexture{source, usage, source.Picture().Bounds().Size()}
	if g.live() != nil {
		g.usage = pipeline.Usage{}
		return g
	}
	for g.size.Y > maxSide {
		g.size.Y /= 2
	}
	for g.width() > maxSide {
		g.size.X /= 2
	}
	return g
}

// width includes the mipmaps, which a texture one texel high lacks.
func (g gpuTexture) width() int {
	if g.usage.Mipmaps && g.size.Y > 1 {
		return g.size.X * 3 / 2
	}
	return g.size.X
}

// live returns the source if it is an *ebiten.Image, which may be drawn into at any time, and otherwise nil.
func (g gpuTexture) live() *ebiten.Image {
	img, _ := g.source.Picture().(*ebiten.Image)
	return img
}

// image returns the texture's GPU copy, which it uploads on first use. A live texture is its own.
func (g gpuTexture) image(shrunk ShrinkReporter) *ebiten.Image {
	if live := g.live(); live != nil {
		return live
	}
	return g.source.Uploaded(g.usage, g.size, func(levels []*image.NRGBA) pipeline.GPUResource {
		g.reportShrinking(shrunk)
		return upload(levels)
	}).(*ebiten.Image)
}

// A ShrinkReporter is told of each texture that has been made smaller to fit the GPU.
type ShrinkReporter func(from, to image.Point)

func (g gpuTexture) reportShrinking(shrunk ShrinkReporter) {
	if full := g.source.Picture().Bounds().Size(); g.size != full {
		shrunk(full, g.size)
	}
}

// upload writes the texels with straight alpha, where NewImageFromImage would premultiply them.
//
// A large texture stays out of Ebitengine's atlases. They pad an image by a texel and have sides that are
// powers of two, so one of 2,048² would take 4,096², and one of the greatest size would not fit.
func upload(levels []*image.NRGBA) *ebiten.Image {
	const largeSide = 512
	texels := levels[0]
	if len(levels) > 1 {
		texels = mipmapAtlas(levels)
	}
	size := texels.Rect.Size()
	large := max(size.X, size.Y) >= min(largeSide, MaxImageSize())
	texture := ebiten.NewImageWithOptions(texels.Rect, &ebiten.NewImageOptions{Unmanaged: large})
	writeInStrips(texture, texels)
	return texture
}

// writeInStrips fills an image a few rows at a time. Ebitengine keeps its copies of the last 31 writes for
// reuse, however large they are, so whole textures would stay in main memory too.
func writeInStrips(dst *ebiten.Image, texels *image.NRGBA) {
	const stripBytes = 128 << 10
	size := texels.Rect.Size()
	rows := stripBytes / texels.Stride
	for top := 0; top < size.Y; top += rows {
		bottom := min(top+rows, size.Y)
		dst.SubImage(image.Rect(0, top, size.X, bottom)).(*ebiten.Image).WritePixels(texels.Pix[top*texels.Stride : bottom*texels.Stride])
	}
}

// mipmapAtlas lays mip levels out as shaders/texture.kage expects. They pass as RGBA so that their
// bytes are just copied.
func mipmapAtlas(levels []*image.NRGBA) *image.NRGBA {
	size := levels[0].Rect.Size()
	atlas := image.NewRGBA(image.Rect(0, 0, size.X*3/2, size.Y))
	for i, level := range levels {
		var corner image.Point
		if i > 0 {
			corner = image.Pt(size.X, size.Y-levels[i-1].Rect.Dy())
		}
		draw.Draw(atlas, level.Rect.Add(corner), (*image.RGBA)(level), image.Point{}, draw.Src)
	}
	return (*image.NRGBA)(atlas)
}
