package facet_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func TestSearchGoesOnPastTheFirstRouteItMeets(t *testing.T) {
	_, p := chainOf(vec(0, 0, 0), vec(100, 0, 0), vec(100, 100, 0), vec(9, 9, 9))
	a, b, c, d := p[0], p[1], p[2], p[3]
	c.Disconnect(d)
	a.Connect(c)
	a.Connection(c).Cost = 1000 - a.DistanceTo(c)
	wantRoute(t, a.PathTo(c), "ABC", 200)
	a.Disconnect(b)
	wantRoute(t, a.PathTo(c), "AC", 1000)
	wantRoute(t, a.PathTo(d), "", 0)
	wantRoute(t, a.PathTo(a), "A", 0)
}

func TestRouteIncludesItsStartAndEachWayIsItsOwn(t *testing.T) {
	_, p := chainOf(vec(0, 0, 0), vec(3, 0, 0), vec(3, 4, 0))
	p[0].Connection(p[1]).Cost = 10
	route := p[0].PathTo(p[2])
	wantRoute(t, route, "ABC", 17)
	wantRoute(t, p[2].PathTo(p[0]), "CBA", 7)
	if route.Length() != 7 || route.HopCount() != 2 || route.Points()[0] != vec(0, 0, 0) {
		t.Errorf("the route has length %v, %d hops and the points %v", route.Length(), route.HopCount(), route.Points())
	}
	p[1].Connection(p[2]).Passable = false
	wantRoute(t, p[0].PathTo(p[2]), "", 0)
	wantRoute(t, p[0].PathToward(p[2]), "AB", 13)
	wantRoute(t, p[2].PathTo(p[0]), "CBA", 7)
}

func TestRoutesFollowEditsOfTheTree(t *testing.T) {
	grid, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0))
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 2)
	other := facet.NewGrid("other")
	other.AddChildren(p[1])
	wantRoute(t, p[1].PathToward(p[0]), "B", 0)
	wantRoute(t, p[0].PathTo(p[2]), "", 0)
	wantRoute(t, p[0].PathTo(p[1]), "", 0)
	grid.AddChildren(p[1])
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 2)

	heir := facet.NewGridPoint("")
	p[1].Connection(p[2]).Cost = 5
	p[1].ReplaceWith(heir)
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 7)
	if !p[0].IsConnected(heir) || len(p[1].Connections()) != 0 {
		t.Error("the replacement did not take over the links")
	}
}

func TestAReplacementTakesLinksWhereverTheyLead(t *testing.T) {
	grid, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0), vec(3, 0, 0))
	heir := facet.NewGridPoint("")
	p[1].Unparent() // Its neighbours are now in another tree.
	p[1].ReplaceWith(heir)
	grid.AddChildren(heir)
	wantRoute(t, p[0].PathTo(p[3]), "ABCD", 3)

	p[2].ReplaceWith(p[3]) // The link between these two goes.
	wantRoute(t, p[0].PathTo(p[3]), "ABC", 2)
	if links := len(p[3].Connections()); links != 1 {
		t.Errorf("a point that replaced its neighbour has %d links, want 1", links)
	}

	heir.ReplaceWith(facet.NewNode("")) // No point, so it is as if the old one had left.
	wantRoute(t, p[0].PathTo(p[3]), "", 0)
	grid.AddChildren(heir)
	wantRoute(t, p[0].PathTo(p[3]), "ABC", 2)
}

func TestHopCountsPutTheUnreachableLast(t *testing.T) {
	grid, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0), vec(3, 0, 0))
	p[2].Connection(p[3]).Passable = false
	got := grid.HopCounts(p[0], vec(9, 0, 0), vec(2, 1, 0), vec(0, 0, 0))
	if want := []facet.HopCount{{p[0], p[0], 0}, {p[0], p[2], 2}, {p[0], p[3], -1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClonedLinksJoinClonedPointsOnly(t *testing.T) {
	grid, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0))
	grid.Move(5, 5, 5)
	p[0].Connection(p[1]).Cost, p[1].Connection(p[0]).Passable = 4, false
	p[2].Connect(facet.NewGridPoint("outside"))
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 6)

	clone := grid.Clone().(*facet.Grid)
	q := clone.Points()
	for _, point := range q {
		for _, c := range point.Connections() {
			if c.To().Parent() != facet.INode(clone) {
				t.Errorf("%s is linked to %s outside the clone", point.Name(), c.To().Name())
			}
		}
	}
	wantRoute(t, q[0].PathTo(q[2]), "ABC", 6)
	wantRoute(t, q[2].PathTo(q[0]), "", 0)
	q[0].Connection(q[1]).Cost = 0
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 6)
	if links := p[1].Clone().(*facet.GridPoint).Connections(); len(links) != 0 {
		t.Errorf("a point cloned alone has %d links", len(links))
	}
}

// dijkstra returns the least cost of each point that can be reached.
func dijkstra(start *facet.GridPoint, edgeCost func(*facet.GridPoint, *facet.GridConnection) float32) map[*facet.GridPoint]float32 {
	closed, open := map[*facet.GridPoint]float32{}, map[*facet.GridPoint]float32{start: 0}
	for len(open) > 0 {
		var p *facet.GridPoint
		for q, cost := range open {
			if p == nil || cost < open[p] {
				p = q
			}
		}
		closed[p] = open[p]
		delete(open, p)
		for _, c := range p.Connections() {
			_, done := closed[c.To()]
			if old, seen := open[c.To()]; c.Passable && !done && (!seen || closed[p]+edgeCost(p, c) < old) {
				open[c.To()] = closed[p] + edgeCost(p, c)
			}
		}
	}
	return closed
}

func TestAStarCostsWhatDijkstraDoes(t *testing.T) {
	for seed := range uint64(40) {
		grid, points := scatteredGrid(rand.New(rand.NewPCG(seed, 7)))
		grid.AllowDiscounts = seed%2 == 1
		edgeCost := func(from *facet.GridPoint, c *facet.GridConnection) float32 {
			if grid.AllowDiscounts {
				return max(from.DistanceTo(c.To())+c.Cost, 0)
			}
			return from.DistanceTo(c.To()) + max(c.Cost, 0)
		}
		costs := dijkstra(points[0], edgeCost)
		for _, goal := range points {
			end := points[0]
			for p := range costs {
				if p.DistanceTo(goal) < end.DistanceTo(goal) {
					end = p
				}
			}
			route, paid := points[0].PathToward(goal), float32(0)
			for i, p := range route.GridPoints[1:] {
				paid += edgeCost(route.GridPoints[i], route.GridPoints[i].Connection(p))
			}
			if route.GridPoints[0] != points[0] || route.GridPoints[route.HopCount()] != end || (points[0].PathTo(goal) != nil) != (end == goal) {
				t.Fatalf("seed %d: the route to %s has the wrong ends", seed, goal.Name())
			}
			wantNumber(t, "the cost", route.Cost, costs[end])
			wantNumber(t, "the sum of the edge costs", paid, costs[end])
		}
	}
}
