package anim

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/keyframe"
)

// RootMotion returns how far the layers' last Advance moved the root-motion bone, in world space
// and along RootMotionAxes. Their displacements are blended with the weights that their poses had.
// Call it after every Advance and any Blend: it also records velocities for later cross-fades.
func (m *Mixer) RootMotion() geom.Vector3 {
	slot := slices.IndexFunc(m.Slots, func(s Slot) bool { return s.RootMotion })
	var sum geom.Vector3
	for _, l := range m.Layers {
		displacement := m.layerDisplacement(l)
		if slot >= 0 && slot < len(l.pose.weights) && l.Contributes() {
			weight := l.weightAt(slot)
			sum = sum.Scale(1 - weight*l.pose.weights[slot]).Add(displacement.Scale(weight))
		}
	}
	return finiteOrZero(m.extract(sum))
}

// layerDisplacement returns how far a layer moved the bone, through any cross-fade, in its parent's space.
func (m *Mixer) layerDisplacement(l *Layer) geom.Vector3 {
	f := &l.fade
	displacement := m.displacement(&l.Current)
	if f.active() {
		outgoing := f.snapshotVelocity.Scale(f.dt)
		if f.outgoing.Clip != nil {
			outgoing = m.displacement(&f.outgoing)
		}
		displacement = outgoing.Lerp(displacement, f.progress())
	}
	f.velocity = finiteOrZero(displacement.Scale(1 / f.dt))
	return displacement
}

// displacement returns how far a playback's last advance moved the bone, in its parent's space.
// Summing over the legs leaves out the jump back at the end of each loop.
func (m *Mixer) displacement(p *Playback) (sum geom.Vector3) {
	track, _ := m.rootMotionTrack(p.Clip)
	if track == nil {
		return sum
	}
	for _, leg := range p.Head.Legs {
		sum = sum.Add(delta(track, leg.From, leg.To))
	}
	return sum.Add(delta(track, 0, *p.length).Scale(float32(p.Head.SkippedLaps)))
}

// removeRootMotion takes the root motion out of a playback's pose, so that it plays in place.
func (m *Mixer) removeRootMotion(dst *pose, p *Playback) {
	track, slot := m.rootMotionTrack(p.Clip)
	if track == nil {
		return
	}
	parent := &m.RootMotionParent
	worldToParent := geom.NewMatrix4FromAxes(parent.X, parent.Y, parent.Z, geom.Vector3{}).Inverted()
	motion := worldToParent.MultVec(m.extract(delta(track, 0, p.Head.Time)))
	value := slot.in(dst.values)
	keyframe.PutVector(value, keyframe.Vector(value).Sub(motion))
}

// rootMotionTrack returns the track with which a clip translates the bone, and its slot, or nils.
func (m *Mixer) rootMotionTrack(clip *Binding) (*keyframe.Track, *Slot) {
	if clip == nil || !m.ExtractRootMotion {
		return nil, nil
	}
	for i, slot := range clip.Slots {
		if slot != Unbound && m.Slots[slot].RootMotion {
			return &clip.Channels[i].Track, &m.Slots[slot]
		}
	}
	return nil, nil
}

// extract takes an offset from the space of the bone's parent to world space, and keeps the part
// that is root motion.
func (m *Mixer) extract(offset geom.Vector3) geom.Vector3 {
	return m.RootMotionParent.Direction(offset).Mult(m.RootMotionAxes)
}

// delta returns the change in a translation track from one time to another.
func delta(track *keyframe.Track, from, to float32) geom.Vector3 {
	var cursor keyframe.Cursor
	return track.Vector(to, &cursor).Sub(track.Vector(from, &cursor))
}

func finiteOrZero(v geom.Vector3) geom.Vector3 {
	if !v.IsFinite() {
		return geom.Vector3{}
	}
	return v
}
