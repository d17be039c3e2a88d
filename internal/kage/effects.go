//go:build !headless

package kage

import (
	"image"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/postfx"
)

// effectBuffers are what a target keeps for a camera's effects. Each is made when it is first needed.
type effectBuffers struct {
	aside     map[postfx.Image]*sideBuffer // The glow and the masks.
	scratch   map[postfx.Image]*ebiten.Image
	processed *ebiten.Image // Nil unless effects have been applied since the picture last changed.
}

// A sideBuffer is drawn into beside the picture, with the picture's depth.
type sideBuffer struct {
	colorBuffer
	cleared bool // Since the picture was.
}

func (b *effectBuffers) clearEffects() {
	b.processed = nil
	for _, buffer := range b.aside {
		buffer.cleared = false
	}
}

func (b *effectBuffers) release() {
	for _, buffer := range b.aside {
		buffer.release()
	}
	for _, img := range b.scratch {
		img.Deallocate()
	}
}

// sideBuffer returns the glow or a mask, with what has been drawn into it since the picture was cleared.
func (t *Target) sideBuffer(role postfx.Role, number int) *colorBuffer {
	name := postfx.Image{Role: role, Number: number}
	if t.aside == nil {
		t.aside = map[postfx.Image]*sideBuffer{}
	}
	if t.aside[name] == nil {
		t.aside[name] = &sideBuffer{colorBuffer: colorBuffer{color: newRenderTarget(t.color.Bounds())}}
	}
	buffer := t.aside[name]
	if !buffer.cleared {
		fullScreenPass(buffer.color, variant{program: clearProgram}, nil, nil, nil)
		buffer.cleared = true
	}
	return &buffer.colorBuffer
}

// ApplyEffects has Color and Image return the result of a plan, until the picture next changes. The normals are an
// *ebiten.Image, or nil if the plan reads none.
func (t *Target) ApplyEffects(plan *postfx.Plan, normals image.Image) {
	t.processed = nil
	if len(plan.Passes) == 0 {
		return
	}
	result := plan.Result()
	stored := t.scale.forDistance()
	t.uniforms.storedDepth = [4]float32{stored[0], stored[1], stored[2], float32(t.samples)}
	t.uniforms.farPlane[0] = plan.Far
	t.uniforms.pictureExtent = [2]float32{float32(t.size.Dx()), float32(t.size.Dy())}
	for i := range plan.Passes {
		t.runPass(&plan.Passes[i], normals)
	}
	t.processed = t.effectImage(result, normals)
}

func (t *Target) effectImage(name postfx.Image, normals image.Image) *ebiten.Image {
	switch name.Role {
	case postfx.None:
		return nil
	case postfx.Rendered:
		return t.finished(t.size)
	case postfx.Normals:
		return normals.(*ebiten.Image)
	case postfx.Glow, postfx.Mask:
		return t.sideBuffer(name.Role, name.Number).finished(t.size)
	}
	if t.scratch == nil {
		t.scratch = map[postfx.Image]*ebiten.Image{}
	}
	if t.scratch[name] == nil {
		t.scratch[name] = newRenderTarget(image.Rectangle{Max: name.Size})
	}
	return t.scratch[name]
}

// runPass draws one triangle over all of a pass's image. Unlike a rectangle, that can read images of other sizes.
func (t *Target) runPass(pass *postfx.Pass, normals image.Image) {
	u := t.uniforms
	u.effectAmount[0] = pass.Amount
	u.effectColor = pass.Color
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: u.effect}
	options.Images = [4]*ebiten.Image{t.effectImage(pass.Picture, normals), t.effectImage(pass.Side, normals), t.fine}
	v := variant{program: effectProgram, effectPass: pass.Kind}
	if pass.Shader != nil && ebitengineVectors+effectVectors+pass.Shader.Vectors > deviceVectors() {
		t.effectImage(pass.Dst, nil).DrawImage(options.Images[0], &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		return // It would fail to link. facet.NewShaderEffect has warned.
	}
	if pass.Uniforms != nil {
		clear(u.user)
		maps.Copy(u.user, u.effect)
		maps.Copy(u.user, pass.Uniforms.Values)
		options.Uniforms = u.user
	}
	corners := [3]ebiten.Vertex{1: {DstX: 2 * float32(pass.Dst.Size.X)}, 2: {DstY: 2 * float32(pass.Dst.Size.Y)}}
	t.effectImage(pass.Dst, nil).DrawTrianglesShader32(corners[:], []uint32{0, 1, 2}, v.shader(pass.Shader), &options)
}
