package facet

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// A spatialIndex finds a scene's nodes by where they are. It is a dynamic bounding volume hierarchy
// (BVH), for frustum culling and the broad phase. A change only marks a leaf as dirty, and the tree is
// refitted in bulk when it is next asked, so a frame pays for what moved, not for what exists.
type spatialIndex struct {
	tree      bvh.Tree
	nodes     []*Node // By slot; nil if that is free.
	free      []int32
	states    []slotState
	changed   []int32
	unbounded []int32 // The slots whose bounds are infinite.
	entries   []bvh.Entry
	updates   uint32          // How many have changed anything.
	restsAt   []uint32        // By slot, up to the last that has moved: the count of updates from which it is taken to be still.
	measure   func(*Node) Box // Gives the leaves' bounds. Nil for the nodes' worldBounds.
	logs      []*changeLog
	owner     *Node // The node whose bounds depend on these, or nil.

	// A node below a render group has a slot, through which it tells of changes, but no leaf in the tree.
	groups  int
	groupOf []*Node // By slot: the group that stands for it, or nil. Empty while there are no groups.
}

type slotState struct {
	changed, unbounded bool
	measured           bool // Since its node joined.
}

// restingUpdates is how many updates of an index, which are mostly frames, a node must sit out to be taken for still.
const restingUpdates = 120

// isMoving reports whether the node in a slot has changed lately, other than by joining.
func (x *spatialIndex) isMoving(slot int32) bool {
	return int(slot) < len(x.restsAt) && x.updates < x.restsAt[slot]
}

func (x *spatialIndex) noteMove(slot int32) {
	x.restsAt = append(x.restsAt, make([]uint32, max(int(slot)+1-len(x.restsAt), 0))...)
	x.restsAt[slot] = x.updates + restingUpdates
}

// infiniteBounds is the bounds of a node that is never culled.
func infiniteBounds() Box {
	empty := geom.EmptyBox()
	return Box{Min: empty.Max, Max: empty.Min}
}

func (x *spatialIndex) len() int { return len(x.nodes) - len(x.free) }

// A proxy is a node's leaf in one index. A node has one, which can head a list of more.
type proxy struct {
	index     *spatialIndex // Nil while it is in none.
	nextProxy *proxy
	slot      int32
}

// boundsChanged marks each of the node's leaves as dirty.
func (n *Node) boundsChanged() {
	for p := &n.proxy; p != nil && p.index != nil; p = p.nextProxy {
		p.index.markDirty(p.slot)
	}
}

func (x *spatialIndex) add(n *Node)    { x.insert(n, &n.proxy) }
func (x *spatialIndex) remove(n *Node) { x.removeProxy(&n.proxy) }

// addProxy adds a node that is in another index already, by a further proxy that it owns.
func (x *spatialIndex) addProxy(n *Node, p *proxy) {
	n.nextProxy = p
	x.insert(n, p)
}

func (x *spatialIndex) insert(n *Node, p *proxy) {
	p.index = x
	if last := len(x.free) - 1; last >= 0 {
		p.slot = x.free[last]
		x.free = x.free[:last]
	} else {
		p.slot = int32(len(x.nodes))
		x.nodes = append(x.nodes, nil)
		x.states = append(x.states, slotState{})
	}
	x.nodes[p.slot] = n
	x.states[p.slot].measured = false
	if x.isMoving(p.slot) {
		x.restsAt[p.slot] = 0
	}
	x.markDirty(p.slot)
}

func (x *spatialIndex) removeProxy(p *proxy) {
	p.index = nil
	x.markDirty(p.slot)
	x.nodes[p.slot] = nil
	x.free = append(x.free, p.slot)
}

func (x *spatialIndex) markDirty(slot int32) {
	for _, log := range x.logs {
		log.note(slot, x.nodes[slot])
	}
	if !x.states[slot].changed {
		x.states[slot].changed = true
		x.changed = append(x.changed, slot)
		if x.owner != nil {
			x.owner.boundsChanged()
		}
	}
}

// update gives the tree the bounds that have changed.
func (x *spatialIndex) update() {
	if len(x.changed) == 0 {
		return
	}
	if x.groups > 0 || x.groupOf != nil {
		x.regroup()
	}
	x.entries = slices.Grow(x.entries[:0], len(x.changed))
	for i, slot := range x.changed {
		x.nodes[x.changed[min(i+prefetchDistance, len(x.changed)-1)]].prefetch()
		box := geom.EmptyBox()
		if n := x.nodes[slot]; n != nil {
			n.worldTransform() // A dirty node reports no more moves, so clean it even if its bounds do not need that.
			switch {
			case x.measure != nil:
				box = x.measure(n)
			case !x.grouped(slot):
				box = n.boundsForIndex()
			}
		}
		x.entries = append(x.entries, bvh.Entry{ID: slot, Box: box})
		x.setUnbounded(slot, box.Min == infiniteBounds().Min)
	}
	x.updates++
	for _, slot := range x.changed { // Only now, as a member may note itself while its group measures it.
		state := &x.states[slot]
		if state.measured {
			x.noteMove(slot)
		}
		state.changed, state.measured = false, true
	}
	x.changed = x.changed[:0]
	x.unbounded = slices.DeleteFunc(x.unbounded, func(slot int32) bool { return !x.states[slot].unbounded })
	x.tree.Update(x.entries)
}

// regroup passes each change on to the groups that the node was in and is in.
func (x *spatialIndex) regroup() {
	x.groupOf = append(x.groupOf, make([]*Node, len(x.nodes)-len(x.groupOf))...)
	for done := 0; done < len(x.changed); { // The list grows meanwhile.
		slot := x.changed[done]
		done++
		was := x.groupOf[slot]
		x.groupOf[slot] = nil
		if x.nodes[slot] != nil {
			x.groupOf[slot] = x.nodes[slot].outermostGroup()
		}
		for _, group := range [...]*Node{was, x.groupOf[slot]} {
			if group != nil && group.index == x {
				x.markDirty(group.slot)
			}
		}
	}
	if x.groups == 0 {
		x.groupOf = nil
	}
}

// grouped reports whether a group stands for the node in a slot.
func (x *spatialIndex) grouped(slot int32) bool {
	return int(slot) < len(x.groupOf) && x.groupOf[slot] != nil
}

func (x *spatialIndex) setUnbounded(slot int32, unbounded bool) {
	if unbounded && !x.states[slot].unbounded {
		x.unbounded = append(x.unbounded, slot)
	}
	x.states[slot].unbounded = unbounded
}

// appendInFrustum appends the slots of the nodes that may intersect f.
func (x *spatialIndex) appendInFrustum(dst []int32, f *space.Frustum) []int32 {
	x.update()
	return append(x.tree.AppendInFrustum(dst, f), x.unbounded...)
}

// bounds returns a box around every node. One that is never culled makes it huge, but finite.
func (x *spatialIndex) bounds() Box {
	x.update()
	if len(x.unbounded) > 0 {
		return hugeBounds()
	}
	return x.tree.Bounds()
}

// hugeBounds holds any scene, and unlike infiniteBounds can be measured.
func hugeBounds() Box { return space.Pad(Box{}, 1e12) }
