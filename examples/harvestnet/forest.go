// Package harvestnet is an example game in which players fell one forest together, over WebSocket.
// It holds what the server and the client share: the forest, the messages, and both ends of the protocol.
package harvestnet

import (
	"math/rand/v2"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// The rules that both ends play by, in metres and seconds.
const (
	PlayerHeight = 1.8
	PlayerRadius = 0.35
	WalkSpeed    = 5
	Reach        = 2.5
	Cooldown     = 0.3

	ForestWidth = rows * spacing

	rows, spacing = 100, 6
	axe           = "axe"
)

// NewForest plants ten thousand trees around a clearing at the origin. The same seed gives the same
// forest, so the trees themselves are never sent.
func NewForest(seed uint64) *harvest.Group {
	tree := &harvest.Template{
		Name: "Tree", Node: newTree(), Stump: newTrunk(0.25), HitPoints: 3,
		Tools: []string{axe}, Drops: []harvest.Drop{{Resource: "wood", Min: 2, Max: 4}},
	}
	forest := harvest.NewGroup("Forest")
	forest.RespawnTime = 30
	random := rand.New(rand.NewPCG(seed, 0))
	// Eighths of a metre are exact in a float, so every processor plants the same forest.
	scatter := func(row int) float32 {
		return float32((row-rows/2)*spacing+spacing/2) + float32(random.IntN(25)-12)/8
	}
	for i := range rows * rows {
		forest.Add(tree, facet.NewMatrix4Translate(scatter(i%rows), 0, scatter(i/rows)))
	}
	return forest
}

func newTree() facet.INode {
	crown := facet.NewModel("Crown", facet.NewPrismMesh())
	crown.Color = facet.NewColor(0.2, 0.55, 0.25, 1)
	crown.SetLocalScale(1.5, 2, 1.5)
	crown.SetLocalPosition(0, 4.4, 0)
	tree := newTrunk(3)
	tree.AddChildren(crown)
	return tree
}

// newTrunk returns a solid trunk that stands on its origin.
func newTrunk(height float32) *facet.Node {
	bark := facet.NewModel("Bark", facet.NewCylinderMesh(8, 0.3, height, true))
	bark.Color = facet.NewColor(0.5, 0.35, 0.2, 1)
	bark.SetLocalPosition(0, height/2, 0)
	bark.AddChildren(facet.NewBoundingAABB("Collider", 0.6, height, 0.6))
	trunk := facet.NewNode("Trunk")
	trunk.AddChildren(bark)
	return trunk
}
