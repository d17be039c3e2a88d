package facet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/facet3d/facet/internal/anim"
	"github.com/facet3d/facet/internal/keyframe"
)

// A clipBinding is a clip's binding to a player's slots, with what is needed to tell that it is stale.
type clipBinding struct {
	anim.Binding
	treeSize int // If a channel is unbound, the size of the tree that was searched. Otherwise 0.
}

// A slotKey identifies a slot: one property of one node.
type slotKey struct {
	node     *Node
	property anim.Property
	width    int
}

// bind returns a clip's binding, which it builds only if the clip is new or the tree has changed.
func (p *AnimationPlayer) bind(a *Animation) *anim.Binding {
	if b := p.bindings[a]; b != nil && p.isCurrent(b, a) {
		return &b.Binding
	}
	b := &clipBinding{Binding: anim.Binding{Channels: a.channels, Slots: p.assignSlots(a), Length: &a.Length}}
	b.Outermost = p.outermostChannels(&b.Binding)
	if slices.Contains(b.Slots, anim.Unbound) {
		b.treeSize = p.treeSize()
	}
	if p.bindings == nil {
		p.bindings = map[*Animation]*clipBinding{}
	}
	p.bindings[a] = b
	return &b.Binding
}

// isCurrent reports whether a binding still holds: its nodes are still below the root, the clip has
// gained no channel, and the tree shows no sign of gaining a node that was missing.
func (p *AnimationPlayer) isCurrent(b *clipBinding, a *Animation) bool {
	for _, slot := range b.Slots {
		if slot != anim.Unbound && !p.owns(p.targets[slot]) {
			return false
		}
	}
	return len(b.Slots) == len(a.channels) && (b.treeSize == 0 || b.treeSize == p.treeSize())
}

func (p *AnimationPlayer) owns(n *Node) bool { return n == p.root || n.IsDescendantOf(p.root) }

func (p *AnimationPlayer) treeSize() (size int) {
	for range p.root.subtree {
		size++
	}
	return size
}

// assignSlots returns the slot of each of a clip's channels, and adds those that the mixer lacks.
func (p *AnimationPlayer) assignSlots(a *Animation) []int32 {
	known := make(map[slotKey]int32, len(p.targets)+len(a.channels))
	for i, s := range p.mixer.Slots {
		known[slotKey{p.targets[i], s.Property, s.Width()}] = int32(i)
	}
	resolve := p.targetResolver(a)
	slots := make([]int32, len(a.channels))
	for i, c := range a.channels {
		key := slotKey{resolve(c.Target), c.Property, c.Track.Width}
		slot, ok := known[key]
		switch {
		case key.node == nil:
			slot = anim.Unbound
		case !ok:
			slot = p.addSlot(key, a, c.Target)
			known[key] = slot
		}
		slots[i] = slot
	}
	return slots
}

// targetResolver returns a function that finds the node for a target of a's channels, or nil.
func (p *AnimationPlayer) targetResolver(a *Animation) func(*anim.Target) *Node {
	if a.library == nil {
		return p.nameResolver()
	}
	nodes := map[int32]*Node{}
	for n := range p.root.subtree {
		if n.library == a.library && nodes[n.source] == nil {
			nodes[n.source] = n
		}
	}
	return func(t *anim.Target) *Node { return nodes[t.Index] }
}

