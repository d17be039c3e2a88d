package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/trimesh"
)

// A Mesh is a shape that any number of models can show.
//
// The vertex slices are open to change. Call [Mesh.UpdateBounds] afterwards: until then models go on
// showing the old shape. The methods that change a mesh call it themselves. Do not change a mesh while
// another goroutine uses a scene that shows it.
type Mesh struct {
	Name string

	VertexPositions []Vector3
	VertexNormals   []Vector3    // Where one is zero or missing, triangles get a smooth normal, and lines and points are unlit.
	VertexUVs       []Vector2    // (0, 0) is a texture's bottom left corner and (1, 1) its top right.
	VertexUVs2      []Vector2    // A second set, for the textures that read set 1. Mostly nil.
	VertexTangents  [][4]float32 // For normal maps, as in glTF: a direction, and 1 or −1 for the bitangent's side. Mostly nil.
	VertexColors    [][]Color    // By channel, then by vertex. A missing colour is white.

	VertexColorNames []string // What Blender calls the channels, if the file says.

	MeshParts []*MeshPart

	Unique bool // A clone of a model gets a clone of this mesh, instead of sharing it.

	colorChannel int
	rig          *meshRig // Or nil.
	variants     meshVariants
	properties   Properties
	cache        meshCache
}

// A Topology says what a part's indices make.
type Topology uint8

