package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/unpack"
	"github.com/facet3d/facet/internal/pipeline"
)

// This file builds a glTF file's meshes.

func (l *loader) loadMeshes() {
	defaultMaterial := NewMaterial("Default")
	if l.options.PBR { // glTF's default is a rough metal.
		defaultMaterial.PBR, defaultMaterial.Metallic, defaultMaterial.Roughness = true, 1, 1
	}
	for i := 0; i < len(l.Meshes) && l.stepBuilding(); i++ {
		source := &l.Meshes[i]
		extras := l.extras.Mesh(source)
		mesh := NewMesh(source.Name)
		mesh.properties.addFrom(&extras.Item)
		mesh.rig = newRig(source)
		mesh.VertexColorNames = extras.ColorNames
		mesh.colorChannel = extras.ActiveColorChannel
		mesh.Unique = extras.Unique
		for k := range source.Primitives {
			p := &source.Primitives[k]
			material, secondSet := defaultMaterial, 1
			if p.Material != gltf.None {
				material = l.library.Materials[p.Material]
			}
			for index := range p.Materials {
				secondSet = max(secondSet, l.Materials[index].SecondUVSet())
			}
			mesh.addPrimitive(p, material, secondSet)
			l.addVariants(mesh, p)
		}
		l.library.Meshes = append(l.library.Meshes, mesh)
		l.uniqueMaterials = append(l.uniqueMaterials, extras.UniqueMaterials)
	}
}

// addVariants gives a mesh's last part the materials that its primitive has in the variants.
func (l *loader) addVariants(m *Mesh, p *gltf.Primitive) {
	v := &m.variants
	for _, mapping := range p.Variants {
		if v.materials == nil {
			v.names, v.materials = l.Variants, map[partVariant]*Material{}
		}
		material := l.library.Materials[mapping.Material]
		v.materials[partVariant{m.MeshParts[len(m.MeshParts)-1], uint16(mapping.Variant + 1)}] = material
		v.billboard = v.billboard || material.BillboardMode != BillboardModeNone
	}
}

// addPrimitive appends a primitive's vertices, and its indices as a part. secondSet is the set of coordinates
// that becomes the second.
func (m *Mesh) addPrimitive(p *gltf.Primitive, material *Material, secondSet int) {
	vertices, indices := unpack.Primitive(p, len(m.VertexPositions))
	topologies := [...]Topology{gltf.Triangles: TopologyTriangles, gltf.Lines: TopologyLines, gltf.Points: TopologyPoints}
	m.MeshParts = append(m.MeshParts, &MeshPart{Material: material, Indices: indices, Topology: topologies[p.Topology]})

	m.VertexPositions = vertices.AppendPositions(m.VertexPositions)
	m.VertexNormals = vertices.AppendNormals(m.VertexNormals)
	m.VertexTangents = vertices.AppendTangents(m.VertexTangents)
	m.VertexUVs = vertices.AppendUVs(m.VertexUVs, 0)
	if len(p.UVs) > 1 || m.VertexUVs2 != nil {
		m.VertexUVs2 = vertices.AppendUVs(m.VertexUVs2, secondSet)
	}
	for channel := range max(len(m.VertexColors), len(p.Colors)) {
		colors := m.fullColorChannel(channel)[vertices.Base:]
		for i := 0; channel < len(p.Colors) && i < len(colors); i++ {
			colors[i] = fromLinear(p.Colors[channel][vertices.Sources[i]])
		}
	}
	if rig := m.rig; rig != nil {
		var joints int
		rig.influences, joints = vertices.AppendInfluences(rig.influences)
		rig.joints = max(rig.joints, joints)
		vertices.AppendMorphs(&rig.morphs)
	}
}

// newRig returns an empty rig for a mesh that has joints or morph targets, and otherwise nil.
func newRig(source *gltf.Mesh) *meshRig {
	if source.MorphNames == nil && !slices.ContainsFunc(source.Primitives, func(p gltf.Primitive) bool { return p.Joints != nil }) {
		return nil
	}
	return &meshRig{joints: 1, morphs: pipeline.Morphs{Targets: len(source.MorphNames)}, names: source.MorphNames, weights: source.Weights}
}
