package facet

import (
	"iter"

	"github.com/facet3d/facet/geom"
)

// results yields the nodes found, in the filter's order. The tree must not change meanwhile.
func (f *NodeFilter) results(yield func(*Node) bool) {
	if len(f.sorts) == 0 {
		f.matches(yield)
	} else {
		f.listed(yield)
	}
}

// listed yields the results from a list that it makes first, so the tree is free to change. The
// start node keeps the list's memory for the next search.
func (f *NodeFilter) listed(yield func(*Node) bool) {
	if f.start == nil {
		return
	}
	store := f.start.ensureCold()
	list := store.found
	store.found = nil // A search inside this one gets memory of its own.
	for n := range f.matches {
		list = append(list, n)
	}
	for _, sort := range f.sorts {
		sort(list)
	}
	for _, n := range list {
		if !yield(n) {
			break
		}
	}
	clear(list)
	store.found = list[:0]
}

// All yields the results to a range loop, which may stop early and may change the tree. It goes
// through the nodes that were there when it began, each once, wherever they are by their turn. Unless
// the filter sorts or has StopOnFiltered set, its conditions are not asked of a node before its turn.
func (f NodeFilter) All() iter.Seq[INode] { return f.each }

func (f NodeFilter) each(yield func(INode) bool) {
	var late NodeFilter
	if len(f.sorts) == 0 && !f.StopOnFiltered {
		late.conditions = f.conditions
		f.conditions = nil
	}
	for n := range f.listed {
		if late.accepts(n) && !yield(n.self) {
			return
		}
	}
}

// ForEach calls do with each node that matched when it began. do may change the tree in any way.
// To stop early, range over [NodeFilter.All].
func (f NodeFilter) ForEach(do func(node INode)) {
	for n := range f.listed {
		do(n.self)
	}
}

// resultsAs lists the results that are a T, or that embed one.
func resultsAs[T INode](f NodeFilter) (list []T) {
	for n := range f.results {
		if outer, ok := n.self.(T); ok {
			list = append(list, outer)
		} else if inner, ok := n.kind.(T); ok {
			list = append(list, inner)
		}
	}
	return list
}

// INodes returns the results.
func (f NodeFilter) INodes() []INode { return resultsAs[INode](f) }

// Models returns the results that are models. A game's own struct gives the model that it embeds.
func (f NodeFilter) Models() []*Model { return resultsAs[*Model](f) }

// Lights returns the results that are lights.
func (f NodeFilter) Lights() []ILight { return resultsAs[ILight](f) }

// Get returns the result at an index, or nil.
func (f NodeFilter) Get(index int) INode {
	for n := range f.results {
		index--
		if index == -1 {
			return n.self
		}
	}
	return nil
}

// First returns the first result, or nil. Unless the filter sorts, the search stops there.
func (f NodeFilter) First() INode { return f.Get(0) }

// Last returns the last result, or nil.
func (f NodeFilter) Last() INode {
	var last *Node
	for n := range f.results {
		last = n
	}
	return last.outer()
}

// Index returns a node's place among the results, or −1.
func (f NodeFilter) Index(node INode) int {
	index := 0
	for n := range f.results {
		if node != nil && n == node.base() {
			return index
		}
		index++
	}
	return -1
}

// Contains reports whether a node is among the results.
func (f NodeFilter) Contains(node INode) bool {
	f.sorts = nil
	return f.Index(node) >= 0
}

// Count returns the number of results.
func (f NodeFilter) Count() (count int) {
	for range f.matches {
		count++
	}
	return count
}

// Empty reports whether there are no results.
func (f NodeFilter) Empty() bool {
	f.sorts = nil
	return f.First() == nil
}

// TightBounds returns the smallest box in the world around the triangles of the results that are models
// or instances, as they are posed. With none it is empty. It is for framing and tools, not for each frame.
func (f NodeFilter) TightBounds() Box {
	box := geom.EmptyBox()
	for n := range f.matches {
		if solid, ok := n.self.(interface{ TightBounds() Box }); ok {
			box = box.Union(solid.TightBounds())
		}
	}
	return box
}
