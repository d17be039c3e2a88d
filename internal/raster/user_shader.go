package raster

import (
	"math"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

// A userStage runs a user's shader, whose interpreter takes the fragments as columns.
type userStage struct {
	machine interpreter.Machine

	// The arguments of shadeFragment, in package usershader. Its result replaces the colour.
	r, g, b, a, x, y, z, u, v interpreter.Column

	texel [4]interpreter.Column
}

// userProgram returns the program of a shading's user shader, or nil if it has none.
func userProgram(s *pipeline.Shading) *interpreter.Program {
	if s.Params == nil || s.Params.Shader == nil {
		return nil
	}
	return s.Params.Shader.Program
}

// reserveUserShaders makes room in every worker, since any of them may be the next to meet a shader.
func (t *Target) reserveUserShaders() {
	for i := range t.batches {
		if program := userProgram(&t.batches[i].Shading); program != nil {
			for _, r := range t.rasterizers {
				r.shader.user.machine.Reserve(program)
			}
		}
	}
}

// uniform gives the bits of one of the user's uniforms, or of those that Facet declares for their shader.
func (s *shader) uniform(name string, bits []int32) {
	set := func(values ...float32) {
		for i, x := range values {
			bits[i] = int32(math.Float32bits(x))
		}
	}
	switch p, m := &s.frame.Projection, &s.frame.Eye; {
	case name == "Perspective" && !p.Orthographic:
		bits[0] = -1
	case name == "Viewport":
		set(s.viewport.X, s.viewport.Y, s.viewport.Z, p.PixelSize())
	case name == "NearFar":
		set(p.Near, p.Far)
	case name == "ViewToWorld":
		set(m.X.X, m.Y.X, m.Z.X, m.Origin.X, m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y, m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z)
	}
	for _, uniforms := range s.Params.Uniforms {
		uniforms.Read(name, bits)
	}
}

// applyUserShader replaces the fragments' colour and alpha, and clobbers their texture coordinates. It needs them
// fully interpolated, in the lanes that the triangle does not cover too, for derivatives.
func (s *shader) applyUserShader() {
	c := &s.user
	for i := range s.fragments {
		f := &s.fragments[i]
		c.r[i], c.g[i], c.b[i], c.a[i] = f.rgb.X, f.rgb.Y, f.rgb.Z, f.a
		c.x[i], c.y[i], c.z[i] = f.pixel.X, f.pixel.Y, f.position.Z
		c.u[i], c.v[i] = f.uv.X, f.uv.Y
	}
	args := [...]*interpreter.Column{&c.r, &c.g, &c.b, &c.a, &c.x, &c.y, &c.z, &c.u, &c.v}
	c.machine.Run(len(s.fragments), args[:], args[:4], (*materialTexture)(s))
	if s.frame.Glow {
		dimGlow(&s.glows, s.fragments, &c.r, &c.g, &c.b)
	}
	for i := range s.fragments {
		f := &s.fragments[i]
		f.rgb.X, f.rgb.Y, f.rgb.Z, f.a = c.r[i], c.g[i], c.b[i], c.a[i]
	}
}

// A materialTexture is the base texture as a user's shader reads it: the first mip level, or white.
type materialTexture shader

func (t *materialTexture) Sample(u, v *interpreter.Column) [4]*interpreter.Column {
	for i := range t.fragments {
		t.fragments[i].uv.X, t.fragments[i].uv.Y = u[i], v[i]
	}
	forced := -1 // The bits to set in every texel: all for white, and the top byte to ignore alpha.
	if t.images.base != nil {
		t.mipmapper.sampleLevel(t.fragments, t.images.base, 0, t.Sampler)
		forced = -1 << 24
		if t.TextureAlpha {
			forced = 0
		}
	}
	texel := &t.user.texel
	unpackTexels(texel, t.fragments, forced)
	return [...]*interpreter.Column{&texel[0], &texel[1], &texel[2], &texel[3]}
}

// unpackTexelsKernel sets some bits of the fragments' texels, and writes a column for each channel.
//
//lane:kernel
func unpackTexelsKernel(channels *[4]interpreter.Column, fragments []fragment, bits int) {
	for i := range fragments {
		c := fragments[i].texel.Or(splat(bits)).Bytes()
		for k, channel := range [...]lane.Float{c.X, c.Y, c.Z, c.W} {
			channels[k][i] = channel.Scale(1.0 / 255)
		}
	}
}
