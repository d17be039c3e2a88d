package facet

// AddChildren takes nodes from wherever they are and makes them the last children of n. They keep
// their local transforms. It panics if one is nil, a scene's root, n itself or an ancestor of n.
func (n *Node) AddChildren(children ...INode) {
	for _, child := range children {
		c := n.checkChild(child)
		c.setOuter(child)
		n.adopt(c, nil)
		logEdit("node added", c, "parent", n)
	}
}

// checked returns the Node inside a value that a user passed to one of n's methods.
func (n *Node) checked(other INode) *Node {
	if other == nil {
		misuse("node %q was given a nil node", n.name)
	}
	inner := other.base()
	if inner == nil || inner.kind == nil || inner.kind.base() != inner {
		misuse("node %q was given a node that did not come from a constructor, or was copied; embed a pointer", n.name)
	}
	return inner
}

func (n *Node) checkChild(child INode) *Node {
	c := n.checked(child)
	switch {
	case c.isSceneRoot():
		misuse("the root of scene %q cannot become a child", c.scene.Name)
	case c == n || c.first != nil && n.IsDescendantOf(c):
		misuse("node %q cannot be its own ancestor", c.name)
	}
	return c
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
	if parent := n.parent; parent != nil {
		n.unlink()
		n.setScene(nil)
		logEdit("node removed", n, "parent", parent)
	}
}

// Reparent makes the node the last child of parent, or unparents it if that is nil. It keeps its
// world transform, less any shear, if keepWorldTransform is true, and otherwise its local one.
func (n *Node) Reparent(parent INode, keepWorldTransform bool) {
	if keepWorldTransform {
		// Its own scale is kept apart, as a matrix does not tell which axes are flipped, or how flat ones are turned.
		at, own := n.position, n.scale
		rest := n.LocalRotation().Mult(NewMatrix4Translate(at.X, at.Y, at.Z)).Mult(n.parentTransform())
		defer func() {
			n.SetWorldTransform(rest)
			n.SetLocalScaleVec(n.scale.Mult(own))
		}()
	}
	if parent == nil {
		n.Unparent()
	} else {
		n.checked(parent).AddChildren(n)
	}
}

// ReindexChild moves a child to that place among its siblings, or to the nearer end if there is no
// such place. It does nothing to a node that is not a child of n.
func (n *Node) ReindexChild(child INode, index int) {
	c := n.checked(child)
	if c.parent != n {
		return
	}
	c.unlink()
	before := n.first
	for ; before != nil && index > 0; index-- {
		before = before.next
	}
	n.link(c, before)
	logEdit("node reordered", c, "parent", n)
}

// ReplaceWith puts another node in this one's place.
//
// If replacement is a game's struct that embeds this very node, all that changes is that the tree
// hands back the struct from now on. Any other node takes over the place among the siblings, the name,
// the local transform, the children, the properties that it lacks, the animation player if it has
// none, and the part that this node plays in animations.
// This node is then left with no parent and no children.
func (n *Node) ReplaceWith(replacement INode) {
	r := n.checked(replacement)
	if r != n {
		if n.isSceneRoot() || r.isSceneRoot() || n.IsDescendantOf(r) {
			misuse("node %q cannot be replaced with %q: a scene's root stays, and so does an ancestor", n.name, r.name)
		}
		r.Unparent()
		r.inherit(n)
		n.vacateFor(r)
	}
	r.setOuter(replacement)
	logEdit("node replaced", r, "was", n)
}

func (n *Node) inherit(old *Node) {
	n.name = old.name
	n.trs = old.trs
	n.initialWorld = old.initialWorld
	n.library = old.library
	n.source = old.source
	n.bone = old.bone
	n.transformChanged()
	if old.cold != nil && old.cold.player != nil && n.ensureCold().player == nil {
		n.cold.player = old.cold.player
		old.cold.player = nil
		n.cold.player.root = n
	}
	for name, property := range old.properties.Clone().byName {
		if !n.properties.Has(name) {
			n.properties.Add(name).Set(property.value)
		}
	}
}

// vacateFor gives n's parent and children to an heir, and the links that lead to n from its tree.
func (n *Node) vacateFor(heir *Node) {
	if n.parent != nil {
		n.parent.adopt(heir, n)
	}
	for n.first != nil {
		heir.adopt(n.first, nil)
	}
	n.unlink()
	n.setScene(nil)
	// A grid's links run both ways, so they are found with no search of the tree.
	if p, ok := n.kind.(*GridPoint); ok && heir.Type() == NodeTypeGridPoint {
		handOverLinks([]*GridPoint{p}, remap{n: heir})
	}
	if !n.linkedTo {
		return
	}
	top := heir
	for heir.linkedTo = true; top.parent != nil; {
		top = top.parent
	}
	top.relinkTree(remap{n: heir})
}

// adopt moves a node from anywhere to be a child of n, before another child or else last.
func (n *Node) adopt(child, before *Node) {
	child.unlink()
	n.link(child, before)
	child.setScene(n.scene)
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
	child.transformChanged()
	n.tellWatchers(child, arrived)
}

func (n *Node) unlink() {
	if n.parent == nil {
		return
	}
	n.parent.tellWatchers(n, departed)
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
	n.parent = nil
	n.previous = nil
	n.next = nil
	n.transformChanged()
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
		d.scene = s
		if s != nil {
			d.serial = s.joined
			s.joined++
			d.kind.enter(s)
		}
	}
}
