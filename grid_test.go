package facet_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// gridOf returns a grid of unlinked points named A, B, C and so on.
func gridOf(positions ...facet.Vector3) (*facet.Grid, []*facet.GridPoint) {
	grid := facet.NewGrid("grid")
	for i, position := range positions {
		p := facet.NewGridPoint(string(rune('A' + i)))
		p.SetLocalPositionVec(position)
		grid.AddChildren(p)
	}
	return grid, grid.Points()
}

func chainOf(positions ...facet.Vector3) (*facet.Grid, []*facet.GridPoint) {
	grid, points := gridOf(positions...)
	for i, p := range points[1:] {
		p.Connect(points[i])
	}
	return grid, points
}

// latticeOf has side×side points a unit apart, each linked to its four neighbours.
func latticeOf(side int) (*facet.Grid, []*facet.GridPoint) {
	positions := make([]facet.Vector3, side*side)
	for i := range positions {
		positions[i] = vec(float32(i%side), 0, float32(i/side))
	}
	grid, points := gridOf(positions...)
	for i, p := range points {
		if i%side > 0 {
			p.Connect(points[i-1])
		}
		if i >= side {
			p.Connect(points[i-side])
		}
	}
	return grid, points
}

func wantRoute(t *testing.T, route *facet.GridPath, names string, cost float32) {
	t.Helper()
	got := ""
	if route != nil {
		for _, p := range route.GridPoints {
			got += p.Name()
		}
		wantNumber(t, "the cost of "+got, route.Cost, cost)
	}
	if got != names || (route == nil) != (names == "") {
		t.Errorf("the route is %q, want %q", got, names)
	}
}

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

func TestCombineJoinsGridsWhereTheirPointsMeet(t *testing.T) {
	scene := facet.NewScene("")
	first, p := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0))
	second, q := chainOf(vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0))
	scene.Root.AddChildren(first, second, rightAngle(false))
	second.Move(1, 0, 0)
	q[1].AddChildren(facet.NewNode("flag"))
	p[1].Connection(p[2]).Cost, q[0].Connection(q[1]).Cost = 9, 2
	p[2].Connection(p[1]).Cost, q[1].Connection(q[0]).Passable = 9, false

	first.Combine(second, first, nil)
	wantRoute(t, p[0].PathTo(q[2]), "ABCC", 5)
	wantRoute(t, q[2].PathTo(p[0]), "CCBA", 12)
	if len(first.Points()) != 4 || len(p[1].Connections()) != 2 || p[2].Get("flag") == nil {
		t.Errorf("the combined grid is\n%s", first.HierarchyAsString())
	}
	if all := scene.Root.SearchTree(); !slices.Equal(all.Grids(), []*facet.Grid{first}) || len(all.Paths()) != 1 {
		t.Errorf("the scene has %d grids and %d paths", len(all.Grids()), len(all.Paths()))
	}
	first.MergeDuplicatePoints(1)
	wantRoute(t, p[0].PathTo(p[2]), "AC", 4)
	if len(first.Points()) != 2 || len(p[0].Connections()) != 1 {
		t.Errorf("a wide margin leaves %d points, and %d links from the first", len(first.Points()), len(p[0].Connections()))
	}
}

func TestRandomPointIsEvenAndRepeats(t *testing.T) {
	grid, p := gridOf(up, up, up, up)
	grid.ClosestGridPoint(up)
	p[1].Unparent()
	counts, one, twin := map[*facet.GridPoint]int{}, rand.NewPCG(1, 2), rand.NewPCG(1, 2)
	for range 900 {
		point := grid.RandomPoint(one)
		counts[point]++
		if point != grid.RandomPoint(twin) {
			t.Fatal("equal sources gave different points")
		}
	}
	if len(counts) != 3 || min(counts[p[0]], counts[p[2]], counts[p[3]]) < 250 {
		t.Errorf("the counts are %v", counts)
	}
}

// A countedSource counts the numbers that are drawn from it.
type countedSource struct {
	rand.Source
	draws int
}

func (s *countedSource) Uint64() uint64 {
	s.draws++
	return s.Source.Uint64()
}

func TestRandomPointDoesNotPayForPointsThatLeft(t *testing.T) {
	grid, p := latticeOf(30)
	grid.ClosestGridPoint(up).PathTo(p[899])
	for _, point := range p[:897] {
		point.Unparent()
	}
	source := &countedSource{Source: rand.NewPCG(1, 2)}
	for range 100 {
		grid.RandomPoint(source)
	}
	if source.draws > 400 {
		t.Errorf("100 points took %d draws", source.draws)
	}
	if route := grid.ClosestGridPoint(up).PathTo(p[899]); route == nil || !slices.Equal(route.GridPoints, p[897:]) {
		t.Errorf("the route over the points that are left is %v", route.Points())
	}
}

