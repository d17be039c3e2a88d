package harvest

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// candidates counts the players that a node's respawn tests.
func candidates(m *Manager, t Target) (count int) {
	b, instance := t.Group.locate(t.Index)
	for range m.nearby.overlapping(b.bounds(instance)) {
		count++
	}
	return count
}

func TestARespawnTestsOnlyThePlayersNearIt(t *testing.T) {
	g, tree := NewGroup(""), &Template{Node: facet.NewBoundingAABB("", 1, 3, 1)}
	for i := range 500 {
		g.Add(tree, facet.NewMatrix4Translate(10*float32(i), 0, 0))
	}
	m := NewManager(g)
	for i := range g.Len() {
		m.SetPlayer(PlayerID(i), Player{Feet: facet.NewVector3(10*float32(i), 0, 2), Height: 1.8, Radius: 0.3})
	}
	for i := range g.Len() {
		if n := candidates(m, Target{g, i}); n != 1 {
			t.Fatalf("node %d tests %d players, want its neighbour alone", i, n)
		}
	}
	for range 3 {
		m.SetPlayer(7, Player{Height: 1.8, Radius: 0.3})
	}
	if n := len(m.nearby.changed); n != 1 {
		t.Errorf("one player's moves update %d leaves", n)
	}
}

func TestTheIndexMissesNoPlayerInsideANode(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	spot := func(side float32) facet.Vector3 {
		return facet.NewVector3(r.Float32(), r.Float32(), r.Float32()).Scale(side)
	}
	grove := facet.NewInstances("", facet.NewBoundingTriangles("", facet.NewCubeMesh()))
	grove.Add(facet.NewMatrix4Translate(5, 0, 0))
	g := NewGroup("")
	for range 3 { // More templates than are searched.
		for _, shape := range []facet.INode{facet.NewBoundingSphere("", 2), facet.NewBoundingCapsule("", 6, 1), facet.NewBoundingAABB("", 1, 5, 3), facet.NewModel("", facet.NewCubeMesh()), grove} {
			template := &Template{Node: facet.NewNode("")}
			template.Node.AddChildren(shape.Clone())
			template.Node.Children()[0].SetLocalPositionVec(spot(2))
			scale, at := spot(2), spot(20)
			i := g.Add(template, facet.NewMatrix4Scale(scale.X, scale.Y, scale.Z).Mult(facet.NewMatrix4Rotate(1, 2, 3, 6*r.Float32())).Mult(facet.NewMatrix4Translate(at.X, at.Y, at.Z)))
			if g.Template(i) != template {
				t.Fatalf("node %d has another's template", i)
			}
		}
	}
	m := NewManager(g)
	occupied := 0
	for range 300 {
		g.Root.SetLocalPositionVec(spot(3))
		m.RemovePlayer(PlayerID(r.IntN(20)))
		for range 3 {
			m.SetPlayer(PlayerID(r.IntN(20)), Player{Feet: spot(20), Height: 3 * r.Float32(), Radius: r.Float32()})
		}
		for i := range g.Len() {
			b, instance := g.locate(i)
			want := false
			for _, p := range m.players {
				want = want || b.within(instance, &p.Player, 0, &m.overlaps)
			}
			if m.occupied(Target{g, i}) != want {
				t.Fatalf("node %d: occupied is %t", i, !want)
			}
			if want {
				occupied++
			}
		}
	}
	if occupied < 100 {
		t.Errorf("only %d nodes were occupied", occupied)
	}
}
