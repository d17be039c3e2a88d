package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// combineMargin is how near two points must be for Combine to take them as one, in the world.
const combineMargin = 0.001

// Combine moves the children of other grids into this one, where they stand in the world, and
// unparents those grids. It then merges the points that are within 0.001 of each other. Nil grids
// and this one are passed over. It panics if one is an ancestor of this one.
func (g *Grid) Combine(others ...*Grid) {
	for _, other := range others {
		if other != nil && g.IsDescendantOf(other) {
			misuse("grid %q cannot take in %q, which is above it in the tree", g.name, other.name)
		}
	}
	for _, other := range others {
		if other != nil && other != g {
			other.giveChildrenTo(&g.Node)
			other.Unparent()
		}
	}
	g.MergeDuplicatePoints(combineMargin)
}

// giveChildrenTo moves n's children to another parent, where they stand in the world.
func (n *Node) giveChildrenTo(parent *Node) {
	for n.first != nil {
		n.first.Reparent(parent, true)
	}
}

// MergeDuplicatePoints lets each point in turn absorb the later ones within margin of it, in the
// world. It takes their links and their children, and they leave the grid. Where two connections come
// to join the same points, the passable one stays, and then the cheaper. It panics if margin is
// negative or not finite.
func (g *Grid) MergeDuplicatePoints(margin float32) {
	if margin < 0 || !(Vector3{X: margin}).IsFinite() {
		misuse("grid %q cannot merge points within a margin of %v", g.name, margin)
	}
	absorbed, heirs := findDuplicates(g.Points(), margin)
	handOverLinks(absorbed, heirs)
	for _, p := range absorbed {
		p.giveChildrenTo(heirs[&p.Node])
		p.Unparent()
	}
}

// findDuplicates returns the points to absorb, and the heir of each. Only survivors search, and they
// are a margin apart, so a point is met just a few times however many coincide.
func findDuplicates(points []*GridPoint, margin float32) (absorbed []*GridPoint, heirs remap) {
	boxAround := func(p *GridPoint, reach float32) Box {
		return space.BoxAround(p.WorldPosition(), reach)
	}
	entries := make([]bvh.Entry, len(points))
	for i, p := range points {
		entries[i] = bvh.Entry{ID: int32(i), Box: boxAround(p, 0)}
	}
	var tree bvh.Tree
	tree.Update(entries)

	var near []int32
	heirs = remap{}
	for i, p := range points {
		if heirs[&p.Node] != nil {
			continue
		}
		box := boxAround(p, margin)
		near = tree.AppendOverlapping(near[:0], &box)
		for _, j := range near {
			if q := points[j]; int(j) > i && heirs[&q.Node] == nil && p.DistanceTo(q) <= margin {
				absorbed = append(absorbed, q)
				heirs[&q.Node] = &p.Node
			}
		}
	}
	return absorbed, heirs
}

// handOverLinks gives the links of some points to their heirs, which are GridPoints and stay. It
// tidies each point once, at the end, so the time follows the number of links.
func handOverLinks(leaving []*GridPoint, heirs remap) {
	untidy := map[*Node]bool{}
	for _, p := range leaving {
		heir := heirs[&p.Node].kind.(*GridPoint)
		untidy[&heir.Node] = true
		for _, c := range p.connections {
			c.from = &heir.Node
			untidy[c.to] = true
		}
		heir.connections = append(heir.connections, p.connections...)
		p.connections = nil
	}
	for n := range untidy {
		n.kind.(*GridPoint).redirect(heirs)
	}
}

// redirect leads the point's connections to heirs, and keeps the best to each point but itself.
func (p *GridPoint) redirect(heirs remap) {
	best := map[*Node]*GridConnection{}
	for _, c := range p.connections {
		c.to = heirs.of(c.to)
		if rival := best[c.to]; rival == nil || c.open() && (!rival.open() || c.Cost < rival.Cost) {
			best[c.to] = c
		}
	}
	p.connections = slices.DeleteFunc(p.connections, func(c *GridConnection) bool { return c.to == &p.Node || best[c.to] != c })
	p.boundsChanged()
}
