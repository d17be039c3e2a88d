package facet

import (
	"cmp"
	"image"
	"image/color"
	"log/slog"
	"math"

	"github.com/facet3d/facet/internal/gltf"
)

func (l *loader) loadTextures() {
	pictures, placeholder := make([]*Texture, len(l.Images)), newPlaceholder()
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
		texture.Name, texture.WrapU, texture.WrapV = cmp.Or(t.Name, texture.Name), wraps[t.WrapS], wraps[t.WrapT]
		if texture.Filter = FilterLinear; t.Nearest {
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
	for _, source := range l.Materials {
		m, c := NewMaterial(source.Name), source.BaseColor
		m.Color = NewColorFromLinear(c[0], c[1], c[2], c[3])
		m.AlphaCutoff, m.BackfaceCulling, m.Shadeless = source.AlphaCutoff, !source.DoubleSided, source.Unlit
		addExtras(m.Properties(), source.Extras)
		switch source.AlphaMode {
		case gltf.Opaque:
			m.Color.A = 1 // glTF ignores it, and TransparencyModeAuto would not.
		case gltf.Mask:
			m.TransparencyMode = TransparencyModeAlphaClip
		case gltf.Blend:
			m.TransparencyMode = TransparencyModeTransparent
		}
		if use := source.BaseTexture; use.Texture != gltf.None {
			m.Texture, m.UV = l.library.Textures[use.Texture], uvTransform(use)
			if use.UVSet > 0 {
				m.UVSet = 1 // A later set takes the place of the second.
			}
		}
		l.library.Materials = append(l.library.Materials, m)
	}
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
