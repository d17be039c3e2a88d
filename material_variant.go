package facet

import "slices"

// meshVariants are the materials that a mesh's parts have in its file's variants, from KHR_materials_variants.
type meshVariants struct {
	names     []string // All the file's.
	materials map[partVariant]*Material
	billboard bool // One of those was, when it was loaded.
}

type partVariant struct {
	part    *MeshPart
	variant uint16 // From 1.
}

// SetMaterialVariant switches the models at and below the node, those of [Instances] included, to one of their file's
// [Library.Variants], or with "" back to their usual materials. Other models of the same meshes stay as they are. It reports
// whether any model has such a variant; those that have not are left alone.
func (n *Node) SetMaterialVariant(name string) (found bool) {
	for d := range n.subtree {
		switch k := d.kind.(type) {
		case *Model:
			found = k.setVariant(name) || found
		case *Instances:
			found = k.template.Root.SetMaterialVariant(name) || found
		}
	}
	return found
}

func (m *Model) setVariant(name string) (found bool) {
	if m.mesh == nil || m.mesh.variants.materials == nil {
		return false
	}
	number := 1 + slices.Index(m.mesh.variants.names, name)
	if found = number > 0 || name == ""; found {
		m.variant = uint16(number)
	}
	return found
}

// materialOf returns the material, which may be nil, that one of its mesh's parts has in the model's variant.
func (m *Model) materialOf(part *MeshPart) *Material {
	if m.variant != 0 {
		if material, mapped := m.mesh.variants.materials[partVariant{part, m.variant}]; mapped {
			return material
		}
	}
	return part.Material
}

// cloneFor returns the variants of a mesh's clone, given the parts of both.
func (v meshVariants) cloneFor(from, to []*MeshPart) meshVariants {
	if v.names = slices.Clone(v.names); v.materials == nil {
		return v
	}
	copies := map[*MeshPart]*MeshPart{}
	for i, part := range from {
		copies[part] = to[i]
	}
	clone := meshVariants{v.names, map[partVariant]*Material{}, v.billboard}
	for key, material := range v.materials {
		clone.materials[partVariant{copies[key.part], key.variant}] = material
	}
	return clone
}

// replaceMaterials replaces each material of the mesh's parts, in every variant.
func (m *Mesh) replaceMaterials(replacement func(*Material) *Material) {
	for _, part := range m.MeshParts {
		part.Material = replacement(part.Material)
	}
	for key, material := range m.variants.materials {
		m.variants.materials[key] = replacement(material)
	}
}
