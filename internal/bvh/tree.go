// Package bvh is a bounding volume hierarchy over numbered boxes.
//
// It is an R-tree of eight-way nodes with all leaves at one depth. A few changes are made in
// place, at a cost that follows the depth; many are written and then refitted in one sweep; and a
// tree that sweeps have left loose is built afresh.
package bvh

import (
	"slices"

	"github.com/facet3d/facet/geom"
)

const fan = 8

// An Entry gives an item its box. An empty or non-finite box takes the item out of the tree.
type Entry struct {
	ID  int32 // Not negative. Memory follows the largest one.
	Box geom.Box
}

func (e *Entry) present() bool { return !e.Box.IsEmpty() && e.Box.Size().IsFinite() }

// A place is one slot of one node. Node 0 is never used, so zero means nowhere.
type place uint32

func placeAt(node int32, slot int) place { return place(node)*fan + place(slot) }
func (p place) node() int32              { return int32(p / fan) }
func (p place) slot() int                { return int(p % fan) }

type node struct {
	boxes [fan]geom.Box
	ids   [fan]int32 // Items in a leaf, otherwise nodes.
	above place
	count uint8
	leaf  bool
}

func (n *node) bounds() geom.Box {
	box := geom.EmptyBox()
	for i := range n.boxes[:n.count] {
		box.Min = box.Min.Min(n.boxes[i].Min)
		box.Max = box.Max.Max(n.boxes[i].Max)
	}
	return box
}

// girth is the measure that the tree keeps small. Unlike area or volume, it tells flat boxes apart.
func girth(b geom.Box) float32 {
	size := b.Size()
	return size.X + size.Y + size.Z
}

// A Tree holds items. The zero value is empty. Queries may run in parallel, but not beside Update.
type Tree struct {
	nodes  []node
	spare  []int32 // Unused nodes.
	root   int32
	places []place // By item.
	size   int

	builtGirth float32 // The mean over the leaves, when the tree was last built.
	scratch    []Entry
}

// Len returns the number of items.
func (t *Tree) Len() int { return t.size }

// Clear removes every item, and keeps the memory.
func (t *Tree) Clear() { t.size, t.places = 0, t.places[:0] }

// Bounds returns a box that holds every item.
func (t *Tree) Bounds() geom.Box {
	if t.size == 0 {
		return geom.EmptyBox()
	}
	return t.nodes[t.root].bounds()
}

// Update adds, moves and removes items, each at most once. It uses changes as scratch.
func (t *Tree) Update(changes []Entry) {
	if len(changes) == 0 {
		return
	}
	sweep := len(changes) > t.size/8
	arrivals := changes[:0]
	for i := range changes {
		if e := &changes[i]; !t.updateInPlace(e, sweep) && e.present() {
			arrivals = append(arrivals, *e)
		}
	}
	switch {
	case len(arrivals) > t.size/2:
		t.build(t.appendEntries(arrivals))
	case sweep && t.size > 0 && t.refit() > 2*t.builtGirth:
		t.scratch = t.appendEntries(append(t.scratch[:0], arrivals...))
		t.build(t.scratch)
	default:
		for _, e := range arrivals {
			t.insert(e)
		}
	}
}

// updateInPlace stores e's box where the item is, if a sweep will follow or its leaf still covers
// it. Otherwise it leaves the item out of the tree, and returns false.
func (t *Tree) updateInPlace(e *Entry, sweep bool) bool {
	if missing := int(e.ID) + 1 - len(t.places); missing > 0 {
		t.places = append(t.places, make([]place, missing)...)
	}
	at := t.places[e.ID]
	if at == 0 {
		return false
	}
	leaf := &t.nodes[at.node()]
	if e.present() && (sweep || leaf.above == 0 || t.covers(leaf.above, &e.Box)) {
		leaf.boxes[at.slot()] = e.Box
		return true
	}
	t.places[e.ID] = 0
	t.size--
	t.vacate(at)
	return false
}

func (t *Tree) box(at place) *geom.Box { return &t.nodes[at.node()].boxes[at.slot()] }

func (t *Tree) covers(at place, b *geom.Box) bool {
	return t.box(at).Contains(b.Min) && t.box(at).Contains(b.Max)
}

// appendEntries appends every item to dst.
func (t *Tree) appendEntries(dst []Entry) []Entry {
	dst = slices.Grow(dst, t.size)
	for id, at := range t.places {
		if at != 0 {
			dst = append(dst, Entry{int32(id), *t.box(at)})
		}
	}
	return dst
}

// refit makes every box tight, and returns the mean girth of the leaves.
func (t *Tree) refit() float32 {
	var leaves leafSurvey
	t.refitBelow(t.root, &leaves)
	return leaves.girth / float32(leaves.count)
}

type leafSurvey struct {
	girth float32
	count int
}

func (t *Tree) refitBelow(index int32, leaves *leafSurvey) geom.Box {
	n := &t.nodes[index]
	if n.leaf {
		box := n.bounds()
		leaves.girth += girth(box)
		leaves.count++
		return box
	}
	for i, child := range n.ids[:n.count] {
		n.boxes[i] = t.refitBelow(child, leaves)
	}
	return n.bounds()
}
