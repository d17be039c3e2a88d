package facet

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A Model shows a mesh at a node. Models that share a material are drawn together, whatever their
// meshes and colours, so there is nothing to merge or batch by hand.
type Model struct {
	Node

	Color      Color       // Multiplies the materials' colours. White at first.
	Shadeless  bool        // Lights have no effect.
	LightGroup *LightGroup // Or nil for the scene's lights. A clone shares it.

	neverCulled bool
	useSlot     int32 // Its place in the scene's meshUse.
	mesh        *Mesh
	deformer    *deformer // Or nil.
	overrides   []*MaterialOverride
}

// NewModel returns a model of mesh, which may be nil.
func NewModel(name string, mesh *Mesh) *Model {
	m := &Model{Color: white(), mesh: mesh}
	m.init(m, name)
	m.fitDeformer()
	return m
}

// Mesh returns what the model shows, or nil.
func (m *Model) Mesh() *Mesh { return m.mesh }

// SetMesh changes what the model shows. Nil shows nothing. The model keeps its bones, and takes
// the new mesh's default morph weights.
func (m *Model) SetMesh(mesh *Mesh) {
	if m.scene != nil {
		m.releaseMesh(m.scene)
		defer m.claimMesh(m.scene)
	}
	m.mesh = mesh
	m.fitDeformer()
	m.boundsChanged()
}

// FrustumCulling reports whether the model is skipped while its bounds are out of view.
func (m *Model) FrustumCulling() bool { return !m.neverCulled }

// SetFrustumCulling sets whether the model is skipped while out of view, as it is at first.
func (m *Model) SetFrustumCulling(on bool) {
	m.neverCulled = !on
	m.boundsChanged()
}

// TightBounds returns the smallest box in the world around the model's triangles as they are posed,
// without its lines and points. It visits every one, so it is for framing and tools, not for each frame.
func (m *Model) TightBounds() Box {
	identity := space.Identity()
	return m.tightBounds(&identity)
}

// tightBounds is TightBounds with a further transform.
func (m *Model) tightBounds(then *space.Affine) Box {
	box := geom.EmptyBox()
	if m.mesh == nil {
		return box
	}
	world := *m.worldTransform()
	attributes := m.mesh.attributes()
	pose := &pipeline.Deformation{}
	if m.deforms() {
		d := m.pose()
		world = d.frame
		pose = &d.Deformation
	}
	world.Concat(&world, then)
	for _, part := range m.mesh.MeshParts {
		for _, vertex := range part.triangles() {
			if p := world.Point(pose.Position(&attributes, vertex)); p.IsFinite() {
				box = box.Include(p)
			}
		}
	}
	return box
}

func (m *Model) nodeType() NodeType { return NodeTypeModel }

func (m *Model) duplicate() kind {
	clone := shallow(m)
	clone.deformer = m.deformer.clone()
	clone.overrides = cloneOverrides(m.overrides)
	if m.mesh != nil && m.mesh.Unique {
		clone.mesh = m.mesh.Clone()
	}
	return clone
}

func (m *Model) enter(s *Scene) {
	s.drawables.add(&m.Node)
	m.claimMesh(s)
	m.followBones()
	s.sectors.add(m)
}

func (m *Model) leave(s *Scene) {
	s.drawables.remove(&m.Node)
	m.releaseMesh(s)
	m.unfollowBones()
	s.sectors.remove(m)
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
		s.billboards.add(watched{mesh: m.mesh})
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
		s.billboards.remove(watched{mesh: m.mesh})
	}
}

// worldBounds also poses the model, for collect to find.
func (m *Model) worldBounds() Box {
	box := m.posedBounds()
	if m.neverCulled && m.mesh != nil {
		return infiniteBounds()
	}
	return box
}

// posedBounds poses the model, and returns a box around it in the world.
func (m *Model) posedBounds() Box {
	if m.mesh == nil {
		return geom.EmptyBox()
	}
	if m.posed() {
		m.pose()
	}
	world, local := m.extent()
	box := world.Box(local)
	if m.mesh.hasBillboard() && !box.IsEmpty() {
		box = box.Union(swingBounds(world, local))
	}
	return box
}

// extent returns the transform that the mesh is drawn with, and its bounds before that, as last posed.
func (m *Model) extent() (world *space.Affine, local *Box) {
	if m.posed() {
		return &m.deformer.frame, &m.deformer.Bounds
	}
	return m.worldTransform(), &m.mesh.prepared().bounds
}

func (m *Model) boundingSphere() space.Sphere {
	if m.mesh == nil {
		return space.Sphere{}
	}
	world, local := m.extent()
	return world.BoundingSphere(*local)
}

func (m *Model) collect(c *collector) {
	switch {
	case m.posed():
		m.displace(c.viewer.render)
		p := c.placementOf(&m.Node, &m.deformer.frame, m.Color)
		c.addModel(m, &p, &m.deformer.Deformation)
	case m.mesh != nil:
		p := c.placementOf(&m.Node, m.worldTransform(), m.Color)
		c.addModel(m, &p, nil)
	}
}
