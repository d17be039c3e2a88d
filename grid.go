package facet

import (
	"math/rand/v2"
	"slices"
)

// A Grid is a network for finding routes. Its points are those of its children that are GridPoints.
// A point that leaves it, by Unparent for instance, leaves its routes and searches too.
//
// A point whose position is not finite is never the closest, the furthest, a random one or part
// of a route.
type Grid struct {
	Node

	// AllowDiscounts lets a negative [GridConnection.Cost] make a link cheaper than its length, down
	// to nothing. Distance then no longer guides a search, which so visits more points.
	AllowDiscounts bool

	cache *gridCache // Nil until it is first needed.
}

// A gridCache numbers a grid's points and finds them by place. It follows edits at the cost of what changed.
type gridCache struct {
	index   spatialIndex
	watcher *TreeWatcher
	search  gridSearch
}

// NewGrid returns a grid with no points.
func NewGrid(name string) *Grid {
	g := &Grid{}
	g.init(g, name)
	return g
}

func (g *Grid) nodeType() NodeType { return NodeTypeGrid }

func (g *Grid) duplicate() kind {
	clone := shallow(g)
	clone.cache = nil
	return clone
}

// Grids returns the results that are grids.
func (f NodeFilter) Grids() []*Grid { return resultsAs[*Grid](f) }

// numbered returns the cache, with a slot in its index for each point and for nothing else.
func (g *Grid) numbered() *gridCache {
	if g.cache == nil {
		g.cache = &gridCache{watcher: NewTreeWatcher(g, nil)}
	}
	x := &g.cache.index
	w := g.cache.watcher
	for _, n := range w.order { // Update would hide a descendant that became a child.
		if belongs := n.Type() == NodeTypeGridPoint && n.parent == &g.Node; belongs && n.index != x {
			if n.index != nil { // Its last grid has yet to notice that it left.
				n.index.remove(n)
			}
			x.add(n)
		} else if !belongs && n.index == x {
			x.remove(n)
		}
	}
	w.order, w.pending = nil, nil
	if len(x.free) > 3*x.len() {
		g.cache.renumber()
	}
	return g.cache
}

// renumber closes up the slots, so that points which have left cost neither memory nor time.
func (c *gridCache) renumber() {
	points := c.index.nodes
	c.index = spatialIndex{}
	c.search = gridSearch{}
	for _, n := range points {
		if n != nil {
			c.index.add(n)
		}
	}
}

// indexed returns the index, ready for a query.
func (g *Grid) indexed() *spatialIndex {
	x := &g.numbered().index
	for _, slot := range x.changed { // Not those that the loop adds: they have not moved.
		if n := x.nodes[slot]; n != nil {
			for _, neighbour := range n.kind.(*GridPoint).neighbours {
				neighbour.boundsChanged()
			}
		}
	}
	x.update()
	return x
}

func (g *Grid) eachPoint(yield func(*GridPoint) bool) {
	for child := g.first; child != nil; child = child.next {
		if p, ok := child.kind.(*GridPoint); ok && !yield(p) {
			return
		}
	}
}

// Points returns a new slice of the grid's points, in the order of its children.
func (g *Grid) Points() []*GridPoint { return slices.Collect(g.eachPoint) }

// closest returns the point whose place, as the function gives it, is nearest to a position, or nil.
func (g *Grid) closest(position Vector3, place func(p *GridPoint) Vector3) *GridPoint {
	x := g.indexed()
	slot := x.tree.Closest(position, func(slot int32) float32 {
		return place(x.nodes[slot].kind.(*GridPoint)).DistanceSquared(position)
	})
	if slot < 0 {
		return nil
	}
	return x.nodes[slot].kind.(*GridPoint)
}

// ClosestGridPoint returns the point nearest to a position in the world. It returns nil if there are
// no points, or if position is not finite.
func (g *Grid) ClosestGridPoint(position Vector3) *GridPoint {
	return g.closest(position, (*GridPoint).WorldPosition)
}

// ClosestPositionOnGrid returns the nearest place on any point or link, passable or not, in the world.
// With no points it returns position. It panics if that is not finite.
func (g *Grid) ClosestPositionOnGrid(position Vector3) Vector3 {
	place := func(p *GridPoint) Vector3 { return p.closestOnLinks(position) }
	if p := g.closest(checkedPosition(position), place); p != nil {
		return place(p)
	}
	return position
}

// FurthestGridPoint is the opposite of ClosestGridPoint. It looks at every point.
func (g *Grid) FurthestGridPoint(position Vector3) (furthest *GridPoint) {
	most := float32(-1)
	for p := range g.eachPoint {
		if offset := p.WorldPosition().Sub(position); offset.IsFinite() && offset.MagnitudeSquared() > most {
			furthest = p
			most = offset.MagnitudeSquared()
		}
	}
	return furthest
}

// RandomPoint returns any of the points with equal chance, or nil if there are none. It panics if
// source is nil.
func (g *Grid) RandomPoint(source rand.Source) *GridPoint {
	if source == nil {
		misuse("grid %q needs a source of chance, such as rand.NewPCG(1, 2)", g.name)
	}
	const tries = 32 // A quarter of the slots or more have points, so this many seldom fail.
	x := &g.numbered().index
	random := rand.New(source)
	for i := 0; i < tries && x.len() > 0; i++ {
		if n := x.nodes[random.IntN(len(x.nodes))]; n != nil && n.WorldPosition().IsFinite() {
			return n.kind.(*GridPoint)
		}
	}
	if points := slices.DeleteFunc(g.Points(), func(p *GridPoint) bool { return !p.WorldPosition().IsFinite() }); len(points) > 0 {
		return points[random.IntN(len(points))]
	}
	return nil
}
