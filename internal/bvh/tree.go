// Package bvh is a bounding volume hierarchy over numbered boxes.
//
// It is an R-tree of eight-way nodes with all leaves at one depth, built top down by median splits. A few
// changes are made by removal and insertion, at a cost that follows the depth. Many are written to the
// leaves and followed by one refit. A tree that refits have left loose is rebuilt.
package bvh

import (
	"slices"

	"github.com/facet3d/facet/geom"
)

// fanout is the most children that a node has.
const fanout = 8

// An Entry gives an item its box. An empty or non-finite box takes the item out of the tree.
type Entry struct {
	ID  int32 // Not negative. Memory follows the largest one.
	Box geom.Box
}

func (e *Entry) present() bool { return !e.Box.IsEmpty() && e.Box.Size().IsFinite() }

// A slotRef names one slot of one node. Node 0 is never used, so zero means nowhere.
type slotRef uint32

func slotRefAt(node int32, slot int) slotRef { return slotRef(node)*fanout + slotRef(slot) }
func (p slotRef) node() int32                { return int32(p / fanout) }
func (p slotRef) slot() int                  { return int(p % fanout) }

type node struct {
	boxes  [fanout]geom.Box
	ids    [fanout]int32 // Items in a leaf, otherwise nodes.
	parent slotRef       // Its slot in its parent.
	count  uint8
	leaf   bool
}

func (n *node) bounds() geom.Box {
	box := geom.EmptyBox()
	for i := range n.boxes[:n.count] {
		box.Min = box.Min.Min(n.boxes[i].Min)
		box.Max = box.Max.Max(n.boxes[i].Max)
	}
	return box
}

// margin is the sum of a box's sides, which the R*-tree uses too. It is the cost that the tree keeps small:
// unlike the surface area that SAH uses, it tells thin boxes apart.
func margin(b geom.Box) float32 {
	size := b.Size()
	return size.X + size.Y + size.Z
}

// A Tree holds items. The zero value is empty. Queries may run in parallel, but not beside Update.
type Tree struct {
	nodes     []node
	free      []int32 // The free list of nodes.
	root      int32
	leafSlots []slotRef // By item: its slot in its leaf.
	size      int

	builtMargin float32 // The mean over the leaves, when the tree was last built.
	scratch     []Entry
}

// Len returns the number of items.
func (t *Tree) Len() int { return t.size }

// Clear removes every item, and keeps the memory.
func (t *Tree) Clear() {
	t.size = 0
	t.leafSlots = t.leafSlots[:0]
}

// Bounds returns a box that holds every item.
func (t *Tree) Bounds() geom.Box {
	if t.size == 0 {
		return geom.EmptyBox()
	}
	return t.nodes[t.root].bounds()
}

// BoxOf returns the box of an item that is in the tree.
func (t *Tree) BoxOf(id int32) *geom.Box { return t.box(t.leafSlots[id]) }

// Update adds, moves and removes items, each at most once. It uses changes as scratch.
func (t *Tree) Update(changes []Entry) {
	if len(changes) == 0 {
		return
	}
	willRefit := len(changes) > t.size/8
	insertions := changes[:0]
	for i := range changes {
		e := &changes[i]
		if !t.updateInPlace(e, willRefit) && e.present() {
			insertions = append(insertions, *e)
		}
	}
	switch {
	case len(insertions) > t.size/2:
		t.build(t.appendEntries(insertions))
	case willRefit && t.size > 0 && t.refit() > 2*t.builtMargin:
		t.scratch = t.appendEntries(append(t.scratch[:0], insertions...))
		t.build(t.scratch)
	default:
		for _, e := range insertions {
			t.insert(e)
		}
	}
}

// updateInPlace stores e's box where the item is, if a refit will follow or its leaf still covers
// it. Otherwise it leaves the item out of the tree, and returns false.
func (t *Tree) updateInPlace(e *Entry, willRefit bool) bool {
	if missing := int(e.ID) + 1 - len(t.leafSlots); missing > 0 {
		t.leafSlots = append(t.leafSlots, make([]slotRef, missing)...)
	}
	at := t.leafSlots[e.ID]
	if at == 0 {
		return false
	}
	leaf := &t.nodes[at.node()]
	if e.present() && (willRefit || leaf.parent == 0 || t.covers(leaf.parent, &e.Box)) {
		leaf.boxes[at.slot()] = e.Box
		return true
	}
	t.leafSlots[e.ID] = 0
	t.size--
	t.removeAt(at)
	return false
}

func (t *Tree) box(at slotRef) *geom.Box { return &t.nodes[at.node()].boxes[at.slot()] }

func (t *Tree) covers(at slotRef, b *geom.Box) bool {
	return t.box(at).Contains(b.Min) && t.box(at).Contains(b.Max)
}

// appendEntries appends every item to dst.
func (t *Tree) appendEntries(dst []Entry) []Entry {
	dst = slices.Grow(dst, t.size)
	for id, at := range t.leafSlots {
		if at != 0 {
			dst = append(dst, Entry{int32(id), *t.box(at)})
		}
	}
	return dst
}

// refit makes every box tight, and returns the mean margin of the leaves.
func (t *Tree) refit() float32 {
	var leaves leafStats
	t.refitBelow(t.root, &leaves)
	return leaves.margin / float32(leaves.count)
}

type leafStats struct {
	margin float32
	count  int
}

func (t *Tree) refitBelow(index int32, leaves *leafStats) geom.Box {
	n := &t.nodes[index]
	if n.leaf {
		box := n.bounds()
		leaves.margin += margin(box)
		leaves.count++
		return box
	}
	for i, child := range n.ids[:n.count] {
		n.boxes[i] = t.refitBelow(child, leaves)
	}
	return n.bounds()
}
