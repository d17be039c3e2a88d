package bvh

import (
	"slices"

	"github.com/facet3d/facet/geom"
)

// build replaces the tree with full nodes made from entries, which it reorders.
func (t *Tree) build(entries []Entry) {
	capacity := fanout
	for capacity < len(entries) {
		capacity *= fanout
	}
	const partlyFull = 16 // Node 0, and the last node of each level.
	t.nodes = slices.Grow(t.nodes[:0], len(entries)/(fanout-1)+partlyFull)[:1]
	t.free = t.free[:0]
	t.size = len(entries)
	t.root = t.buildNode(entries, capacity)
	t.builtMargin = t.refit()
}

// buildNode makes a subtree of the height that holds capacity items. Only leaves get their boxes.
func (t *Tree) buildNode(entries []Entry, capacity int) int32 {
	index := t.newNode(capacity == fanout)
	if capacity == fanout {
		t.push(index, entries...)
	} else {
		t.buildChildren(index, entries, capacity/fanout)
	}
	return index
}

// buildChildren splits entries at their median until each part fits one child.
func (t *Tree) buildChildren(parent int32, entries []Entry, capacity int) {
	children := (len(entries) + capacity - 1) / capacity
	if children == 1 {
		t.push(parent, Entry{ID: t.buildNode(entries, capacity)})
		return
	}
	cut := children / 2 * capacity
	partition(entries, cut)
	t.buildChildren(parent, entries[:cut], capacity)
	t.buildChildren(parent, entries[cut:], capacity)
}

// partition reorders entries so that the first cut of them lie on one side of a plane across their
// longest extent. It is quickselect, which takes linear time.
func partition(entries []Entry, cut int) {
	axis := longestAxis(entries)
	along := func(i int) float32 { return entries[i].Box.Min.Dot(axis) + entries[i].Box.Max.Dot(axis) }
	// Levels laid out in rows or rings would defeat a fixed choice of pivot.
	random := uint32(1)
	for lo, hi := 0, len(entries)-1; lo < hi; {
		random = random*1664525 + 1013904223
		pivot := along(lo + int(uint64(random)*uint64(hi-lo+1)>>32))
		i, j := lo, hi
		for i <= j {
			for along(i) < pivot {
				i++
			}
			for along(j) > pivot {
				j--
			}
			if i <= j {
				entries[i], entries[j] = entries[j], entries[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case cut <= j:
			hi = j
		case cut >= i:
			lo = i
		default:
			return
		}
	}
}

// longestAxis returns the axis along which the entries' centres spread furthest.
func longestAxis(entries []Entry) geom.Vector3 {
	centres := geom.EmptyBox()
	for i := range entries {
		centre := entries[i].Box.Center()
		centres.Min = centres.Min.Min(centre)
		centres.Max = centres.Max.Max(centre)
	}
	switch size := centres.Size(); {
	case size.X >= size.Y && size.X >= size.Z:
		return geom.Vector3{X: 1}
	case size.Y >= size.Z:
		return geom.Vector3{Y: 1}
	default:
		return geom.Vector3{Z: 1}
	}
}
