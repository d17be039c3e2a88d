//go:build !headless

package kage

import (
	"image"
	"image/draw"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// maxTextureSize is the greatest side of an image that most GPUs can hold.
const maxTextureSize = 16384

// isLive reports whether a texture is an *ebiten.Image, which the game may draw into at any time.
func isLive(texture *pipeline.Image) bool {
	_, live := texture.Source.(*ebiten.Image)
	return live
}

// canMipmap reports whether a texture can have a mipmap atlas. An absent one is no obstacle.
func canMipmap(texture *pipeline.Image) bool {
	return texture == nil || !isLive(texture) && texture.Source.Bounds().Dx()*3/2 <= maxTextureSize
}

// gpuTexture returns a texture's GPU copy, which it uploads on first use. A live texture is its own.
func gpuTexture(texture *pipeline.Image, mipmaps bool) *ebiten.Image {
	if live, ok := texture.Source.(*ebiten.Image); ok {
		return live
	}
	return texture.Uploaded(mipmaps, upload).(*ebiten.Image)
}

// upload writes the texels with straight alpha, where NewImageFromImage would premultiply them.
func upload(src image.Image, mipmaps bool) pipeline.GPUResource {
	texels := pipeline.Straight(src)
	if mipmaps {
		texels = mipmapAtlas(pipeline.LevelsOf(texels))
	}
	texture := ebiten.NewImage(texels.Rect.Dx(), texels.Rect.Dy())
	texture.WritePixels(texels.Pix[:4*texels.Rect.Dx()*texels.Rect.Dy()])
	return texture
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

// uploadShadows copies the shadow atlas to the GPU, two depths to a texel. Every processor that
// Ebitengine runs on is little-endian, as the shader expects.
func (t *Target) uploadShadows(shadows *pipeline.Shadows) {
	bounds := image.Rect(0, 0, shadows.Width/2, len(shadows.Depths)/shadows.Width)
	if t.shadowAtlas != nil && t.shadowAtlas.Bounds() != bounds {
		t.shadowAtlas.Deallocate()
		t.shadowAtlas = nil
	}
	if t.shadowAtlas == nil {
		t.shadowAtlas = newRenderTarget(bounds)
	}
	t.shadowAtlas.WritePixels(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(shadows.Depths))), 2*len(shadows.Depths)))
}
