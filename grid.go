package facet

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/facet3d/facet/internal/navgrid"
)

// A Grid is a waypoint graph for pathfinding. Its points are those of its children that are GridPoints.
// A point that leaves it, by Unparent for instance, leaves its routes and searches too.
//
// A point whose position is not finite is never the closest, the furthest, a random one or part
// of a route.
type Grid struct {
	Node

	// AllowDiscounts lets a negative [GridConnection.Cost] make a link cheaper than its length, down
	// to nothing. Searches then use Dijkstra's algorithm in place of A*, and visit more points.
	AllowDiscounts bool

	cache *gridCache // Nil until it is first needed.
}

// A gridCache is a spatial index of a grid's points, which is updated incrementally. It is also a
// [navgrid.Graph], whose nodes are the index's slots.
type gridCache struct {
	index   spatialIndex
	watcher *TreeWatcher
	search  navgrid.Search
}

func (c *gridCache) point(slot int32) *GridPoint { return c.index.nodes[slot].kind.(*GridPoint) }

func (c *gridCache) Len() int { return len(c.index.nodes) }

func (c *gridCache) Position(slot int32) Vector3 { return c.index.nodes[slot].WorldPosition() }

// cachedGridPoints is about as many points as fit in a second-level cache, where prefetching only costs.
const cachedGridPoints = 1024

