//go:build !headless

package kage

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// The depth key has about 19 bits. shaders/depth_key.kage explains its two digits.
const (
	coarseLevels = 4 * 255
	fineLevels   = 500
	fineMargin   = 5
)

// A depthScale maps distance to the key, from 0 at the far plane to coarseLevels at the near one.
// In perspective it is logarithmic, so that precision is a fixed fraction of the distance.
type depthScale struct {
	far, levels float32 // The key is (far − distance) × levels, or the same of their logarithms.
	logarithmic bool
}

func newDepthScale(projection *pipeline.Projection) depthScale {
	near := float64(projection.Near)
	far := float64(projection.Far)
	if !projection.Orthographic {
		near = math.Log2(near)
		far = math.Log2(far)
	}
	return depthScale{float32(far), float32(coarseLevels / (far - near)), !projection.Orthographic}
}

// distance decodes a pixel of the fine image.
func (s depthScale) distance(pixel []uint8) float32 {
	coarse := int(pixel[0])<<8 | int(pixel[1])
	fine := int(pixel[2]) + int(pixel[3])
	if fine == 0 {
		return float32(math.Inf(1))
	}
	key := float64(coarse) + (float64(fine)-fineMargin+0.5)/fineLevels
	distance := float64(s.far) - key/float64(s.levels)
	if s.logarithmic {
		distance = math.Exp2(distance)
	}
	return float32(distance)
}

// forInvDepth is the scale as the shaders' depthKey takes it.
func (s depthScale) forInvDepth() [2]float32 {
	if s.logarithmic {
		return [2]float32{-s.far, s.levels}
	}
	return [2]float32{0, coarseLevels}
}

// forDistance is the scale as the shaders' distanceToKey takes it.
func (s depthScale) forDistance() [3]float32 {
	if s.logarithmic {
		return [3]float32{s.far, s.levels, 1}
	}
	return [3]float32{s.far, s.levels, 0}
}

// depthPrepass leaves the nearest of the depth-writing batches and of earlier renders in the fine image.
func (t *Target) depthPrepass(scale depthScale, batches []batch) {
	rescale := t.hasDepth && scale != t.scale
	t.uniforms.storedScale = t.scale.forDistance()
	t.uniforms.newScale = scale.forDistance()
	t.uniforms.depthScale = scale.forInvDepth()
	t.scale = scale
	if len(batches) == 0 && !rescale {
		return
	}
	if rescale {
		t.remapDepth(coarseStage, t.coarse, nil)
	}
	t.drawStage(coarseStage, t.coarse, nil, batches)
	if t.hasDepth { // The coarse digit may have moved under the stored fine one.
		if t.fineBack == nil {
			t.fineBack = newRenderTarget(t.fine.Bounds())
		}
		t.remapDepth(fineStage, t.fineBack, t.coarse)
		t.fine, t.fineBack = t.fineBack, t.fine
	}
	t.drawStage(fineStage, t.fine, t.coarse, batches)
	t.hasDepth = true
}

// remapDepth fills dst with one stage of shaders/depth_remap.kage.
func (t *Target) remapDepth(s stage, dst, coarse *ebiten.Image) {
	fullScreenPass(dst, variant{program: depthRemapProgram, stage: s}, t.uniforms.depthRemap, t.fine, coarse)
	t.drawCalls++
}

// Depth returns each pixel's linear depth, from 0 at near to 1 at far, as three digits in base 255.
func (t *Target) Depth(near, far float32) *ebiten.Image {
	if t.depthTexture == nil {
		t.depthTexture = newRenderTarget(t.size)
	}
	t.uniforms.storedScale = t.scale.forDistance()
	t.uniforms.nearFar = [2]float32{near, far}
	t.uniforms.supersampling[0] = float32(t.samples)
	fullScreenPass(t.depthTexture, variant{program: depthTextureProgram}, t.uniforms.depthTexture, t.fine, nil)
	return t.depthTexture
}

// AppendDepth appends each pixel's distance in front of the camera, row by row: +Inf where nothing
// has written depth.
func (t *Target) AppendDepth(dst []float32) []float32 {
	size := t.fine.Bounds().Size()
	if t.depthReadback == nil {
		t.depthReadback = make([]uint8, 4*size.X*size.Y)
	}
	t.fine.ReadPixels(t.depthReadback)
	for y := 0; y < size.Y; y += t.samples {
		for x := 0; x < size.X; x += t.samples {
			dst = append(dst, t.scale.distance(t.depthReadback[4*(y*size.X+x):]))
		}
	}
	return dst
}
