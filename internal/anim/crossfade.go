package anim

import "github.com/facet3d/facet/geom"

// A crossFade is a linear transition to a layer's current clip. It starts from the outgoing clip,
// which plays on. If that had stopped, or was itself fading in, it starts from a frozen snapshot of
// the layer's pose instead, so an interrupted fade never pops.
type crossFade struct {
	elapsed, duration float64
	outgoing          Playback // It has no clip if the fade is from a snapshot.
	from              pose     // The snapshot, or outgoing's pose.
	arcs              arcs     // From the incoming clip's rotations to those.

	// For root motion. Velocities are in the space of the bone's parent.
	dt               float32      // The layer's last time step, without its sign.
	velocity         geom.Vector3 // The layer's, over that step.
	snapshotVelocity geom.Vector3 // The layer's when the snapshot was taken.
}

func (f *crossFade) active() bool { return f.elapsed < f.duration }

// progress returns the weight of the incoming clip in an active fade.
func (f *crossFade) progress() float32 { return float32(f.elapsed / f.duration) }

func (f *crossFade) advance(seconds float64) {
	f.dt = float32(seconds)
	if !f.active() {
		return
	}
	f.elapsed += seconds
	if p := &f.outgoing; p.Clip != nil {
		if p.reversed {
			seconds = -seconds
		}
		p.Head.Advance(seconds*p.Rate, *p.length)
	}
	if !f.active() {
		f.outgoing.release()
	}
}

// beginCrossFade makes what a layer shows the source of a fade, and frees Current for the next clip.
func (m *Mixer) beginCrossFade(l *Layer, duration float64) {
	f := &l.fade
	switch {
	case duration <= 0:
		f.outgoing.release()
	case l.Playing && !f.active():
		f.outgoing, l.Current = l.Current, f.outgoing
	default:
		m.takeSnapshot(l)
	}
	f.arcs = f.arcs[:0]
	f.elapsed = 0
	f.duration = duration
}

// takeSnapshot freezes a layer's pose as the source of its fade.
func (m *Mixer) takeSnapshot(l *Layer) {
	m.evaluate(l)
	f := &l.fade
	f.from, l.pose = l.pose, f.from
	f.outgoing.release()
	f.snapshotVelocity = f.velocity
	// Anchored targets rest where they are, and the game may have moved them since the clip did.
	for _, a := range l.Current.anchors {
		f.from.weights[l.Current.Clip.Slots[a.channel]] = 0
	}
}

// applyCrossFade blends the source of an active fade into dst, which is the incoming clip's pose.
func (m *Mixer) applyCrossFade(dst *pose, f *crossFade) {
	if f.outgoing.Clip != nil {
		m.sample(&f.from, &f.outgoing)
	}
	f.arcs.reserve(m.rotations)
	progress := f.progress()
	for i, weight := range f.from.weights {
		out := weight * (1 - progress)
		in := dst.weights[i] * progress
		if out > 0 {
			s := &m.Slots[i]
			s.blend(s.in(dst.values), s.in(f.from.values), out/(out+in), &f.arcs)
		}
		dst.weights[i] = out + in
	}
	for i := len(f.from.weights); i < len(m.Slots); i++ { // The slots added since the snapshot.
		dst.weights[i] *= progress
	}
}
