package facet

import (
	"slices"
	"strings"
)

// Get follows a path of names from the node, such as "Level/House" or "../Door", and returns where
// it leads, or nil. At each step it takes the first child with the name. Empty steps are skipped.
func (n *Node) Get(path string) INode {
	for step := range strings.SplitSeq(path, "/") {
		switch {
		case n == nil || step == "":
		case step == "..":
			n = n.parent
		default:
			for n = n.first; n != nil && n.name != step; {
				n = n.next
			}
		}
	}
	return n.outer()
}

// Path returns the names that lead to the node from its scene's root, joined by "/". It is empty for
// the root, and outside a scene.
func (n *Node) Path() string {
	var names []string
	for ; n.scene != nil && n.parent != nil; n = n.parent {
		names = append(names, n.name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// FindNode returns the first descendant with that name, depth first, or nil.
func (n *Node) FindNode(name string) INode {
	for d := range n.subtree {
		if d != n && d.name == name {
			return d.self
		}
	}
	return nil
}

// Get follows a path from the root, as [Node.Get] does.
func (s *Scene) Get(path string) INode { return s.Root.Get(path) }

// FindNode returns the first node with that name, depth first, or nil.
func (s *Scene) FindNode(name string) INode { return s.Root.FindNode(name) }
