package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
)

// Whatever the game has done to the tree, once the floor goes every dynamic body that nothing holds must fall.
func TestAWorldFollowsAnyEdits(t *testing.T) {
	for seed := range uint64(12) {
		l, random := newLab(t).withFloor(), rand.New(rand.NewPCG(seed, 3))
		var nodes []facet.INode
		for _, b := range l.pour(2, vec(0, 0, 0)) {
			nodes = append(nodes, b.Node())
		}
		for range 150 {
			nodes = edit(l, random, nodes)
			if random.IntN(3) == 0 {
				l.Update(random.Float32() / 20)
			}
		}
		for i, n := range nodes {
			for _, j := range physics.JointsOf(n) {
				j.Remove()
			}
			n.Reparent(l.scene.Root, true)
			n.SetWorldPosition(float32(100*i), -100, 0)
			physics.NewBody(n, physics.Dynamic)
		}
		l.run(0.5)
		for _, n := range nodes {
			l.want("a velocity", physics.BodyOf(n).Velocity(), vec(0, -gravity/2, 0), 0.01)
		}
	}
}

func edit(l *lab, random *rand.Rand, nodes []facet.INode) []facet.INode {
	at := random.IntN(len(nodes))
	n, other := nodes[at], nodes[random.IntN(len(nodes))]
	b := physics.BodyOf(n)
	switch kind := random.IntN(12); {
	case kind == 0:
		n.Unparent()
	case kind == 1:
		n.Reparent(l.scene.Root, true)
	case kind == 2 && other != n && !other.IsDescendantOf(n):
		n.Reparent(other, true)
	case kind == 3 && len(n.SearchTree().ByType(facet.NodeTypeBoundingObject).INodes()) == 1:
		nodes = append(nodes, n.Clone())
		l.scene.Root.AddChildren(nodes[len(nodes)-1])
	case kind == 4:
		physics.NewBody(n, physics.Motion(random.IntN(2))).ApplyImpulse(vec(0, 9, 0))
	case kind == 5:
		physics.NewBallJoint(other, n, n.WorldPosition())
	case kind == 6:
		physics.SetSurface(n, physics.Surface{Restitution: random.Float32()})
	case kind == 7:
		n.Move(random.Float32()-0.5, random.Float32()/4, 0)
	case kind == 8:
		nodes[at] = facet.NewNode("")
		n.ReplaceWith(nodes[at])
	case b == nil:
	case kind == 9:
		b.Remove()
	case kind == 10:
		b.SetMotion(physics.Motion(random.IntN(2)))
	default:
		b.ApplyForce(vec(0, 0, 1e-3))
	}
	return nodes
}
