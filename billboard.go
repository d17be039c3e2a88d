package facet

import "slices"

// A BillboardMode says how the parts that have a material turn about their model's origin, so that
// their +Z faces the camera. The turn replaces the model's rotation and keeps its scale, so a negative
// one flips a sprite.
type BillboardMode uint8

// The billboard modes.
const (
	BillboardModeNone          BillboardMode = iota // No turn.
	BillboardModeFixedVertical                      // Parallel to the screen and upright on it, as a label is.
	BillboardModeHorizontal                         // Only about the world's Y, as a tree does: X/Z billboarding.
	BillboardModeAll                                // Straight at the eye, with no roll: full billboarding.
)

// hasBillboard reports whether any of the mesh's parts is a billboard.
func (m *Mesh) hasBillboard() bool {
	for _, part := range m.MeshParts {
		if part != nil && part.Material != nil && part.Material.BillboardMode != BillboardModeNone {
			return true
		}
	}
	return m.variants.billboard
}

// pollsPerRender bounds the cost of a billboardPoller, to some microseconds.
const pollsPerRender = 1024

// A billboardPoller notices when a mesh starts or stops being a billboard, so that only billboards have
// the loose bounds that turning needs. That change is made through plain fields, and can bring into view
// a model that frustum culling has rejected, so only polling finds it. It polls distinct meshes, not
// models, and round-robin if there are very many.
type billboardPoller struct {
	entries    []billboardEntry
	slots      map[billboardSource]int
	next       int
	billboards int // How many entries hold one.
}

// A billboardSource is a mesh as one scene uses it, or the template of an Instances node.
type billboardSource interface {
	// pollBillboards reports whether it holds a billboard. If it did not say so before, or the other way
	// round, it marks the bounds that depend on that as dirty.
	pollBillboards(before bool) bool
}

type billboardEntry struct {
	source    billboardSource
	billboard bool
}

func (p *billboardPoller) add(source billboardSource) {
	if p.slots == nil {
		p.slots = map[billboardSource]int{}
	}
	p.slots[source] = len(p.entries)
	p.entries = append(p.entries, billboardEntry{source: source})
}

func (p *billboardPoller) remove(source billboardSource) {
	slot := p.slots[source]
	last := len(p.entries) - 1
	p.set(&p.entries[slot], false)
	p.entries[slot] = p.entries[last]
	p.slots[p.entries[slot].source] = slot
	p.entries = slices.Delete(p.entries, last, last+1)
	delete(p.slots, source)
}

// poll takes the next turn, and reports whether the scene has any billboards.
func (p *billboardPoller) poll() bool {
	for range min(len(p.entries), pollsPerRender) {
		p.next++
		if p.next >= len(p.entries) {
			p.next = 0
		}
		e := &p.entries[p.next]
		p.set(e, e.source.pollBillboards(e.billboard))
	}
	return p.billboards > 0
}

func (p *billboardPoller) set(e *billboardEntry, billboard bool) {
	switch {
	case billboard && !e.billboard:
		p.billboards++
	case !billboard && e.billboard:
		p.billboards--
	}
	e.billboard = billboard
}

func (u *meshUse) pollBillboards(before bool) bool {
	now := u.mesh.hasBillboard()
	if now != before {
		u.boundsChanged()
	}
	return now
}

// pollBillboards marks nothing itself: the template's index tells the node of any change.
func (s *Instances) pollBillboards(bool) bool { return s.template.billboards.poll() }
