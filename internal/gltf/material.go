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
		BaseColorFactor  []float32
		BaseColorTexture *textureUseJSON
	}
	AlphaMode   string
	AlphaCutoff *float32
	DoubleSided bool
	Extensions  struct {
		SpecularGlossiness *struct {
			DiffuseFactor  []float32
			DiffuseTexture *textureUseJSON
		} `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit *struct{} `json:"KHR_materials_unlit"`
	}
}

type textureUseJSON struct {
	Index      *int
	TexCoord   int
	Extensions struct {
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
	color, texture := in.PBRMetallicRoughness.BaseColorFactor, in.PBRMetallicRoughness.BaseColorTexture
	// Where a material has both models, metallic-roughness is only the fallback, and often empty.
	if preferred := in.Extensions.SpecularGlossiness; preferred != nil {
		color, texture = preferred.DiffuseFactor, preferred.DiffuseTexture
	}
	if m.BaseTexture, err = d.textureUse(texture); err != nil {
		return m, fmt.Errorf("base texture: %w", err)
	}
	err = fill(m.BaseColor[:], "base color", color)
	return m, err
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
	offset, scale := [2]float32{0, 0}, [2]float32{1, 1}
	err = cmp.Or(fill(offset[:], "offset", transform.Offset), fill(scale[:], "scale", transform.Scale))
	return TextureUse{
		Texture:  texture,
		UVSet:    uvSet,
		Offset:   geom.Vector2{X: offset[0], Y: offset[1]},
		Scale:    geom.Vector2{X: scale[0], Y: scale[1]},
		Rotation: transform.Rotation,
	}, err
}
