package facet

import (
	"maps"
	"math"
	"slices"
)

// An AnimationPlayer plays animations on a node and its descendants. The game calls Update.
//
// A player is its own bottom layer, so Play, Stop and the settings are documented on [AnimationLayer].
type AnimationPlayer struct {
	AnimationLayer

	root     *Node
	layers   []*AnimationLayer // From the bottom, which is the embedded one.
	bindings map[*Animation]*binding
	slots    []poseSlot
	rest     []float32 // The pose beneath all layers.
	blended  []float32 // Scratch for a pose.
	motion   rootMotion

	dirty   bool // The nodes do not show what the layers hold.
	settled bool // The last pose was the bottom layer's clip alone, so the next can be a direct one.
}

// AnimationPlayer returns the node's own player, which [Node.Clone] copies.
func (n *Node) AnimationPlayer() *AnimationPlayer {
	a := n.ensureCold()
	if a.player == nil {
		a.player = NewAnimationPlayer(n)
	}
	return a.player
}

// NewAnimationPlayer returns a further player for root and its descendants. It belongs to the caller:
// [Node.Clone] and [Node.ReplaceWith] know only of a node's own.
func NewAnimationPlayer(root INode) *AnimationPlayer {
	if root == nil {
		misuse("NewAnimationPlayer was given a nil node")
	}
	p := &AnimationPlayer{root: root.base()}
	p.stack(&p.AnimationLayer)
	return p
}

func (p *AnimationPlayer) stack(l *AnimationLayer) {
	l.player = p
	l.PlaySpeed = 1
	l.Weight = 1
	p.layers = append(p.layers, l)
}

// AddLayer returns a new layer above the others. It reaches only the given bones and their
// descendants, or every node if none is given.
func (p *AnimationPlayer) AddLayer(bones ...INode) *AnimationLayer {
	l := &AnimationLayer{}
	p.stack(l)
	if len(bones) > 0 {
		l.SetMask(p.root, 0)
	}
	for _, bone := range bones {
		l.SetMask(bone, 1)
	}
	return l
}

// Layer returns a layer by its place, or nil: 0 is the player's own, and 1 the first that was added.
// It is how to reach the layers of a clone.
func (p *AnimationPlayer) Layer(index int) *AnimationLayer {
	if index < 0 || index >= len(p.layers) {
		return nil
	}
	return p.layers[index]
}

// Update advances every layer by dt seconds, poses the nodes, and then calls OnMarkerTouch and
// OnFinish. While nothing plays, it leaves the nodes alone. A dt that is not finite counts as 0.
func (p *AnimationPlayer) Update(dt float32) {
	for _, l := range p.layers {
		l.followChain()
		l.advance(finiteOrZero(dt))
	}
	if p.dirty {
		p.pose()
	}
	p.gatherMotion()
	for _, l := range p.layers {
		l.announce()
	}
}

func finiteOrZero(x float32) float64 {
	if math.Abs(float64(x)) <= math.MaxFloat32 {
		return float64(x)
	}
	return 0
}

// cloneFor returns a copy of p for another root, still aimed at p's targets. Nil gives nil.
func (p *AnimationPlayer) cloneFor(root *Node) *AnimationPlayer {
	if p == nil {
		return nil
	}
	clone := shallow(p)
	clone.root = root
	clone.bindings = maps.Clone(p.bindings)
	clone.blended = slices.Clone(p.blended)
	clone.slots = slices.Clone(p.slots)
	clone.rest = slices.Clone(p.rest)
	clone.layers = []*AnimationLayer{&clone.AnimationLayer}
	for _, l := range p.layers[1:] {
		clone.layers = append(clone.layers, shallow(l))
	}
	for _, l := range clone.layers {
		l.detachFor(clone)
	}
	return clone
}

func (p *AnimationPlayer) relink(to remap) {
	for i := range p.slots {
		p.slots[i].node = to.of(p.slots[i].node)
	}
	p.motion.bone = to.of(p.motion.bone)
	for _, l := range p.layers {
		for i := range l.mask {
			l.mask[i].bone = to.of(l.mask[i].bone)
		}
		for i, n := range l.machine.hid {
			l.machine.hid[i] = to.of(n)
		}
	}
}
