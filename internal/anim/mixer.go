package anim

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Mixer blends a stack of layers over a rest pose. Its zero value has no slots and no layers. Once
// its buffers have grown, it allocates nothing.
type Mixer struct {
	Slots  []Slot
	Layers []*Layer // From the bottom up. The caller owns them.

	// While ExtractRootMotion is set, the slots that are marked RootMotion play in place.
	ExtractRootMotion bool
	RootMotionAxes    geom.Vector3 // 1 for each world axis along which motion is extracted, and else 0.
	RootMotionParent  space.Affine // The world transform of the bone's parent.

	rest   []float32
	output []float32
}

// AddSlot adds a slot of width floats and returns its index. The caller fills in its Rest.
func (m *Mixer) AddSlot(property Property, width int) int32 {
	m.Slots = append(m.Slots, Slot{Property: property, offset: int32(len(m.rest)), width: int32(width)})
	m.rest = padded(m.rest, len(m.rest)+width)
	return int32(len(m.Slots) - 1)
}

// Rest returns a slot's part of the rest pose, which shows where no layer does.
func (m *Mixer) Rest(slot int32) []float32 { return m.Slots[slot].in(m.rest) }

// Output returns a slot's part of the last Blend's result.
func (m *Mixer) Output(slot int32) []float32 { return m.Slots[slot].in(m.output) }

// Clone returns a copy with memory of its own, and no layers: the caller adds their clones.
func (m *Mixer) Clone() Mixer {
	clone := *m
	clone.Slots = slices.Clone(m.Slots)
	clone.Layers = nil
	clone.rest = slices.Clone(m.rest)
	clone.output = slices.Clone(m.output)
	return clone
}

// SingleClip reports whether the bottom layer's clip is all that shows, unmodified and at full
// weight. Sampling its channels then gives what Blend would, unless a mask or root motion is in use.
func (m *Mixer) SingleClip() bool {
	base := m.Layers[0]
	return base.Current.Clip != nil && base.Weight >= 1 && !base.fade.active() &&
		len(base.Current.anchors) == 0 && !slices.ContainsFunc(m.Layers[1:], (*Layer).Contributes)
}

// Blend evaluates the layers and composites them over the rest pose, from the bottom up.
func (m *Mixer) Blend() {
	m.output = append(m.output[:0], m.rest...)
	for i := range m.Slots {
		s := &m.Slots[i]
		s.WasDriven = s.Driven
		s.Driven = false
	}
	for _, l := range m.Layers {
		if l.Contributes() {
			m.evaluate(l)
			m.composite(l)
		}
	}
}

// composite blends a layer's pose into the output.
func (m *Mixer) composite(l *Layer) {
	for i := range m.Slots {
		layerWeight := l.weightAt(i)
		if layerWeight > 0 && l.pose.weights[i] > 0 {
			s := &m.Slots[i]
			s.blend(s.in(m.output), s.in(l.pose.values), layerWeight*l.pose.weights[i])
			s.Driven = true
		}
	}
}

// evaluate brings a layer's pose up to date.
func (m *Mixer) evaluate(l *Layer) {
	m.sample(&l.pose, &l.Current)
	if l.fade.active() {
		m.applyCrossFade(&l.pose, &l.fade)
	}
}

// sample sets dst to a playback's pose.
func (m *Mixer) sample(dst *pose, p *Playback) {
	dst.values = padded(dst.values, len(m.rest))
	dst.weights = zeroed(dst.weights, len(m.Slots))
	if p.Clip == nil {
		return
	}
	for i, slot := range p.Clip.Slots {
		if slot != Unbound {
			p.Clip.Channels[i].sample(m.Slots[slot].in(dst.values), p.Head.Time, &p.Cursors[i])
			dst.weights[slot] = 1
		}
	}
	m.applyAnchors(dst, p)
	m.removeRootMotion(dst, p)
}
