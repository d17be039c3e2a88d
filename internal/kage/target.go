//go:build !headless

// Package kage draws the pipeline's batches with Ebitengine, with a depth test for every pixel.
//
// The solid batches of a render are drawn three times: into a coarse depth image, into a fine one,
// and in colour wherever they are the nearest. Blended batches take only the last pass.
package kage

import (
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// A Target is a picture and its depth.
type Target struct {
	color, coarse, fine *ebiten.Image
	spareFine           *ebiten.Image // Made by the first frame that renders twice.

	hasDepth bool       // Something solid was drawn since the last Clear.
	scale    depthScale // Of the stored depth.

	readBack  *image.RGBA
	readDepth []uint8
	joiner    joiner
	uniforms  *uniforms
	calls     int
}

// NewTarget returns a transparent picture.
func NewTarget(width, height int) *Target {
	size := image.Rect(0, 0, width, height)
	return &Target{color: newLayer(size), coarse: newLayer(size), fine: newLayer(size), uniforms: newUniforms()}
}

// newLayer keeps an image out of Ebitengine's atlases, whose offset would be added to the vertices
// and could move them off the subpixel grid.
func newLayer(size image.Rectangle) *ebiten.Image {
	return ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
}

// Color returns the picture.
func (t *Target) Color() *ebiten.Image { return t.color }

// Image copies the picture to main memory, into an image that the next call reuses.
func (t *Target) Image() *image.RGBA {
	if t.readBack == nil {
		t.readBack = image.NewRGBA(t.color.Bounds())
	}
	t.color.ReadPixels(t.readBack.Pix)
	return t.readBack
}

// AppendDepth appends each pixel's distance in front of the camera, row by row: +Inf where nothing
// solid is drawn.
func (t *Target) AppendDepth(dst []float32) []float32 {
	if t.readDepth == nil {
		t.readDepth = make([]uint8, 4*t.fine.Bounds().Dx()*t.fine.Bounds().Dy())
	}
	t.fine.ReadPixels(t.readDepth)
	for pixel := range slices.Chunk(t.readDepth, 4) {
		dst = append(dst, t.scale.distance(pixel))
	}
	return dst
}

// Release frees the graphics card's memory. The target must not be used afterwards.
func (t *Target) Release() {
	for _, layer := range [...]*ebiten.Image{t.color, t.coarse, t.fine, t.spareFine} {
		if layer != nil {
			layer.Deallocate()
		}
	}
}

// Clear fills the picture and forgets its depth.
func (t *Target) Clear(c color.RGBA) {
	t.color.Fill(c)
	if t.hasDepth {
		t.coarse.Clear()
		t.fine.Clear()
	}
	t.hasDepth = false
}

// Draw adds one render's batches to the picture, and returns the number of draw calls that it made.
func (t *Target) Draw(lens *pipeline.Lens, batches []pipeline.Batch) (calls int) {
	if len(batches) == 0 {
		return 0
	}
	batches, t.calls = t.joiner.join(batches), 0
	solid := batches
	for len(solid) > 0 && solid[len(solid)-1].Pass == pipeline.Blended {
		solid = solid[:len(solid)-1]
	}
	t.resolveDepth(scaleFor(lens), solid)
	t.drawStage(colorStage, t.color, t.fine, batches)
	return t.calls
}

// resolveDepth leaves the nearest of the solid batches and of earlier renders in the fine image.
func (t *Target) resolveDepth(scale depthScale, solid []pipeline.Batch) {
	rescale := t.hasDepth && scale != t.scale
	t.uniforms.from, t.uniforms.to, t.uniforms.scale = t.scale.fromDistance(), scale.fromDistance(), scale.fromNearness()
	t.scale = scale
	if len(solid) == 0 && !rescale {
		return
	}
	if rescale {
		t.carry(coarseStage, t.coarse, nil)
	}
	t.drawStage(coarseStage, t.coarse, nil, solid)
	if t.hasDepth { // The coarse digit may have moved under the stored fine one.
		if t.spareFine == nil {
			t.spareFine = newLayer(t.fine.Bounds())
		}
		t.carry(fineStage, t.spareFine, t.coarse)
		t.fine, t.spareFine = t.spareFine, t.fine
	}
	t.drawStage(fineStage, t.fine, t.coarse, solid)
	t.hasDepth = true
}

// carry covers dst with one stage of carry.kage.
func (t *Target) carry(s stage, dst, coarse *ebiten.Image) {
	options := ebiten.DrawRectShaderOptions{Blend: ebiten.BlendCopy, Uniforms: t.uniforms.carry}
	options.Images[0], options.Images[1] = t.fine, coarse
	dst.DrawRectShader(dst.Bounds().Dx(), dst.Bounds().Dy(), variant{carry: true, stage: s}.shader(), &options)
	t.calls++
}

func (t *Target) drawStage(s stage, dst, depth *ebiten.Image, batches []pipeline.Batch) {
	for i := range batches {
		b := &batches[i]
		v := variant{stage: s, pass: b.Pass, perspective: t.scale.logarithmic}
		options := ebiten.DrawTrianglesShaderOptions{Blend: blendFor(s, b.Pass), Uniforms: t.uniforms.surface}
		options.Images[1] = depth
		if b.Image != nil && (s == colorStage || b.Pass == pipeline.Cutout) {
			options.Images[2], v.premultiplied = texture(b.Image)
			v.textured, v.textureAlpha, v.sampler = true, b.TextureAlpha, b.Sampler
		}
		t.uniforms.cutoff[0] = b.Cutoff
		dst.DrawTrianglesShader(ebitenVertices(b.Vertices), b.Indices, v.shader(), &options)
		t.calls++
	}
}

func blendFor(s stage, pass pipeline.Pass) ebiten.Blend {
	switch {
	case s != colorStage:
		keepMax := ebiten.BlendLighter
		keepMax.BlendOperationRGB, keepMax.BlendOperationAlpha = ebiten.BlendOperationMax, ebiten.BlendOperationMax
		return keepMax
	case pass == pipeline.Blended:
		return ebiten.BlendSourceOver
	default:
		return ebiten.BlendCopy
	}
}

// texture returns an image's twin on the graphics card. An *ebiten.Image is its own.
func texture(m *pipeline.Image) (twin *ebiten.Image, premultiplied bool) {
	if live, ok := m.Source.(*ebiten.Image); ok {
		return live, true
	}
	return m.Uploaded(upload).(*ebiten.Image), false
}

// upload writes the texels as they are, since NewImageFromImage would multiply them by their alpha.
func upload(src image.Image) image.Image {
	texels := pipeline.Straight(src)
	twin := ebiten.NewImage(texels.Rect.Dx(), texels.Rect.Dy())
	twin.WritePixels(texels.Pix[:4*texels.Rect.Dx()*texels.Rect.Dy()])
	return twin
}
