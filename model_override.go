package facet

import "slices"

// A MaterialOverride changes some of a material's values for one model. The rest go on following
// the material, and the model still shares draw calls with others that have the same textures.
type MaterialOverride struct {
	material *Material // Or nil for all the model's.
	changed  overridden
	values   Material // Only those in changed count.
}

// overridden is a set of a material's values.
type overridden uint8

const (
	overriddenColor overridden = 1 << iota
	overriddenTexture
	overriddenUV
	overriddenEmissive
	overriddenRoughness
)

// Override returns the model's own changes to one of its materials, which are none at first. With
// nil it returns those for all the materials that have no override of their own.
func (m *Model) Override(material *Material) *MaterialOverride {
	if o := m.findOverride(material); o != nil {
		return o
	}
	m.overrides = append(m.overrides, &MaterialOverride{material: material})
	return m.overrides[len(m.overrides)-1]
}

// ClearOverrides makes the model follow its materials again.
func (m *Model) ClearOverrides() { m.overrides = nil }

func (m *Model) findOverride(material *Material) *MaterialOverride {
	for _, o := range m.overrides {
		if o.material == material {
			return o
		}
	}
	return nil
}

func cloneOverrides(overrides []*MaterialOverride) []*MaterialOverride {
	clones := slices.Clone(overrides)
	for i, o := range clones {
		clones[i] = shallow(o)
		clones[i].values = *o.values.Clone()
	}
	return clones
}

// SetColor replaces the material's Color.
func (o *MaterialOverride) SetColor(color Color) {
	o.values.Color = color
	o.changed = o.changed | overriddenColor
}

// SetTexture replaces the material's Texture.
func (o *MaterialOverride) SetTexture(texture *Texture) {
	o.values.Texture = texture
	o.changed = o.changed | overriddenTexture
}

// SetUV replaces the material's UV.
func (o *MaterialOverride) SetUV(transform UVTransform) {
	o.values.UV = transform
	o.changed = o.changed | overriddenUV
}

// SetEmissive replaces the material's Emissive.
func (o *MaterialOverride) SetEmissive(color Color) {
	o.values.Emissive = color
	o.changed = o.changed | overriddenEmissive
}

// SetRoughness replaces the material's Roughness.
func (o *MaterialOverride) SetRoughness(roughness float32) {
	o.values.Roughness = roughness
	o.changed = o.changed | overriddenRoughness
}

// applyTo makes the changes to a copy of a material.
func (o *MaterialOverride) applyTo(m *Material) {
	if o.changed&overriddenColor != 0 {
		m.Color = o.values.Color
	}
	if o.changed&overriddenTexture != 0 {
		m.Texture = o.values.Texture
	}
	if o.changed&overriddenUV != 0 {
		m.UV = o.values.UV
	}
	if o.changed&overriddenEmissive != 0 {
		m.Emissive = o.values.Emissive
	}
	if o.changed&overriddenRoughness != 0 {
		m.Roughness = o.values.Roughness
	}
}
