//go:build !headless

package kage

import (
	"image"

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
	dst     *ebiten.Image
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions

	lights lightStorage // As in the shader's variant.
}

// drawStage draws the batches into dst. depth is the previous stage's result.
func (t *Target) drawStage(s stage, dst, depth *ebiten.Image, batches []batch) {
	for i := range batches {
		if s.shades() && batches[i].Effects&pipeline.DepthOnly != 0 {
			continue
		}
		call := drawCall{batch: &batches[i], dst: dst}
		call.options.Blend = blendState(s, call.batch.Shading)
		call.options.Images[depthSlot] = depth
		shading := shadingFor(s, *call.batch.Shading)
		t.bindMaterial(&call, s, &shading)
		if shading.Lights != nil {
			t.drawTile(&call, dst.Bounds(), shading.Lights, shading.Lights.Punctual)
		} else {
			t.submit(&call, dst.Bounds())
		}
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

// bindMaterial gives a call its shader variant, its textures, and all its uniforms but the direct lights.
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
	if v.hasEnvironment || shading.Lighting != pipeline.PerVertex && t.frame.Shadows != nil {
		call.options.Images[lightAtlasSlot] = t.lightAtlas.image
	}
	var user *pipeline.UserShader
	if params := shading.Params; params != nil {
		user = params.Shader
		call.options.Images[mapAtlasSlot] = t.bindMaps(params, &v)
	}
	if !v.makeRoom(user, deviceVectors()) {
		user = nil // It would fail to link. facet.NewShader has warned.
		v.makeRoom(nil, deviceVectors())
	}
	call.shader = v.shader(user)
	call.lights = v.lights
	call.options.Uniforms = t.uniforms.setShading(shading, &v)
}

// drawTile draws the part of a call that lies in a tile of the picture. It is tiled light culling, on
// demand: if the point and spot lights are more than the shader can take, it halves the tile and
// tries each half with those that reach into its frustum.
func (t *Target) drawTile(call *drawCall, tile image.Rectangle, lights *pipeline.Lights, punctual []pipeline.PunctualLight) {
	const minTileSize = 32
	allFit := t.uniforms.setLights(lights, punctual, call.lights.rows)
	if allFit || max(tile.Dx(), tile.Dy()) <= minTileSize {
		if call.lights.packed {
			t.uniforms.packLights()
		}
		t.submit(call, tile)
		return
	}
	for _, half := range halve(tile) {
		first := len(t.tileLights)
		frustum := t.frame.Projection.FrustumOf(half)
		for _, light := range punctual {
			if frustum.IntersectsSphere(light.Position, light.Range) {
				t.tileLights = append(t.tileLights, light)
			}
		}
		t.drawTile(call, half, lights, t.tileLights[first:])
		t.tileLights = t.tileLights[:first]
	}
}

// halve cuts a rectangle across its longer side.
func halve(r image.Rectangle) [2]image.Rectangle {
	halves := [2]image.Rectangle{r, r}
	middle := r.Min.Add(r.Size().Div(2))
	if r.Dx() > r.Dy() {
		halves[0].Max.X = middle.X
		halves[1].Min.X = middle.X
	} else {
		halves[0].Max.Y = middle.Y
		halves[1].Min.Y = middle.Y
	}
	return halves
}

// submit hands a call to Ebitengine.
func (t *Target) submit(call *drawCall, scissor image.Rectangle) {
	dst := call.dst
	if scissor != dst.Bounds() {
		dst = dst.SubImage(scissor).(*ebiten.Image)
	}
	dst.DrawTrianglesShader32(call.batch.vertices, call.batch.indices, call.shader, &call.options)
	t.drawCalls++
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
