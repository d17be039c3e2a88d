package facet

import (
	"cmp"
	"math"
	"slices"
	"weak"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A RenderGroup has the drawn nodes below it share one test against the view, and can choose among
// levels of detail. Hiding the group, or masking it out, hides them all. Lights and other nodes that
// are not drawn take no notice of it.
//
// When one of its nodes changes it measures them all again, so it is for the parts of one thing.
// In the template of an [Instances] node, each copy chooses its own level.
type RenderGroup struct {
	Node
	levels []detailLevel // From the finest down.
	drawn  membership
}

type detailLevel struct {
	root    *Node // A child of the group.
	minSize float32
}

// A membership is what a group found below it when it last took its bounds.
type membership struct {
	nodes  []*Node // Those of each level in turn, and then those of none.
	ends   []int   // Where each level's end.
	sphere space.Sphere
	key    weak.Pointer[RenderGroup]
}

// A drawable is a kind that goes in a scene's index of what is drawn.
type drawable interface {
	boundingSphere() space.Sphere // In the world. Asked only straight after worldBounds.
}

// NewRenderGroup returns a group with no children and no levels.
func NewRenderGroup(name string) *RenderGroup {
	g := &RenderGroup{}
	g.init(g, name)
	return g
}

// AddLevel makes a node a child of the group, and with its descendants a level of detail, until it is
// unparented. Given a level again, it changes its size.
//
// A camera draws the level with the greatest minSize that the group reaches, or none if it is smaller
// than them all. Its size is the diameter of a ball around all that is in it, as a share of the
// picture's height. Once drawn, a level stays until the size is a tenth outside its range, so it does not
// flicker. Children that are not levels are drawn at any size.
func (g *RenderGroup) AddLevel(level INode, minSize float32) {
	if !(0 <= minSize && minSize <= math.MaxFloat32) {
		misuse("%v: a level for sizes from %v: that must be 0 or more", g, minSize)
	}
	root := g.checked(level)
	g.AddChildren(level)
	root.linkedTo = true
	g.levels = slices.DeleteFunc(g.levels, func(l detailLevel) bool { return l.root == root })
	g.levels = append(g.levels, detailLevel{root, minSize})
	slices.SortStableFunc(g.levels, func(a, b detailLevel) int { return cmp.Compare(b.minSize, a.minSize) })
	g.boundsChanged()
}

func (g *RenderGroup) nodeType() NodeType           { return NodeTypeRenderGroup }
func (g *RenderGroup) boundingSphere() space.Sphere { return g.drawn.sphere }

func (g *RenderGroup) enter(s *Scene) {
	s.drawables.add(&g.Node)
	s.drawables.groups++
}

func (g *RenderGroup) leave(s *Scene) {
	s.drawables.remove(&g.Node)
	s.drawables.groups--
	g.drawn = membership{}
}

func (g *RenderGroup) duplicate() kind {
	clone := shallow(g)
	clone.levels = slices.Clone(g.levels)
	clone.drawn = membership{}
	return clone
}

func (g *RenderGroup) relink(to remap) {
	for i := range g.levels {
		g.levels[i].root = to.of(g.levels[i].root)
	}
	g.boundsChanged()
}

// worldBounds also lists the members, for collect to find.
func (g *RenderGroup) worldBounds() Box {
	g.listMembers()
	box := geom.EmptyBox()
	for _, n := range g.drawn.nodes {
		if own := n.kind.worldBounds(); own == infiniteBounds() || own.Size().IsFinite() {
			box = box.Union(own)
			g.drawn.sphere = g.drawn.sphere.Union(n.kind.(drawable).boundingSphere())
		}
	}
	return box
}

func (g *RenderGroup) listMembers() {
	m := &g.drawn
	if m.key == (weak.Pointer[RenderGroup]{}) {
		m.key = weak.Make(g)
	}
	clear(m.nodes)
	m.nodes = m.nodes[:0]
	m.ends = m.ends[:0]
	m.sphere = space.Sphere{}
	enrol := func(root *Node) {
		for n := range root.drawables {
			m.nodes = append(m.nodes, n)
		}
	}
	g.levels = slices.DeleteFunc(g.levels, func(l detailLevel) bool { return l.root.parent != &g.Node })
	for _, level := range g.levels {
		enrol(level.root)
		m.ends = append(m.ends, len(m.nodes))
	}
	for child := g.first; child != nil; child = child.next {
		if !slices.ContainsFunc(g.levels, func(l detailLevel) bool { return l.root == child }) {
			enrol(child)
		}
	}
}

func (g *RenderGroup) collect(c *collector) {
	outer := c.within.order
	c.within.order = cmp.Or(g.order, outer)
	chosen, start := g.level(c), 0
	for level, end := range g.drawn.ends {
		if level == chosen {
			c.addEach(g.drawn.nodes[start:end])
		}
		start = end
	}
	c.addEach(g.drawn.nodes[start:])
	c.within.order = outer
}

func (c *collector) addEach(nodes []*Node) {
	for _, n := range nodes {
		c.add(n)
	}
}

// addTree adds what is in view of a subtree, which need not be in any index.
func (c *collector) addTree(root *Node) {
	bySector := c.sectors.sectors != nil && root.scene == c.scene
	for n := range root.drawables {
		if bySector && c.sectors.hides(n) {
			continue
		}
		if box := n.kind.worldBounds(); box == infiniteBounds() || c.frustum.IntersectsBox(&box) {
			c.add(n)
		}
	}
}

// drawables yields the drawn nodes of n's subtree, but not those that a group in it stands for.
func (n *Node) drawables(yield func(*Node) bool) {
	for d := n; d != nil; {
		if _, drawn := d.kind.(drawable); drawn && !yield(d) {
			return
		}
		if _, group := d.kind.(*RenderGroup); group {
			d = d.nextSkippingChildren(n)
		} else {
			d = d.nextPreorder(n)
		}
	}
}

// head returns the outermost group that stands for n, or nil.
func (n *Node) head() (head *Node) {
	if _, drawn := n.kind.(drawable); !drawn {
		return nil
	}
	for above := n.parent; above != nil; above = above.parent {
		if _, group := above.kind.(*RenderGroup); group {
			head = above
		}
	}
	return head
}
