package harvest_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

func TestAToolMayReachAnyDistance(t *testing.T) {
	for _, reach := range []float32{1e4, math.MaxFloat32, float32(math.Inf(1))} {
		group := harvest.NewGroup("")
		group.Add(&harvest.Template{Node: facet.NewBoundingSphere("", 1)}, facet.NewMatrix4Translate(5000, 0, 0))
		manager := harvest.NewManager(group)
		manager.SetPlayer(1, harvest.Player{Height: 2, Radius: 0.5, Tools: []harvest.Tool{{Damage: 1, Reach: reach}}})
		if err := manager.Hit(1, harvest.Target{Group: group}, ""); err != nil {
			t.Errorf("a reach of %v: %v", reach, err)
		}
	}
}
