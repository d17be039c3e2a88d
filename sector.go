package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// A SectorType says what part a node plays when a camera has SectorRendering on.
type SectorType uint8

// The sector types.
const (
	// SectorTypeObject belongs to the sector that it descends from, or else to the smallest one that
	// it stands in. If there is none it is drawn from within any sector. The instances of an
	// [Instances] node and the particles of a [ParticleSystem] each stand where they are.
	SectorTypeObject SectorType = iota

	SectorTypeSector     // A model that is a room.
	SectorTypeStandalone // Is drawn wherever the camera is, and so are its descendants.
)

// A SectorDetection says what makes two sectors neighbours.
type SectorDetection uint8

// The ways to detect neighbours.
const (
	SectorDetectionVertices SectorDetection = iota // They have a vertex at the same place, to a hundredth of a unit.
	SectorDetectionAABB                            // Their boxes touch, likewise.
)

// A Sector is a room of a scene. Its fields are for reading, and follow the scene when it is next asked.
type Sector struct {
	Model     *Model
	AABB      Box // In the world.
	Neighbors []*Sector

	world space.Affine // What those were worked out from.
	seen  renderID     // The latest render that draws it.
}

// SectorType returns the node's part in sector rendering.
func (n *Node) SectorType() SectorType { return n.sectorType }

// SetSectorType sets the node's part in sector rendering. Only a model can be a sector; any other node
// then counts as an object.
func (n *Node) SetSectorType(t SectorType) {
	if m, ok := n.kind.(*Model); ok && n.scene != nil {
		n.scene.sectors.remove(m)
		defer n.scene.sectors.add(m)
	}
	n.sectorType = t
}

// Sector returns the sector that the node is or belongs to, or nil.
func (n *Node) Sector() *Sector {
	if n.scene == nil {
		return nil
	}
	n.scene.sectors.update(n.scene.SectorDetection)
	return n.scene.sectors.of(n)
}

// CurrentSector returns the smallest sector that the camera is in, or nil. Its scene is the one that
// it is part of, or else the one that it last rendered with SectorRendering on.
func (c *Camera) CurrentSector() *Sector {
	scene := c.scene
	if scene == nil && c.state != nil {
		scene = c.state.sectorScene.Value()
	}
	if scene == nil {
		return nil
	}
	scene.sectors.update(scene.SectorDetection)
	return scene.sectors.at(c.WorldPosition())
}

// A sectorMap is a scene's sectors.
type sectorMap struct {
	all       []*Sector
	byModel   map[*Node]*Sector
	linked    bool // The tree and the neighbours are up to date, unless a sector has moved.
	detection SectorDetection
	tree      bvh.Tree
	found     []int32
	queue     []*Sector
}

func (m *sectorMap) add(model *Model) {
	if model.sectorType != SectorTypeSector {
		return
	}
	if m.byModel == nil {
		m.byModel = map[*Node]*Sector{}
	}
	s := &Sector{Model: model}
	m.all = append(m.all, s)
	m.byModel[&model.Node] = s
	m.linked = false
}

func (m *sectorMap) remove(model *Model) {
	if s := m.byModel[&model.Node]; s != nil {
		delete(m.byModel, &model.Node)
		m.all = slices.DeleteFunc(m.all, func(other *Sector) bool { return other == s })
		m.linked = false
		for _, neighbor := range s.Neighbors {
			neighbor.Neighbors = nil
		}
	}
}

// sectorTolerance is the gap that two sectors can have and still touch.
const sectorTolerance = 0.01

func near(box Box) Box { return space.Pad(box, sectorTolerance) }

func (m *sectorMap) update(detection SectorDetection) {
	for _, s := range m.all {
		if box := s.Model.meshBounds(); s.world != *s.Model.worldTransform() || s.AABB != box {
			s.world = *s.Model.worldTransform()
			s.AABB = box
			m.linked = false
		}
	}
	if m.linked && m.detection == detection {
		return
	}
	entries := make([]bvh.Entry, len(m.all))
	for i, s := range m.all {
		entries[i] = bvh.Entry{ID: int32(i), Box: s.AABB}
		s.Neighbors = nil
	}
	m.tree.Clear()
	m.tree.Update(entries)
	for i, s := range m.all {
		padded := near(s.AABB)
		for _, k := range slices.Sorted(slices.Values(m.tree.AppendOverlapping(nil, &padded))) {
			if other := m.all[k]; int(k) > i && (detection == SectorDetectionAABB || s.sharesVertex(other)) {
				s.Neighbors = append(s.Neighbors, other)
				other.Neighbors = append(other.Neighbors, s)
			}
		}
	}
	m.linked = true
	m.detection = detection
}

