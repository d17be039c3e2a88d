//go:build !headless

// Package kage draws the pipeline's batches with Ebitengine, with a depth test for every pixel.
//
// The solid batches of a render are drawn three times: into a coarse depth image, into a fine one,
// and in colour wherever they are the nearest. Blended batches take only the last pass.
package kage

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// A Target is a picture and its depth.
type Target struct {
	color, coarse, fine *ebiten.Image
	size                image.Rectangle // Of the finished picture. Those three are samples times as large.
	samples             int

	spareFine, shrunk, depth, shadows *ebiten.Image    // Each is made when it is first needed.
	trails                            [2]*ebiten.Image // Likewise. The first is the picture as Accumulate left it.

	hasDepth bool       // Something solid was drawn since the last Clear.
	scale    depthScale // Of the stored depth.

	frame    *pipeline.Frame // While it is being drawn.
	joiner   joiner
	uniforms *uniforms
	maps     mapStore
	lamps    []pipeline.PunctualLight // A stack of lists.
	calls    int

	readBack  *image.RGBA
	readDepth []uint8
}

// NewTarget returns a transparent picture, which is drawn at 1 or 2 times its size.
func NewTarget(width, height, samples int) *Target {
	drawn := image.Rect(0, 0, width*samples, height*samples)
	return &Target{
		color: newLayer(drawn), coarse: newLayer(drawn), fine: newLayer(drawn),
		size: image.Rect(0, 0, width, height), samples: samples, uniforms: newUniforms(),
	}
}

// newLayer keeps an image out of Ebitengine's atlases, whose offset would be added to the vertices
// and could move them off the subpixel grid.
func newLayer(size image.Rectangle) *ebiten.Image {
	return ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
}

// Color returns the picture.
func (t *Target) Color() *ebiten.Image {
	if t.samples == 1 {
		return t.color
	}
	if t.shrunk == nil {
		t.shrunk = newLayer(t.size)
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear}
	options.GeoM.Scale(0.5, 0.5)
	t.shrunk.DrawImage(t.color, &options)
	return t.shrunk
}

// Depth returns each pixel's share of the way between two distances, as three digits in base 255.
func (t *Target) Depth(near, far float32) *ebiten.Image {
	if t.depth == nil {
		t.depth = newLayer(t.size)
	}
	t.uniforms.from = t.scale.fromDistance()
	t.uniforms.depthRange = [3]float32{near, far, float32(t.samples)}
	options := ebiten.DrawRectShaderOptions{Blend: ebiten.BlendCopy, Uniforms: t.uniforms.depth}
	options.Images[0] = t.fine
	t.depth.DrawRectShader(t.fine.Bounds().Dx(), t.fine.Bounds().Dy(), variant{purpose: forDepth}.shader(nil), &options)
	return t.depth
}

// Image copies the picture to main memory, into an image that the next call reuses.
func (t *Target) Image() *image.RGBA {
	if t.readBack == nil {
		t.readBack = image.NewRGBA(t.size)
	}
	t.Color().ReadPixels(t.readBack.Pix)
	return t.readBack
}

// AppendDepth appends each pixel's distance in front of the camera, row by row: +Inf where nothing
// solid is drawn.
func (t *Target) AppendDepth(dst []float32) []float32 {
	drawn := t.fine.Bounds().Size()
	if t.readDepth == nil {
		t.readDepth = make([]uint8, 4*drawn.X*drawn.Y)
	}
	t.fine.ReadPixels(t.readDepth)
	for y := 0; y < drawn.Y; y += t.samples {
		for x := 0; x < drawn.X; x += t.samples {
			dst = append(dst, t.scale.distance(t.readDepth[4*(y*drawn.X+x):]))
		}
	}
	return dst
}

// Release frees the graphics card's memory. The target must not be used afterwards.
func (t *Target) Release() {
	for _, layer := range [...]*ebiten.Image{t.color, t.coarse, t.fine, t.spareFine, t.shrunk, t.depth, t.shadows, t.trails[0], t.trails[1]} {
		if layer != nil {
			layer.Deallocate()
		}
	}
	t.maps.release(t.maps.clock + 1)
}

// Clear fills the picture and forgets its depth.
func (t *Target) Clear(c color.RGBA) {
	t.color.Fill(c)
	if t.hasDepth {
		erase(t.coarse)
		erase(t.fine)
	}
	t.hasDepth = false
}

// erase is quicker than Ebitengine's Clear, which reads a texture for every pixel.
func erase(layer *ebiten.Image) {
	options := ebiten.DrawRectShaderOptions{Blend: ebiten.BlendCopy}
	layer.DrawRectShader(layer.Bounds().Dx(), layer.Bounds().Dy(), variant{purpose: forErase}.shader(nil), &options)
}

// Draw adds one render's batches to the picture, and returns the number of draw calls that it made.
func (t *Target) Draw(frame *pipeline.Frame, batches []pipeline.Batch) (calls int) {
	t.frame, t.calls = frame, 0
	t.maps.tick()
	t.uniforms.setFrame(frame)
	if frame.Shadows != nil && len(batches) > 0 {
		t.uploadShadows(frame.Shadows)
	}
	// A later layer's solid batches must not hide an earlier layer's blended ones, so each run of solid
	// batches, with the blended ones that follow it, is a group whose depth is resolved by itself.
	for batches = t.joiner.join(batches); len(batches) > 0; {
		solid := leading(batches, false)
		group := batches[:solid+leading(batches[solid:], true)]
		t.resolveDepth(scaleFor(&frame.Projection), group[:solid])
		t.drawStage(colorStage, t.color, t.fine, group)
		batches = batches[len(group):]
	}
	t.frame = nil
	return t.calls
}

// leading counts the batches at the start that are blended, or that are not.
func leading(batches []pipeline.Batch, blended bool) (n int) {
	for n < len(batches) && (batches[n].Pass == pipeline.Blended) == blended {
		n++
	}
	return n
}

// resolveDepth leaves the nearest of the solid batches and of earlier renders in the fine image.
func (t *Target) resolveDepth(scale depthScale, solid []pipeline.Batch) {
	rescale := t.hasDepth && scale != t.scale
	t.uniforms.from = t.scale.fromDistance()
	t.uniforms.to = scale.fromDistance()
	t.uniforms.scale = scale.fromNearness()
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
	options.Images[0] = t.fine
	options.Images[1] = coarse
	dst.DrawRectShader(dst.Bounds().Dx(), dst.Bounds().Dy(), variant{purpose: forCarry, stage: s}.shader(nil), &options)
	t.calls++
}
