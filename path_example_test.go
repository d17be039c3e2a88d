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
