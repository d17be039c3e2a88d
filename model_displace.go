package facet

import (
	"math"
	"slices"
)

// A VertexFunction moves one vertex of a model, for wind or water. It is given the vertex's number in
// the mesh, with its position and normal there, and returns new ones in the mesh's space. Morph targets
// and bones then act on those. A normal of zero leaves the vertex the one that it had.
type VertexFunction func(model *Model, vertex int, position, normal Vector3) (newPosition, newNormal Vector3)

// SetVertexFunction has f move the vertices of this model alone, or stops that if f is nil. Culling
// allows for moves of up to reach, in the mesh's units, and longer ones are cut short.
//
// f is called for each vertex, on the rendering goroutine, once in each render that draws the model or
// its shadow: the copies in an [Instances] node all move alike. It must not change the scene. A clone
// shares it. It changes only what is drawn, not TightBounds.
func (m *Model) SetVertexFunction(reach float32, f VertexFunction) {
	if !(0 <= reach && reach <= math.MaxFloat32) {
		misuse("model %q: a vertex function with a reach of %v: it must be 0 or more", m.name, reach)
	}
	if m.deformer == nil {
		m.deformer = &deformer{}
	}
	d := m.deformer
	d.function, d.Reach = f, reach
	if f == nil {
		d.Reach = 0
		d.Offsets = nil
		d.Normals = nil
	}
	m.boundsChanged()
}

// posed reports whether the model is drawn through its deformer.
func (m *Model) posed() bool {
	return m.deformer != nil && m.mesh != nil && (m.mesh.rig != nil || m.deformer.function != nil)
}

// displace runs the vertex function, if there is one and this render has not yet.
func (m *Model) displace(render renderStamp) {
	d, mesh := m.deformer, m.mesh
	if d.function == nil || !d.drawn.advance(render) {
		return
	}
	count := len(mesh.VertexPositions)
	d.Offsets = slices.Grow(d.Offsets[:0], count)[:count]
	d.Normals = slices.Grow(d.Normals[:0], count)[:count]
	for i, rest := range mesh.VertexPositions {
		var normal Vector3
		if i < len(mesh.VertexNormals) {
			normal = mesh.VertexNormals[i]
		}
		position, normal := d.function(m, i, rest, normal)
		offset := position.Sub(rest)
		if !offset.IsFinite() {
			offset = Vector3{}
		} else if offset.MagnitudeSquared() > d.Reach*d.Reach {
			offset = offset.Unit().Scale(d.Reach)
		}
		d.Offsets[i] = offset
		d.Normals[i] = normal
	}
}
