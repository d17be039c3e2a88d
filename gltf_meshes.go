package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/gltf"
)

func (l *loader) loadMeshes() {
	plain := NewMaterial("Default")
	for _, source := range l.Meshes {
		mesh := NewMesh(source.Name)
		mesh.rig = newRig(&source)
		l.applyMeshFields(mesh, l.addProperties(mesh.Properties(), "mesh", mesh.Name, source.Extras))
		for i := range source.Primitives {
			p := &source.Primitives[i]
			material, uvSet := plain, 0
			if p.Material != gltf.None {
				material = l.library.Materials[p.Material]
				uvSet = l.Materials[p.Material].BaseTexture.UVSet
			}
			mesh.addPrimitive(p, material, uvSet)
		}
		l.library.Meshes = append(l.library.Meshes, mesh)
	}
}

// addPrimitive appends a primitive's vertices, and its shapes as a part. The material reads uvSet.
func (m *Mesh) addPrimitive(p *gltf.Primitive, material *Material, uvSet int) {
	first := len(m.VertexPositions)
	vertices, indices := chooseVertices(p)
	for i := range indices {
		indices[i] += uint32(first)
	}
	if m.rig != nil {
		m.rig.addPrimitive(p, first, vertices)
	}
	topologies := [...]Topology{gltf.Triangles: TopologyTriangles, gltf.Lines: TopologyLines, gltf.Points: TopologyPoints}
	m.MeshParts = append(m.MeshParts, &MeshPart{Material: material, Indices: indices, Topology: topologies[p.Topology]})

	m.VertexPositions = appendChosen(m.VertexPositions, p.Positions, vertices)
	switch {
	case p.Flat():
		for t := range slices.Chunk(m.VertexPositions[first:], 3) {
			flat := faceNormal(t[0], t[1], t[2]).Unit()
			m.VertexNormals = append(m.VertexNormals, flat, flat, flat)
		}
	case p.Normals == nil: // Zero normals leave lines and points unlit, as glTF asks.
		m.VertexNormals = resized(m.VertexNormals, len(m.VertexPositions), Vector3{})
	default:
		m.VertexNormals = appendChosen(m.VertexNormals, p.Normals, vertices)
	}
	m.VertexUVs = appendUVs(m.VertexUVs, first, p, 0, vertices)
	if len(p.UVs) > 1 || m.VertexUVs2 != nil {
		m.VertexUVs2 = appendUVs(m.VertexUVs2, first, p, max(uvSet, 1), vertices)
	}
	for channel := range max(len(m.VertexColors), len(p.Colors)) {
		colors := m.fullColorChannel(channel)[first:]
		for i := 0; channel < len(p.Colors) && i < len(vertices); i++ {
			c := p.Colors[channel][vertices[i]]
			colors[i] = NewColorFromLinear(c[0], c[1], c[2], c[3])
		}
	}
}

// appendUVs gives the vertices from first on a set of coordinates, which the primitive may lack.
func appendUVs(dst []Vector2, first int, p *gltf.Primitive, set int, chosen []uint32) []Vector2 {
	dst = resized(dst, first+len(chosen), flipV(Vector2{}))
	if set < len(p.UVs) {
		for i, vertex := range chosen {
			dst[first+i] = flipV(p.UVs[set][vertex])
		}
	}
	return dst
}

// chooseVertices returns the primitive's vertices that the mesh needs, and its indices into those.
func chooseVertices(p *gltf.Primitive) (vertices, indices []uint32) {
	switch {
	case p.Flat():
		return p.Indices, countTo(len(p.Indices))
	case len(p.Positions) <= len(p.Indices):
		return countTo(len(p.Positions)), slices.Clone(p.Indices)
	}
	// Some exporters give every primitive the vertices of the whole file.
	vertices = slices.Compact(slices.Sorted(slices.Values(p.Indices)))
	for _, vertex := range p.Indices {
		index, _ := slices.BinarySearch(vertices, vertex)
		indices = append(indices, uint32(index))
	}
	return vertices, indices
}

func countTo(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

func appendChosen(dst, src []Vector3, chosen []uint32) []Vector3 {
	dst = slices.Grow(dst, len(chosen))
	for _, i := range chosen {
		dst = append(dst, src[i])
	}
	return dst
}