func TestPointsAtNaNAreNeitherDrawnNorCountedFrom(t *testing.T) {
	grid, p := latticeOf(6)
	for _, point := range p[1:] {
		point.Move(float32(math.NaN()), 0, 0)
	}
	source := rand.NewPCG(1, 2)
	for range 20 {
		if got := grid.RandomPoint(source); got != p[0] {
			t.Fatalf("the random point is %v", got)
		}
	}
	if got := grid.HopCounts(p[1], up)[0].HopCount; got != -1 {
		t.Errorf("there are %d hops from NaN", got)
	}
	p[0].Unparent()
	if grid.RandomPoint(source) != nil {
		t.Error("a point was drawn where none is finite")
	}
}

func TestCombineRefusesAnAncestorBeforeItMovesAnything(t *testing.T) {
	outer, p := chainOf(vec(0, 0, 0), vec(1, 0, 0))
	inner, _ := chainOf(vec(1, 0, 0), vec(2, 0, 0))
	outer.AddChildren(inner)
	wantPanic(t, "above", func() { inner.Combine(outer) })
	if !slices.Equal(outer.Points(), p) {
		t.Errorf("the refused grid is left with %d points", len(outer.Points()))
	}
}

func TestGridsKeepNaNOut(t *testing.T) {
	bad := float32(math.NaN())
	grid, p := chainOf(vec(0, 0, 0), vec(0, 0, 0), vec(2, 0, 0), vec(bad, 0, 0))
	bare := facet.NewGrid("")
	if grid.ClosestGridPoint(vec(bad, 0, 0)) != nil || grid.FurthestGridPoint(vec(bad, 0, 0)) != nil ||
		bare.ClosestGridPoint(up) != nil || bare.RandomPoint(rand.NewPCG(1, 1)) != nil || bare.ClosestPositionOnGrid(up) != up {
		t.Error("a point was found where there is none")
	}
	wantVector(t, "the closest position", grid.ClosestPositionOnGrid(vec(1, 1, 0)), vec(1, 0, 0))
	wantRoute(t, p[0].PathTo(p[2]), "ABC", 2)
	wantRoute(t, p[0].PathToward(p[3]), "", 0)
	wantRoute(t, p[3].PathTo(p[3]), "", 0)
	wantRoute(t, bare.ClosestGridPoint(up).PathTo(p[0]), "", 0)
	wantRoute(t, p[0].PathTo(nil), "", 0)
	p[1].Connection(p[2]).Cost = bad
	wantRoute(t, p[0].PathTo(p[2]), "", 0)
	wantPanic(t, "finite", func() { grid.ClosestPositionOnGrid(vec(bad, 0, 0)) })
	wantPanic(t, "margin", func() { grid.MergeDuplicatePoints(bad) })
	wantPanic(t, "nil", func() { p[0].Connect(nil) })
	grid.MergeDuplicatePoints(0)
	if len(grid.Points()) != 3 {
		t.Errorf("merging leaves %d points, want 3", len(grid.Points()))
	}
}

func scatteredPosition(r *rand.Rand) facet.Vector3 {
	return vec(20*r.Float32(), 20*r.Float32(), 20*r.Float32())
}

func scatteredGrid(r *rand.Rand) (*facet.Grid, []*facet.GridPoint) {
	positions := make([]facet.Vector3, 60)
	for i := range positions {
		positions[i] = scatteredPosition(r)
	}
	grid, points := gridOf(positions...)
	for range 120 {
		points[r.IntN(60)].Connect(points[r.IntN(60)])
	}
	for _, p := range points {
		for _, c := range p.Connections() {
			c.Passable, c.Cost = r.IntN(5) > 0, float32(r.IntN(2))*(40*r.Float32()-20)
		}
	}
	grid.SetLocalScale(0.5, 1, 2)
	return grid, points
}

// dijkstra returns the least cost of each point that can be reached.
func dijkstra(start *facet.GridPoint, toll func(*facet.GridPoint, *facet.GridConnection) float32) map[*facet.GridPoint]float32 {
	settled, open := map[*facet.GridPoint]float32{}, map[*facet.GridPoint]float32{start: 0}
	for len(open) > 0 {
		var p *facet.GridPoint
		for q, cost := range open {
			if p == nil || cost < open[p] {
				p = q
			}
		}
		settled[p] = open[p]
		delete(open, p)
		for _, c := range p.Connections() {
			_, done := settled[c.To()]
			if old, seen := open[c.To()]; c.Passable && !done && (!seen || settled[p]+toll(p, c) < old) {
				open[c.To()] = settled[p] + toll(p, c)
			}
		}
	}
	return settled
}

