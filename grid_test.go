package facet_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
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

func TestRandomPointIsUniformAndRepeats(t *testing.T) {
	grid, p := gridOf(up, up, up, up)
	grid.ClosestGridPoint(up)
	p[1].Unparent()
	counts, one, same := map[*facet.GridPoint]int{}, rand.NewPCG(1, 2), rand.NewPCG(1, 2)
	for range 900 {
		point := grid.RandomPoint(one)
		counts[point]++
		if point != grid.RandomPoint(same) {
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

// A strip is a scene that gets a grid from X = 0 to 10, and from Z = −1 to 1.
type strip struct{ *facet.Scene }

func newStrip() strip { return strip{facet.NewScene("strip")} }

// block adds a box across the whole strip.
func (s strip) block(left, right, bottom, top float32) strip {
	box := facet.NewBoundingAABB("block", right-left, top-bottom, 4)
	box.SetLocalPosition((left+right)/2, (bottom+top)/2, 0)
	s.Root.AddChildren(box)
	return s
}

func (s strip) floor() strip { return s.block(0, 10, -1, 0) }

// quads adds one mesh of quads across the whole strip, each from one (x, y) to another.
func (s strip) quads(ends ...[4]float32) strip {
	var corners []facet.Vector3
	for _, e := range ends {
		corners = append(corners, vec(e[0], e[1], 2), vec(e[2], e[3], 2), vec(e[2], e[3], -2), vec(e[0], e[1], -2))
	}
	s.Root.AddChildren(facet.NewBoundingTriangles("quads", polygons(nil, 4, corners...)))
	return s
}

func (s strip) ramp(rise float32) strip {
	return s.quads([4]float32{0, 0, 4, 0}, [4]float32{4, 0, 6, rise}, [4]float32{6, rise, 10, rise})
}

func (s strip) stairs(riser, tread float32) strip {
	for i := range 8 {
		s.block(3.1+float32(i)*tread, 10, 0, float32(i+1)*riser)
	}
	return s.floor()
}

// planks adds a deck at a height, with a crack 0.04 wide every half unit, so below every point.
func (s strip) planks(height float32) strip {
	for left := float32(-0.5); left < 10; left += 0.5 {
		s.block(left+0.02, left+0.48, height-0.05, height)
	}
	return s
}

// slanted adds a step whose riser leans, from X = 4.85 to 4.95, where a stride falls.
func (s strip) slanted(rise float32) strip {
	return s.quads([4]float32{0, 0, 4.85, 0}, [4]float32{4.85, 0, 4.95, rise}, [4]float32{4.95, rise, 10, rise})
}

func (s strip) layGrid(options *facet.GridOptions) *facet.Grid {
	return facet.NewGridOver("grid", s.Scene, facet.Box{Min: vec(0, -2, -1), Max: vec(10, 8, 1)}, options)
}

func TestLaidGridLinksOnlyWhatTheAgentCanWalk(t *testing.T) {
	type options = facet.GridOptions
	for name, c := range map[string]struct {
		strip
		options
		endHeight float32
		crosses   bool
	}{
		"open floor":            {newStrip().floor(), options{}, 0, true},
		"thin wall":             {newStrip().floor().block(4.93, 4.94, 0, 3), options{}, 0, false},
		"low fence":             {newStrip().floor().block(4.93, 4.94, 0, 0.35), options{}, 0, false},
		"sill":                  {newStrip().floor().block(4.9, 5.1, 0, 0.2), options{}, 0, true},
		"low beam":              {newStrip().floor().block(4.95, 5.05, 1.6, 3), options{}, 0, false},
		"beam over a child":     {newStrip().floor().block(4.95, 5.05, 1.6, 3), options{Height: 1.5}, 0, true},
		"pit between points":    {newStrip().block(0, 4.7, -1, 0).block(5.3, 10, -1, 0), options{}, 0, false},
		"step at the limit":     {newStrip().floor().block(5, 10, 0, 0.3), options{}, 0.3, true},
		"step over the limit":   {newStrip().floor().block(5, 10, 0, 0.35), options{}, 0.35, false},
		"drop over the limit":   {newStrip().floor().block(0, 5, 0, 0.35), options{}, 0, false},
		"step for long legs":    {newStrip().floor().block(5, 10, 0, 0.5), options{StepHeight: 0.6}, 0.5, true},
		"stairs":                {newStrip().stairs(0.2, 0.28), options{}, 1.6, true},
		"stairs, coarsely":      {newStrip().stairs(0.2, 0.28), options{Spacing: 2}, 1.6, true},
		"ramp at the limit":     {newStrip().ramp(2), options{}, 2, true},
		"ramp over the limit":   {newStrip().ramp(2.4), options{}, 2.4, false},
		"ramp for a goat":       {newStrip().ramp(2.4), options{SlopeLimit: 1}, 2.4, true},
		"plank bridge":          {newStrip().planks(0).block(0, 10, -2, -1.9), options{}, 0, true},
		"planks, coarsely":      {newStrip().planks(0), options{Spacing: 2}, 0, true},
		"slanted step":          {newStrip().slanted(0.25), options{}, 0.25, true},
		"slanted wall":          {newStrip().slanted(0.4), options{}, 0.4, false},
		"rail at the shin":      {newStrip().floor().block(4.95, 5.05, 0.36, 0.42), options{}, 0, false},
		"rail before a goat":    {newStrip().floor().block(4.95, 5.05, 0.6, 0.7), options{SlopeLimit: 1.2}, 0, false},
		"ceiling over a goat":   {newStrip().floor().block(0, 10, 2, 9), options{SlopeLimit: 1.5}, 0, true},
		"stairs for a giant":    {newStrip().stairs(0.2, 0.28), options{Radius: 1, Height: 4}, 1.6, true},
		"stairs for a dog":      {newStrip().stairs(0.25, 0.26), options{Height: 0.8}, 2, true},
		"ramp for a sphere":     {newStrip().ramp(1.8), options{Radius: 0.5, Height: 1, StepHeight: 0.05}, 1.8, true},
		"beam before a sphere":  {newStrip().floor().block(4.95, 5.05, 0.9, 1), options{Radius: 0.5, Height: 1, StepHeight: 0.05}, 0, false},
		"wall that is left out": {newStrip().floor().quads([4]float32{5, 0, 5, 3}), options{Query: &facet.QueryOptions{Filter: func(b facet.IBoundingObject) bool { return b.Name() == "block" }}}, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			grid := c.layGrid(&c.options)
			start, end := grid.ClosestGridPoint(vec(0, 0, 0)), grid.ClosestGridPoint(vec(10, c.endHeight, 0))
			wantNumber(t, "the far end's height", end.WorldPosition().Y, c.endHeight)
			if start.WorldPosition().X > 1 || end.WorldPosition().X < 9 || (start.PathTo(end) != nil) != c.crosses {
				t.Errorf("from %v to %v the route is %v", start.WorldPosition(), end.WorldPosition(), start.PathTo(end).Points())
			}
		})
	}
}

func TestLaidGridClimbsTheSideOfARampByAStepAtMost(t *testing.T) {
	for height, linked := range map[float32]bool{0.28: true, 0.33: false, 0.45: false} {
		for _, side := range []float32{-1, 1} {
			s := newStrip().floor().quads([4]float32{4, height - 0.45, 6, height + 1.35}) // At that height where X is 4.5.
			s.Get("quads").Move(0, 0, 2.05*side)
			grid := s.layGrid(nil)
			floor, ramp := grid.ClosestGridPoint(vec(4.5, 0, -side/2)), grid.ClosestGridPoint(vec(4.5, height, side/2))
			wantNumber(t, "the rise", ramp.WorldPosition().Y-floor.WorldPosition().Y, height)
			if floor.IsConnected(ramp) != linked {
				t.Errorf("a side %v high is linked: %v", height, !linked)
			}
		}
	}
}

func TestLaidGridStandsOverCracksButNotInPostsOrOffLedges(t *testing.T) {
	for name, c := range map[string]struct {
		strip
		points int // At a height of zero.
	}{
		"cracks":  {newStrip().planks(0), 20},
		"a post":  {newStrip().floor().block(4.48, 4.52, 0, 0.4), 18},
		"a ledge": {newStrip().block(0, 4.48, -1, 0), 8},
	} {
		points := slices.DeleteFunc(c.layGrid(nil).Points(), func(p *facet.GridPoint) bool { return p.WorldPosition().Y > 0.001 })
		if len(points) != c.points {
			t.Errorf("with %s there are %d points, want %d", name, len(points), c.points)
		}
	}
}

func TestLaidGridKeepsTheAgentsRadiusFromWalls(t *testing.T) {
	s := newStrip().floor().block(4.95, 5.05, 0, 20)
	for radius, want := range map[float32]int{0.4: 20, 0.5: 16} {
		if got := len(s.layGrid(&facet.GridOptions{Radius: radius}).Points()); got != want {
			t.Errorf("a radius of %v has %d points, want %d", radius, got, want)
		}
	}
}

func TestLaidGridHasEveryFloorWithHeadroom(t *testing.T) {
	meshed, boxed := newStrip().quads([4]float32{0, 0, 10, 0}, [4]float32{0, 3, 10, 3}, [4]float32{0, 4, 10, 4}), newStrip()
	boxed.block(0, 10, -5, 0).block(0, 10, 2.8, 3).block(0, 10, 3.8, 4)
	for _, s := range []strip{meshed, boxed} {
		grid := s.layGrid(nil)
		heights := map[float64]int{}
		for _, p := range grid.Points() {
			heights[math.Abs(math.Round(float64(p.WorldPosition().Y)))]++
			for _, c := range p.Connections() {
				wantNumber(t, "a link's rise", c.To().WorldPosition().Y-p.WorldPosition().Y, 0)
			}
		}
		if len(heights) != 2 || heights[0] != 20 || heights[4] != 20 {
			t.Errorf("the points by height are %v, want 20 each at 0 and 4", heights)
		}
	}
}

func TestACharacterCanWalkTheRoutesOfALaidGrid(t *testing.T) {
	for _, s := range []strip{newStrip().stairs(0.2, 0.28), newStrip().ramp(1.6)} {
		grid, hero := s.layGrid(nil), facet.NewNode("hero")
		start, goal := grid.ClosestGridPoint(vec(0, 0, -1)), grid.ClosestGridPoint(vec(10, 1.6, 1))
		s.Root.AddChildren(hero)
		hero.SetWorldPositionVec(start.WorldPosition())
		controller, stepper := facet.NewCharacterController(hero, 1.8, 0.4), facet.NewPathStepper(start.PathTo(goal))
		for range 400 {
			move := stepper.Advance(0.05).Sub(hero.WorldPosition())
			controller.Move(vec(move.X, -0.02, move.Z))
		}
		if feet := hero.WorldPosition(); feet.Distance(vec(9.5, 1.6, 0.5)) > 0.05 {
			t.Errorf("the character ends at %v", feet)
		}
	}
}

func TestLayingAGridRefusesBadInput(t *testing.T) {
	s, bad := newStrip().floor(), float32(math.NaN())
	wantPanic(t, "finite", func() { s.layGrid(&facet.GridOptions{Radius: bad}) })
	wantPanic(t, "negative", func() { s.layGrid(&facet.GridOptions{Spacing: -1}) })
	wantPanic(t, "radians", func() { s.layGrid(&facet.GridOptions{SlopeLimit: 45}) })
	wantPanic(t, "squares", func() { s.layGrid(&facet.GridOptions{Spacing: 1e-4}) })
	wantPanic(t, "finite", func() { facet.NewGridOver("", s.Scene, facet.Box{Max: vec(bad, 1, 1)}, nil) })
	if points := facet.NewGridOver("", s.Scene, geom.EmptyBox(), nil).Points(); len(points) != 0 {
		t.Errorf("an empty area has %d points", len(points))
	}
}
