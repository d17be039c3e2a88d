package surface

import (
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// appendPasses appends a base pass, with whatever must be drawn before and after it in a frame.
func appendPasses(dst []pipeline.Surface, base pipeline.Surface, lightMap *LightMap, frame *pipeline.Frame) []pipeline.Surface {
	solid := base.Pass != pipeline.Blended
	switch {
	case solid && frame.NoDepthTest:
		base = WithoutDepthWrite(base)
		solid = false
	case solid && frame.Fog.ModeFor(&base.Shading) == pipeline.FogFade:
		// Only the nearest surface may fade into the background, so a depth pre-pass finds it.
		prepass := base
		prepass.Effects |= pipeline.DepthOnly
		dst = append(dst, prepass)
		base = WithoutDepthWrite(base)
		base.Overlay = true
	}
	dst = append(dst, base)
	if lightMap.Image != nil && base.Composite == pipeline.Over {
		dst = append(dst, lightMap.pass(&base, solid))
	}
	return dst
}

// tintPass returns the surface that multiplies what is behind glass by its colour. Blending has one alpha for all three
// channels, so the base pass can only dim that. Of its parameters it keeps only a user's shader.
func tintPass(s pipeline.Surface, shaderOnly *pipeline.MaterialParams) pipeline.Surface {
	s.Params = shaderOnly
	s.Composite = pipeline.Multiply
	s.Effects &^= pipeline.HighRange
	s.Unlit = true
	return s
}

// WithoutDepthWrite returns a blended surface that covers the same pixels as a solid one.
func WithoutDepthWrite(s pipeline.Surface) pipeline.Surface {
	s.Pass = pipeline.Blended
	s.Effects |= pipeline.AlphaTest
	return s
}

// pass returns the surface that multiplies a base pass by the light map. A vertex has no room for a second
// pair of texture coordinates beside a normal or a shadow, so it is a pass of its own.
func (m *LightMap) pass(base *pipeline.Surface, solid bool) pipeline.Surface {
	s := *base
	s.Shading = pipeline.Shading{
		Image: m.Image, Sampler: m.Sampler,
		Pass: pipeline.Blended, Composite: pipeline.Multiply, Effects: base.Effects & (pipeline.Affine | pipeline.Fogless),
	}
	s.UV = m.UV
	s.SecondUVs = m.SecondUVs
	s.Unlit = true
	s.PerPixel = false
	s.Uncolored = true
	s.Overlay = solid
	if solid {
		s.Effects |= pipeline.AlphaTest
	}
	if solid && base.Cutoff > 0 { // It must not darken what shows through the holes.
		s.Effects |= pipeline.DepthEqual
	}
	return s
}

// appendCaster appends what a light sees of a surface: the depth of both its sides, unless it is blended.
func appendCaster(dst []pipeline.Surface, s pipeline.Surface) []pipeline.Surface {
	switch s.Pass {
	case pipeline.Blended:
		return dst
	case pipeline.Opaque:
		s.Shading = pipeline.Shading{}
	}
	s.Effects |= pipeline.DepthOnly
	s.Sampler.Mipmaps = false
	s.Rank = uint32(len(dst))
	s.Unlit = true
	s.DoubleSided = true
	s.DepthOffset = 0
	return append(dst, s)
}

// ShowNormals turns a frame into its normal pass: the solid items alone, in the colours of their normals.
func ShowNormals(frame *pipeline.Frame) {
	frame.Items = slices.DeleteFunc(frame.Items, func(item pipeline.Item) bool {
		return frame.Surfaces[item.Surface].Pass == pipeline.Blended
	})
	frame.Shadows = frame.Shadows[:0]
	frame.Glow = false
	for i := range frame.Surfaces {
		s := &frame.Surfaces[i]
		s.Params = nil
		s.Normals = true
		s.Effects = s.Effects&^(pipeline.DepthOnly|pipeline.HighRange) | pipeline.Fogless | pipeline.AlphaOnly
	}
}

// appendSilhouette appends what marks the pixels of a surface in a mask: their alpha, where they pass the depth test.
func appendSilhouette(dst []pipeline.Surface, s pipeline.Surface) []pipeline.Surface {
	if s.Effects&pipeline.Dithered != 0 {
		s.Effects &^= pipeline.Dithered
		s.Pass, s.Cutoff = pipeline.Blended, 0
	}
	if s.Pass == pipeline.Blended { // However faint it is, it counts in full.
		s.Cutoff = max(s.Cutoff, 1.0/255)
	}
	s = WithoutDepthWrite(s)
	s.Composite = pipeline.Over
	s.Effects |= pipeline.Fogless
	s.Unlit = true
	s.Overlay = true
	return append(dst, s)
}
