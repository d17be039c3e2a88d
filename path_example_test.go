package facet_test

import (
	"fmt"

	"github.com/facet3d/facet"
)

func ExamplePathStepper_Advance() {
	path := facet.NewPath("patrol", facet.NewVector3(0, 0, 0), facet.NewVector3(3, 0, 0), facet.NewVector3(3, 0, 4))
	guard, stepper := facet.NewNode("guard"), facet.NewPathStepper(path)

	const speed, dt = 2, 1
	for !stepper.AtEnd() {
		guard.SetWorldPositionVec(stepper.Advance(speed * dt))
		fmt.Println(guard.WorldPosition().X, guard.WorldPosition().Z)
	}
	// Output:
	// 2 0
	// 3 1
	// 3 3
	// 3 4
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
