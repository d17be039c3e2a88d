//go:build !headless

package kage

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// What the surface shaders find in each of a draw call's four images.
const (
	lightAtlasSlot = iota
	depthSlot
	baseTextureSlot
	mapAtlasSlot
)

// A drawCall is a batch with the render state that draws it.
type drawCall struct {
	batch   *batch
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// drawStage draws the batches into dst. depth is the previous stage's result.
func (t *Target) drawStage(s stage, dst, depth *ebiten.Image, batches []batch) {
	for i := range batches {
		if s.shades() && batches[i].Effects&pipeline.DepthOnly != 0 {
			continue
		}
		call := drawCall{batch: &batches[i]}
		call.options.Blend = blendState(s, call.batch.Shading)
		call.options.Images[depthSlot] = depth
		shading := shadingFor(s, *call.batch.Shading)
		t.bindMaterial(&call, s, &shading)
		dst.DrawTrianglesShader32(call.batch.vertices, call.batch.indices, call.shader, &call.options)
		t.drawCalls++
	}
}

// shadingFor returns as much of a shading as a stage reads. Depth needs only what can discard a pixel.
func shadingFor(s stage, shading pipeline.Shading) pipeline.Shading {
	switch {
	case s.shades():
	case shading.Pass == pipeline.Opaque:
		return pipeline.Shading{}
	case shading.Params == nil || shading.Params.Shader == nil:
		shading.Params = nil
		shading.Lights = nil
		shading.Lighting = pipeline.PerVertex
		shading.Effects &^= pipeline.HighRange
	}
	return shading
}

// bindMaterial gives a call its shader variant, its textures, and its uniforms.
func (t *Target) bindMaterial(call *drawCall, s stage, shading *pipeline.Shading) {
	v := newSurfaceVariant(s, shading, t.frame)
	if v.pbr {
		v.without = allLights &^ t.lightKinds
	}
	if shading.Image != nil {
		texture := newGPUTexture(shading.Image, shading.Usage(), t.maxSide)
		v.textured = true
		v.premultiplied = texture.live() != nil
		v.textureAlpha = shading.TextureAlpha
		v.base = newSampler(shading.Sampler, texture)
		call.options.Images[baseTextureSlot] = texture.image(t.shrunk)
		t.uniforms.baseSize = [2]float32{float32(texture.size.X), float32(texture.size.Y)}
	}
	rows := t.bindLights(call, shading, &v)
	var user *pipeline.UserShader
	if params := shading.Params; params != nil {
		user = params.Shader
		call.options.Images[mapAtlasSlot] = t.bindMaps(params, &v)
	}
	if !v.makeRoom(user, rows, deviceVectors()) {
		user = nil // It would fail to link. facet.NewShader has warned.
		v.makeRoom(nil, rows, deviceVectors())
	}
	call.shader = v.shader(user)
	call.options.Uniforms = t.uniforms.setShading(shading, &v)
}

// bindLights gives a call its direct lights and the light atlas, and tells its variant how to find them. It returns how many
// rows they take.
func (t *Target) bindLights(call *drawCall, shading *pipeline.Shading, v *variant) (rows int) {
	if shading.Lighting == pipeline.PerVertex {
		return 0
	}
	t.uploadLighting()
	readsAtlas := v.hasEnvironment || len(t.frame.Shadows) > 0
	switch shading.Lighting {
	case pipeline.Shadowed:
		t.uniforms.setSunShadow(&t.frame.Shadows[shading.Shadow-1], &t.lightAtlas)
	case pipeline.PerPixel:
		table := t.lightTables.of(shading.Lights)
		t.uniforms.setLights(table, t.lightAtlas.tables.corner)
		rows, v.lights.clustered = table.rows.len(), table.isClustered()
		if v.hasProbes = shading.Lights.Probes.Volume != nil && t.lightAtlas.probes.placed; v.hasProbes {
			t.uniforms.setProbes(&shading.Lights.Probes, t.lightAtlas.probes.corner)
		}
		readsAtlas = readsAtlas || table.isInAtlas() || v.hasProbes
	}
	if readsAtlas {
		call.options.Images[lightAtlasSlot] = t.lightAtlas.image
	}
	return rows
}

func blendState(s stage, shading *pipeline.Shading) ebiten.Blend {
	switch {
	case !s.shades():
		keepMax := ebiten.BlendLighter
		keepMax.BlendOperationRGB = ebiten.BlendOperationMax
		keepMax.BlendOperationAlpha = ebiten.BlendOperationMax
		return keepMax
	case shading.Pass != pipeline.Blended:
		return ebiten.BlendCopy
	}
	multiply := ebiten.BlendSourceAtop // Which leaves alpha as it is.
	multiply.BlendFactorSourceRGB = ebiten.BlendFactorDestinationColor
	return [...]ebiten.Blend{
		pipeline.Over:     ebiten.BlendSourceOver,
		pipeline.Add:      ebiten.BlendLighter,
		pipeline.Multiply: multiply,
		pipeline.Erase:    ebiten.BlendDestinationOut,
	}[shading.Composite]
}
