package facet_test

import (
	"fmt"

	"github.com/facet3d/facet"
)

func ExampleParticleSystem() {
	sparks := facet.NewParticleSystem("Sparks", facet.NewModel("Spark", facet.NewCubeMesh()))
	sparks.Settings.SpawnRate.Set(0.1, 0.1)
	sparks.Settings.SpawnCount.Set(5, 5)
	sparks.Settings.Velocity.Set(facet.NewVector3(-1, 4, -1), facet.NewVector3(1, 6, 1))
	sparks.Settings.ColorCurve.Add(facet.NewColor(1, 1, 0, 1), 0)
	sparks.Settings.ColorCurve.Add(facet.NewColor(1, 0, 0, 0), 1)
	facet.NewScene("Forge").Root.AddChildren(sparks)

	for range 120 {
		sparks.Update(1.0 / 60)
	}
	fmt.Println(len(sparks.Particles()))
	sparks.Burst(200)
	fmt.Println(len(sparks.Particles()))
	// Output:
	// 50
	// 250
}
