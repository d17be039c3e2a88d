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
		BaseColorFactor                 []float32
		BaseColorTexture                *textureUseJSON
		MetallicFactor, RoughnessFactor *float32
		MetallicRoughnessTexture        *textureUseJSON
	}
	EmissiveFactor                                   []float32
	EmissiveTexture, NormalTexture, OcclusionTexture *textureUseJSON

	AlphaMode   string
	AlphaCutoff *float32
	DoubleSided bool
	Extensions  extensible[struct {
		SpecularGlossiness *struct {
			DiffuseFactor, SpecularFactor             []float32
			GlossinessFactor                          *float32
			DiffuseTexture, SpecularGlossinessTexture *textureUseJSON
		} `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		IOR      struct{ IOR *float32 }              `json:"KHR_materials_ior"`
		Specular struct {
			SpecularFactor                        *float32
			SpecularColorFactor                   []float32
			SpecularTexture, SpecularColorTexture *textureUseJSON
		} `json:"KHR_materials_specular"`
		Transmission struct {
			TransmissionFactor  float32
			TransmissionTexture *textureUseJSON
		} `json:"KHR_materials_transmission"`
		Clearcoat struct {
			ClearcoatFactor, ClearcoatRoughnessFactor                           float32
			ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *textureUseJSON
		} `json:"KHR_materials_clearcoat"`
	}]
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
		Unlit:       in.Extensions.Known.Unlit != nil,
		Extensions:  in.Extensions.Raw,
		Extras:      in.extras(),
	}
	if m.AlphaMode, err = alphaMode(in.AlphaMode); err != nil {
		return m, err
	}
	color := in.PBRMetallicRoughness.BaseColorFactor
	texture := in.PBRMetallicRoughness.BaseColorTexture
	// Where a material has both models, metallic-roughness is only the fallback, and often empty.
	if preferred := in.Extensions.Known.SpecularGlossiness; preferred != nil {
		color = preferred.DiffuseFactor
		texture = preferred.DiffuseTexture
	}
	if m.BaseTexture, err = d.textureUse(texture); err != nil {
		return m, fmt.Errorf("base texture: %w", err)
	}
	err = cmp.Or(fill(m.BaseColor[:], "base color", color), in.readFactors(&m), d.readMaps(&m, &in))
	return m, err
}

// readFactors fills in the material's numbers, besides the base colour.
func (in *materialJSON) readFactors(m *Material) error {
	x := &in.Extensions.Known
	m.Metallic = valueOr(in.PBRMetallicRoughness.MetallicFactor, 1)
	m.Roughness = valueOr(in.PBRMetallicRoughness.RoughnessFactor, 1)
	m.NormalScale = valueOr(valueOr(in.NormalTexture, textureUseJSON{}).Scale, 1)
	m.OcclusionStrength = valueOr(valueOr(in.OcclusionTexture, textureUseJSON{}).Strength, 1)
	m.IOR = valueOr(x.IOR.IOR, 1.5)
	m.Transmission = x.Transmission.TransmissionFactor
	m.Clearcoat, m.ClearcoatRoughness = x.Clearcoat.ClearcoatFactor, x.Clearcoat.ClearcoatRoughnessFactor
	m.ClearcoatNormalScale = valueOr(valueOr(x.Clearcoat.ClearcoatNormalTexture, textureUseJSON{}).Scale, 1)
	m.Specular = [4]float32{1, 1, 1, valueOr(x.Specular.SpecularFactor, 1)}
	specularColor := x.Specular.SpecularColorFactor
	// KHR_materials_ior reserves an index of 0 for this conversion, which loses nothing: the specular colour is then f0 itself.
	if glossy := x.SpecularGlossiness; glossy != nil {
		m.Glossy = true
		m.Metallic, m.IOR, m.Specular[3] = 0, 0, 1
		m.Roughness = 1 - valueOr(glossy.GlossinessFactor, 1)
		specularColor = glossy.SpecularFactor
	}
	m.EmissiveStrength = valueOr(x.Emission.EmissiveStrength, 1)
	return cmp.Or(fill(m.Emissive[:], "emissiveFactor", in.EmissiveFactor), fill(m.Specular[:3], "specular color", specularColor))
}

func (d *decoder) readMaps(m *Material, in *materialJSON) (err error) {
	x := &in.Extensions.Known
	maps := [MapCount]struct {
		name string
		use  *textureUseJSON
	}{
		EmissiveMap:           {"emissive", in.EmissiveTexture},
		NormalMap:             {"normal", in.NormalTexture},
		RoughnessMap:          {"roughness", in.PBRMetallicRoughness.MetallicRoughnessTexture},
		OcclusionMap:          {"occlusion", in.OcclusionTexture},
		SpecularMap:           {"specular", x.Specular.SpecularTexture},
		SpecularColorMap:      {"specular color", x.Specular.SpecularColorTexture},
		TransmissionMap:       {"transmission", x.Transmission.TransmissionTexture},
		ClearcoatMap:          {"clearcoat", x.Clearcoat.ClearcoatTexture},
		ClearcoatRoughnessMap: {"clearcoat roughness", x.Clearcoat.ClearcoatRoughnessTexture},
		ClearcoatNormalMap:    {"clearcoat normal", x.Clearcoat.ClearcoatNormalTexture},
	}
	if glossy := x.SpecularGlossiness; glossy != nil {
		maps[RoughnessMap].use, maps[SpecularColorMap].use = glossy.SpecularGlossinessTexture, glossy.SpecularGlossinessTexture
	}
	for i, slot := range maps {
		m.Maps[i], err = d.textureUse(slot.use)
		if err != nil {
			return fmt.Errorf("%s texture: %w", slot.name, err)
		}
	}
	return nil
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
