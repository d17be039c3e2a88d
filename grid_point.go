package facet

import "slices"

// A GridPoint is a place in a [Grid], with links to others. Its clone keeps the links that lead to
// points cloned with it, and drops the rest. A GridPoint that takes its place through ReplaceWith
// takes its links too.
type GridPoint struct {
	Node
	connections []*GridConnection
}

// A GridConnection is one direction of a link between two points. The two directions are independent.
type GridConnection struct {
	Passable bool // A route may take it. True at first.

	// Cost is what a route pays on top of the link's length in the world. A negative one counts as
	// zero, unless [Grid.AllowDiscounts] is set. NaN and +Inf bar the way.
	Cost float32

	from, to *Node // Both are GridPoints.
}

// To returns the point that the connection leads to.
func (c *GridConnection) To() *GridPoint { return c.to.kind.(*GridPoint) }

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

// relink joins a fresh clone to the points that were cloned with it.
func (p *GridPoint) relink(to remap) {
	if isClone := len(p.connections) > 0 && p.connections[0].from != &p.Node; isClone {
		p.connections = slices.DeleteFunc(p.connections, func(c *GridConnection) bool {
			c.from, c.to = &p.Node, to[c.to]
			return c.to == nil
		})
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

func (p *GridPoint) closestOnLinks(position Vector3) Vector3 {
	here := p.WorldPosition()
	best := here
	for _, neighbour := range p.neighbours {
		if on := closestOnEdge(position, here, neighbour.WorldPosition()); on.DistanceSquared(position) < best.DistanceSquared(position) {
			best = on
		}
	}
	return best
}

// grid returns the grid that the point is in, or nil. So does a nil point.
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
	link := [2]GridConnection{{Passable: true, from: &p.Node, to: &other.Node}, {Passable: true, from: &other.Node, to: &p.Node}}
	p.connections, other.connections = append(p.connections, &link[0]), append(other.connections, &link[1])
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
		p, other = other, p // Linking many points to one hub stays linear.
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
