package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// A Mesh is a shape that any number of models can show.
//
// The vertex slices are open to change. Call [Mesh.UpdateBounds] afterwards: until then models go on
// showing the old shape. The methods that change a mesh call it themselves. Do not change a mesh while
// another goroutine uses a scene that shows it.
type Mesh struct {
	Name string

	VertexPositions []Vector3
	VertexNormals   []Vector3 // Where one is zero or missing, triangles work it out, and lines and points are unlit.
	VertexUVs       []Vector2 // (0, 0) is a texture's bottom left corner and (1, 1) its top right.
	VertexUVs2      []Vector2 // A second set, for the materials whose UVSet is 1. Mostly nil.
	VertexColors    [][]Color // By channel, then by vertex. A missing colour is white.

	VertexColorNames []string // What Blender calls the channels, if the file says.

	MeshParts []*MeshPart

	Unique bool // A clone of a model gets a clone of this mesh, instead of sharing it.

	colorChannel int
	rig          *meshRig // Or nil.
	properties   Properties
	cache        meshCache
}

// A Topology says what a part's indices make.
type Topology uint8

// The topologies.
const (
	TopologyTriangles Topology = iota // Three indices a triangle, anticlockwise as seen from the front.
	TopologyLines                     // Two indices a segment.
	TopologyPoints                    // One index a point.
)

// A MeshPart is the triangles, lines or points of a mesh that share a material: one of Blender's
// material slots.
type MeshPart struct {
	Material *Material // Nil draws as NewMaterial's does. It is read every frame.
	Indices  []uint32  // Into the mesh's vertices.
	Topology Topology
}

// triangles returns the indices of the part's whole triangles: none if it is lines or points.
func (p *MeshPart) triangles() []uint32 {
	if p.Topology != TopologyTriangles {
		return nil
	}
	return p.Indices[:len(p.Indices)/3*3]
}

// A Vertex is the argument of [Mesh.AddVertices].
type Vertex struct {
	Position, Normal Vector3
	UV               Vector2
	Colors           []Color // By channel.
}

// NewVertex returns a vertex with a position and texture coordinates.
func NewVertex(x, y, z, u, v float32) Vertex {
	return Vertex{Position: NewVector3(x, y, z), UV: Vector2{X: u, Y: v}}
}

// NewMesh returns a mesh with the vertices and no parts.
func NewMesh(name string, vertices ...Vertex) *Mesh {
	m := &Mesh{Name: name}
	m.AddVertices(vertices...)
	return m
}

// AddVertices appends vertices to the mesh.
func (m *Mesh) AddVertices(vertices ...Vertex) {
	for _, v := range vertices {
		n := len(m.VertexPositions)
		m.VertexPositions = append(m.VertexPositions, v.Position)
		m.VertexNormals = append(resized(m.VertexNormals, n, Vector3{}), v.Normal)
		m.VertexUVs = append(resized(m.VertexUVs, n, Vector2{}), v.UV)
		for channel, color := range v.Colors {
			m.fullColorChannel(channel)[n] = color
		}
	}
	m.UpdateBounds()
}

// resized returns s cut or padded to length n.
func resized[T Vector2 | Vector3 | Color](s []T, n int, padding T) []T {
	for s = slices.Grow(s, max(n-len(s), 0)); len(s) < n; {
		s = append(s, padding)
	}
	return s[:n]
}

// fullColorChannel returns a channel, which it creates or pads to have a colour for every vertex.
func (m *Mesh) fullColorChannel(channel int) []Color {
	if channel < 0 {
		misuse("mesh %q: colour channel %d", m.Name, channel)
	}
	for len(m.VertexColors) <= channel {
		m.VertexColors = append(m.VertexColors, nil)
	}
	m.VertexColors[channel] = resized(m.VertexColors[channel], len(m.VertexPositions), white())
	return m.VertexColors[channel]
}

// AddMeshPart adds triangles of vertices that the mesh already has, three indices each, and returns
// their part. There is no limit on their number.
func (m *Mesh) AddMeshPart(material *Material, indices ...int) *MeshPart {
	return m.addPart(TopologyTriangles, material, indices)
}

// AddLines adds segments between vertices that the mesh already has, two indices each, and returns
// their part. They are as wide as the material's LineWidth.
func (m *Mesh) AddLines(material *Material, indices ...int) *MeshPart {
	return m.addPart(TopologyLines, material, indices)
}

// AddPoints adds points at vertices that the mesh already has, and returns their part. They are
// squares of the material's PointSize.
func (m *Mesh) AddPoints(material *Material, indices ...int) *MeshPart {
	return m.addPart(TopologyPoints, material, indices)
}

func (m *Mesh) addPart(topology Topology, material *Material, indices []int) *MeshPart {
	part := &MeshPart{Material: material, Indices: make([]uint32, len(indices)), Topology: topology}
	for i, index := range indices {
		m.checkIndex(index)
		part.Indices[i] = uint32(index)
	}
	if len(indices)%pipeline.Topology(topology).Corners() != 0 {
		misuse("mesh %q: %d indices do not make whole %s", m.Name, len(indices), [...]string{"triangles", "segments", "points"}[topology])
	}
	m.MeshParts = append(m.MeshParts, part)
	m.UpdateBounds()
	return part
}

// Material returns the first part's material, which is all that a ready-made shape has, or nil.
func (m *Mesh) Material() *Material {
	if len(m.MeshParts) == 0 {
		return nil
	}
	return m.MeshParts[0].Material
}

// FindMeshPart returns the first part whose material has that name, or nil.
func (m *Mesh) FindMeshPart(materialName string) *MeshPart {
	for _, part := range m.MeshParts {
		if part.Material != nil && part.Material.Name == materialName {
			return part
		}
	}
	return nil
}

// checkParts catches the mistakes that can be made by changing the parts' fields.
func (m *Mesh) checkParts() {
	for i, part := range m.MeshParts {
		if part == nil || part.Topology > TopologyPoints {
			misuse("mesh %q: part %d is nil or has no known topology", m.Name, i)
		}
		if len(part.Indices) > 0 {
			m.checkIndex(int(slices.Max(part.Indices)))
		}
	}
}

func (m *Mesh) checkIndex(index int) {
	if index < 0 || index >= len(m.VertexPositions) {
		misuse("mesh %q: index %d, but only %d vertices", m.Name, index, len(m.VertexPositions))
	}
}

// TriangleCount returns the number of triangles in all the parts. Lines and points do not count.
func (m *Mesh) TriangleCount() (count int) {
	for _, part := range m.MeshParts {
		count += len(part.triangles()) / 3
	}
	return count
}

// Dimensions returns the smallest box around what the mesh draws, in its own space.
func (m *Mesh) Dimensions() Box { return m.prepared().bounds }

// SetActiveColorChannel picks the channel of vertex colours that is drawn. It is 0 at first, and one
// that does not exist, such as −1, draws none.
func (m *Mesh) SetActiveColorChannel(channel int) {
	m.colorChannel = channel
	m.UpdateBounds()
}
