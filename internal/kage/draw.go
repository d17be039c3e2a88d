//go:build !headless

package kage

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// A call is one draw of a batch.
type call struct {
	batch   *pipeline.Batch
	dst     *ebiten.Image
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

func (t *Target) drawStage(s stage, dst, depth *ebiten.Image, batches []pipeline.Batch) {
	for i := range batches {
		if s == colorStage && batches[i].Effects&pipeline.DepthOnly != 0 {
			continue
		}
		c := call{batch: &batches[i], dst: dst}
		c.options.Blend = blendFor(s, &c.batch.Shading)
		c.options.Images[1] = depth
		if lights := t.dress(&c, s); lights != nil {
			t.drawLit(&c, dst.Bounds(), lights, lights.Punctual)
		} else {
			t.draw(&c, dst.Bounds())
		}
	}
}

// dress gives a call its shader, images and uniforms, and returns the lights that it needs for each pixel.
func (t *Target) dress(c *call, s stage) *pipeline.Lights {
	shading := neededBy(s, c.batch.Shading)
	v := variant{
		stage: s, pass: shading.Pass, composite: shading.Composite, effects: shading.Effects, lighting: shading.Lighting,
		perspective: t.scale.logarithmic, flat: t.frame.NoDepthTest,
	}
	if fog := t.frame.Fog.ModeFor(&shading); fog != pipeline.NoFog && s == colorStage {
		v.fog = fog
		v.fogCurve = t.frame.Fog.Curve
	}
	if m := shading.Image; m != nil {
		v.textured = true
		v.premultiplied = isLive(m)
		v.textureAlpha = shading.TextureAlpha
		v.sampler = shading.Sampler
		v.sampler.Mipmaps = v.sampler.Mipmaps && hasMipmaps(m)
		c.options.Images[2] = twin(m, v.sampler.Mipmaps)
		setPlace(t.uniforms.places[:], 0, 0, m)
	}
	if shading.Lighting != pipeline.PerVertex && t.frame.Shadows != nil {
		c.options.Images[0] = t.shadows
	}
	var own *pipeline.UserShader
	if f := shading.Params; f != nil {
		own = f.Shader
		v.glowing = !f.Emissive.IsZero()
		v.glossy = f.Specular > 0
		c.options.Images[3] = t.maps.bind(f, &v, t.uniforms.places[:])
	}
	c.shader = v.shader(own)
	c.options.Uniforms = t.uniforms.setShading(&shading)
	return shading.Lights
}

// neededBy returns as much of a shading as a stage reads. Depth needs only what can drop a pixel.
func neededBy(s stage, shading pipeline.Shading) pipeline.Shading {
	switch {
	case s == colorStage:
	case shading.Pass == pipeline.Opaque:
		return pipeline.Shading{}
	case shading.Params == nil || shading.Params.Shader == nil:
		shading.Params = nil
		shading.Lights = nil
		shading.Lighting = pipeline.PerVertex
	}
	return shading
}

// drawLit draws the part of a call that lies in an area of the picture. If the lamps are more than the
// shader can take, it halves the area and tries each half with those that reach into it.
func (t *Target) drawLit(c *call, area image.Rectangle, lights *pipeline.Lights, lamps []pipeline.PunctualLight) {
	const smallest = 32
	if t.uniforms.setLights(lights, lamps) || max(area.Dx(), area.Dy()) <= smallest {
		t.draw(c, area)
		return
	}
	halves := [2]image.Rectangle{area, area}
	middle := area.Min.Add(area.Size().Div(2))
	if area.Dx() > area.Dy() {
		halves[0].Max.X, halves[1].Min.X = middle.X, middle.X
	} else {
		halves[0].Max.Y, halves[1].Min.Y = middle.Y, middle.Y
	}
	for _, half := range halves {
		first := len(t.lamps)
		frustum := t.frame.Projection.FrustumOf(half)
		for _, lamp := range lamps {
			if frustum.IntersectsSphere(lamp.Position, lamp.Range) {
				t.lamps = append(t.lamps, lamp)
			}
		}
		t.drawLit(c, half, lights, t.lamps[first:])
		t.lamps = t.lamps[:first]
	}
}

func (t *Target) draw(c *call, area image.Rectangle) {
	dst := c.dst
	if area != dst.Bounds() {
		dst = dst.SubImage(area).(*ebiten.Image)
	}
	dst.DrawTrianglesShader(ebitenVertices(c.batch.Vertices), c.batch.Indices, c.shader, &c.options)
	t.calls++
}

func blendFor(s stage, shading *pipeline.Shading) ebiten.Blend {
	switch {
	case s != colorStage:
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
		pipeline.Over: ebiten.BlendSourceOver, pipeline.Add: ebiten.BlendLighter,
		pipeline.Multiply: multiply, pipeline.Erase: ebiten.BlendDestinationOut,
	}[shading.Composite]
}
