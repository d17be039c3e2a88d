package facet

import (
	"regexp"
	"slices"
)

// A NodeFilter is a search among a node's descendants: depth first, parents before their children.
//
// Nothing is searched until a result is asked for, and each result reflects the tree as it is then.
// The methods that narrow or sort return a new filter and leave the old one as it was, so a filter
// can be kept, used every frame, and extended in several ways. The zero value finds nothing.
type NodeFilter struct {
	// StopOnFiltered leaves out the descendants of a node that a condition rejects.
	StopOnFiltered bool

	start      *Node
	levels     int // How many to search, or 0 for all.
	conditions []func(*Node) bool
	excluded   []*Node
	sorts      []func([]*Node)
}

// SearchTree returns a filter that finds all the node's descendants, but not the node itself.
func (n *Node) SearchTree() NodeFilter { return NodeFilter{start: n} }

// extended is append that never writes to an array that another filter can see.
func extended[T any](list []T, item T) []T { return append(slices.Clip(list), item) }

func (f NodeFilter) by(condition func(*Node) bool) NodeFilter {
	f.conditions = extended(f.conditions, condition)
	return f
}

// ByFunc keeps the nodes for which accept returns true. It must not change the tree.
func (f NodeFilter) ByFunc(accept func(node INode) bool) NodeFilter {
	return f.by(func(n *Node) bool { return accept(n.self) })
}

// ByType keeps the nodes of a kind, or of a more specific one.
func (f NodeFilter) ByType(base NodeType) NodeFilter {
	return f.by(func(n *Node) bool { return n.Type().Is(base) })
}

// ByName keeps the nodes with exactly that name.
func (f NodeFilter) ByName(name string) NodeFilter {
	return f.by(func(n *Node) bool { return n.name == name })
}

// ByRegex keeps the nodes in whose names a regular expression finds a match. It panics if the
// expression is not valid.
func (f NodeFilter) ByRegex(expression string) NodeFilter {
	pattern, err := regexp.Compile(expression)
	if err != nil {
		misuse("ByRegex: %v", err)
	}
	return f.by(func(n *Node) bool { return pattern.MatchString(n.name) })
}

// ByPropNames keeps the nodes that have all these properties.
func (f NodeFilter) ByPropNames(names ...string) NodeFilter {
	names = slices.Clone(names)
	return f.by(func(n *Node) bool { return n.properties.Has(names...) })
}

// ByProp keeps the nodes whose property has that value. Numbers are equal across types.
func (f NodeFilter) ByProp(name string, value any) NodeFilter {
	return f.by(func(n *Node) bool { return n.properties.Get(name).equals(value) })
}

// ByParentProps keeps the nodes whose parents have all these properties.
func (f NodeFilter) ByParentProps(names ...string) NodeFilter {
	names = slices.Clone(names)
	return f.by(func(n *Node) bool { return n.parent != nil && n.parent.properties.Has(names...) })
}

// Not leaves out these nodes, but not their descendants. A nil one is ignored.
func (f NodeFilter) Not(nodes ...INode) NodeFilter {
	f.excluded = slices.Clip(f.excluded)
	for _, n := range nodes {
		if n != nil {
			f.excluded = append(f.excluded, n.base())
		}
	}
	return f
}

// SetMaxDepth limits the search: 0 is the children alone, 1 adds theirs, and a negative depth is no limit.
func (f NodeFilter) SetMaxDepth(depth int) NodeFilter {
	f.levels = max(depth+1, 0)
	return f
}

func (f *NodeFilter) accepts(n *Node) bool {
	for _, condition := range f.conditions {
		if !condition(n) {
			return false
		}
	}
	return true
}

// matches yields the nodes found, in the tree's order. The tree must not change meanwhile.
func (f *NodeFilter) matches(yield func(*Node) bool) {
	if f.start == nil {
		return
	}
	f.start.descend(func(n *Node, depth int) (more, enter bool) {
		accepted := f.accepts(n)
		more = !accepted || slices.Contains(f.excluded, n) || yield(n)
		return more, depth+1 != f.levels && (accepted || !f.StopOnFiltered)
	})
}
