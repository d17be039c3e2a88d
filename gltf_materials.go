package facet

import (
	"cmp"
	"log/slog"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/unpack"
	"github.com/facet3d/facet/internal/pipeline"
)

// This file builds a glTF file's textures and materials.

func (l *loader) loadTextures() {
	images := make([]*Texture, len(l.Images))
	placeholder := unpack.MissingImage()
	for i, img := range l.Images {
		if img.Missing != nil {
			warn("an image is missing, so a placeholder stands in", l.file, slog.Any("cause", img.Missing))
			img.Pixels = placeholder
		}
		if img.Pixels == nil {
			continue
		}
		images[i] = NewTexture(img.Pixels)
		images[i].Name = cmp.Or(img.Name, img.Path)
	}
	wraps := [...]Wrap{gltf.Repeat: WrapRepeat, gltf.Clamp: WrapClamp, gltf.Mirror: WrapMirror}
	l.library.Textures = make([]*Texture, len(l.Textures))
	for i, t := range l.Textures {
		if t.Image == gltf.None || images[t.Image] == nil {
			continue
		}
		texture := *images[t.Image]
		texture.Name = cmp.Or(t.Name, texture.Name)
		texture.WrapU = wraps[t.WrapS]
		texture.WrapV = wraps[t.WrapT]
		texture.Filter = FilterLinear
		texture.Mipmaps = t.Mipmaps
		if t.Nearest {
			texture.Filter = FilterNearest
		}
		l.library.Textures[i] = &texture
	}
}

// billboardModes translates a [blender.Billboard].
var billboardModes = [...]BillboardMode{
	blender.BillboardNone: BillboardModeNone, blender.BillboardScreenAligned: BillboardModeFixedVertical,
	blender.BillboardCylindrical: BillboardModeHorizontal, blender.BillboardSpherical: BillboardModeAll,
}

func (l *loader) loadMaterials() {
	l.lightMaps = map[conversion]*pipeline.Image{}
	l.roughnessMaps = map[conversion]*pipeline.Image{}
	for i := range l.Materials {
		source := &l.Materials[i]
		m := NewMaterial(source.Name)
		m.PBR = l.options.PBR
		m.BackfaceCulling = !source.DoubleSided
		switch source.AlphaMode {
		case gltf.Mask:
			m.TransparencyMode = TransparencyModeAlphaClip
		case gltf.Blend:
			m.TransparencyMode = TransparencyModeTransparent
		}
		if use := source.BaseTexture; use.Texture != gltf.None {
			m.Texture = l.library.Textures[use.Texture]
			m.useMapping(mappingOf(use))
		}
		if !source.Unlit {
			l.loadLitParameters(m, source)
		}
		m.applyExtras(l.extras.Material(source))
		l.library.Materials = append(l.library.Materials, m)
	}
}

func (m *Material) applyExtras(x blender.Material) {
	m.properties.addFrom(&x.Item)
	m.Color = fromLinear(x.Color)
	m.AlphaCutoff = x.AlphaCutoff
	m.DepthOffset = x.DepthOffset
	m.Shadeless = x.Shadeless
	m.Fogless = x.Fogless
	m.Visible = x.Visible
	m.BillboardMode = billboardModes[x.Billboard]
	m.TextureFilterMode = [...]Filter{
		blender.FilterUnset: m.TextureFilterMode, blender.FilterNearest: FilterNearest, blender.FilterLinear: FilterLinear,
	}[x.Filter]
	m.TransparencyMode = [...]TransparencyMode{
		blender.TransparencyUnset: m.TransparencyMode, blender.TransparencyAuto: TransparencyModeAuto, blender.TransparencyOpaque: TransparencyModeOpaque,
		blender.TransparencyAlphaClip: TransparencyModeAlphaClip, blender.TransparencyBlend: TransparencyModeTransparent,
	}[x.Transparency]
	m.CompositeMode = [...]CompositeMode{
		blender.BlendNormal: CompositeModeNormal, blender.BlendAdditive: CompositeModeAdditive,
		blender.BlendMultiply: CompositeModeMultiply, blender.BlendClear: CompositeModeClear,
	}[x.Blend]
	m.LightingMode = [...]LightingMode{
		blender.LightingDefault: LightingModeDefault, blender.LightingFixedNormals: LightingModeFixedNormals, blender.LightingDoubleSided: LightingModeDoubleSided,
	}[x.Lighting]
}

