package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/keyframe"
)

// A sheet is a pose with holes in it, to be laid over another as an image with alpha is.
type sheet struct {
	values []float32
	cover  []float32 // By slot, from 0 to 1. Where it is 0 the value means nothing.
}

func (s sheet) clone() sheet { return sheet{slices.Clone(s.values), slices.Clone(s.cover)} }

// pose writes what the layers hold to the nodes.
func (p *AnimationPlayer) pose() {
	alone := p.showsOneClip()
	if alone && p.settled {
		p.poseDirectly()
	} else {
		p.poseBlended()
	}
	p.dirty, p.settled = false, alone
	for _, l := range p.layers {
		l.shown = l.Weight
	}
}

func (p *AnimationPlayer) showsOneClip() bool {
	return p.current.clip != nil && !p.fade.active() && p.Weight >= 1 && len(p.mask) == 0 &&
		len(p.current.anchors) == 0 && p.motion.bone == nil && !slices.ContainsFunc(p.layers[1:], (*AnimationLayer).shows)
}

func (l *AnimationLayer) shows() bool {
	return l.Weight > 0 && (l.current.clip != nil || l.fade.active())
}

// poseDirectly samples the bottom layer's clip straight into the nodes.
func (p *AnimationPlayer) poseDirectly() {
	clip := p.current.clip
	time := p.current.head.Time
	cursors := p.current.cursors
	for i, slot := range clip.slots {
		if slot == unbound {
			continue
		}
		p.slots[min(int(slot)+lookAhead, len(p.slots)-1)].node.prefetch()
		s := &p.slots[slot]
		track := &clip.channels[i].track
		switch s.property {
		case gltf.Translation:
			s.node.SetLocalPositionVec(track.Vector(time, &cursors[i]))
		case gltf.Rotation:
			s.node.setRotation(track.Rotation(time, &cursors[i]))
		default:
			track.Sample(s.in(p.blended), time, &cursors[i])
			s.write(s.in(p.blended))
		}
	}
}

// poseBlended lays the layers over the rest pose, and writes the slots that they cover or did last time.
func (p *AnimationPlayer) poseBlended() {
	p.blended = append(p.blended[:0], p.rest...)
	for _, l := range p.layers {
		if l.shows() {
			l.evaluate()
		}
	}
	for i := range p.slots {
		s, covered := &p.slots[i], false
		value := s.in(p.blended)
		for _, l := range p.layers {
			if share := l.share(i); share > 0 && l.sheet.cover[i] > 0 {
				s.mix(value, s.in(l.sheet.values), share*l.sheet.cover[i])
				covered = true
			}
		}
		if covered || s.held && p.owns(s.node) {
			s.write(value)
		}
		s.held = covered
	}
}

// share returns how much of the layer's sheet shows in a slot.
func (l *AnimationLayer) share(slot int) float32 {
	switch {
	case !l.shows():
		return 0
	case len(l.mask) == 0:
		return min(l.Weight, 1)
	}
	for len(l.reach) <= slot {
		l.reach = append(l.reach, l.maskAt(l.player.slots[len(l.reach)].node))
	}
	return min(l.Weight, 1) * l.reach[slot]
}

// evaluate brings the layer's sheet up to date.
func (l *AnimationLayer) evaluate() {
	p, f := l.player, &l.fade
	p.sample(&l.sheet, &l.current)
	if !f.active() {
		return
	}
	if f.outgoing.clip != nil {
		p.sample(&f.from, &f.outgoing)
	}
	progress := f.progress()
	for i, before := range f.from.cover { // A still may be older than the last slots.
		out := before * (1 - progress)
		in := l.sheet.cover[i] * progress
		s := &p.slots[i]
		if out > 0 {
			s.mix(s.in(l.sheet.values), s.in(f.from.values), out/(out+in))
		}
		l.sheet.cover[i] = out + in
	}
	for i := len(f.from.cover); i < len(p.slots); i++ {
		l.sheet.cover[i] *= progress
	}
}

// sample sets dst to a playback's pose.
func (p *AnimationPlayer) sample(dst *sheet, c *playback) {
	dst.values = padded(dst.values, len(p.rest))
	dst.cover = zeroed(dst.cover, len(p.slots))
	if c.clip == nil {
		return
	}
	for i, slot := range c.clip.slots {
		if slot != unbound {
			c.clip.channels[i].sample(p.slots[slot].in(dst.values), c.head.Time, &c.cursors[i])
			dst.cover[slot] = 1
		}
	}
	for _, a := range c.anchors {
		s := &p.slots[c.clip.slots[a.channel]]
		a.carry(s.in(dst.values), s.property)
	}
	p.holdInPlace(dst, c)
}

func (c *channel) sample(dst []float32, time float32, at *keyframe.Cursor) {
	if c.property == gltf.Rotation {
		putQuaternion(dst, c.track.Rotation(time, at))
	} else {
		c.track.Sample(dst, time, at)
	}
}

// mix moves value a share of the way to another.
func (d *driven) mix(value, to []float32, share float32) {
	switch {
	case share >= 1:
		copy(value, to)
	case d.property == gltf.Rotation:
		putQuaternion(value, quaternionIn(value).Slerp(quaternionIn(to), share))
	default:
		for i := range value {
			value[i] += (to[i] - value[i]) * share
		}
	}
}

// A maskEntry limits a layer's reach into a subtree.
type maskEntry struct {
	bone   *Node
	weight float32
}

// SetMask sets how much the layer moves a bone and its descendants, from 0 to 1. A weight set on a
// descendant comes first, so a layer can take the spine and leave the head.
func (l *AnimationLayer) SetMask(bone INode, weight float32) {
	n := l.player.root.checked(bone)
	l.mask = slices.DeleteFunc(l.mask, func(e maskEntry) bool { return e.bone == n })
	l.mask = append(l.mask, maskEntry{n, keyframe.Clamp(weight, 1)})
	l.reach = l.reach[:0]
	n.linkedTo = true
	l.player.dirty = true
}

func (l *AnimationLayer) maskAt(n *Node) float32 {
	for ; n != nil; n = n.parent {
		for _, e := range l.mask {
			if e.bone == n {
				return e.weight
			}
		}
	}
	return 1
}
