//go:build !headless

package kage

import "github.com/hajimehoshi/ebiten/v2"

// Accumulate blends the last call's result into the picture with a weight, over it or below it.
func (t *Target) Accumulate(below bool, weight float32) {
	t.processed = nil
	bounds := t.color.Bounds()
	if t.history == nil {
		t.history = newRenderTarget(bounds)
		t.historyBack = newRenderTarget(bounds)
		weight = 0
	}
	t.uniforms.historyWeight[0] = weight
	t.uniforms.historyBelow[0] = below
	fullScreenPass(t.historyBack, variant{program: accumulateProgram}, t.uniforms.accumulate, t.color, t.history)
	t.history, t.historyBack = t.historyBack, t.history
	t.color.DrawImage(t.history, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
