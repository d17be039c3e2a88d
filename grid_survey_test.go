package facet_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
)

// A strip is a scene that is surveyed from X = 0 to 10, and from Z = −1 to 1.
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

// sheets adds one mesh of quads across the whole strip, each from one (x, y) to another.
func (s strip) sheets(ends ...[4]float32) strip {
	var corners []facet.Vector3
	for _, e := range ends {
		corners = append(corners, vec(e[0], e[1], 2), vec(e[2], e[3], 2), vec(e[2], e[3], -2), vec(e[0], e[1], -2))
	}
	s.Root.AddChildren(facet.NewBoundingTriangles("sheets", polygons(nil, 4, corners...)))
	return s
}

func (s strip) ramp(rise float32) strip {
	return s.sheets([4]float32{0, 0, 4, 0}, [4]float32{4, 0, 6, rise}, [4]float32{6, rise, 10, rise})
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
	return s.sheets([4]float32{0, 0, 4.85, 0}, [4]float32{4.85, 0, 4.95, rise}, [4]float32{4.95, rise, 10, rise})
}

func (s strip) survey(options *facet.GridOptions) *facet.Grid {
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
		"ramp for a ball":       {newStrip().ramp(1.8), options{Radius: 0.5, Height: 1, StepHeight: 0.05}, 1.8, true},
		"beam before a ball":    {newStrip().floor().block(4.95, 5.05, 0.9, 1), options{Radius: 0.5, Height: 1, StepHeight: 0.05}, 0, false},
		"wall that is left out": {newStrip().floor().sheets([4]float32{5, 0, 5, 3}), options{Query: &facet.QueryOptions{Filter: func(b facet.IBoundingObject) bool { return b.Name() == "block" }}}, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			grid := c.survey(&c.options)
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
			s := newStrip().floor().sheets([4]float32{4, height - 0.45, 6, height + 1.35}) // At that height where X is 4.5.
			s.Get("sheets").Move(0, 0, 2.05*side)
			grid := s.survey(nil)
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
		points := slices.DeleteFunc(c.survey(nil).Points(), func(p *facet.GridPoint) bool { return p.WorldPosition().Y > 0.001 })
		if len(points) != c.points {
			t.Errorf("with %s there are %d points, want %d", name, len(points), c.points)
		}
	}
}

func TestLaidGridKeepsTheAgentsRadiusFromWalls(t *testing.T) {
	s := newStrip().floor().block(4.95, 5.05, 0, 20)
	for radius, want := range map[float32]int{0.4: 20, 0.5: 16} {
		if got := len(s.survey(&facet.GridOptions{Radius: radius}).Points()); got != want {
			t.Errorf("a radius of %v has %d points, want %d", radius, got, want)
		}
	}
}

func TestLaidGridHasEveryStoreyWithHeadroom(t *testing.T) {
	meshed, boxed := newStrip().sheets([4]float32{0, 0, 10, 0}, [4]float32{0, 3, 10, 3}, [4]float32{0, 4, 10, 4}), newStrip()
	boxed.block(0, 10, -5, 0).block(0, 10, 2.8, 3).block(0, 10, 3.8, 4)
	for _, s := range []strip{meshed, boxed} {
		grid := s.survey(nil)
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
		grid, hero := s.survey(nil), facet.NewNode("hero")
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
	wantPanic(t, "finite", func() { s.survey(&facet.GridOptions{Radius: bad}) })
	wantPanic(t, "negative", func() { s.survey(&facet.GridOptions{Spacing: -1}) })
	wantPanic(t, "radians", func() { s.survey(&facet.GridOptions{SlopeLimit: 45}) })
	wantPanic(t, "squares", func() { s.survey(&facet.GridOptions{Spacing: 1e-4}) })
	wantPanic(t, "finite", func() { facet.NewGridOver("", s.Scene, facet.Box{Max: vec(bad, 1, 1)}, nil) })
	if points := facet.NewGridOver("", s.Scene, geom.EmptyBox(), nil).Points(); len(points) != 0 {
		t.Errorf("an empty area has %d points", len(points))
	}
}

func ExampleNewGridOver() {
	scene := facet.NewScene("yard")
	scene.Root.AddChildren(facet.NewBoundingAABB("floor", 5, 0.2, 5), facet.NewBoundingAABB("pillar", 1, 20, 1))
	area := facet.Box{Min: facet.NewVector3(-2.5, -1, -2.5), Max: facet.NewVector3(2.5, 1, 2.5)}
	grid := facet.NewGridOver("walkable", scene, area, nil)

	route := grid.ClosestGridPoint(facet.NewVector3(-1, 0, 0)).PathTo(grid.ClosestGridPoint(facet.NewVector3(1, 0, 0)))
	fmt.Printf("%d points, and %.0f units around the pillar\n", len(grid.Points()), route.Length())
	// Output: 24 points, and 4 units around the pillar
}
