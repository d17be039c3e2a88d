package facet

// A Cloner is a game's own struct that embeds a node and survives [Node.Clone] and [Scene.Clone].
// Without this method, its copy is the plain node that it embeds.
type Cloner interface {
	// CloneAround returns a new struct that embeds node, which is the copy of the one that the
	// receiver embeds and has the same type. The copied tree is complete by then.
	CloneAround(node INode) INode
}

// Clone returns a copy of the node and its descendants, with no parent. Links among them, such as an
// animation's to its targets, join the copies. Data, materials, textures, animations and meshes that
// are not Unique are shared. A camera's picture is not copied.
func (n *Node) Clone() INode {
	clone := n.cloneTree()
	n.wrapClones(clone)
	return clone.self
}

// cloneTree copies a subtree, but not the game's structs around its nodes. It writes nothing to the original.
func (n *Node) cloneTree() *Node {
	root := n.cloneAlone()
	for from, to := n, root; ; {
		next := from.following(n)
		if next == nil {
			break
		}
		for ; from != next.parent; from = from.parent {
			to = to.parent
		}
		to.link(next.cloneAlone(), nil)
		from, to = next, to.last
	}
	copyOf := counterparts(n, root)
	for d := range root.subtree {
		d.relinkAll(copyOf)
		d.home = *d.placed()
	}
	return root
}

// cloneAlone copies one node. It starts from a copy of the whole struct and resets what ties that to
// a tree, so a field that is added later cannot be forgotten.
func (n *Node) cloneAlone() *Node {
	k := n.kind.duplicate()
	c := k.base()
	c.kind, c.self, c.ties, c.stale = k, k, ties{}, true
	c.properties = n.properties.clone()
	if n.annex != nil {
		c.annex = &annex{data: n.annex.data, player: n.annex.player.cloneFor(c)}
	}
	return c
}

// shallow returns a copy of a kind's struct.
func shallow[T any](original *T) *T {
	clone := *original
	return &clone
}

// A remap gives the node that a link to some node should now lead to. Nil stays nil.
type remap func(*Node) *Node

// pairs yields the nodes of two trees of one shape, side by side.
func pairs(a, b *Node) func(yield func(*Node, *Node) bool) {
	return func(yield func(*Node, *Node) bool) {
		for x, y := a, b; x != nil && yield(x, y); {
			x, y = x.following(a), y.following(b)
		}
	}
}

// counterparts maps the nodes of a tree to those of its copy, and any other node to itself. Most
// trees hold no links, so the table is made on first use.
func counterparts(original, clone *Node) remap {
	var table map[*Node]*Node
	return func(n *Node) *Node {
		if table == nil {
			table = map[*Node]*Node{}
			for from, to := range pairs(original, clone) {
				table[from] = to
			}
		}
		if to, inside := table[n]; inside {
			return to
		}
		return n
	}
}

func (n *Node) relinkAll(to remap) {
	n.kind.relink(to)
	if n.annex != nil && n.annex.player != nil {
		n.annex.player.relink(to)
	}
}

// wrapClones lets the game's structs in n's subtree put copies of themselves around the clones.
func (n *Node) wrapClones(clone *Node) {
	var wrapped [][2]*Node // Listed first, since CloneAround may change either tree.
	for from, to := range pairs(n, clone) {
		if _, ok := from.self.(Cloner); ok {
			wrapped = append(wrapped, [2]*Node{from, to})
		}
	}
	for _, pair := range wrapped {
		from, to := pair[0], pair[1]
		outer := from.self.(Cloner).CloneAround(to.kind)
		if outer == nil || outer.base() != to {
			misuse("CloneAround of %T must return a struct that embeds its argument", from.self)
		}
		to.setOuter(outer)
	}
}

// Clone returns a copy of the scene, as [Node.Clone] makes of its root. It is how a level restarts.
func (s *Scene) Clone() *Scene {
	root := s.Root.base().cloneTree()
	clone := newSceneWithRoot(s.Name, root)
	clone.data, clone.properties = s.data, s.properties.clone()
	s.Root.base().wrapClones(root)
	return clone
}

// Clone returns a copy of the material, which shares its textures.
func (m *Material) Clone() *Material {
	clone := shallow(m)
	clone.properties = m.properties.clone()
	return clone
}
