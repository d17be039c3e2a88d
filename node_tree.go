package facet

// Scene returns the scene that the node is in, or nil.
func (n *Node) Scene() *Scene { return n.scene }

// Root returns the root of the node's scene, or nil outside one.
func (n *Node) Root() INode {
	if n.scene == nil {
		return nil
	}
	return n.scene.Root
}

// Parent returns the node's parent, or nil.
func (n *Node) Parent() INode { return n.parent.outer() }

// Children returns a new slice of the node's children, in order.
func (n *Node) Children() []INode {
	var children []INode
	for child := n.first; child != nil; child = child.next {
		children = append(children, child.self)
	}
	return children
}

// Index returns the number of siblings before the node, or −1 if it has no parent.
func (n *Node) Index() int {
	if n.parent == nil {
		return -1
	}
	index := 0
	for sibling := n.previous; sibling != nil; sibling = sibling.previous {
		index++
	}
	return index
}

// IsDescendantOf reports whether the node is somewhere below another.
func (n *Node) IsDescendantOf(ancestor INode) bool {
	if ancestor == nil {
		return false
	}
	above := ancestor.base()
	for n = n.parent; n != nil && n != above; {
		n = n.parent
	}
	return n != nil
}

// outer returns the value that users know n by. A nil n gives a nil interface.
func (n *Node) outer() INode {
	if n == nil {
		return nil
	}
	return n.self
}

// setOuter makes the tree hand back a value that embeds n. Giving it the inner value, as a method of
// the embedded kind would, does not forget the outer one.
func (n *Node) setOuter(value INode) {
	if value == INode(n.kind) || value == INode(n) {
		return
	}
	n.self = value
	if n.isSceneRoot() {
		n.scene.Root = value
	}
}

func (n *Node) isSceneRoot() bool { return n.scene != nil && n.parent == nil }

// subtree yields n and its descendants, parents first. The tree must not change meanwhile.
func (n *Node) subtree(yield func(*Node) bool) {
	for d := n; d != nil && yield(d); {
		d = d.nextPreorder(n)
	}
}

// nextPreorder returns the node after n in a walk of root's subtree, or nil.
func (n *Node) nextPreorder(root *Node) *Node {
	if n.first != nil {
		return n.first
	}
	return n.nextSkippingChildren(root)
}

// nextSkippingChildren is following, but passes over n's descendants.
func (n *Node) nextSkippingChildren(root *Node) *Node {
	for ; n != root; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

// descend visits n's descendants, parents first, with their depth: 0 for a child. visit says whether
// to go on, and whether to enter the node's own descendants. The tree must not change meanwhile.
func (n *Node) descend(visit func(d *Node, depth int) (more, enter bool)) {
	for d, depth := n.first, 0; d != nil; {
		more, enter := visit(d, depth)
		if !more {
			return
		}
		if enter && d.first != nil {
			d, depth = d.first, depth+1
			continue
		}
		for ; d.next == nil && depth > 0; depth-- {
			d = d.parent
		}
		d = d.next
	}
}
