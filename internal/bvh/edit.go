package bvh

import "github.com/facet3d/facet/geom"

// newNode returns an empty node. It may move the others, so pointers to them do not survive it.
func (t *Tree) newNode(leaf bool) int32 {
	if last := len(t.spare) - 1; last >= 0 {
		index := t.spare[last]
		t.spare = t.spare[:last]
		t.nodes[index] = node{leaf: leaf}
		return index
	}
	t.nodes = append(t.nodes, node{leaf: leaf})
	return int32(len(t.nodes) - 1)
}

// put fills a slot with an item or a node, which then knows where it is.
func (t *Tree) put(at place, e Entry) {
	n := &t.nodes[at.node()]
	n.boxes[at.slot()] = e.Box
	n.ids[at.slot()] = e.ID
	if n.leaf {
		t.places[e.ID] = at
	} else {
		t.nodes[e.ID].above = at
	}
}

// push adds to a node that has room.
func (t *Tree) push(index int32, entries ...Entry) {
	for _, e := range entries {
		t.put(placeAt(index, int(t.nodes[index].count)), e)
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

// leastGrowth picks the child that b stretches least, and the smaller one of those that tie.
func (n *node) leastGrowth(b geom.Box) (best int) {
	var leastGrowth, leastGirth float32
	for i, child := range n.boxes[:n.count] {
		before := girth(child)
		growth := girth(child.Union(b)) - before
		if i == 0 || growth < leastGrowth || growth == leastGrowth && before < leastGirth {
			best = i
			leastGrowth = growth
			leastGirth = before
		}
	}
	return best
}

// add puts e in a node, splitting that in two if it is full.
func (t *Tree) add(index int32, e Entry) {
	full := t.nodes[index]
	if full.count < fan {
		t.push(index, e)
		return
	}
	entries := [fan + 1]Entry{fan: e}
	for i := range fan {
		entries[i] = Entry{full.ids[i], full.boxes[i]}
	}
	const half = fan / 2
	divide(entries[:], half)
	sibling := t.newNode(full.leaf)
	t.nodes[index].count = 0
	t.push(index, entries[:half]...)
	t.push(sibling, entries[half:]...)

	if full.above == 0 {
		t.root = t.newNode(false)
		t.push(t.root, t.entry(index), t.entry(sibling))
		return
	}
	t.put(full.above, t.entry(index))
	t.add(full.above.node(), t.entry(sibling))
}

// vacate empties a slot, drops the nodes that this leaves empty, and tightens the boxes above.
func (t *Tree) vacate(at place) {
	n := &t.nodes[at.node()]
	n.count--
	if at.slot() < int(n.count) {
		t.put(at, Entry{n.ids[n.count], n.boxes[n.count]})
	}
	if n.count == 0 && n.above != 0 {
		t.spare = append(t.spare, at.node())
		t.vacate(n.above)
		return
	}
	for ; n.above != 0; n = &t.nodes[n.above.node()] {
		*t.box(n.above) = n.bounds()
	}
}
