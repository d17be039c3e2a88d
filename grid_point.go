package facet

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/navgrid"
	"github.com/facet3d/facet/internal/polyline"
)

// A GridPoint is a waypoint of a [Grid], with links to others. Its clone keeps the links that lead to
// points cloned with it, and drops the rest. A GridPoint that replaces it through ReplaceWith
// takes its links too.
type GridPoint struct {
	Node
	connections []*GridConnection
}

// A GridConnection is one direction of a link between two points. The two directions are independent.
type GridConnection struct {
	Passable bool // A route may take it. True by default.

	// Cost is what a route pays on top of the link's length in the world. A negative one counts as
	// zero, unless [Grid.AllowDiscounts] is set. NaN and +Inf block it.
	Cost float32

	to      *Node           // A GridPoint.
	reverse *GridConnection // The other direction, which is the link's back reference.
}

// To returns the point that the connection leads to.
func (c *GridConnection) To() *GridPoint { return c.to.kind.(*GridPoint) }

// traversable reports whether a route may take the connection.
func (c *GridConnection) traversable() bool { return c.Passable && c.Cost <= math.MaxFloat32 }

// NewGridPoint returns a point with no links. Add it to a grid with AddChildren.
func NewGridPoint(name string) *GridPoint {
	p := &GridPoint{}
	p.init(p, name)
	return p
}

func (p *GridPoint) nodeType() NodeType { return NodeTypeGridPoint }

func (p *GridPoint) duplicate() kind {
	clone := shallow(p)
	clone.connections = slices.Clone(p.connections)
	for i, c := range p.connections {
		clone.connections[i] = shallow(c)
	}
	return clone
}

func (p *GridPoint) relink(to remap) {
	degree := len(p.connections)
	p.connections = slices.DeleteFunc(p.connections, func(c *GridConnection) bool { return to[c.to] == nil })
	for _, c := range p.connections {
		c.to = to[c.to]
		// The end with more links pairs the two directions, since it has the shorter list to search.
		if others := c.To().connections; len(others) <= degree {
			back := slices.IndexFunc(others, func(r *GridConnection) bool { return r.to == &p.Node || r.to == c.reverse.to })
			c.pairWith(others[back])
		}
	}
}

func (c *GridConnection) pairWith(reverse *GridConnection) {
	c.reverse = reverse
	reverse.reverse = c
}

// passLinksTo also hands the point's connections to a replacement that is a point.
func (p *GridPoint) passLinksTo(replacement *Node) {
	p.Node.passLinksTo(replacement)
	if heir, ok := replacement.kind.(*GridPoint); ok {
		hadLinks := len(heir.connections) > 0
		heir.takeConnections(p)
		if hadLinks {
			dropRedundantLinks(heir)
		}
	}
}

// leave takes a point that has left its grid out of that grid's index, which would keep the grid alive.
func (p *GridPoint) leave(*Scene) {
	if g := p.grid(); p.index != nil && (g == nil || g.cache == nil || p.index != &g.cache.index) {
		p.index.remove(&p.Node)
	}
}

// worldBounds holds the point and its own half of each link.
func (p *GridPoint) worldBounds() Box {
	here := p.WorldPosition()
	box := Box{Min: here, Max: here}
	for _, neighbour := range p.neighbours {
		if there := neighbour.WorldPosition(); there.IsFinite() {
			box = box.Include(here.Lerp(there, 0.5))
		}
	}
	return box
}

// neighbours yields the connections that stay within the point's grid, and where they lead.
func (p *GridPoint) neighbours(yield func(*GridConnection, *Node) bool) {
	for _, c := range p.connections {
		if c.to.parent == p.parent && !yield(c, c.to) {
			return
		}
	}
}

// closestOnLinks returns the nearest position on the point or any of its links.
func (p *GridPoint) closestOnLinks(position Vector3) Vector3 {
	here := p.WorldPosition()
	best := here
	for _, neighbour := range p.neighbours {
		candidate := polyline.ClosestOnSegment(position, here, neighbour.WorldPosition())
		if candidate.DistanceSquared(position) < best.DistanceSquared(position) {
			best = candidate
		}
	}
	return best
}

