package facet

import "slices"

// Clone returns a copy of the mesh that can be changed on its own. The two share their materials.
func (m *Mesh) Clone() *Mesh {
	clone := &Mesh{
		Name: m.Name, Unique: m.Unique, colorChannel: m.colorChannel, rig: m.rig, properties: m.properties.clone(),
		VertexPositions: slices.Clone(m.VertexPositions), VertexNormals: slices.Clone(m.VertexNormals),
		VertexUVs: slices.Clone(m.VertexUVs), VertexUVs2: slices.Clone(m.VertexUVs2),
		VertexColorNames: slices.Clone(m.VertexColorNames),
	}
	for _, colors := range m.VertexColors {
		clone.VertexColors = append(clone.VertexColors, slices.Clone(colors))
	}
	for _, part := range m.MeshParts {
		twin := *part
		twin.Indices = slices.Clone(part.Indices)
		clone.MeshParts = append(clone.MeshParts, &twin)
	}
	return clone
}

// AutoNormal sets the normal of each corner of a triangle to the average of the triangles around it.
// Triangles that share vertices come out smooth, and those with vertices of their own flat.
func (m *Mesh) AutoNormal() {
	m.checkParts()
	m.VertexNormals = resized(m.VertexNormals, len(m.VertexPositions), Vector3{})
	m.smoothNormals(m.VertexNormals)
	m.UpdateBounds()
}

// smoothNormals averages the triangles around each vertex, by area. Where there are none, normals
// keeps its direction.
func (m *Mesh) smoothNormals(normals []Vector3) {
	for _, part := range m.MeshParts {
		for _, vertex := range part.triangles() {
			normals[vertex] = Vector3{}
		}
	}
	for _, part := range m.MeshParts {
		for t := part.triangles(); len(t) >= 3; t = t[3:] {
			face := faceNormal(m.VertexPositions[t[0]], m.VertexPositions[t[1]], m.VertexPositions[t[2]])
			for _, vertex := range t[:3] {
				normals[vertex] = normals[vertex].Add(face)
			}
		}
	}
	for i, sum := range normals {
		normals[i] = sum.Unit()
	}
}

// faceNormal returns a triangle's normal, twice as long as its area, or zero if it is not finite.
func faceNormal(a, b, c Vector3) Vector3 {
	if normal := b.Sub(a).Cross(c.Sub(a)); normal.IsFinite() {
		return normal
	}
	return Vector3{}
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
