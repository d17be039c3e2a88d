package facet_test

import (
	"fmt"

	"github.com/facet3d/facet"
)

func ExampleAnimationPlayer() {
	open := facet.NewAnimation("Open")
	open.AddPositionTrack("Gate", facet.InterpolationLinear, []float32{0, 2}, []facet.Vector3{{}, {Y: 4}})
	open.Markers = []facet.Marker{{Name: "creak", Time: 0.5}}
	open.FinishMode = facet.FinishModeStop

	castle, gate := facet.NewNode("Castle"), facet.NewNode("Gate")
	castle.AddChildren(gate)
	player := castle.AnimationPlayer()
	player.OnMarkerTouch = func(m facet.Marker, _ *facet.Animation) { fmt.Println(m.Name) }
	player.OnFinish = func() { fmt.Println("open at", gate.LocalPosition().Y) }
	player.PlayAnim(open)
	player.Update(10)
	// Output:
	// creak
	// open at 4
}

func ExampleAnimationPlayer_RootMotion() {
	walk := facet.NewAnimation("Walk")
	walk.AddPositionTrack("Hips", facet.InterpolationLinear, []float32{0, 1}, []facet.Vector3{{Y: 1}, {Y: 1, Z: 2}})

	hero, hips := facet.NewNode("Hero"), facet.NewNode("Hips")
	hero.AddChildren(hips)
	player := hero.AnimationPlayer()
	player.SetRootMotion(hips, facet.NewVector3(1, 0, 1))
	player.PlayAnim(walk)
	for range 10 {
		player.Update(0.25)
		hero.MoveVec(player.RootMotion())
	}
	fmt.Println(hero.LocalPosition().Z, hips.LocalPosition().Z)
	// Output: 5 0
}