// grid returns the grid that the point is in, or nil if it is in none or is nil.
func (p *GridPoint) grid() (g *Grid) {
	if p != nil && p.parent != nil {
		g, _ = p.parent.kind.(*Grid)
	}
	return g
}

// Connect links two points both ways, passable and at no extra cost. It does nothing if they are
// linked already, or are the same point. It panics if other is nil.
func (p *GridPoint) Connect(other *GridPoint) {
	if other == nil {
		misuse("grid point %q cannot be connected to nil", p.name)
	}
	if other == p || p.IsConnected(other) {
		return
	}
	link := [2]GridConnection{{Passable: true, to: &other.Node}, {Passable: true, to: &p.Node}}
	link[0].pairWith(&link[1])
	p.linkedTo = true
	other.linkedTo = true
	p.connections = append(p.connections, &link[0])
	other.connections = append(other.connections, &link[1])
	p.boundsChanged()
	other.boundsChanged()
}

// Disconnect removes the link between two points, both ways, if there is one.
func (p *GridPoint) Disconnect(other *GridPoint) {
	if other != nil {
		p.dropConnection(other)
		other.dropConnection(p)
	}
}

func (p *GridPoint) dropConnection(to *GridPoint) {
	p.connections = slices.DeleteFunc(p.connections, func(c *GridConnection) bool { return c.to == &to.Node })
}

// IsConnected reports whether two points are linked, passably or not.
func (p *GridPoint) IsConnected(other *GridPoint) bool {
	if other != nil && len(other.connections) < len(p.connections) {
		p, other = other, p // Search the shorter list, so that linking many points to one hub takes linear time.
	}
	return p.Connection(other) != nil
}

// Connection returns the direction of a link that leads from this point to another, or nil.
func (p *GridPoint) Connection(to *GridPoint) *GridConnection {
	for _, c := range p.connections {
		if to != nil && c.to == &to.Node {
			return c
		}
	}
	return nil
}

// Connections returns a new slice of the connections that lead from the point.
func (p *GridPoint) Connections() []*GridConnection { return slices.Clone(p.connections) }

// takeConnections moves another point's links to p. That may leave self-loops and parallel links.
func (p *GridPoint) takeConnections(from *GridPoint) {
	for _, c := range from.connections {
		c.reverse.to = &p.Node
		c.to.boundsChanged()
	}
	p.connections = append(p.connections, from.connections...)
	from.connections = nil
	p.linkedTo = true
	p.boundsChanged()
}

// dropRedundantLinks drops the self-loops of some points. Of parallel links it keeps, in each
// direction, the traversable connection and then the cheaper. Each list of connections is filtered
// once, so the time is linear in the number of links.
func dropRedundantLinks(points ...*GridPoint) {
	affected := map[*GridPoint]bool{}
	best := map[[2]*Node]*GridConnection{} // By its two ends.
	for _, p := range points {
		affected[p] = true
	}
	for p := range maps.Clone(affected) {
		for _, c := range p.connections {
			affected[c.To()] = true
		}
	}
	for p := range affected {
		for _, c := range p.connections {
			ends := [2]*Node{&p.Node, c.to}
			if other := best[ends]; other == nil || c.traversable() && (!other.traversable() || c.Cost < other.Cost) {
				best[ends] = c
			}
		}
	}
	for p := range affected {
		p.connections = slices.DeleteFunc(p.connections, func(c *GridConnection) bool {
			return c.to == &p.Node || best[[2]*Node{&p.Node, c.to}] != c
		})
		for _, c := range p.connections {
			c.reverse = cmp.Or(best[[2]*Node{c.to, &p.Node}], c.reverse)
		}
	}
}

// A GridPath is a route through a grid. A nil one has no points.
type GridPath struct {
	GridPoints []*GridPoint // From the start to the end, with both.
	Cost       float32      // Its length plus the extra costs of its links, when it was found.
}

