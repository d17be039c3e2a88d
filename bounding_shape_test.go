package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

func TestTheWayOutOfAFlatMeshIsAlongItsNormal(t *testing.T) {
	var corners []facet.Vector3
	for i := range 256 {
		x, z := float32(i%16-8), float32(i/16-8)
		corners = append(corners, vec(x, 0, z+1), vec(x+1, 0, z+1), vec(x+1, 0, z), vec(x, 0, z))
	}
	floor, r := quadCollider(corners...), rand.New(rand.NewPCG(1, 2))
	for _, tilt := range []float64{0, 0.5} {
		floor.SetLocalRotation(facet.NewMatrix4Rotate(1, 0, 0, float32(tilt)))
		normal := vec(0, float32(math.Cos(tilt)), float32(math.Sin(tilt)))
		for shape, reach := range map[facet.IBoundingObject]float32{
			facet.NewBoundingCapsule("", 1.8, 0.3):   0.6*normal.Y + 0.3,
			facet.NewBoundingAABB("", 0.5, 1.8, 0.5): 0.9*normal.Y + 0.25*normal.Z,
		} {
			for range 40 {
				x, z, height := 2*r.Float32(), 2*r.Float32(), 0.05+0.7*r.Float32()
				shape.SetLocalPositionVec(floor.Transform().MultVec(vec(x, height, z)))
				wantVector(t, "the shape's way out", shape.Collision(floor).MTV, normal.Scale(reach-height))
				wantVector(t, "the floor's way out", floor.Collision(shape).MTV, normal.Scale(height-reach))
			}
		}
	}
}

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
