package facet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/facet3d/facet/internal/gltf"
)

// A binding says which of a player's slots each channel of a clip drives. It never changes, so a
// player's clones share it.
type binding struct {
	*Animation
	slots     []int32 // By channel; unbound where the tree lacks the node.
	outermost []int32 // The channels of the nodes that have no driven ancestor.
	lacking   int     // If a channel is unbound, the size of the tree that was searched. Otherwise 0.
}

const unbound = -1

// A driven is one property of one node.
type driven struct {
	node     *Node
	property gltf.Property
	width    int32 // In floats.
}

// A poseSlot is a driven's place in a player's flat poses.
type poseSlot struct {
	driven
	offset int32
	held   bool // The last pose took it from rest, so the next must write it, if only to put it back.
}

func (s *poseSlot) in(values []float32) []float32 { return values[s.offset:][:s.width] }

// bind returns a clip's binding, which it makes only if the clip is new or the tree has changed.
func (p *AnimationPlayer) bind(a *Animation) *binding {
	if b := p.bindings[a]; b != nil && p.stillFits(b) {
		return b
	}
	b := &binding{Animation: a, slots: make([]int32, len(a.channels))}
	known := make(map[driven]int32, len(p.slots)+len(a.channels))
	for i, s := range p.slots {
		known[s.driven] = int32(i)
	}
	find := p.finder(a)
	for i, c := range a.channels {
		d := driven{find(c.target), c.property, int32(c.track.Width)}
		slot, ok := known[d]
		switch {
		case d.node == nil:
			slot = unbound
		case !ok:
			slot = p.addSlot(d, a, c.target)
			known[d] = slot
		}
		b.slots[i] = slot
	}
	if slices.Contains(b.slots, unbound) {
		b.lacking = p.treeSize()
	}
	b.outermost = p.outermost(b.slots)
	if p.bindings == nil {
		p.bindings = map[*Animation]*binding{}
	}
	p.bindings[a] = b
	return b
}

func (p *AnimationPlayer) stillFits(b *binding) bool {
	for _, slot := range b.slots {
		if slot != unbound && !p.owns(p.slots[slot].node) {
			return false
		}
	}
	return len(b.slots) == len(b.channels) && (b.lacking == 0 || b.lacking == p.treeSize())
}

func (p *AnimationPlayer) owns(n *Node) bool { return n == p.root || n.IsDescendantOf(p.root) }

func (p *AnimationPlayer) treeSize() (size int) {
	for range p.root.subtree {
		size++
	}
	return size
}

// finder returns a function that gives the node that one of a's channels means, or nil.
func (p *AnimationPlayer) finder(a *Animation) func(*channelTarget) *Node {
	if a.library == nil {
		return p.nameFinder()
	}
	nodes := map[int32]*Node{}
	for n := range p.root.subtree {
		if n.library == a.library && nodes[n.source] == nil {
			nodes[n.source] = n
		}
	}
	return func(t *channelTarget) *Node { return nodes[t.source] }
}

func (p *AnimationPlayer) nameFinder() func(*channelTarget) *Node {
	bare := func(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
	exact := map[string]*Node{}
	loose := map[string]*Node{}
	for n := range p.root.subtree {
		exact[n.name] = cmp.Or(exact[n.name], n)
		loose[bare(n.name)] = cmp.Or(loose[bare(n.name)], n)
	}
	delete(exact, "")
	delete(loose, "")
	return func(t *channelTarget) *Node {
		if t.source == playerRoot {
			return p.root
		}
		return cmp.Or(exact[t.name], loose[bare(t.name)])
	}
}

// addSlot makes room for d. It rests as its file has it, if the clip knows that, or else as it is now.
func (p *AnimationPlayer) addSlot(d driven, a *Animation, t *channelTarget) int32 {
	s := poseSlot{driven: d, offset: int32(len(p.rest))}
	p.slots = append(p.slots, s)
	p.rest = append(p.rest, make([]float32, d.width)...)
	d.node.linkedTo = true
	if a.library != nil {
		s.read(s.in(p.rest), &t.rest)
	} else {
		s.read(s.in(p.rest), &d.node.trs)
	}
	return int32(len(p.slots) - 1)
}

func (p *AnimationPlayer) outermost(slots []int32) (channels []int32) {
	moves := map[*Node]bool{}
	outer := map[*Node]bool{}
	for _, slot := range slots {
		if slot != unbound && p.slots[slot].property != gltf.Weights {
			moves[p.slots[slot].node] = true
		}
	}
	for n := p.root; n != nil; {
		if moves[n] {
			outer[n] = true
			n = n.nextSkippingChildren(p.root)
		} else {
			n = n.nextPreorder(p.root)
		}
	}
	for i, slot := range slots {
		if slot != unbound && p.slots[slot].property != gltf.Weights && outer[p.slots[slot].node] {
			channels = append(channels, int32(i))
		}
	}
	return channels
}

// read sets value to the property as a pose has it. Morph weights come from the node.
func (d *driven) read(value []float32, from *trs) {
	switch d.property {
	case gltf.Translation:
		putVector(value, from.position)
	case gltf.Rotation:
		putQuaternion(value, from.rotation)
	case gltf.Scale:
		putVector(value, from.scale)
	case gltf.Weights:
		if model, ok := d.node.kind.(*Model); ok {
			copy(value, model.morphWeights())
		}
	}
}

// write gives the node a value.
func (d *driven) write(value []float32) {
	switch n := d.node; d.property {
	case gltf.Translation:
		n.SetLocalPositionVec(vectorIn(value))
	case gltf.Rotation:
		n.setRotation(quaternionIn(value))
	case gltf.Scale:
		n.SetLocalScaleVec(vectorIn(value))
	case gltf.Weights:
		if model, ok := n.kind.(*Model); ok {
			copy(model.morphWeights(), value)
			model.boundsChanged()
		}
	}
}

func vectorIn(v []float32) Vector3 { return NewVector3(v[0], v[1], v[2]) }

func quaternionIn(v []float32) Quaternion { return Quaternion{X: v[0], Y: v[1], Z: v[2], W: v[3]} }

func putVector(dst []float32, v Vector3) {
	dst[0] = v.X
	dst[1] = v.Y
	dst[2] = v.Z
}

func putQuaternion(dst []float32, q Quaternion) {
	dst[0] = q.X
	dst[1] = q.Y
	dst[2] = q.Z
	dst[3] = q.W
}
