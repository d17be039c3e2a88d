package bounce

import (
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/raytrace"
)

func TestTheGridCoversWhatStandsOnAWideGroundAndClearsItsFloor(t *testing.T) {
	ground := raytrace.Triangle{{X: -900, Y: 2, Z: 900}, {X: 900, Y: 2, Z: 900}, {Y: 2, Z: -900}}
	wall := raytrace.Triangle{{X: 10, Y: 2}, {X: 30, Y: 2}, {X: 20, Y: 5}}
	grid, err := fitGrid([]raytrace.Triangle{ground, wall}, geom.Box{}, 0)
	if err != nil || grid.Spacing != usualSpacing {
		t.Fatalf("got %+v and %v", grid, err)
	}
	one := geom.NewVector3(1, 1, 1).Scale(grid.Spacing)
	full := geom.Box{Min: grid.Origin.Add(one), Max: grid.Position(grid.Len() - 1).Sub(one)}
	if !full.Contains(geom.NewVector3(4, 2, -6)) || !full.Contains(geom.NewVector3(36, 5, 6)) || full.Size().X > 34 {
		t.Errorf("the grid counts in full in %v, want twice the wall's height around that", full)
	}
	if height := grid.Position(2*grid.Stride(1)).Y - 2; height < 0.1 || height > 0.25 {
		t.Errorf("the third layer is %v over the floor", height)
	}
}

func TestAWallsPlaneLiesMidwayBetweenItsFaces(t *testing.T) {
	var c cellCutter
	for i := range 20 {
		side := float32(i%2*2 - 1)
		at := geom.NewVector3(0.1+0.15*side, float32(i)/20-0.5, float32(i%3)/3)
		c.samples = append(c.samples, surfaceSample{at, geom.Vector3{X: side}, 1})
	}
	c.findWalls()
	if len(c.walls) != 1 || c.walls[0].Normal.Scale(-c.walls[0].Offset).Distance(geom.Vector3{X: 0.1}) > 1e-5 {
		t.Fatalf("the walls are %+v, want one at X = 0.1", c.walls)
	}
	for region := range 2 {
		if p, entered := c.enter(region, geom.Vector3{}); !entered || p.X > -0.05 && p.X < 0.25 {
			t.Errorf("region %d is entered at %v, which is in the wall", region, p)
		}
	}
}