func (c *gridCache) AppendEdges(dst []navgrid.Edge, slot int32) []navgrid.Edge {
	for connection, neighbour := range c.point(slot).neighbours {
		if connection.traversable() {
			if c.Len() > cachedGridPoints {
				neighbour.prefetch() // The search is about to ask for its position.
			}
			dst = append(dst, navgrid.Edge{To: neighbour.slot, ExtraCost: connection.Cost})
		}
	}
	return dst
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

// syncedCache returns the cache, with a slot in its index for each point and for nothing else.
func (g *Grid) syncedCache() *gridCache {
	if g.cache == nil {
		g.cache = &gridCache{watcher: NewTreeWatcher(g, nil)}
	}
	x := &g.cache.index
	w := g.cache.watcher
	for _, n := range w.order { // Not through w.Update, which would not report a descendant that became a child.
		isPoint := n.Type() == NodeTypeGridPoint && n.parent == &g.Node
		switch {
		case isPoint && n.index != x:
			if n.index != nil { // Its last grid has yet to notice that it left.
				n.index.remove(n)
			}
			x.add(n)
		case !isPoint && n.index == x:
			x.remove(n)
		}
	}
	w.order = nil
	w.pending = nil
	if len(x.free) > 3*x.len() {
		g.cache.compact()
	}
	return g.cache
}

// compact renumbers the slots without gaps, so that points which have left cost neither memory nor time.
func (c *gridCache) compact() {
	points := c.index.nodes
	c.index = spatialIndex{}
	c.search = navgrid.Search{}
	for _, n := range points {
		if n != nil {
			c.index.add(n)
		}
	}
}

// refitIndex returns the index, ready for a spatial query. A point's bounds reach half way along its
// links, so those of a moved point's neighbours are refitted too.
func (g *Grid) refitIndex() *spatialIndex {
	x := &g.syncedCache().index
	for _, slot := range x.changed { // The range leaves out the slots that the loop appends, which have not moved.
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

// closest returns the point p for which candidate(p) is nearest to a position, or nil. Each
// candidate must lie within its point's bounds.
func (g *Grid) closest(position Vector3, candidate func(p *GridPoint) Vector3) *GridPoint {
	x := g.refitIndex()
	slot := x.tree.Closest(position, func(slot int32) float32 {
		return candidate(g.cache.point(slot)).DistanceSquared(position)
	})
	if slot < 0 {
		return nil
	}
	return g.cache.point(slot)
}

// ClosestGridPoint returns the point nearest to a position in the world. It returns nil if there are
// no points, or if position is not finite.
func (g *Grid) ClosestGridPoint(position Vector3) *GridPoint {
	return g.closest(position, (*GridPoint).WorldPosition)
}

// ClosestPositionOnGrid returns the nearest position on any point or link, passable or not, in the world.
// With no points it returns position. It panics if that is not finite.
func (g *Grid) ClosestPositionOnGrid(position Vector3) Vector3 {
	onLinks := func(p *GridPoint) Vector3 { return p.closestOnLinks(position) }
	if p := g.closest(checkedPosition(position), onLinks); p != nil {
		return onLinks(p)
	}
	return position
}

// FurthestGridPoint is the opposite of ClosestGridPoint. It looks at every point.
func (g *Grid) FurthestGridPoint(position Vector3) (furthest *GridPoint) {
	maxDistance := float32(-1) // Squared.
	for p := range g.eachPoint {
		if offset := p.WorldPosition().Sub(position); offset.IsFinite() && offset.MagnitudeSquared() > maxDistance {
			furthest = p
			maxDistance = offset.MagnitudeSquared()
		}
	}
	return furthest
}

// RandomPoint returns one of the points, chosen uniformly, or nil if there are none. It panics if
// source is nil.
func (g *Grid) RandomPoint(source rand.Source) *GridPoint {
	if source == nil {
		misuse("grid %q needs a random source, such as rand.NewPCG(1, 2)", g.name)
	}
	// Rejection sampling. At least a quarter of the slots hold points, so it seldom falls back on the list.
	const tries = 32
	x := &g.syncedCache().index
	random := rand.New(source)
	for i := 0; i < tries && x.len() > 0; i++ {
		if n := x.nodes[random.IntN(len(x.nodes))]; n != nil && n.WorldPosition().IsFinite() {
			return n.kind.(*GridPoint)
		}
	}
	points := slices.DeleteFunc(g.Points(), func(p *GridPoint) bool { return !p.WorldPosition().IsFinite() })
	if len(points) > 0 {
		return points[random.IntN(len(points))]
	}
	return nil
}

// combineMargin is how near two points must be for Combine to take them as one, in the world.
const combineMargin = 0.001

// Combine moves the children of other grids into this one, keeping their world transforms, and
// unparents those grids. It then merges the points that are within 0.001 of each other. Nil grids
// and this one are skipped. It panics if one is an ancestor of this one.
func (g *Grid) Combine(others ...*Grid) {
	for _, other := range others {
		if other != nil && g.IsDescendantOf(other) {
			misuse("grid %q cannot take in %q, which is above it in the tree", g.name, other.name)
		}
	}
	for _, other := range others {
		if other != nil && other != g {
			other.moveChildrenTo(&g.Node)
			other.Unparent()
		}
	}
	g.MergeDuplicatePoints(combineMargin)
}

// moveChildrenTo moves n's children to another parent, keeping their world transforms.
func (n *Node) moveChildrenTo(parent *Node) {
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
	points := g.Points()
	var survivors []*GridPoint
	for _, merge := range navgrid.Weld(convertEach(points, (*GridPoint).WorldPosition), margin) {
		duplicate := points[merge.Duplicate]
		survivor := points[merge.Survivor]
		survivors = append(survivors, survivor)
		survivor.takeConnections(duplicate)
		duplicate.moveChildrenTo(&survivor.Node)
		duplicate.Unparent()
	}
	dropRedundantLinks(survivors...)
}

// GridOptions describe the agent that [NewGridOver] lays a grid for. Lengths are in the world's units.
type GridOptions struct {
	Spacing    float32 // Between points, along X and Z. Zero means 1.
	Radius     float32 // Of the agent, an upright capsule. Zero means 0.4.
	Height     float32 // Of the agent. Zero means 1.8.
	StepHeight float32 // The highest step that it takes, up or down. Zero means 0.3.
	SlopeLimit float32 // The steepest ground that it walks on, in radians. Zero means π/4.

	Query *QueryOptions // The colliders that are ground and obstacles. Nil means all of them.
}

// NewGridOver returns a grid over the ground, among a scene's colliders, that lies within a box in the
// world. It has a point wherever the agent can stand, on every floor, and links each to those of its
// eight neighbours that the agent can walk to. Points are named by number and placed in the world, so
// add the grid to a parent that has no transform, or to none. Later changes to the scene do not change it.
//
// A nil options means the defaults. It panics if an option is negative or not finite, if the slope
// limit is π/2 or more, or if area is not finite or more than 4,194,304 squares of the spacing.
func NewGridOver(name string, scene *Scene, area Box, options *GridOptions) *Grid {
	if scene == nil {
		misuse("a grid cannot be laid over a nil scene")
	}
	o := options.withDefaults()
	lattice, ok := navgrid.NewLattice(area, o.Spacing)
	if !ok {
		misuse("the area %v must be finite, and at most %d squares of the spacing %v", area, navgrid.MaxColumns, o.Spacing)
	}
	world := &gridWorld{scene: scene, query: *o.Query}
	world.query.SkipMTV = true // It matters only whether the agent fits.
	agent := navgrid.Agent{Radius: o.Radius, Height: o.Height, StepHeight: o.StepHeight, SlopeLimit: o.SlopeLimit}
	positions, links := navgrid.Build(world, agent, lattice)

	grid := NewGrid(name)
	points := make([]*GridPoint, len(positions))
	for i, position := range positions {
		points[i] = NewGridPoint(strconv.Itoa(i))
		points[i].position = position
		grid.adopt(&points[i].Node, nil)
	}
	for _, link := range links {
		points[link[0]].Connect(points[link[1]])
	}
	return grid
}

// withDefaults checks the options, which may be nil, and returns them with their zeros filled in.
func (options *GridOptions) withDefaults() GridOptions {
	o := *cmp.Or(options, &GridOptions{})
	for _, value := range [...]float32{o.Spacing, o.Radius, o.Height, o.StepHeight, o.SlopeLimit} {
		if !(value >= 0 && value <= math.MaxFloat32) || o.SlopeLimit >= math.Pi/2 {
			misuse("grid options must be finite and not negative, with a slope limit below π/2 radians: %+v", o)
		}
	}
	o.Spacing = cmp.Or(o.Spacing, 1)
	o.Radius = cmp.Or(o.Radius, 0.4)
	o.Height = cmp.Or(o.Height, 1.8)
	o.StepHeight = cmp.Or(o.StepHeight, 0.3)
	o.SlopeLimit = cmp.Or(o.SlopeLimit, math.Pi/4)
	o.Query = cmp.Or(o.Query, &QueryOptions{})
	return o
}

// A gridWorld is a scene's colliders as a [navgrid.World].
type gridWorld struct {
	scene    *Scene
	query    QueryOptions
	overlaps []Collision // Scratch.
}

func (w *gridWorld) Raycast(from, to Vector3) (navgrid.Hit, bool) {
	hit, ok := w.scene.Raycast(from, to, &w.query)
	return navgrid.Hit{Position: hit.Position, Normal: hit.Normal, Slope: hit.Slope(), Inside: hit.BackFace || hit.Distance() <= 0}, ok
}

func (w *gridWorld) CapsuleOverlaps(center Vector3, height, radius float32) bool {
	w.overlaps = w.scene.AppendCapsuleOverlaps(w.overlaps[:0], center, height, radius, &w.query)
	return len(w.overlaps) > 0
}

func (w *gridWorld) CapsuleSweepHits(from, to Vector3, height, radius float32) bool {
	_, hit := w.scene.SweepCapsule(from, to, height, radius, &w.query)
	return hit
}