// loadLitParameters sets the material parameters that an unlit material lacks. A normal map turns on
// per-pixel lighting, without which it would have no effect.
func (l *loader) loadLitParameters(m *Material, source *gltf.Material) {
	const dielectricF0 = 0.04 // Reflectance at normal incidence.
	m.Emissive = NewColorFromLinear(source.Emissive[0], source.Emissive[1], source.Emissive[2], 1)
	m.Specular = dielectricF0
	m.Metallic, m.Roughness, m.NormalScale = source.Metallic, source.Roughness, source.NormalScale
	m.IOR, m.SpecularColor, m.Transmission = source.IOR, fromLinear(source.Specular), source.Transmission
	m.Clearcoat, m.ClearcoatRoughness, m.ClearcoatNormalScale = source.Clearcoat, source.ClearcoatRoughness, source.ClearcoatNormalScale
	for _, slot := range [...]int{gltf.RoughnessMap, gltf.NormalMap, gltf.EmissiveMap} {
		if use := source.Maps[slot]; m.Texture == nil && use.Texture != gltf.None {
			m.useMapping(mappingOf(use))
		}
	}
	for slot, field := range [gltf.MapCount]**Texture{
		gltf.EmissiveMap: &m.EmissiveTexture, gltf.NormalMap: &m.NormalTexture, gltf.RoughnessMap: &m.RoughnessTexture,
		gltf.OcclusionMap: &m.LightMap, gltf.SpecularMap: &m.SpecularTexture, gltf.SpecularColorMap: &m.SpecularColorTexture,
		gltf.TransmissionMap: &m.TransmissionTexture, gltf.ClearcoatMap: &m.ClearcoatTexture,
		gltf.ClearcoatRoughnessMap: &m.ClearcoatRoughnessTexture, gltf.ClearcoatNormalMap: &m.ClearcoatNormalTexture,
	} {
		*field = l.mapTexture(m, source.Maps[slot], slot)
	}
	m.PerPixelLighting = m.NormalTexture != nil
	if m.LightMap != nil {
		l.convertOcclusion(m, source)
	}
	if m.RoughnessTexture != nil && source.Glossy {
		l.convertGlossiness(m)
	}
}

// mapTexture returns the texture for one of a material's maps, or nil. It is a copy if it needs coordinates of its own. The
// placeholder of a missing image is of use only as a colour.
func (l *loader) mapTexture(m *Material, use gltf.TextureUse, slot int) *Texture {
	if use.Texture == gltf.None {
		return nil
	}
	t := l.library.Textures[use.Texture]
	if t == nil || slot != gltf.EmissiveMap && l.Images[l.Textures[use.Texture].Image].Missing != nil {
		return nil
	}
	own := mappingOf(use)
	implied := UVMapping{m.UVSet, m.UV}
	if slot == gltf.OcclusionMap && own.Set != m.UVSet { // LightMapUVSet says as much.
		implied = UVMapping{Set: own.Set}
	}
	if own.Set != implied.Set || own.Transform.toImage() != implied.Transform.toImage() {
		t = shallow(t)
		t.Mapping = &own
	}
	return t
}

// mappingOf returns the UV set and transform of one of a glTF material's textures.
func mappingOf(use gltf.TextureUse) UVMapping {
	offset, scale := unpack.UVTransform(use)
	return UVMapping{min(use.UVSet, 1), UVTransform{Offset: offset, Scale: scale, Rotation: use.Rotation}} // A later set is loaded as the second.
}

func (m *Material) useMapping(mapping UVMapping) { m.UVSet, m.UV = mapping.Set, mapping.Transform }

// A conversion is an image, and a factor from 0 to 1 that goes into its converted copy.
type conversion struct {
	image  *pipeline.Image
	factor float32
}

// convertOcclusion gives a material's light map a picture that can multiply, for where it does. That has the strength to the
// nearest eighth, which bounds the images that a file can ask for.
func (l *loader) convertOcclusion(m *Material, source *gltf.Material) {
	t := shallow(m.LightMap)
	strength := saturate(source.OcclusionStrength)
	key := conversion{t.image, float32(int(8*strength+0.5)) / 8}
	if l.lightMaps[key] == nil {
		l.lightMaps[key] = &pipeline.Image{Source: unpack.LightMap(pipeline.Straight(t.image.Source), key.factor, toSRGB)}
	}
	t.Occlusion = true
	t.occluder = &occlusionSource{t.image, strength}
	t.image = l.lightMaps[key]
	m.LightMap = t
	m.LightMapUVSet = min(source.Maps[gltf.OcclusionMap].UVSet, 1)
}

// convertGlossiness turns a material's specular-glossiness map into one of roughness.
func (l *loader) convertGlossiness(m *Material) {
	t := shallow(m.RoughnessTexture)
	key := conversion{t.image, saturate(1 - m.Roughness)}
	if l.roughnessMaps[key] == nil {
		size := t.Image().Bounds().Size()
		if !l.spend("material", m.Name, 0, size.X*size.Y) {
			return
		}
		l.roughnessMaps[key] = &pipeline.Image{Source: unpack.RoughnessMap(pipeline.Straight(t.image.Source), key.factor)}
	}
	t.image = l.roughnessMaps[key]
	m.RoughnessTexture, m.Roughness = t, 1
}
