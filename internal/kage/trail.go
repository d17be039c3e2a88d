//go:build !headless

package kage

import "github.com/hajimehoshi/ebiten/v2"

// Accumulate mixes a share of the last call's result into the picture, above it or below.
func (t *Target) Accumulate(below bool, share float32) {
	size := t.color.Bounds()
	if t.trails[0] == nil {
		t.trails = [2]*ebiten.Image{newLayer(size), newLayer(size)}
		share = 0
	}
	t.uniforms.trail = [2]float32{share}
	if below {
		t.uniforms.trail[1] = 1
	}
	options := ebiten.DrawRectShaderOptions{Blend: ebiten.BlendCopy, Uniforms: t.uniforms.trails}
	options.Images[0] = t.color
	options.Images[1] = t.trails[0]
	t.trails[0], t.trails[1] = t.trails[1], t.trails[0]
	t.trails[0].DrawRectShader(size.Dx(), size.Dy(), variant{purpose: forTrail}.shader(nil), &options)
	t.color.DrawImage(t.trails[0], &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
