package facet

import (
	"fmt"
	"math"
	"slices"
)

// An AnimationPlayer plays animations on a node and its descendants. The game calls Update.
type AnimationPlayer struct {
	root      *Node
	animation *Animation
	targets   []*Node // By channel; nil where the tree lacks the node.
	playhead  float32
}

// AnimationPlayer returns the node's own player.
func (n *Node) AnimationPlayer() *AnimationPlayer {
	a := n.annexed()
	if a.player == nil {
		a.player = &AnimationPlayer{root: n}
	}
	return a.player
}

// cloneFor returns a copy of p for another root, still aimed at p's targets. Nil gives nil.
func (p *AnimationPlayer) cloneFor(root *Node) *AnimationPlayer {
	if p == nil {
		return nil
	}
	clone := shallow(p)
	clone.root, clone.targets = root, slices.Clone(p.targets)
	return clone
}

func (p *AnimationPlayer) relink(to remap) {
	for i, n := range p.targets {
		p.targets[i] = to.of(n)
	}
}

// Play starts the animation of that name in the library that the node came from.
func (p *AnimationPlayer) Play(name string) error {
	if p.root.library != nil {
		if a := p.root.library.FindAnimation(name); a != nil {
			p.PlayAnim(a)
			return nil
		}
	}
	return fmt.Errorf("facet: node %q has no animation %q", p.root.name, name)
}

// PlayAnim starts an animation from its beginning, unless it is already playing.
func (p *AnimationPlayer) PlayAnim(a *Animation) {
	if a == p.animation {
		return
	}
	nodes := map[int32]*Node{}
	for n := range p.root.subtree {
		if n.library == a.library && nodes[n.source] == nil {
			nodes[n.source], n.linkedTo = n, true
		}
	}
	p.animation, p.playhead, p.targets = a, 0, p.targets[:0]
	for _, c := range a.channels {
		p.targets = append(p.targets, nodes[c.source])
	}
}

// Playhead returns the time into the animation, in seconds.
func (p *AnimationPlayer) Playhead() float32 { return p.playhead }

// SetPlayhead jumps to a time in the animation and poses the nodes.
func (p *AnimationPlayer) SetPlayhead(seconds float32) {
	p.playhead = seconds
	for i, n := range p.targets {
		if n != nil {
			p.animation.channels[i].apply(n, seconds)
		}
	}
}

// Update advances by dt seconds, looping, and poses the nodes.
func (p *AnimationPlayer) Update(dt float32) {
	if p.animation != nil {
		p.SetPlayhead(float32(math.Mod(float64(p.playhead+dt), math.Max(float64(p.animation.Length), 1e-9))))
	}
}
