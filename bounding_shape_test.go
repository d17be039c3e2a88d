package facet_test

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

func TestCopiesAreAsSolidAsNodesUnderAnyRotationAndScale(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pose := func(n facet.INode) facet.INode {
		n.SetLocalScale(0.2+2*r.Float32(), 0.2+2*r.Float32(), 0.2+2*r.Float32())
		n.Rotate(r.Float32(), r.Float32(), r.Float32(), 6*r.Float32())
		return n
	}
	for round := range 60 {
		// The same collider, below one or two Instances nodes, and below plain nodes in their places.
		plain := []facet.INode{facet.NewBoundingSphere("", 1), facet.NewBoundingCapsule("", 3, 0.5), facet.NewBoundingAABB("", 3, 1, 0.5)}[round%3]
		copied := plain.Clone()
		for range 1 + round%2 {
			field, place, parent := facet.NewInstances("", copied), pose(facet.NewNode("")), facet.NewNode("")
			field.Add(place.Transform())
			pose(field)
			parent.SetLocalScaleVec(field.LocalScale())
			parent.SetLocalRotation(field.LocalRotation())
			place.AddChildren(plain)
			parent.AddChildren(place)
			plain, copied = parent, field
		}
		nodes, copies := sceneWith(plain), sceneWith(copied)
		for range 200 {
			p := vec(r.Float32()-0.5, r.Float32()-0.5, r.Float32()-0.5).Scale(8)
			if want, got := nodes.AppendSphereOverlaps(nil, p, 0.1, nil), copies.AppendSphereOverlaps(nil, p, 0.1, nil); len(got) != len(want) {
				t.Fatalf("round %d: %d overlaps at %v, want %d", round, len(got), p, len(want))
			}
		}
	}
}
