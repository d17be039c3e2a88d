package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/keyframe"
)

// rootMotion is the travel that a player takes out of a bone's animation, to hand to the game.
type rootMotion struct {
	bone  *Node // Or nil.
	axes  Vector3
	moved Vector3 // In the last Update, in the world.
}

// SetRootMotion keeps a bone, as a rule the hips, from travelling along some of the world's axes, and
// has [AnimationPlayer.RootMotion] report that travel instead. Each of axes is 1 or 0: (1, 0, 1) takes
// the walk and leaves the bob. A nil bone switches it off. It panics if bone is not below the player's node.
func (p *AnimationPlayer) SetRootMotion(bone INode, axes Vector3) {
	p.motion = rootMotion{axes: axes}
	p.dirty = true
	if bone == nil {
		return
	}
	n := p.root.checked(bone)
	if !n.IsDescendantOf(p.root) {
		misuse("the root motion of node %q must come from a descendant, which %q is not", p.root.name, n.name)
	}
	p.motion.bone, n.linkedTo = n, true
}

// RootMotion returns how far the last Update would have carried that bone, in the world, through any
// loops, fades and layers. The game moves the character by it.
func (p *AnimationPlayer) RootMotion() Vector3 { return p.motion.moved }

// motionTrack returns the track with which a clip moves the bone, and its slot, or nil.
func (p *AnimationPlayer) motionTrack(clip *binding) (*keyframe.Track, int) {
	if clip == nil || p.motion.bone == nil || p.motion.bone.parent == nil {
		return nil, 0
	}
	for i, slot := range clip.slots {
		if slot != unbound && p.slots[slot].node == p.motion.bone && p.slots[slot].property == gltf.Translation {
			return &clip.channels[i].track, int(slot)
		}
	}
	return nil, 0
}

// taken returns the part of an offset in the space of the bone's parent that is root motion, in the world.
func (m *rootMotion) taken(offset Vector3) Vector3 {
	return m.bone.parent.worldTransform().Direction(offset).Mult(m.axes)
}

// holdInPlace takes the root motion out of a playback's pose.
func (p *AnimationPlayer) holdInPlace(pose *sheet, c *playback) {
	track, slot := p.motionTrack(c.clip)
	if track == nil {
		return
	}
	var at keyframe.Cursor
	parent := p.motion.bone.parent.worldTransform()
	value := p.slots[slot].in(pose.values)
	toParent := geom.NewMatrix4FromAxes(parent.X, parent.Y, parent.Z, Vector3{}).Inverted()
	strayed := p.motion.taken(track.Vector(c.head.Time, &at).Sub(track.Vector(0, &at)))
	putVector(value, vectorIn(value).Sub(toParent.MultVec(strayed)))
}

// travel returns how far a playback's last advance moved the bone, in the space of its parent.
func (p *AnimationPlayer) travel(c *playback) (sum Vector3) {
	track, _ := p.motionTrack(c.clip)
	if track == nil {
		return sum
	}
	var at keyframe.Cursor
	between := func(from, to float32) Vector3 { return track.Vector(to, &at).Sub(track.Vector(from, &at)) }
	for _, leg := range c.head.Legs {
		sum = sum.Add(between(leg.From, leg.To))
	}
	return sum.Add(between(0, c.clip.Length).Scale(float32(c.head.Skipped)))
}

// gatherMotion blends the layers' travel as their poses were.
func (p *AnimationPlayer) gatherMotion() {
	m := &p.motion
	m.moved = (Vector3{})
	if m.bone == nil || m.bone.parent == nil {
		return
	}
	slot := slices.IndexFunc(p.slots, func(s poseSlot) bool { return s.driven == driven{m.bone, gltf.Translation, 3} })
	var sum Vector3
	for _, l := range p.layers {
		travel := l.travel()
		if slot >= 0 && slot < len(l.sheet.cover) {
			share := l.share(slot)
			sum = sum.Scale(1 - share*l.sheet.cover[slot]).Add(travel.Scale(share))
		}
	}
	if moved := m.taken(sum); moved.IsFinite() {
		m.moved = moved
	}
}

func (l *AnimationLayer) travel() Vector3 {
	f := &l.fade
	travel := l.player.travel(&l.current)
	if f.active() {
		before := f.drift.Scale(f.step)
		if f.outgoing.clip != nil {
			before = l.player.travel(&f.outgoing)
		}
		travel = before.Lerp(travel, f.progress())
	}
	f.velocity = travel.Scale(1 / f.step)
	if !f.velocity.IsFinite() {
		f.velocity = Vector3{}
	}
	return travel
}

// An anchor moves a channel's keys so that its clip begins where the node was.
type anchor struct {
	channel    int32
	first, own trs // The node's: as the clip begins, and before that.
}

// dropAnchors arranges relative motion for a playback that is about to start.
func (p *AnimationPlayer) dropAnchors(c *playback) {
	for _, i := range c.clip.outermost {
		c.anchors = append(c.anchors, anchor{i, c.clip.channels[i].target.rest, p.slots[c.clip.slots[i]].node.trs})
	}
	// A node's channels need not be neighbours, but its position needs the first key of its rotation.
	slices.SortFunc(c.anchors, func(a, b anchor) int {
		return c.clip.channels[a.channel].target.compare(c.clip.channels[b.channel].target)
	})
	for left := c.anchors; len(left) > 0; {
		target := c.clip.channels[left[0].channel].target
		first := left[0].first
		n := 0
		for ; n < len(left) && c.clip.channels[left[n].channel].target.compare(target) == 0; n++ {
			c.clip.channels[left[n].channel].poseAt(&first, c.head.Time)
		}
		for i := range n {
			left[i].first = first
		}
		left = left[n:]
	}
	p.restAtAnchors(c)
}

func (t *channelTarget) compare(u *channelTarget) int {
	return cmp.Or(cmp.Compare(t.source, u.source), cmp.Compare(t.name, u.name))
}

func (c *channel) poseAt(dst *trs, time float32) {
	var at keyframe.Cursor
	switch c.property {
	case gltf.Translation:
		dst.position = c.track.Vector(time, &at)
	case gltf.Rotation:
		dst.rotation = c.track.Rotation(time, &at)
	case gltf.Scale:
		dst.scale = c.track.Vector(time, &at)
	}
}

// restAtAnchors makes a relative clip's nodes rest where they are, so that they never spring back.
func (p *AnimationPlayer) restAtAnchors(c *playback) {
	for _, a := range c.anchors {
		s := &p.slots[c.clip.slots[a.channel]]
		s.read(s.in(p.rest), &s.node.trs)
	}
}

func (a *anchor) carry(value []float32, property gltf.Property) {
	turn := a.first.rotation.Inverted().Mult(a.own.rotation)
	switch property {
	case gltf.Translation:
		putVector(value, a.own.position.Add(turn.RotateVec(vectorIn(value).Sub(a.first.position))))
	case gltf.Rotation:
		putQuaternion(value, quaternionIn(value).Mult(turn).Unit())
	case gltf.Scale:
		own := a.own.scale
		first := a.first.scale
		if ratio := NewVector3(own.X/first.X, own.Y/first.Y, own.Z/first.Z); ratio.IsFinite() {
			putVector(value, vectorIn(value).Mult(ratio))
		}
	}
}
