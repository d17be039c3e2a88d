package bvh

import "github.com/facet3d/facet/geom"

// newNode returns an empty node. It may move the others, so pointers to them do not survive it.
func (t *Tree) newNode(leaf bool) int32 {
	if last := len(t.free) - 1; last >= 0 {
		index := t.free[last]
		t.free = t.free[:last]
		t.nodes[index] = node{leaf: leaf}
		return index
	}
	t.nodes = append(t.nodes, node{leaf: leaf})
	return int32(len(t.nodes) - 1)
}

// put fills a slot with an item or a node, and records the slot as its back reference.
func (t *Tree) put(at slotRef, e Entry) {
	n := &t.nodes[at.node()]
	n.boxes[at.slot()] = e.Box
	n.ids[at.slot()] = e.ID
	if n.leaf {
		t.leafSlots[e.ID] = at
	} else {
		t.nodes[e.ID].parent = at
	}
}

// push adds to a node that has room.
func (t *Tree) push(index int32, entries ...Entry) {
	for _, e := range entries {
		t.put(slotRefAt(index, int(t.nodes[index].count)), e)
		t.nodes[index].count++
	}
}

// entry describes a node to its parent.
func (t *Tree) entry(index int32) Entry { return Entry{index, t.nodes[index].bounds()} }

// insert adds an item to a tree that is not empty.
func (t *Tree) insert(e Entry) {
	index := t.root
	for !t.nodes[index].leaf {
		n := &t.nodes[index]
		slot := n.leastGrowth(e.Box)
		n.boxes[slot] = n.boxes[slot].Union(e.Box)
		index = n.ids[slot]
	}
	t.add(index, e)
	t.size++
}

// leastGrowth is the R-tree's ChooseSubtree. It picks the child that b enlarges least, and the
// smaller one of those that tie.
func (n *node) leastGrowth(b geom.Box) (best int) {
	var leastGrowth, leastMargin float32
	for i, child := range n.boxes[:n.count] {
		before := margin(child)
		growth := margin(child.Union(b)) - before
		if i == 0 || growth < leastGrowth || growth == leastGrowth && before < leastMargin {
			best = i
			leastGrowth = growth
			leastMargin = before
		}
	}
	return best
}

// add puts e in a node, splitting that in two if it is full.
func (t *Tree) add(index int32, e Entry) {
	full := t.nodes[index]
	if full.count < fanout {
		t.push(index, e)
		return
	}
	entries := [fanout + 1]Entry{fanout: e}
	for i := range fanout {
		entries[i] = Entry{full.ids[i], full.boxes[i]}
	}
	const half = fanout / 2
	partition(entries[:], half)
	sibling := t.newNode(full.leaf)
	t.nodes[index].count = 0
	t.push(index, entries[:half]...)
	t.push(sibling, entries[half:]...)

	if full.parent == 0 {
		t.root = t.newNode(false)
		t.push(t.root, t.entry(index), t.entry(sibling))
		return
	}
	t.put(full.parent, t.entry(index))
	t.add(full.parent.node(), t.entry(sibling))
}

// removeAt empties a slot, drops the nodes that this leaves empty, and refits its ancestors.
func (t *Tree) removeAt(at slotRef) {
	n := &t.nodes[at.node()]
	n.count--
	if at.slot() < int(n.count) {
		t.put(at, Entry{n.ids[n.count], n.boxes[n.count]})
	}
	if n.count == 0 && n.parent != 0 {
		t.free = append(t.free, at.node())
		t.removeAt(n.parent)
		return
	}
	for ; n.parent != 0; n = &t.nodes[n.parent.node()] {
		*t.box(n.parent) = n.bounds()
	}
}
