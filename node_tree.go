package facet

// Scene returns the scene that the node is in, or nil.
func (n *Node) Scene() *Scene { return n.scene }

// Parent returns the node's parent, or nil.
func (n *Node) Parent() INode { return n.parent.outer() }

// outer returns the value that users know n by. A nil n gives a nil interface.
func (n *Node) outer() INode {
	if n == nil {
		return nil
	}
	return n.self
}

// Children returns a new slice of the node's children, in order.
func (n *Node) Children() []INode {
	var children []INode
	for child := n.first; child != nil; child = child.next {
		children = append(children, child.self)
	}
	return children
}

// AddChildren takes nodes from wherever they are and makes them the last children of n. They keep
// their local transforms. It panics if one is nil, a scene's root, n itself or an ancestor of n.
func (n *Node) AddChildren(children ...INode) {
	for _, child := range children {
		c := n.checkChild(child)
		c.unlink()
		n.link(c, nil)
		c.setScene(n.scene)
	}
}

func (n *Node) checkChild(child INode) *Node {
	if child == nil {
		misuse("a nil node was added to %q", n.name)
	}
	c := child.base()
	switch {
	case c == nil || c.kind == nil:
		misuse("a node that did not come from a constructor was added to %q", n.name)
	case c.scene != nil && c.parent == nil:
		misuse("the root of scene %q cannot become a child", c.scene.Name)
	case c == n || c.first != nil && n.descendsFrom(c):
		misuse("node %q cannot be its own ancestor", c.name)
	}
	// Adding the inner value, as a method of the embedded kind would, does not forget the outer one.
	if child != INode(c.kind) && child != INode(c) {
		c.self = child
	}
	return c
}

func (n *Node) descendsFrom(ancestor *Node) bool {
	for n = n.parent; n != nil && n != ancestor; n = n.parent {
	}
	return n != nil
}

// RemoveChildren unparents those of the nodes that are children of n.
func (n *Node) RemoveChildren(children ...INode) {
	for _, child := range children {
		if child != nil && child.base().parent == n {
			child.base().Unparent()
		}
	}
}

// Unparent takes the node, with its descendants, out of its tree. Nothing else is needed to destroy
// it: it is collected once the game drops it.
func (n *Node) Unparent() {
	if n.parent != nil {
		n.unlink()
		n.setScene(nil)
	}
}

// link makes a node that has no parent a child of n, before another child or else last.
func (n *Node) link(child, before *Node) {
	child.parent, child.next = n, before
	if before == nil {
		child.previous, n.last = n.last, child
	} else {
		child.previous, before.previous = before.previous, child
	}
	if child.previous == nil {
		n.first = child
	} else {
		child.previous.next = child
	}
	child.moved()
}

func (n *Node) unlink() {
	if n.parent == nil {
		return
	}
	if n.previous == nil {
		n.parent.first = n.next
	} else {
		n.previous.next = n.next
	}
	if n.next == nil {
		n.parent.last = n.previous
	} else {
		n.next.previous = n.previous
	}
	n.parent, n.previous, n.next = nil, nil, nil
	n.moved()
}

// setScene moves a subtree from one scene's books to another's. Either may be nil.
func (n *Node) setScene(s *Scene) {
	if n.scene == s {
		return
	}
	for d := range n.subtree {
		if d.scene != nil {
			d.kind.leave(d.scene)
		}
		if d.scene = s; s != nil {
			d.serial = s.joined
			s.joined++
			d.kind.enter(s)
		}
	}
}

// subtree yields n and its descendants, parents first. The tree must not change meanwhile.
func (n *Node) subtree(yield func(*Node) bool) {
	for d := n; d != nil && yield(d); {
		d = d.following(n)
	}
}

// following returns the node after n in a walk of root's subtree, or nil.
func (n *Node) following(root *Node) *Node {
	if n.first != nil {
		return n.first
	}
	return n.skipping(root)
}

// skipping is following, but passes over n's descendants.
func (n *Node) skipping(root *Node) *Node {
	for ; n != root; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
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