// verticesNear returns the boxes around the sector's vertices that lie at or in another.
func (s *Sector) verticesNear(other *Sector) (entries []bvh.Entry) {
	for _, p := range s.Model.mesh.VertexPositions {
		p = s.world.Point(p)
		if near(other.AABB).Contains(p) {
			entries = append(entries, bvh.Entry{ID: int32(len(entries)), Box: Box{Min: p, Max: p}})
		}
	}
	return entries
}

func (s *Sector) sharesVertex(other *Sector) bool {
	if s.Model.mesh == nil || other.Model.mesh == nil {
		return false
	}
	var mine bvh.Tree
	mine.Update(s.verticesNear(other))
	return slices.ContainsFunc(other.verticesNear(s), func(theirs bvh.Entry) bool {
		padded := near(theirs.Box)
		return len(mine.AppendOverlapping(nil, &padded)) > 0
	})
}

// at returns the smallest sector that holds a point, or nil.
func (m *sectorMap) at(p Vector3) *Sector {
	padded := near(Box{Min: p, Max: p})
	m.found = m.tree.AppendOverlapping(m.found[:0], &padded)
	if len(m.found) == 0 {
		return nil
	}
	slices.Sort(m.found)
	best := m.all[m.found[0]]
	for _, i := range m.found[1:] {
		if volume(m.all[i].AABB) < volume(best.AABB) {
			best = m.all[i]
		}
	}
	return best
}

func volume(box Box) float32 {
	size := near(box).Size()
	return size.X * size.Y * size.Z
}

func (m *sectorMap) of(n *Node) *Sector {
	if sector, standalone := m.inherited(n); standalone || sector != nil {
		return sector
	}
	return m.at(n.WorldPosition())
}

// inherited returns what a node's own type and its ancestors' make of it, which may be nothing.
func (m *sectorMap) inherited(n *Node) (sector *Sector, standalone bool) {
	for above := n; above != nil; above = above.parent {
		if above.sectorType == SectorTypeStandalone {
			return nil, true
		}
		if above.sectorType == SectorTypeSector && m.byModel[above] != nil {
			return m.byModel[above], false
		}
	}
	return nil, false
}

// A sectorView is the sectors that one render draws. The zero value draws everything.
type sectorView struct {
	sectors *sectorMap
	render  renderID
	inside  bool
}

// viewFrom marks the sectors within so many steps of the one that holds a point, by breadth-first search.
func (m *sectorMap) viewFrom(p Vector3, steps int, render renderID) sectorView {
	start := m.at(p)
	if start == nil {
		return sectorView{m, render, false}
	}
	start.seen = render
	m.queue = append(m.queue[:0], start)
	for done := 0; steps > 0 && done < len(m.queue); steps-- {
		for level := len(m.queue); done < level; done++ {
			for _, next := range m.queue[done].Neighbors {
				if next.seen.advance(render) {
					m.queue = append(m.queue, next)
				}
			}
		}
	}
	clear(m.queue)
	return sectorView{m, render, true}
}

func (v *sectorView) active() bool { return v.sectors != nil }

func (v *sectorView) hides(n *Node) bool {
	sector, standalone := v.sectors.inherited(n)
	if sector == nil && !standalone && !scattered(n) {
		return v.hidesPoint(n.WorldPosition())
	}
	return !standalone && v.hidesSector(sector)
}

func (v *sectorView) hidesSector(s *Sector) bool { return !v.inside || s != nil && s.seen != v.render }

func (v *sectorView) hidesPoint(p Vector3) bool { return v.hidesSector(v.sectors.at(p)) }

// scattered reports whether a node draws many things, which may be anywhere.
func scattered(n *Node) bool {
	return n.Type() == NodeTypeInstances || n.Type() == NodeTypeParticleSystem
}

// cullsPiecewise reports whether each instance or particle of a node goes with the sector that it stands in.
func (v *renderView) cullsPiecewise(n *Node) bool {
	if !v.sectors.active() || n.scene != v.scene || !v.sectors.inside {
		return false
	}
	sector, standalone := v.sectors.sectors.inherited(n)
	return sector == nil && !standalone
}