// The topologies.
const (
	TopologyTriangles Topology = iota // Three indices a triangle, counter-clockwise as seen from the front.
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

// resized returns s truncated or padded to length n.
func resized[T Vector2 | Vector3 | Color](s []T, n int, padding T) []T {
	return trimesh.Resized(s, n, padding)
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

// SetActiveColorChannel picks the channel of vertex colours that is drawn. It is 0 by default, and one
// that does not exist, such as −1, draws none.
func (m *Mesh) SetActiveColorChannel(channel int) {
	m.colorChannel = channel
	m.UpdateBounds()
}

// Clone returns a copy of the mesh that can be changed on its own. The two share their materials.
func (m *Mesh) Clone() *Mesh {
	clone := &Mesh{
		Name: m.Name, Unique: m.Unique, colorChannel: m.colorChannel, rig: m.rig, properties: m.properties.clone(),
		VertexPositions: slices.Clone(m.VertexPositions), VertexNormals: slices.Clone(m.VertexNormals),
		VertexUVs: slices.Clone(m.VertexUVs), VertexUVs2: slices.Clone(m.VertexUVs2), VertexTangents: slices.Clone(m.VertexTangents),
		VertexColorNames: slices.Clone(m.VertexColorNames),
	}
	for _, colors := range m.VertexColors {
		clone.VertexColors = append(clone.VertexColors, slices.Clone(colors))
	}
	for _, part := range m.MeshParts {
		clonedPart := *part
		clonedPart.Indices = slices.Clone(part.Indices)
		clone.MeshParts = append(clone.MeshParts, &clonedPart)
	}
	clone.variants = m.variants.cloneFor(m.MeshParts, clone.MeshParts)
	return clone
}

// AutoNormal sets the normal of each corner of a triangle to the area-weighted average of the faces around it.
// Triangles that share vertices come out smooth, and those with vertices of their own flat.
func (m *Mesh) AutoNormal() {
	m.checkParts()
	m.VertexNormals = resized(m.VertexNormals, len(m.VertexPositions), Vector3{})
	m.smoothNormals(m.VertexNormals)
	m.UpdateBounds()
}

func (m *Mesh) smoothNormals(normals []Vector3) {
	trimesh.SmoothNormals(normals, m.VertexPositions, m.MeshParts, (*MeshPart).triangles)
}

// CombineVertexColors sets the target channel, which it creates if need be, to the product of the
// source channels, as tints combine. If multiply is false it takes their sum, as lights combine, up to
// white and with the greatest of their alphas. There must be a source, and the target may be one.
func (m *Mesh) CombineVertexColors(target int, multiply bool, sources ...int) {
	if len(sources) == 0 || slices.Min(sources) < 0 || slices.Max(sources) >= len(m.VertexColors) {
		misuse("mesh %q: cannot combine channels %v of its %d", m.Name, slices.Clone(sources), len(m.VertexColors))
	}
	combine := addLight
	if multiply {
		combine = Color.Mult
	}
	colors := m.fullColorChannel(target)
	for i := range colors {
		color := m.vertexColor(sources[0], i)
		for _, source := range sources[1:] {
			color = combine(color, m.vertexColor(source, i))
		}
		colors[i] = color
	}
	m.UpdateBounds()
}

// vertexColor returns a vertex's colour in a channel that exists.
func (m *Mesh) vertexColor(channel, vertex int) Color {
	if colors := m.VertexColors[channel]; vertex < len(colors) {
		return colors[vertex]
	}
	return white()
}

func addLight(c, d Color) Color {
	sum := c.Linear().Add(d.Linear())
	return NewColorFromLinear(saturate(sum.X), saturate(sum.Y), saturate(sum.Z), max(c.A, d.A))
}

// maxIcosphereDetail gives 1,310,720 triangles.
const maxIcosphereDetail = 8

// newShapeMesh returns a shape as one part, with a new material of the same name.
func newShapeMesh(name string, s trimesh.Shape) *Mesh {
	part := &MeshPart{Material: NewMaterial(name), Indices: s.Indices}
	return &Mesh{Name: name, VertexPositions: s.Positions, VertexNormals: s.Normals, VertexUVs: s.UVs, MeshParts: []*MeshPart{part}}
}

// NewCubeMesh returns a cube 2 units across, centred on the origin, with a material named "Cube".
// Each face shows the whole texture, upright on the four sides.
func NewCubeMesh() *Mesh {
	return newShapeMesh("Cube", trimesh.Cube())
}

// NewPlaneMesh returns a square 2 units across that faces +Y, centred on the origin, with a material
// named "Plane". It has nx vertices along X and nz along Z, at least 2 of each, in rows from −X to +X
// that start at +Z. The texture covers it once, with its top towards −Z.
func NewPlaneMesh(nx, nz int) *Mesh {
	if nx < 2 || nz < 2 {
		misuse("a plane needs at least 2×2 vertices, not %d×%d", nx, nz)
	}
	return newShapeMesh("Plane", trimesh.Rectangle(nx, nz, Vector3{X: 1}, Vector3{Z: -1}))
}

// NewQuadMesh returns an upright rectangle that faces +Z, as a billboard or a sign needs. It is centred
// on the origin, has a material named "Quad", and shows the whole texture. Its size must be positive.
func NewQuadMesh(width, height float32) *Mesh {
	if !(width > 0 && height > 0) || !NewVector3(width, height, 0).IsFinite() {
		misuse("a quad needs a positive size, not %v×%v", width, height)
	}
	return newShapeMesh("Quad", trimesh.Rectangle(2, 2, Vector3{X: width / 2}, Vector3{Y: height / 2}))
}

// NewCylinderMesh returns a smooth cylinder along Y, centred on the origin, with a material named
// "Cylinder". It has at least 3 sides, and is closed at both ends if caps is true. The texture wraps
// round it once, with the seam at −Z, and each cap shows the circle in the middle of it.
func NewCylinderMesh(sides int, radius, height float32, caps bool) *Mesh {
	if sides < 3 || !(radius > 0 && height > 0) || !NewVector3(radius, height, 0).IsFinite() {
		misuse("a cylinder needs at least 3 sides and a positive size, not %d sides, radius %v and height %v", sides, radius, height)
	}
	return newShapeMesh("Cylinder", trimesh.Cylinder(sides, radius, height, caps))
}

// NewPrismMesh returns a flat-shaded octahedron, with a material named "Prism": two pyramids base to
// base, whose tips are 1 unit from the origin along each axis. The texture is projected along Z.
func NewPrismMesh() *Mesh {
	return newShapeMesh("Prism", trimesh.Octahedron())
}

// NewIcosphereMesh returns a smooth sphere of radius 1, centred on the origin, with a material named
// "Icosphere". At a detail of 0 it has 20 triangles, and each step up to 8 makes four times as many.
// The texture is mapped equirectangularly, with the seam at −Z, and should repeat in U.
func NewIcosphereMesh(detail int) *Mesh {
	if detail < 0 || detail > maxIcosphereDetail {
		misuse("an icosphere's detail is from 0 to %d, not %d", maxIcosphereDetail, detail)
	}
	return newShapeMesh("Icosphere", trimesh.Icosphere(detail))
}
