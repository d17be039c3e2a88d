package facet

import (
	"cmp"
	"image"
	"image/color"
	"log/slog"
	"math"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
)

func (l *loader) loadTextures() {
	pictures := make([]*Texture, len(l.Images))
	placeholder := newPlaceholder()
	for i, img := range l.Images {
		if img.Missing != nil {
			warn("an image is missing, so a placeholder stands in", l.file, slog.Any("cause", img.Missing))
			img.Pixels = placeholder
		}
		if img.Pixels == nil {
			continue
		}
		pictures[i] = NewTexture(img.Pixels)
		pictures[i].Name = cmp.Or(img.Name, img.Path)
	}
	wraps := [...]Wrap{gltf.Repeat: WrapRepeat, gltf.Clamp: WrapClamp, gltf.Mirror: WrapMirror}
	l.library.Textures = make([]*Texture, len(l.Textures))
	for i, t := range l.Textures {
		if t.Image == gltf.None || pictures[t.Image] == nil {
			continue
		}
		texture := *pictures[t.Image]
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

// newPlaceholder returns a chequerboard of magenta and black, which nobody mistakes for a texture.
func newPlaceholder() image.Image {
	const side, square = 32, 4
	img := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.NRGBA{R: 255, B: 255, A: 255}, color.Black})
	for i := range img.Pix {
		img.Pix[i] = uint8((i%side/square + i/side/square) % 2)
	}
	return img
}

func (l *loader) loadMaterials() {
	l.lightMaps = map[occlusionKey]*pipeline.Image{}
	for _, source := range l.Materials {
		m := NewMaterial(source.Name)
		m.Color = fromLinear(source.BaseColor)
		m.AlphaCutoff = source.AlphaCutoff
		m.BackfaceCulling = !source.DoubleSided
		m.Shadeless = source.Unlit
		switch source.AlphaMode {
		case gltf.Opaque:
			m.Color.A = 1 // glTF ignores it, and TransparencyModeAuto would not.
		case gltf.Mask:
			m.TransparencyMode = TransparencyModeAlphaClip
		case gltf.Blend:
			m.TransparencyMode = TransparencyModeTransparent
		}
		if use := source.BaseTexture; use.Texture != gltf.None {
			m.Texture = l.library.Textures[use.Texture]
			m.UV = uvTransform(use)
			if use.UVSet > 0 {
				m.UVSet = 1 // A later set takes the place of the second.
			}
		}
		if !source.Unlit {
			l.loadFinish(m, &source)
		}
		l.applyMaterialFields(m, l.addProperties(m.Properties(), "material", m.Name, source.Extras))
		l.library.Materials = append(l.library.Materials, m)
	}
}

// loadFinish gives a material what it has besides its base colour. One with a normal map is lit for
// each pixel, since its shape would be lost otherwise.
func (l *loader) loadFinish(m *Material, source *gltf.Material) {
	const dielectric = 0.04
	m.Emissive = NewColorFromLinear(source.Emissive[0], source.Emissive[1], source.Emissive[2], 1)
	m.Specular = dielectric
	m.Roughness = source.Roughness
	m.NormalScale = source.NormalScale
	m.EmissiveTexture = l.texture(source.EmissiveTexture)
	m.NormalTexture = l.present(source.NormalTexture)
	m.RoughnessTexture = l.present(source.RoughnessTexture)
	m.PerPixelLighting = m.NormalTexture != nil
	for _, use := range [...]gltf.TextureUse{source.RoughnessTexture, source.NormalTexture, source.EmissiveTexture} {
		if m.Texture == nil && use.Texture != gltf.None {
			m.UV = uvTransform(use)
			m.UVSet = min(use.UVSet, 1)
		}
	}
	if t := l.present(source.OcclusionTexture); t != nil {
		m.LightMap = shallow(t)
		m.LightMapUVSet = min(source.OcclusionTexture.UVSet, 1)
		m.LightMap.image = l.occlusion(t.image, source.OcclusionStrength)
	}
}

func (l *loader) texture(use gltf.TextureUse) *Texture {
	if use.Texture == gltf.None {
		return nil
	}
	return l.library.Textures[use.Texture]
}

// present is texture for a map whose placeholder would make no sense.
func (l *loader) present(use gltf.TextureUse) *Texture {
	if t := l.texture(use); t != nil && l.Images[l.Textures[use.Texture].Image].Missing == nil {
		return t
	}
	return nil
}

type occlusionKey struct {
	image    *pipeline.Image
	strength uint8
}

// occlusion returns the light map for an occlusion map, whose red is the linear share of light that
// arrives. The strength is rounded to eighths, which bounds the copies that a file can ask for.
func (l *loader) occlusion(source *pipeline.Image, strength float32) *pipeline.Image {
	key := occlusionKey{source, uint8(8*saturate(strength) + 0.5)}
	if l.lightMaps[key] == nil {
		var curve [256]uint8
		for i := range curve {
			curve[i] = uint8(255*toSRGB(1+float32(key.strength)/8*(float32(i)/255-1)) + 0.5)
		}
		texels := pipeline.Straight(source.Source)
		grey := image.NewGray(texels.Rect)
		for i := range grey.Pix {
			grey.Pix[i] = curve[texels.Pix[4*i]]
		}
		l.lightMaps[key] = &pipeline.Image{Source: grey}
	}
	return l.lightMaps[key]
}

// uvTransform restates glTF's transform, whose origin is the top left corner, about the bottom left one.
func uvTransform(use gltf.TextureUse) UVTransform {
	if use.Scale == (Vector2{}) { // It would mean no scaling.
		use.Scale.X = math.SmallestNonzeroFloat32
	}
	sin, cos := math.Sincos(float64(use.Rotation))
	corner := use.Offset.Add(Vector2{X: float32(sin), Y: float32(cos)}.Scale(use.Scale.Y))
	return UVTransform{Offset: flipV(corner), Scale: use.Scale, Rotation: use.Rotation}
}

func flipV(uv Vector2) Vector2 { return Vector2{X: uv.X, Y: 1 - uv.Y} }
