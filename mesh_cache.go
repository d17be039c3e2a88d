package facet

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
)

// A meshCache is what the scenes that share a mesh, perhaps on several goroutines, keep in it.
type meshCache struct {
	prepared atomic.Pointer[preparedMesh] // Nil after a change.
	mutex    sync.Mutex
	uses     []weak.Pointer[meshUse] // Weak, so that a mesh keeps no dropped scene alive.
}

// A preparedMesh is a mesh in the pipeline's form.
type preparedMesh struct {
	bounds Box
	parts  []preparedPart
}

type preparedPart struct {
	*MeshPart
	geometry *pipeline.Geometry
}

// A meshUse lists the models of one scene that show one mesh.
type meshUse struct{ models []*Model }

// UpdateBounds publishes changes to the mesh's slices and to its parts' indices. It is cheap: the
// work is done once, when the mesh is next needed.
func (m *Mesh) UpdateBounds() {
	if m.cache.prepared.Swap(nil) == nil {
		return // Nobody has looked since the last change.
	}
	m.cache.mutex.Lock()
	defer m.cache.mutex.Unlock()
	for _, pointer := range m.cache.uses {
		if use := pointer.Value(); use != nil {
			for _, model := range use.models {
				model.boundsChanged()
			}
		}
	}
}

func (m *Mesh) newUse() *meshUse {
	use := &meshUse{}
	m.cache.mutex.Lock()
	defer m.cache.mutex.Unlock()
	if uses := m.cache.uses; len(uses) == cap(uses) {
		uses = slices.DeleteFunc(uses, func(p weak.Pointer[meshUse]) bool { return p.Value() == nil })
		m.cache.uses = slices.Grow(uses, len(uses))
	}
	m.cache.uses = append(m.cache.uses, weak.Make(use))
	return use
}

func (m *Mesh) prepared() *preparedMesh {
	if p := m.cache.prepared.Load(); p != nil {
		return p
	}
	return m.prepare()
}

func (m *Mesh) prepare() *preparedMesh {
	m.cache.mutex.Lock()
	defer m.cache.mutex.Unlock()
	if p := m.cache.prepared.Load(); p != nil {
		return p
	}
	for _, part := range m.MeshParts {
		if len(part.Indices) > 0 {
			m.checkIndex(int(slices.Max(part.Indices)))
		}
	}
	builder := pipeline.NewBuilder(pipeline.Attributes{
		Positions: m.VertexPositions, Normals: m.completeNormals(), UVs: m.VertexUVs, Colors: m.linearColors(),
	})
	p := &preparedMesh{bounds: geom.EmptyBox()}
	for _, part := range m.MeshParts {
		if geometry := builder.Triangles(part.triangles()); !geometry.Bounds.IsEmpty() {
			p.parts, p.bounds = append(p.parts, preparedPart{part, geometry}), p.bounds.Union(geometry.Bounds)
		}
	}
	m.cache.prepared.Store(p)
	return p
}

// completeNormals returns the mesh's normals, with those that are zero or missing worked out.
func (m *Mesh) completeNormals() []Vector3 {
	if len(m.VertexNormals) >= len(m.VertexPositions) && !slices.Contains(m.VertexNormals, Vector3{}) {
		return m.VertexNormals
	}
	normals := m.smoothNormals()
	for i, given := range m.VertexNormals[:min(len(m.VertexNormals), len(normals))] {
		if !given.IsZero() {
			normals[i] = given
		}
	}
	return normals
}

// smoothNormals averages the triangles around each vertex, by area.
func (m *Mesh) smoothNormals() []Vector3 {
	normals := make([]Vector3, len(m.VertexPositions))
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
	return normals
}

// faceNormal returns a triangle's normal, twice as long as its area, or zero if it is not finite.
func faceNormal(a, b, c Vector3) Vector3 {
	if normal := b.Sub(a).Cross(c.Sub(a)); normal.IsFinite() {
		return normal
	}
	return Vector3{}
}

func (m *Mesh) linearColors() [][4]float32 {
	if m.colorChannel < 0 || m.colorChannel >= len(m.VertexColors) {
		return nil
	}
	colors := make([][4]float32, len(m.VertexColors[m.colorChannel]))
	for i, c := range m.VertexColors[m.colorChannel] {
		linear := c.Linear()
		colors[i] = [4]float32{linear.X, linear.Y, linear.Z, c.A}
	}
	return colors
}
