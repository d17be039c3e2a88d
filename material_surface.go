package facet

import (
	"cmp"

	"github.com/facet3d/facet/internal/pipeline"
)

// fades reports whether a part with this material and colour has turned transparent by itself.
func (m *Material) fades(color Color) bool {
	return m.TransparencyMode == TransparencyModeAuto && color.A < 0.999
}

// surface returns the material in the pipeline's terms, but for its finish.
func (m *Material) surface(fading bool) pipeline.Surface {
	s := pipeline.Surface{
		UV: m.UV.toImage(), SecondUVs: m.UVSet == 1, DoubleSided: !m.BackfaceCulling, Unlit: m.Shadeless, PerPixel: m.PerPixelLighting,
		LineWidth: m.LineWidth, PointSize: m.PointSize, DepthOffset: m.DepthOffset, Facing: pipeline.Facing(m.LightingMode),
	}
	s.Image, s.Sampler = m.sampled(m.Texture)
	if m.Fogless {
		s.Effects |= pipeline.Fogless
	}
	switch {
	case m.CompositeMode > CompositeModeClear || m.LightingMode > LightingModeDoubleSided:
		misuse("material %q has an unknown composite or lighting mode", m.Name)
	case m.TransparencyMode == TransparencyModeAlphaClip:
		// The slack keeps rounding in interpolation from dropping an alpha that equals the cutoff.
		s.Pass = pipeline.Cutout
		s.TextureAlpha = true
		s.Cutoff = m.AlphaCutoff - 1.0/1024
	case m.TransparencyMode == TransparencyModeDithered:
		s.Pass = pipeline.Cutout
		s.TextureAlpha = true
		s.Cutoff = 0.5
		s.Effects = s.Effects | pipeline.Dithered
	case m.TransparencyMode == TransparencyModeOpaque:
	case m.TransparencyMode == TransparencyModeTransparent || m.CompositeMode != CompositeModeNormal:
		s.Pass = pipeline.Blended
		s.TextureAlpha = true
	case fading:
		s.Pass = pipeline.Blended
	}
	s.Composite = pipeline.Composite(m.CompositeMode)
	if s.Composite != pipeline.Over && s.Pass != pipeline.Blended {
		return blendedSolid(s)
	}
	return s
}

// sampled returns one of the material's textures, which may be nil, and the way to read it.
func (m *Material) sampled(t *Texture) (*pipeline.Image, pipeline.Sampler) {
	if t == nil || t.image == nil {
		return nil, pipeline.Sampler{}
	}
	return t.image, pipeline.Sampler{
		Linear:  cmp.Or(m.TextureFilterMode, t.Filter) == FilterLinear,
		Mipmaps: t.Mipmaps && m.TextureFilterMode != FilterNearest,
		WrapU:   pipeline.Wrap(t.WrapU), WrapV: pipeline.Wrap(t.WrapV),
	}
}

// finish returns as much of the rest of the material as a surface shows. The override may be nil.
func (m *Material) finish(s *pipeline.Surface, override *MaterialOverride) (f pipeline.MaterialParams) {
	use := func(slot int, t *Texture) {
		if image, sampler := m.sampled(t); image != nil {
			f.Maps[slot] = image
			f.Sampler = sampler
		}
	}
	if s.PerPixel && m.Specular > 0 {
		f.Specular = m.Specular
		f.Roughness = m.Roughness
		use(pipeline.RoughnessMap, m.RoughnessTexture)
	}
	if s.PerPixel && m.NormalTexture != nil {
		f.NormalScale = m.NormalScale
		use(pipeline.NormalMap, m.NormalTexture)
	}
	if emissive := m.Emissive.Linear(); !s.Unlit && !emissive.IsZero() {
		f.Emissive = emissive
		use(pipeline.EmissiveMap, m.EmissiveTexture)
	}
	if m.shader != nil {
		f.Shader = &m.shader.code
		f.Uniforms[0] = m.uniforms
		if override != nil && override.values.shader == m.shader {
			f.Uniforms[1] = override.values.uniforms
		}
	}
	return f
}

// lightMapSurface returns the surface that multiplies another by the light map. A vertex has no room for
// a second pair of coordinates beside a normal or a shadow, so it is a pass of its own.
func (m *Material) lightMapSurface(under *pipeline.Surface, solid bool) pipeline.Surface {
	s := *under
	s.Shading = pipeline.Shading{Pass: pipeline.Blended, Composite: pipeline.Multiply, Effects: under.Effects & (pipeline.Affine | pipeline.Fogless)}
	s.Image, s.Sampler = m.sampled(m.LightMap)
	s.Unlit = true
	s.PerPixel = false
	s.Uncolored = true
	s.Overlay = solid
	s.SecondUVs = m.LightMapUVSet == 1
	if s.SecondUVs != under.SecondUVs {
		s.UV = UVTransform{}.toImage()
	}
	if solid {
		s.Effects |= pipeline.AlphaTest
	}
	if solid && under.Cutoff > 0 {
		s.Effects |= pipeline.DepthEqual
	}
	return s
}