// nameResolver is targetResolver by the rules of [Animation.ByName].
func (p *AnimationPlayer) nameResolver() func(*anim.Target) *Node {
	stripPrefix := func(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
	exact := map[string]*Node{}
	unprefixed := map[string]*Node{}
	for n := range p.root.subtree {
		exact[n.name] = cmp.Or(exact[n.name], n)
		unprefixed[stripPrefix(n.name)] = cmp.Or(unprefixed[stripPrefix(n.name)], n)
	}
	delete(exact, "")
	delete(unprefixed, "")
	return func(t *anim.Target) *Node {
		if t.Index == playerRoot {
			return p.root
		}
		return cmp.Or(exact[t.Name], unprefixed[stripPrefix(t.Name)])
	}
}

// addSlot adds a slot. Its rest pose is the file's, where the clip knows that, and else the node's own.
func (p *AnimationPlayer) addSlot(key slotKey, a *Animation, target *anim.Target) int32 {
	slot := p.mixer.AddSlot(key.property, key.width)
	p.targets = append(p.targets, key.node)
	key.node.linkedTo = true
	rest := target.Rest
	if a.library == nil {
		rest = p.localTransform(slot)
	}
	rest.Get(p.mixer.Rest(slot), key.property)
	if model, ok := key.node.kind.(*Model); ok && key.property == anim.MorphWeights {
		copy(p.mixer.Rest(slot), model.morphWeights())
	}
	return slot
}

func (p *AnimationPlayer) localTransform(slot int32) anim.Transform {
	return animTransform(p.targets[slot].trs)
}

func animTransform(t trs) anim.Transform {
	return anim.Transform{Translation: t.position, Rotation: t.rotation, Scale: t.scale}
}

// outermostChannels returns the transform channels whose nodes have no ancestor that the clip moves.
func (p *AnimationPlayer) outermostChannels(b *anim.Binding) (channels []int32) {
	moved := map[*Node]bool{}
	for i, slot := range b.Slots {
		if slot != anim.Unbound && b.Channels[i].Property != anim.MorphWeights {
			moved[p.targets[slot]] = true
			channels = append(channels, int32(i))
		}
	}
	outermost := map[*Node]bool{}
	for n := p.root; n != nil; {
		if moved[n] {
			outermost[n] = true
			n = n.nextSkippingChildren(p.root)
		} else {
			n = n.nextPreorder(p.root)
		}
	}
	return slices.Clone(slices.DeleteFunc(channels, func(i int32) bool { return !outermost[p.targets[b.Slots[i]]] }))
}

// writeSingleClip samples the bottom layer's clip straight into the nodes.
func (p *AnimationPlayer) writeSingleClip() {
	playback := &p.mix.Current
	time := playback.Head.Time
	for i, slot := range playback.Clip.Slots {
		if slot == anim.Unbound {
			continue
		}
		p.targets[min(int(slot)+prefetchDistance, len(p.targets)-1)].prefetch()
		channel := &playback.Clip.Channels[i]
		cursor := &playback.Cursors[i]
		switch channel.Property {
		case anim.Translation:
			p.targets[slot].SetLocalPositionVec(channel.Track.Vector(time, cursor))
		case anim.Rotation:
			p.targets[slot].setRotation(channel.Track.Rotation(time, cursor))
		default:
			channel.Track.Sample(p.mixer.Output(slot), time, cursor)
			p.writeSlot(slot)
		}
	}
}

// writeBlended writes the slots that the mixer drives, and returns to rest those that it has let go.
func (p *AnimationPlayer) writeBlended() {
	for i, slot := range p.mixer.Slots {
		if slot.Driven || slot.WasDriven && p.owns(p.targets[i]) {
			p.writeSlot(int32(i))
		}
	}
}

// writeSlot copies a slot of the mixer's output to its node.
func (p *AnimationPlayer) writeSlot(slot int32) {
	n := p.targets[slot]
	value := p.mixer.Output(slot)
	switch p.mixer.Slots[slot].Property {
	case anim.Translation:
		n.SetLocalPositionVec(keyframe.Vector(value))
	case anim.Rotation:
		n.setRotation(keyframe.Quaternion(value))
	case anim.Scale:
		n.SetLocalScaleVec(keyframe.Vector(value))
	case anim.MorphWeights:
		if model, ok := n.kind.(*Model); ok {
			copy(model.morphWeights(), value)
			model.boundsChanged()
		}
	}
}
