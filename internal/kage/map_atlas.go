//go:build !headless

package kage

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// A mapAtlasCache keeps each material's emissive, normal and roughness maps one below another in an
// atlas, since a draw call can read only four images.
type mapAtlasCache struct {
	atlases map[mapAtlasKey]*mapAtlas
	clock   int // Counts renders.
}

type mapAtlasKey struct {
	maps    [3]*pipeline.Image
	mipmaps bool
}

type mapAtlas struct {
	image    *ebiten.Image
	lastUsed int
}

// tick starts a render, and evicts the atlases that have long been out of use.
func (c *mapAtlasCache) tick() {
	const maxIdleRenders = 600
	c.clock++
	if c.clock%maxIdleRenders == 0 {
		c.evict(c.clock - maxIdleRenders)
	}
}

// evict frees the atlases that were last used before a time on the clock.
func (c *mapAtlasCache) evict(before int) {
	for key, atlas := range c.atlases {
		if atlas.lastUsed < before {
			atlas.image.Deallocate()
			delete(c.atlases, key)
		}
	}
}

// bind returns the image that holds a material's maps, or nil if it has none. It notes in the variant
// which maps there are, and in the uniforms where they are. A single map needs no atlas.
func (c *mapAtlasCache) bind(params *pipeline.MaterialParams, v *variant, u *uniforms) *ebiten.Image {
	key := mapAtlasKey{maps: params.Maps, mipmaps: params.Sampler.Mipmaps}
	for _, texture := range key.maps {
		key.mipmaps = key.mipmaps && canMipmap(texture)
	}
	var size image.Point
	var first *ebiten.Image
	for i, texture := range key.maps {
		if texture == nil || size.Y+texture.Source.Bounds().Dy() > maxTextureSize {
			key.maps[i] = nil
			continue
		}
		uploaded := gpuTexture(texture, key.mipmaps)
		u.setTextureRect(1+i, size.Y, texture)
		size = image.Pt(max(size.X, uploaded.Bounds().Dx()), size.Y+uploaded.Bounds().Dy())
		if first == nil {
			first = uploaded
		}
		v.hasMap[i] = true
		v.mapSampler = params.Sampler
		v.mapSampler.Mipmaps = key.mipmaps
	}
	if first == nil || size == first.Bounds().Size() {
		return first
	}
	return c.atlas(key, size)
}

// atlas returns the atlas of some maps. Live ones are copied into it again, once in each render.
func (c *mapAtlasCache) atlas(key mapAtlasKey, size image.Point) *ebiten.Image {
	atlas, cached := c.atlases[key]
	if !cached {
		if c.atlases == nil {
			c.atlases = map[mapAtlasKey]*mapAtlas{}
		}
		atlas = &mapAtlas{image: newRenderTarget(image.Rectangle{Max: size})}
		c.atlases[key] = atlas
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	for _, texture := range key.maps {
		if texture == nil {
			continue
		}
		if !cached || isLive(texture) && atlas.lastUsed != c.clock {
			atlas.image.DrawImage(gpuTexture(texture, key.mipmaps), &options)
		}
		options.GeoM.Translate(0, float64(texture.Source.Bounds().Dy()))
	}
	atlas.lastUsed = c.clock
	return atlas.image
}
