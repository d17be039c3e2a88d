package facet

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Model shows a mesh at a node. Models that share a material are drawn together, whatever their
// meshes and colours, so there is nothing to merge or batch by hand.
type Model struct {
	Node

	Color     Color // Multiplies the materials' colours. White at first.
	Shadeless bool  // Lights have no effect.

	neverCulled bool
	useSlot     int32 // Its place in the scene's meshUse.
	mesh        *Mesh
}

// NewModel returns a model of mesh, which may be nil.
func NewModel(name string, mesh *Mesh) *Model {
	m := &Model{Color: white(), mesh: mesh}
	m.init(m, name)
	return m
}

// Mesh returns what the model shows, or nil.
func (m *Model) Mesh() *Mesh { return m.mesh }

// SetMesh changes what the model shows. Nil shows nothing.
func (m *Model) SetMesh(mesh *Mesh) {
	if m.scene != nil {
		m.releaseMesh(m.scene)
		defer m.claimMesh(m.scene)
	}
	m.mesh = mesh
	m.boundsChanged()
}

// FrustumCulling reports whether the model is skipped while its bounds are out of view.
func (m *Model) FrustumCulling() bool { return !m.neverCulled }

// SetFrustumCulling switches that on, as it is at first, or off.
func (m *Model) SetFrustumCulling(on bool) {
	m.neverCulled = !on
	m.boundsChanged()
}

// TightBounds returns the smallest box in the world around the model's triangles, without its lines
// and points. It visits every one, so it is for framing and tools, not for each frame.
func (m *Model) TightBounds() Box { return m.tightBounds(m.placed()) }

func (m *Model) tightBounds(world *space.Affine) Box {
	box := geom.EmptyBox()
	if m.mesh == nil {
		return box
	}
	for _, part := range m.mesh.MeshParts {
		for _, vertex := range part.triangles() {
			if p := world.Point(m.mesh.VertexPositions[vertex]); p.IsFinite() {
				box = box.Include(p)
			}
		}
	}
	return box
}

func (m *Model) nodeType() NodeType { return NodeTypeModel }

func (m *Model) duplicate() kind {
	clone := shallow(m)
	if m.mesh != nil && m.mesh.Unique {
		clone.mesh = m.mesh.Clone()
	}
	return clone
}

func (m *Model) enter(s *Scene) {
	s.drawn.add(&m.Node)
	m.claimMesh(s)
}

func (m *Model) leave(s *Scene) {
	s.drawn.remove(&m.Node)
	m.releaseMesh(s)
}

// claimMesh arranges for changes to the mesh to reach the scene's index.
func (m *Model) claimMesh(s *Scene) {
	if m.mesh == nil {
		return
	}
	use := s.meshes[m.mesh]
	if use == nil {
		use = m.mesh.newUse()
		s.meshes[m.mesh] = use
		for _, part := range m.mesh.MeshParts {
			s.rank(part.Material)
		}
	}
	m.useSlot, use.models = int32(len(use.models)), append(use.models, m)
}

func (m *Model) releaseMesh(s *Scene) {
	if m.mesh == nil {
		return
	}
	use := s.meshes[m.mesh]
	last := len(use.models) - 1
	use.models[last].useSlot, use.models[m.useSlot] = m.useSlot, use.models[last]
	use.models[last], use.models = nil, use.models[:last]
	if last == 0 {
		delete(s.meshes, m.mesh)
	}
}

func (m *Model) worldBounds() Box {
	switch {
	case m.mesh == nil:
		return geom.EmptyBox()
	case m.neverCulled:
		return everywhere()
	default:
		return m.placed().Box(&m.mesh.prepared().bounds)
	}
}

func (m *Model) collect(c *collector) {
	if m.mesh != nil {
		p := c.placementOf(&m.Node, m.Color)
		c.addModel(m, &p.world, p.tint, p.id)
	}
}
