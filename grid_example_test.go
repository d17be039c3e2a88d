package facet_test

import (
	"fmt"

	"github.com/facet3d/facet"
)

func ExampleNewGridOver() {
	scene := facet.NewScene("yard")
	scene.Root.AddChildren(facet.NewBoundingAABB("floor", 5, 0.2, 5), facet.NewBoundingAABB("pillar", 1, 20, 1))
	area := facet.Box{Min: facet.NewVector3(-2.5, -1, -2.5), Max: facet.NewVector3(2.5, 1, 2.5)}
	grid := facet.NewGridOver("walkable", scene, area, nil)

	route := grid.ClosestGridPoint(facet.NewVector3(-1, 0, 0)).PathTo(grid.ClosestGridPoint(facet.NewVector3(1, 0, 0)))
	fmt.Printf("%d points, and %.0f units around the pillar\n", len(grid.Points()), route.Length())
	// Output: 24 points, and 4 units around the pillar
}

func ExampleGridPoint_PathTo() {
	grid := facet.NewGrid("roads")
	place := func(name string, x, z float32) *facet.GridPoint {
		p := facet.NewGridPoint(name)
		p.SetLocalPosition(x, 0, z)
		grid.AddChildren(p)
		return p
	}
	home, bridge, town := place("home", 0, 0), place("bridge", 3, 4), place("town", 6, 0)
	home.Connect(bridge)
	bridge.Connect(town)
	home.Connect(town)
	home.Connection(town).Cost = 20 // A ford.

	route := home.PathTo(town)
	for _, p := range route.GridPoints {
		fmt.Println(p.Name())
	}
	fmt.Println(route.Cost)
	// Output:
	// home
	// bridge
	// town
	// 10
}
