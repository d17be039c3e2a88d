package facet

import (
	"cmp"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/surface"
)

// This file restates a material in the terms of package surface.

// fades reports whether a part with this material and colour has turned transparent by itself, or is a cut-out
// whose colour scales its alpha.
func (m *Material) fades(color Color) bool {
	return color.A < 0.999 && (m.TransparencyMode == TransparencyModeAuto || m.TransparencyMode == TransparencyModeAlphaClip)
}

// basePass is surface for a part that may be unlit whatever its material says. Glass is blended only if it is lit.
func (m *Material) basePass(fading, unlit bool) pipeline.Surface {
	s := m.surface(fading)
	s.Unlit = s.Unlit || unlit
	if !s.Unlit && m.isGlass() && s.Pass != pipeline.Blended {
		return surface.WithoutDepthWrite(s)
	}
	return s
}

// surface returns the material's base pass, without its parameters.
func (m *Material) surface(fading bool) pipeline.Surface {
	at := m.coordinates(m.Texture)
	s := pipeline.Surface{
		UV: at.UV, SecondUVs: at.SecondUVs, DoubleSided: !m.BackfaceCulling, Unlit: m.Shadeless, PerPixel: m.PerPixelLighting,
		LineWidth: m.LineWidth, PointSize: m.PointSize, DepthOffset: m.DepthOffset, Facing: pipeline.Facing(m.LightingMode),
		Color: [4]float32{m.Color.R, m.Color.G, m.Color.B, m.Color.A},
	}
	s.Image, s.Sampler = m.sampled(m.Texture)
	if m.Fogless {
		s.Effects |= pipeline.Fogless
	}
	switch {
	case m.CompositeMode > CompositeModeClear || m.LightingMode > LightingModeDoubleSided:
		misuse("material %q has an unknown composite or lighting mode", m.Name)
	case m.TransparencyMode == TransparencyModeAlphaClip:
		// The epsilon keeps rounding in interpolation from dropping an alpha that equals the cutoff.
		s.Pass = pipeline.Cutout
		s.TextureAlpha = true
		s.Cutoff = m.AlphaCutoff - 1.0/1024
		s.ScaledAlpha = fading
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
		return surface.WithoutDepthWrite(s)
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

// coordinates returns those that one of the material's textures reads. It may be nil.
func (m *Material) coordinates(t *Texture) surface.Coordinates {
	mapping := UVMapping{m.UVSet, m.UV}
	if t != nil && t.Mapping != nil {
		mapping = *t.Mapping
	}
	return surface.Coordinates{SecondUVs: mapping.Set == 1, UV: mapping.Transform.toImage()}
}

// useMap gives dst one of the material's textures, unless that is nil.
func (m *Material) useMap(dst *surface.Material, slot int, t *Texture) {
	if image, sampler := m.sampled(t); image != nil {
		dst.SetMap(slot, image, sampler, m.coordinates(t))
	}
}

// isGlass reports whether, if it is lit, the material is seen through.
func (m *Material) isGlass() bool {
	return m.Transmission > 0 && (m.Metallic < 1 || m.RoughnessTexture != nil) &&
		m.LightingMode == LightingModeDefault && m.CompositeMode == CompositeModeNormal
}

// addLitParameters gives dst what a lit surface shows of the material, in a world.
func (m *Material) addLitParameters(dst *surface.Material, world *World) {
	s, p := &dst.Surface, &dst.Params
	dst.IsPBR = s.Facing == pipeline.Front && (m.PBR || world.PBR) || m.isGlass()
	s.PerPixel = s.PerPixel || world.PerPixelLighting || dst.IsPBR
	if s.PerPixel && m.NormalTexture != nil {
		p.NormalScale = m.NormalScale
		m.useMap(dst, pipeline.NormalMap, m.NormalTexture)
	}
	if dst.IsPBR {
		m.addPBRParameters(dst)
	} else if s.PerPixel && m.Specular > 0 {
		p.Specular = m.Specular
		p.Roughness = m.Roughness
		m.useMap(dst, pipeline.RoughnessMap, m.RoughnessTexture)
	}
	m.addEmission(dst, world.exposure())
}

func (m *Material) addEmission(dst *surface.Material, exposure float32) {
	if emissive := m.Emissive.Linear(); !emissive.IsZero() {
		dst.Params.Emissive = emissive.Scale(exposure)
		m.useMap(dst, pipeline.EmissiveMap, m.EmissiveTexture)
	}
}

// toBake returns as much of the material as a bake reads, given its base pass.
func (m *Material) toBake(base pipeline.Surface) *surface.Material {
	resolved := &surface.Material{Surface: base}
	m.addEmission(resolved, 1)
	return resolved
}

func (m *Material) addPBRParameters(dst *surface.Material) {
	amplitude := (m.IOR - 1) / (m.IOR + 1) // Of a wave that is reflected head-on, by Fresnel's equations.
	dst.Params.Roughness = m.Roughness
	dst.PBR = pipeline.PBRParams{
		Metallic: saturate(m.Metallic), F0: m.SpecularColor.Linear().Scale(saturate(amplitude * amplitude)), SpecularWeight: saturate(m.SpecularColor.A),
	}
	m.useMap(dst, pipeline.RoughnessMap, m.RoughnessTexture)
	m.useMap(dst, pipeline.SpecularMap, m.SpecularTexture)
	m.useMap(dst, pipeline.SpecularColorMap, m.SpecularColorTexture)
	if m.isGlass() {
		dst.PBR.Transmission = saturate(m.Transmission)
		m.useMap(dst, pipeline.TransmissionMap, m.TransmissionTexture)
	}
	if m.Clearcoat > 0 {
		dst.PBR.Coat, dst.PBR.CoatRoughness, dst.PBR.CoatNormalScale = saturate(m.Clearcoat), m.ClearcoatRoughness, m.ClearcoatNormalScale
		m.useMap(dst, pipeline.CoatMap, m.ClearcoatTexture)
		m.useMap(dst, pipeline.CoatRoughnessMap, m.ClearcoatRoughnessTexture)
		m.useMap(dst, pipeline.CoatNormalMap, m.ClearcoatNormalTexture)
	}
}

// addLightMap gives dst the material's light map, if it has one. Occlusion needs the indirect light kept apart, and so
// light per pixel. Where there can be none it multiplies, as any other light map does.
func (m *Material) addLightMap(dst *surface.Material) {
	t := m.LightMap
	image, sampler := m.sampled(t)
	if image == nil {
		return
	}
	at := m.coordinates(t)
	if second := m.LightMapUVSet == 1; t.Mapping == nil && second != at.SecondUVs {
		at = surface.Coordinates{SecondUVs: second, UV: UVTransform{}.toImage()}
	}
	s := &dst.Surface
	if !t.Occlusion || s.Unlit || s.Facing != pipeline.Front {
		dst.LightMap = surface.LightMap{Image: image, Sampler: sampler, Coordinates: at}
		return
	}
	source := cmp.Or(t.occluder, &occlusionSource{image, 1})
	s.PerPixel = true
	dst.Params.OcclusionStrength = source.strength
	dst.SetMap(pipeline.OcclusionMap, source.image, sampler, at)
}
