package facet

import (
	"slices"
	"sync"
	"weak"
)

// A link is a reference to a node from outside the tree's own structure: a skin's to a bone, a player's
// to what it animates, a group's to a level of detail. The node keeps a back reference for each, so a
// change to it reaches those links with no search. Back references are weak, so they keep nothing alive.

// A linkHolder has links, which it numbers as it likes.
type linkHolder interface {
	// retarget makes a link lead to a node's replacement, if it still leads to the node. It reports
	// whether the holder kept to the node instead.
	retarget(link int32, from, to *Node) (kept bool)
	// targetChangedScene says that a link's node, but not yet its descendants, is in another scene or in none.
	targetChangedScene(link int32, target *Node)
}

// A referrer stands for a linkHolder in back references.
type referrer struct {
	holder func() linkHolder // It returns nil once the holder has been collected.

	// The holder is a node whose bounds were measured from its targets, and none has moved since. So,
	// however many bones move in a frame, the weak pointer is followed once.
	measured bool
}

func newReferrer[T any](owner *T, holder func(*T) linkHolder) *referrer {
	pointer := weak.Make(owner)
	return &referrer{holder: func() linkHolder {
		if owner := pointer.Value(); owner != nil {
			return holder(owner)
		}
		return nil
	}}
}

// asReferrer returns the referrer for the links of the node's kind.
func (n *Node) asReferrer() *referrer {
	cold := n.ensureCold()
	if cold.referrer == nil {
		cold.referrer = newReferrer(n, func(n *Node) linkHolder { return n.kind })
	}
	return cold.referrer
}

// A backReference is a link as its target knows it. It may outlast the link.
type backReference struct {
	*referrer
	link int32
}

type backReferences struct {
	list  []backReference
	mutex sync.Mutex // For adding: goroutines may each clone a library's model without its bones.
}

// backReferences returns those of the links that lead to n.
func (n *Node) backReferences() []backReference {
	if !n.linkedTo || n.cold == nil {
		return nil
	}
	return n.cold.referrers.list
}

// addBackReference records a link to n. Those of collected holders go whenever the list is full.
func (n *Node) addBackReference(r *referrer, link int32) {
	if !n.linkedTo { // Otherwise n may be in the original of a clone, which other goroutines read.
		n.linkedTo = true
	}
	b := &n.ensureCold().referrers
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.list) == cap(b.list) {
		b.list = slices.DeleteFunc(b.list, func(r backReference) bool { return r.holder() == nil })
		b.list = slices.Grow(b.list, max(len(b.list), 2))
	}
	b.list = append(b.list, backReference{r, link})
}

// follow records one of n's links, to a node whose transform its bounds depend on.
func (n *Node) follow(target *Node, link int32) {
	target.addBackReference(n.asReferrer(), link)
	if !target.followed { // As in addBackReference.
		target.followed = true
	}
}

// awaitMoves has the next move of any node that n follows mark its bounds as dirty.
func (n *Node) awaitMoves() {
	if n.cold != nil && n.cold.referrer != nil {
		n.cold.referrer.measured = true
	}
}

// tellFollowers marks as dirty the bounds that were measured from n's transform.
func (n *Node) tellFollowers() {
	for _, r := range n.cold.referrers.list {
		if r.measured {
			r.measured = false
			if follower, ok := r.holder().(kind); ok {
				follower.base().boundsChanged()
			}
		}
	}
}

// tellHoldersOfScene tells the holders of links to n that its scene has changed.
func (n *Node) tellHoldersOfScene() {
	for _, r := range n.backReferences() {
		if holder := r.holder(); holder != nil {
			holder.targetChangedScene(r.link, n)
		}
	}
}

// passLinksTo makes the links that lead to n lead to its replacement.
func (n *Node) passLinksTo(replacement *Node) {
	var kept []backReference
	for _, r := range n.backReferences() {
		if holder := r.holder(); holder != nil && holder.retarget(r.link, n, replacement) {
			kept = append(kept, r)
		}
	}
	if n.cold != nil {
		n.cold.referrers.list = kept
	}
}
