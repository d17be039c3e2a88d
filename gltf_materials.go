package facet

import (
	"cmp"
	"image"
	"log/slog"
	"weak"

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
		images[i] = &Texture{Name: cmp.Or(img.Name, img.Path), image: l.sharedImage(&img)}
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
		l.library.Textures[i] = l.sharedTexture(i, &texture)
	}
}

// billboardModes translates a [blender.Billboard].
var billboardModes = [...]BillboardMode{
	blender.BillboardNone: BillboardModeNone, blender.BillboardScreenAligned: BillboardModeFixedVertical,
	blender.BillboardCylindrical: BillboardModeHorizontal, blender.BillboardSpherical: BillboardModeAll,
}

func (l *loader) loadMaterials() {
	l.conversions = map[conversion]*pipeline.Image{}
	l.findAnimatedMaterials()
	for i := range l.Materials {
		var m *Material
		if a := l.animated[i]; a != nil { // Its clips must not drive another file's.
			m = l.newMaterial(&l.Materials[i])
			a.adopt(m)
			l.animators[m] = a
		} else {
			m = l.sharedMaterial(&l.Materials[i])
		}
		l.library.Materials = append(l.library.Materials, m)
	}
}

func (l *loader) newMaterial(source *gltf.Material) *Material {
	m := NewMaterial(source.Name)
	m.PBR = l.options.PBR
	m.BackfaceCulling = !source.DoubleSided
	m.extensions = source.Extensions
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
	return m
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
	m.Emissive = emissionOf(source)
	m.Specular = dielectricF0
	m.Metallic, m.Roughness, m.NormalScale = source.Metallic, source.Roughness, source.NormalScale
	m.IOR, m.SpecularColor, m.Transmission = source.IOR, fromLinear(source.Specular), source.Transmission
	m.Clearcoat, m.ClearcoatRoughness, m.ClearcoatNormalScale = source.Clearcoat, source.ClearcoatRoughness, source.ClearcoatNormalScale
	for _, slot := range [...]int{gltf.RoughnessMap, gltf.NormalMap, gltf.EmissiveMap} {
		if use := source.Maps[slot]; m.Texture == nil && use.Texture != gltf.None {
			m.useMapping(mappingOf(use))
		}
	}
	for slot, field := range m.mapFields() {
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

func emissionOf(source *gltf.Material) Color {
	c := source.Emission()
	return NewColorFromLinear(c.X, c.Y, c.Z, 1)
}

// mapFields returns where the material has each of glTF's maps.
func (m *Material) mapFields() [gltf.MapCount]**Texture {
	return [...]**Texture{
		gltf.EmissiveMap: &m.EmissiveTexture, gltf.NormalMap: &m.NormalTexture, gltf.RoughnessMap: &m.RoughnessTexture,
		gltf.OcclusionMap: &m.LightMap, gltf.SpecularMap: &m.SpecularTexture, gltf.SpecularColorMap: &m.SpecularColorTexture,
		gltf.TransmissionMap: &m.TransmissionTexture, gltf.ClearcoatMap: &m.ClearcoatTexture,
		gltf.ClearcoatRoughnessMap: &m.ClearcoatRoughnessTexture, gltf.ClearcoatNormalMap: &m.ClearcoatNormalTexture,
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
	image  weak.Pointer[pipeline.Image]
	factor float32
	slot   int // The map that it is to be.
}

// convert returns an image's converted copy, which it makes on first use.
func (l *loader) convert(source *pipeline.Image, factor float32, slot int, convert func(*image.NRGBA) *image.Gray) *pipeline.Image {
	key := conversion{weak.Make(source), factor, slot}
	if l.conversions[key] == nil {
		l.conversions[key] = l.sharedConversion(key, func() *pipeline.Image { return &pipeline.Image{Source: convert(pipeline.Straight(source.Source))} })
	}
	return l.conversions[key]
}

// convertOcclusion gives a material's light map a picture that can multiply, for where it does. That has the strength to the
// nearest eighth, which bounds the images that a file can ask for.
func (l *loader) convertOcclusion(m *Material, source *gltf.Material) {
	t := shallow(m.LightMap)
	strength := saturate(source.OcclusionStrength)
	rounded := float32(int(8*strength+0.5)) / 8
	t.Occlusion = true
	t.occluder = &occlusionSource{t.image, strength}
	t.image = l.convert(t.image, rounded, gltf.OcclusionMap, func(img *image.NRGBA) *image.Gray { return unpack.LightMap(img, rounded, toSRGB) })
	m.LightMap = t
	m.LightMapUVSet = min(source.Maps[gltf.OcclusionMap].UVSet, 1)
}

// convertGlossiness turns a material's specular-glossiness map into one of roughness.
func (l *loader) convertGlossiness(m *Material) {
	t := shallow(m.RoughnessTexture)
	glossiness, size := saturate(1-m.Roughness), t.Image().Bounds().Size()
	if l.conversions[conversion{weak.Make(t.image), glossiness, gltf.RoughnessMap}] == nil && !l.spend("material", m.Name, 0, size.X*size.Y) {
		return
	}
	t.image = l.convert(t.image, glossiness, gltf.RoughnessMap, func(img *image.NRGBA) *image.Gray { return unpack.RoughnessMap(img, glossiness) })
	m.RoughnessTexture, m.Roughness = t, 1
}