func TestAStarCostsWhatDijkstraDoes(t *testing.T) {
	for seed := range uint64(40) {
		grid, points := scatteredGrid(rand.New(rand.NewPCG(seed, 7)))
		grid.AllowDiscounts = seed%2 == 1
		toll := func(from *facet.GridPoint, c *facet.GridConnection) float32 {
			if grid.AllowDiscounts {
				return max(from.DistanceTo(c.To())+c.Cost, 0)
			}
			return from.DistanceTo(c.To()) + max(c.Cost, 0)
		}
		costs := dijkstra(points[0], toll)
		for _, goal := range points {
			end := points[0]
			for p := range costs {
				if p.DistanceTo(goal) < end.DistanceTo(goal) {
					end = p
				}
			}
			route, paid := points[0].PathToward(goal), float32(0)
			for i, p := range route.GridPoints[1:] {
				paid += toll(route.GridPoints[i], route.GridPoints[i].Connection(p))
			}
			if route.GridPoints[0] != points[0] || route.GridPoints[route.HopCount()] != end || (points[0].PathTo(goal) != nil) != (end == goal) {
				t.Fatalf("seed %d: the route to %s has the wrong ends", seed, goal.Name())
			}
			wantNumber(t, "the cost", route.Cost, costs[end])
			wantNumber(t, "the sum of the tolls", paid, costs[end])
		}
	}
}

func TestGridFindsWhatAFullScanFindsAfterAnyEdit(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	grid, points := scatteredGrid(r)
	for range 600 {
		p, q := points[r.IntN(60)], points[r.IntN(60)]
		[]func(){
			p.Unparent, func() { grid.AddChildren(p, q) }, func() { p.SetLocalPositionVec(scatteredPosition(r)) },
			func() { p.Connect(q) }, func() { p.Disconnect(q) }, func() { grid.Rotate(0, 1, 0, 0.01) },
		}[r.IntN(6)]()
		at := scatteredPosition(r)
		nearest, furthest, onLink := float32(1e9), float32(0), float32(1e9)
		for _, p := range grid.Points() {
			distance := p.WorldPosition().Distance(at)
			nearest, furthest = min(nearest, distance), max(furthest, distance)
			for _, c := range p.Connections() {
				if c.To().Parent() != nil {
					on, _ := facet.NewPath("", p.WorldPosition(), c.To().WorldPosition()).ClosestPosition(at)
					onLink = min(onLink, on.Distance(at))
				}
			}
		}
		wantNumber(t, "the closest point's distance", grid.ClosestGridPoint(at).WorldPosition().Distance(at), nearest)
		wantNumber(t, "the furthest point's distance", grid.FurthestGridPoint(at).WorldPosition().Distance(at), furthest)
		wantNumber(t, "the closest position's distance", grid.ClosestPositionOnGrid(at).Distance(at), min(nearest, onLink))
	}
}

// BenchmarkTenTimesAsManyGridPoints compares a lattice of 100,000 points with one of 10,000.
func BenchmarkTenTimesAsManyGridPoints(b *testing.B) {
	type job func(grid *facet.Grid, p []*facet.GridPoint, side int) (timed func())
	run := func(name string, prepare job) {
		on := func(side int) func() time.Duration {
			grid, points := latticeOf(side)
			return func() time.Duration {
				timed := prepare(grid, points, side)
				start := time.Now()
				timed()
				return time.Since(start)
			}
		}
		b.Run(name, func(b *testing.B) { ratio(b, on(100), on(317)) })
	}
	run("corner to corner", func(_ *facet.Grid, p []*facet.GridPoint, _ int) func() {
		return func() { p[0].PathTo(p[len(p)-1]) }
	})
	run("1000 closest points and short routes", func(grid *facet.Grid, _ []*facet.GridPoint, _ int) func() {
		return func() {
			for i := range 1000 {
				at := vec(float32(i%90), 1, float32(i/12))
				grid.ClosestGridPoint(at).PathTo(grid.ClosestGridPoint(at.Add(vec(5, 0, 5))))
			}
		}
	})
	run("replace 100 points", func(_ *facet.Grid, p []*facet.GridPoint, _ int) func() {
		return func() {
			for i, old := range p[:100] {
				p[i] = facet.NewGridPoint("")
				old.ReplaceWith(p[i])
			}
		}
	})
	for name, margin := range map[string]float32{"merge neighbours": 1, "merge all": 1000} {
		run(name, func(_ *facet.Grid, _ []*facet.GridPoint, side int) func() {
			grid, _ := latticeOf(side)
			return func() { grid.MergeDuplicatePoints(margin) }
		})
	}
}
