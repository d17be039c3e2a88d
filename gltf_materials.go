package facet

import (
	"cmp"
	"fmt"
	"math"

	"github.com/facet3d/facet/internal/gltf"
)

func (l *loader) loadTextures() error {
	pictures := make([]*Texture, len(l.Images))
	for i, img := range l.Images {
		if img.Pixels == nil {
			continue
		}
		if size := img.Pixels.Bounds().Size(); max(size.X, size.Y) > maxTextureSize {
			return fmt.Errorf("image %d %q is %d×%d, but a side can be at most %d", i, img.Name, size.X, size.Y, maxTextureSize)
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
	return nil
}

func (l *loader) loadMaterials() {
	for _, source := range l.Materials {
		m, c := NewMaterial(source.Name), source.BaseColor
		m.Color = NewColorFromLinear(c[0], c[1], c[2], c[3])
		m.AlphaCutoff, m.BackfaceCulling = source.AlphaCutoff, !source.DoubleSided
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
