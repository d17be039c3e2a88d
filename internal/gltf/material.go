package gltf

import (
	"cmp"
	"fmt"

	"github.com/facet3d/facet/geom"
)

type materialJSON struct {
	named
	extended
	PBRMetallicRoughness struct {
		BaseColorFactor          []float32
		BaseColorTexture         *textureUseJSON
		RoughnessFactor          *float32
		MetallicRoughnessTexture *textureUseJSON
	}
	EmissiveFactor                                   []float32
	EmissiveTexture, NormalTexture, OcclusionTexture *textureUseJSON

	AlphaMode   string
	AlphaCutoff *float32
	DoubleSided bool
	Extensions  struct {
		SpecularGlossiness *struct {
			DiffuseFactor  []float32
			DiffuseTexture *textureUseJSON
		} `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
	}
}

type textureUseJSON struct {
	Index           *int
	TexCoord        int
	Scale, Strength *float32 // Of a normal map, and of an occlusion map.
	Extensions      struct {
		Transform struct {
			Offset, Scale []float32
			Rotation      float32
			TexCoord      *int
		} `json:"KHR_texture_transform"`
	}
}

func (d *decoder) readMaterials() (err error) {
	d.doc.Materials, err = convertAll("material", d.file.Materials, d.material)
	return err
}

func (d *decoder) material(in materialJSON) (m Material, err error) {
	m = Material{
		Name:        in.Name,
		BaseColor:   [4]float32{1, 1, 1, 1},
		AlphaCutoff: valueOr(in.AlphaCutoff, 0.5),
		DoubleSided: in.DoubleSided,
		Unlit:       in.Extensions.Unlit != nil,
		Extras:      in.extras(),
	}
	if m.AlphaMode, err = alphaMode(in.AlphaMode); err != nil {
		return m, err
	}
	color := in.PBRMetallicRoughness.BaseColorFactor
	texture := in.PBRMetallicRoughness.BaseColorTexture
	// Where a material has both models, metallic-roughness is only the fallback, and often empty.
	if preferred := in.Extensions.SpecularGlossiness; preferred != nil {
		color = preferred.DiffuseFactor
		texture = preferred.DiffuseTexture
	}
	if m.BaseTexture, err = d.textureUse(texture); err != nil {
		return m, fmt.Errorf("base texture: %w", err)
	}
	err = cmp.Or(fill(m.BaseColor[:], "base color", color), d.readLitParameters(&m, &in))
	return m, err
}

// readLitParameters fills in the material parameters besides the base colour.
func (d *decoder) readLitParameters(m *Material, in *materialJSON) (err error) {
	m.Roughness = valueOr(in.PBRMetallicRoughness.RoughnessFactor, 1)
	m.NormalScale = valueOr(valueOr(in.NormalTexture, textureUseJSON{}).Scale, 1)
	m.OcclusionStrength = valueOr(valueOr(in.OcclusionTexture, textureUseJSON{}).Strength, 1)
	for _, slot := range []struct {
		name string
		from *textureUseJSON
		to   *TextureUse
	}{
		{"emissive", in.EmissiveTexture, &m.EmissiveTexture}, {"normal", in.NormalTexture, &m.NormalTexture},
		{"occlusion", in.OcclusionTexture, &m.OcclusionTexture}, {"roughness", in.PBRMetallicRoughness.MetallicRoughnessTexture, &m.RoughnessTexture},
	} {
		if *slot.to, err = d.textureUse(slot.from); err != nil {
			return fmt.Errorf("%s texture: %w", slot.name, err)
		}
	}
	err = fill(m.Emissive[:], "emissiveFactor", in.EmissiveFactor)
	for i := range m.Emissive {
		m.Emissive[i] *= valueOr(in.Extensions.Emission.EmissiveStrength, 1)
	}
	return err
}

func alphaMode(name string) (AlphaMode, error) {
	switch name {
	case "", "OPAQUE":
		return Opaque, nil
	case "MASK":
		return Mask, nil
	case "BLEND":
		return Blend, nil
	}
	return 0, fmt.Errorf("unknown alphaMode %q", name)
}

func (d *decoder) textureUse(in *textureUseJSON) (TextureUse, error) {
	if in == nil {
		return TextureUse{Texture: None, Scale: geom.Vector2{X: 1, Y: 1}}, nil
	}
	texture, err := requiredIndex("texture", in.Index, len(d.file.Textures))
	if err != nil {
		return TextureUse{}, err
	}
	transform := in.Extensions.Transform
	uvSet := valueOr(transform.TexCoord, in.TexCoord)
	if uvSet < 0 {
		return TextureUse{}, fmt.Errorf("texCoord %d is negative", uvSet)
	}
	offset := [2]float32{0, 0}
	scale := [2]float32{1, 1}
	err = cmp.Or(fill(offset[:], "offset", transform.Offset), fill(scale[:], "scale", transform.Scale))
	return TextureUse{
		Texture:  texture,
		UVSet:    uvSet,
		Offset:   geom.Vector2{X: offset[0], Y: offset[1]},
		Scale:    geom.Vector2{X: scale[0], Y: scale[1]},
		Rotation: transform.Rotation,
	}, err
}