func (p *GridPath) trace(line *polyline.Line) {
	line.Reset()
	if p != nil {
		for _, point := range p.GridPoints {
			line.Add(point.WorldPosition())
		}
	}
}

func (p *GridPath) traced() *polyline.Line {
	line := &polyline.Line{}
	p.trace(line)
	return line
}

// Points returns a new slice of where the route's points now are in the world.
func (p *GridPath) Points() []Vector3 { return p.traced().Points() }

// Length returns the route's length in the world, without extra costs.
func (p *GridPath) Length() float32 { return float32(p.traced().Length()) }

// HopCount returns the number of links that the route takes.
func (p *GridPath) HopCount() int { return p.traced().Segments() }

// PathTo returns the cheapest route from this point to a goal, by length plus extra costs, found by
// A*. It returns nil if there is none, if the two are not in one grid, or if either is nil.
func (p *GridPoint) PathTo(goal *GridPoint) *GridPath {
	if g := p.grid(); g != nil && g == goal.grid() && g.search(p, goal) == goal {
		return g.routeTo(goal)
	}
	return nil
}

// PathToward is PathTo, but if the goal is cut off or outside the grid, it returns the route to the
// reachable point that is nearest to it. That may be this one. It returns nil if this point is in
// no grid, or if either is nil.
func (p *GridPoint) PathToward(goal *GridPoint) *GridPath {
	if g := p.grid(); g != nil && goal != nil {
		if end := g.search(p, goal); end != nil {
			return g.routeTo(end)
		}
	}
	return nil
}

// search runs A*, and returns the goal, or else the reachable point nearest to it, or nil.
func (g *Grid) search(start, goal *GridPoint) *GridPoint {
	c := g.syncedCache()
	query := navgrid.Query{Start: start.slot, Goal: g.slotOf(goal), Target: goal.WorldPosition(), Discounts: g.AllowDiscounts}
	if end := c.search.AStar(c, query); end != navgrid.None {
		return c.point(end)
	}
	return nil
}

// slotOf returns a point's slot in the synced cache, or navgrid.None if it is nil or not in the grid.
func (g *Grid) slotOf(p *GridPoint) int32 {
	if p.grid() != g {
		return navgrid.None
	}
	return p.slot
}

// routeTo returns the route that the last search found to a point.
func (g *Grid) routeTo(end *GridPoint) *GridPath {
	c := g.cache
	route := &GridPath{Cost: float32(c.search.Cost(end.slot))}
	for slot := end.slot; slot != navgrid.None; slot = c.search.Parent(slot) {
		route.GridPoints = append(route.GridPoints, c.point(slot))
	}
	slices.Reverse(route.GridPoints)
	return route
}

// A HopCount is the least number of links between two points.
type HopCount struct {
	Start       *GridPoint
	Destination *GridPoint // Nil if the target has no closest point.
	HopCount    int        // −1 if there is no route.
}

// HopCounts counts the passable links from a point to the closest point to each target in the world,
// in one breadth-first search. The fewest come first, and those with no route last.
func (g *Grid) HopCounts(from *GridPoint, targets ...Vector3) []HopCount {
	counts := make([]HopCount, len(targets))
	hops := map[int32]int{}
	for i, target := range targets {
		counts[i] = HopCount{Start: from, Destination: g.ClosestGridPoint(target)}
		hops[g.slotOf(counts[i].Destination)] = -1
	}
	if from.grid() == g && from.WorldPosition().IsFinite() {
		c := g.syncedCache()
		c.search.CountHops(c, from.slot, hops)
	}
	for i := range counts {
		counts[i].HopCount = hops[g.slotOf(counts[i].Destination)]
	}
	// As an unsigned number, −1 sorts last.
	slices.SortStableFunc(counts, func(a, b HopCount) int { return cmp.Compare(uint(a.HopCount), uint(b.HopCount)) })
	return counts
}
