package raster

import (
	"image"

	"github.com/facet3d/facet/internal/postfx"
)

// effectBuffers are what a target keeps for a camera's effects. Each is made when it is first needed.
type effectBuffers struct {
	glow        colorBuffer
	glowCleared bool      // Since the picture was.
	masks       []*Target // They share the picture's depth.
	normals     *image.RGBA

	processor postfx.Processor
	processed *image.RGBA // Nil unless effects have been applied since the picture last changed.
}

func (b *effectBuffers) clearEffects() {
	b.glowCleared = false
	b.processed = nil
	for _, mask := range b.masks {
		mask.clearing = true
	}
}

func (t *Target) prepareGlow() {
	if t.glow.picture == nil {
		t.glow = newColorBuffer(t.bounds, t.samples)
	} else if !t.glowCleared {
		clear(t.glow.picture.Pix)
		if t.glow.resolved != nil {
			clear(t.glow.resolved.Pix)
		}
	}
	t.glowCleared = true
}

// mask returns the mask with a number from 1.
func (t *Target) mask(number int) *Target {
	for len(t.masks) < number {
		mask := &Target{colorBuffer: newColorBuffer(t.bounds, t.samples), tiles: t.tiles, inUse: t.inUse}
		mask.setSize(t.bounds.Dx(), t.bounds.Dy())
		t.masks = append(t.masks, mask)
	}
	mask := t.masks[number-1]
	mask.projection = t.projection
	return mask
}

// ApplyEffects has Image return the result of a plan, until the picture next changes. The normals are an *image.RGBA, or nil
// if the plan reads none.
func (t *Target) ApplyEffects(plan *postfx.Plan, normals image.Image) {
	t.processed = nil
	if len(plan.Passes) == 0 {
		return
	}
	t.normals, _ = normals.(*image.RGBA)
	t.processed = t.processor.Run(plan, (*effectSource)(t))
}

type effectSource Target

func (s *effectSource) AppendDepth(dst []float32) []float32 { return (*Target)(s).AppendDepth(dst) }

func (s *effectSource) Read(name postfx.Image) *image.RGBA {
	switch t := (*Target)(s); name.Role {
	case postfx.Glow:
		t.prepareGlow()
		return t.glow.finished()
	case postfx.Mask:
		return t.mask(name.Number).Image()
	case postfx.Normals:
		return t.normals
	default:
		return t.Image()
	}
}
