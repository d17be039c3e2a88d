package facet

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/facet3d/facet/internal/trimesh"
)

// A VertexSelection is a set of one mesh's vertices, to be changed together. Each Select method adds
// to the set, and a vertex counts once however often it is added. Changes are in the mesh's own
// space, and show without a call of [Mesh.UpdateBounds]. Keep a selection to use it every frame.
type VertexSelection struct {
	mesh *Mesh
	set  []uint64 // A bit for each vertex.
}

// SelectVertices returns a selection of none of the mesh's vertices.
func (m *Mesh) SelectVertices() *VertexSelection { return &VertexSelection{mesh: m} }

func (s *VertexSelection) add(vertex int) {
	s.mesh.checkIndex(vertex)
	for vertex/64 >= len(s.set) {
		s.set = append(s.set, 0)
	}
	s.set[vertex/64] |= 1 << (vertex % 64)
}

func (s *VertexSelection) has(vertex uint32) bool {
	return int(vertex/64) < len(s.set) && s.set[vertex/64]&(1<<(vertex%64)) != 0
}

// SelectAll adds every vertex that the mesh now has, and returns s.
func (s *VertexSelection) SelectAll() *VertexSelection {
	return s.SelectFunc(func(int) bool { return true })
}

// SelectIndices adds the vertices with those indices, and returns s.
func (s *VertexSelection) SelectIndices(indices ...int) *VertexSelection {
	for _, vertex := range indices {
		s.add(vertex)
	}
	return s
}

// SelectFunc adds the vertices for whose index wanted returns true, and returns s.
func (s *VertexSelection) SelectFunc(wanted func(index int) bool) *VertexSelection {
	for vertex := range s.mesh.VertexPositions {
		if wanted(vertex) {
			s.add(vertex)
		}
	}
	return s
}

// SelectMeshPart adds the vertices of one of the mesh's parts, and returns s. A nil part, such as
// [Mesh.FindMeshPart] may give, adds none.
func (s *VertexSelection) SelectMeshPart(part *MeshPart) *VertexSelection {
	if part == nil {
		return s
	}
	if !slices.Contains(s.mesh.MeshParts, part) {
		misuse("mesh %q: the part to select belongs to another mesh", s.mesh.Name)
	}
	for _, vertex := range part.Indices {
		s.add(int(vertex))
	}
	return s
}

// SelectInChannel adds the vertices that are not black in a channel of colours, and returns s. So a
// channel painted in Blender can mark vertices. One that does not exist adds none.
func (s *VertexSelection) SelectInChannel(channel int) *VertexSelection {
	if channel < 0 || channel >= len(s.mesh.VertexColors) {
		return s
	}
	return s.SelectFunc(func(vertex int) bool {
		c := s.mesh.vertexColor(channel, vertex)
		return max(c.R, c.G, c.B) >= 0.5/255
	})
}

// Clear empties the selection, and returns s.
func (s *VertexSelection) Clear() *VertexSelection {
	clear(s.set)
	return s
}

// Indices returns the indices of the selected vertices, in ascending order. Those that have since been
// removed from the mesh's slices are left out.
func (s *VertexSelection) Indices() iter.Seq[int] { return s.each }

func (s *VertexSelection) each(yield func(int) bool) {
	for i, word := range s.set {
		for ; word != 0; word &= word - 1 {
			if vertex := 64*i + bits.TrailingZeros64(word); vertex >= len(s.mesh.VertexPositions) || !yield(vertex) {
				return
			}
		}
	}
}

// Count returns the number of selected vertices.
func (s *VertexSelection) Count() (count int) {
	for range s.each {
		count++
	}
	return count
}

// SetColor colours the vertices in a channel. If that is new, the other vertices are white in it.
func (s *VertexSelection) SetColor(channel int, color Color) {
	colors := s.mesh.fullColorChannel(channel)
	for vertex := range s.each {
		colors[vertex] = color
	}
	s.mesh.UpdateBounds()
}

// SetNormal gives the vertices a normal, which it scales to length 1 unless it is zero.
func (s *VertexSelection) SetNormal(normal Vector3) {
	m := s.mesh
	unit := normal.Unit()
	m.VertexNormals = resized(m.VertexNormals, len(m.VertexPositions), Vector3{})
	for vertex := range s.each {
		m.VertexNormals[vertex] = unit
	}
	m.UpdateBounds()
}

// Move moves the vertices. Their normals stay as they are: see [Mesh.AutoNormal].
func (s *VertexSelection) Move(x, y, z float32) {
	positions := s.mesh.VertexPositions
	for vertex := range s.each {
		positions[vertex] = positions[vertex].Add(NewVector3(x, y, z))
	}
	s.mesh.UpdateBounds()
}

// MoveUVs adds to the vertices' first texture coordinates. To slide a whole material's texture,
// changing its UV.Offset is cheaper.
func (s *VertexSelection) MoveUVs(u, v float32) {
	m := s.mesh
	m.VertexUVs = resized(m.VertexUVs, len(m.VertexPositions), Vector2{})
	for vertex := range s.each {
		m.VertexUVs[vertex] = m.VertexUVs[vertex].Add(Vector2{X: u, Y: v})
	}
	m.UpdateBounds()
}

// ApplyMatrix transforms the vertices. Their normals stay at right angles to the surface under any
// scale. A mirror also flips the winding of the triangles that are wholly selected, so that they still face out.
func (s *VertexSelection) ApplyMatrix(matrix Matrix4) {
	m := s.mesh
	normalMatrix := trimesh.NormalMatrix(matrix)
	handedness := float32(1)
	if matrix.Determinant() < 0 {
		s.flipWinding()
		handedness = -1
	}
	for vertex := range s.each {
		m.VertexPositions[vertex] = matrix.MultVec(m.VertexPositions[vertex])
		if vertex < len(m.VertexNormals) {
			m.VertexNormals[vertex] = normalMatrix.MultDirection(m.VertexNormals[vertex]).Unit()
		}
		if vertex < len(m.VertexTangents) {
			t := &m.VertexTangents[vertex]
			along := matrix.MultDirection(NewVector3(t[0], t[1], t[2])).Unit()
			*t = [4]float32{along.X, along.Y, along.Z, t[3] * handedness}
		}
	}
	m.UpdateBounds()
}

func (s *VertexSelection) flipWinding() {
	for _, part := range s.mesh.MeshParts {
		for t := range slices.Chunk(part.triangles(), 3) {
			if s.has(t[0]) && s.has(t[1]) && s.has(t[2]) {
				t[1], t[2] = t[2], t[1]
			}
		}
	}
}
