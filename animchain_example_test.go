package facet_test

import (
	"fmt"
	"strings"

	"github.com/facet3d/facet"
)

func ExampleAnimChain() {
	machine, err := facet.LoadAnimChainData(strings.NewReader(`
AnimChain:
  conditions:
    - name: Moving
  states:
    - stateName: Standing
      anim: {animName: Idle}
      transitions:
        - targetState: Walking
          blendInTime: 0.2
          conditions: [{name: Moving, value: true}]
    - stateName: Walking
      anim: {animName: Walk}
`))
	if err != nil {
		panic(err)
	}
	player := facet.NewNode("Hero").AnimationPlayer()
	if err := player.PlayChain(machine, facet.NewAnimation("Idle"), facet.NewAnimation("Walk")); err != nil {
		panic(err)
	}
	player.SetCondition("Moving", true)
	player.Update(1.0 / 60)
	fmt.Println(player.State(), player.IsPlaying("Walk"))
	// Output: Walking true
}
