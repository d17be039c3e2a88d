package facet

import (
	"maps"
	"slices"
	"weak"
)

// A playerLink is a player's link to a node. Slots, masks and chains name nodes by its index.
//
// It is strong, which is fast to follow, until the node strays: that is, until it is in another scene
// than the player's node, or is found not to be below that. A clip that is under way goes on driving a
// stray, but does not keep it alive.
type playerLink struct {
	strong *Node
	stray  weak.Pointer[Node]
}

// The links that come first in every player.
const (
	noLink   = iota // It leads nowhere.
	rootLink        // To the player's own node, so that it hears when that changes scene.
)

// node returns where a link leads, or nil.
func (p *AnimationPlayer) node(link int32) *Node {
	l := &p.links[link]
	if l.strong != nil {
		return l.strong
	}
	return l.stray.Value()
}

// target returns a slot's node, or nil if that has been collected.
func (p *AnimationPlayer) target(slot int32) *Node { return p.node(p.targets[slot]) }

// linksTo yields the player's links to n. There are several if n replaced another of its nodes.
func (p *AnimationPlayer) linksTo(n *Node, yield func(link int32)) {
	for _, r := range n.backReferences() {
		if r.referrer == p.referrer && p.node(r.link) == n {
			yield(r.link)
		}
	}
}

// linkTo returns a link to n, which it makes if there is none.
func (p *AnimationPlayer) linkTo(n *Node) (link int32) {
	if p.referrer == nil {
		p.links = make([]playerLink, rootLink+1)
		p.setLink(rootLink, p.root)
	}
	p.linksTo(n, func(found int32) { link = found })
	if link != noLink {
		return link
	}
	if last := len(p.freeLinks) - 1; last >= 0 {
		link = p.freeLinks[last]
		p.freeLinks = p.freeLinks[:last]
	} else {
		link = int32(len(p.links))
		p.links = append(p.links, playerLink{})
	}
	p.setLink(link, n)
	return link
}

func (p *AnimationPlayer) setLink(link int32, n *Node) {
	if p.referrer == nil {
		p.referrer = newReferrer(p, func(p *AnimationPlayer) linkHolder { return p })
	}
	p.links[link] = playerLink{strong: n}
	n.addBackReference(p.referrer, link)
}

func (p *AnimationPlayer) weaken(link int32) {
	if n := p.links[link].strong; n != nil {
		p.links[link] = playerLink{stray: weak.Make(n)}
	}
}

// relink joins a fresh clone to the nodes that were cloned with it, and drops its other links.
func (p *AnimationPlayer) relink(to remap) {
	for link := range int32(len(p.links)) {
		clone := to[p.node(link)]
		p.links[link] = playerLink{}
		if clone != nil {
			p.setLink(link, clone)
		}
	}
}

// retarget follows a replacement only if p is a node's own player, and has not stayed with the old node.
func (p *AnimationPlayer) retarget(link int32, from, to *Node) (kept bool) {
	if p.root.cold.player != p || p.root == from {
		return true
	}
	if p.node(link) == from {
		p.setLink(link, to)
		p.targetChangedScene(link, to)
	}
	return false
}

func (p *AnimationPlayer) targetChangedScene(link int32, target *Node) {
	switch {
	case p.node(link) != target:
	case target == p.root:
		p.weakenStrays()
	case target.scene != p.root.scene:
		p.weaken(link)
	case target.scene != nil:
		p.links[link] = playerLink{strong: target}
	}
}

// weakenStrays leaves strong only links to the player's node and its descendants. The climb from each
// node stops at the next that is strongly linked, which answers for it, so a long chain takes linear time.
func (p *AnimationPlayer) weakenStrays() {
	for i := range p.links {
		n := p.links[i].strong
		if n == nil || n == p.root {
			continue
		}
		above := n.parent
		for above != nil && above != p.root && !p.holds(above) {
			above = above.parent
		}
		if above == nil {
			for d := range n.subtree {
				p.linksTo(d, p.weaken)
			}
		}
	}
}

// holds reports whether the player has a strong link to n.
func (p *AnimationPlayer) holds(n *Node) (held bool) {
	p.linksTo(n, func(link int32) { held = held || p.links[link].strong != nil })
	return held
}

// reclaim makes a link strong again if its node is back below the player's, and reports whether it is
// strong. After weakenStrays, that tells whether the node is the player's.
func (p *AnimationPlayer) reclaim(link int32) bool {
	l := &p.links[link]
	if l.strong == nil {
		if n := l.stray.Value(); n != nil && p.owns(n) {
			*l = playerLink{strong: n}
		}
	}
	return l.strong != nil
}

func (p *AnimationPlayer) owns(n *Node) bool { return n.isWithin(p.root) }

// freeDeadLinks forgets the nodes that have been collected, so that their links can be used again.
func (p *AnimationPlayer) freeDeadLinks() {
	p.freeLinks = p.freeLinks[:0]
	for link := int32(rootLink + 1); int(link) < len(p.links); link++ {
		if p.node(link) == nil {
			p.links[link] = playerLink{}
			p.freeLinks = append(p.freeLinks, link)
		}
	}
	free := func(link int32) bool { return link != noLink && p.links[link] == playerLink{} }
	for slot, link := range p.targets {
		if free(link) {
			p.targets[slot] = noLink
		}
	}
	if free(p.rootMotionBone) {
		p.rootMotionBone = noLink
	}
	for _, l := range p.layers {
		maps.DeleteFunc(l.mask, func(link int32, _ float32) bool { return free(link) })
		l.chain.hidden = slices.DeleteFunc(l.chain.hidden, free)
	}
}
