package facet_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// ship returns a node with a deck of 40 by 40 at the height of its origin.
func ship() *facet.Node {
	n, deck := facet.NewNode("ship"), facet.NewBoundingTriangles("deck", facet.NewCubeMesh())
	deck.SetLocalScale(20, 1, 20)
	n.AddChildren(placed(deck, 0, -1, 0))
	return n
}

func TestARiderIsCarriedOnce(t *testing.T) {
	for _, role := range []string{"on deck", "a child on deck", "a child in the air", "boarding and leaving"} {
		for _, speed := range []float32{0.05, 0.8, 3} {
			s, spot := ship(), vec(3, 0, 2)
			s.AddChildren(quadCollider(vec(2.4, 0, 1), vec(2.4, 9, 1), vec(2.4, 9, 3), vec(2.4, 0, 3))) // A sail at its back.
			if role == "a child in the air" {
				spot.Y = 4
			}
			scene := sceneWith(s)
			w := walkerIn(scene, spot.X, spot.Y, spot.Z)
			if role != "on deck" {
				s.AddChildren(w.INode)
			}
			w.walk(1, 0, 0, 0)
			for i := range 24 {
				swapParents := func(when int) {
					if role == "boarding and leaving" && i%3 == when {
						w.Reparent([]facet.INode{scene.Root, s}[i%2], true)
					}
				}
				swapParents(0)
				s.Move(speed, speed/4, 0)
				s.Rotate(0, 1, 0, 0.04)
				swapParents(1)
				what := fmt.Sprintf("%s at %v, tick %d: ", role, speed, i)
				wantVector(t, what+"its own move", w.CharacterController.Move(vec(0, 0, 0)), vec(0, 0, 0))
				wantVector(t, what+"the position", w.WorldPosition(), s.Transform().MultVec(spot))
			}
		}
	}
}

func TestAParentThatIsTeleportedTakesItsCharacterThroughWalls(t *testing.T) {
	party, belt := facet.NewNode("party"), block(vec(-2, -1, -2), vec(2, 0, 2))
	w := walkerIn(sceneWith(party, belt, block(vec(9, -9, -9), vec(10, 9, 9))), 0, 0, 0)
	party.AddChildren(w.INode)
	w.walk(1, 0, -0.1, 0)
	belt.Move(0.1, 0, 0)
	party.Move(20, 0, 0)
	wantVector(t, "the position", w.walk(1, 0, 0, 0), vec(20, 0, 0))
}

// tiles returns instances of 2 by 2 at some places along X, with their tops at a height of 0.
func tiles(xs ...float32) *facet.Instances {
	s := placed(facet.NewInstances("", facet.NewBoundingAABB("", 2, 1, 2)), 0, -0.5, 0)
	for _, x := range xs {
		s.Add(facet.NewMatrix4Translate(x, 0, 0))
	}
	return s
}

func TestGroundThatIsRemovedOrReusedLeavesItsRiderBehind(t *testing.T) {
	aside := facet.NewMatrix4Translate(0, 0, 3)
	for name, reuse := range map[string]func(*facet.Instances){
		"removed":           func(s *facet.Instances) { s.Remove(0) },
		"removed and added": func(s *facet.Instances) { s.Remove(1); s.Remove(0); s.Add(aside) },
		"hidden and shown": func(s *facet.Instances) {
			s.SetInstanceVisible(0, false)
			s.SetInstanceTransform(0, aside)
			s.SetInstanceVisible(0, true)
		},
		"pooled": func(s *facet.Instances) {
			root := s.Parent()
			s.Unparent()
			s.Move(0, 0, 3)
			root.AddChildren(s)
		},
		"switched off": func(s *facet.Instances) {
			s.Template().(facet.IBoundingObject).SetCollisionMask(2)
			s.Move(0, 0, 3)
		},
		"moved far ahead": func(s *facet.Instances) { s.Move(0, 0, 60) },
	} {
		s := tiles(0, 3)
		w := walkerIn(sceneWith(s), 0, 0, 0)
		w.Mask = 1
		w.walk(1, 0, -0.1, 0)
		reuse(s)
		wantVector(t, name+": the position", w.walk(1, 0, -0.1, 0), vec(0, -0.1, 0))
	}
}

func TestAnInstanceCarriesItsRiderUnderANewNumber(t *testing.T) {
	s := tiles(9, 0)
	w := walkerIn(sceneWith(s), 0, 0, 0)
	w.walk(1, 0, -0.1, 0)
	s.Remove(0)
	s.Add(facet.NewMatrix4Translate(0, 0, 3))
	s.SetInstanceTransform(0, facet.NewMatrix4Translate(0.25, 0, 0))
	wantVector(t, "the position", w.walk(1, 0, -0.1, 0), vec(0.25, 0, 0))
}

func TestASqueezedCharacterStaysOutOfStillGeometry(t *testing.T) {
	for _, along := range []facet.Vector3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: 1}, {Y: -1}} {
		for _, speed := range []float32{0.01, 0.13, 0.7} {
			// The room leaves it 1 to give way on every side. The piston touches it, and is too wide to slip past.
			room := placed(facet.NewBoundingTriangles("", facet.NewCubeMesh()), 0, 1, 0)
			room.SetLocalScale(1.5, 2, 1.5)
			piston := facet.NewBoundingAABB("", 20, 20, 20)
			piston.SetLocalPositionVec(up.Sub(along.Mult(vec(10.5, 11, 10.5))))
			w := walkerIn(sceneWith(room, piston), 0, 0, 0)
			w.walk(1, 0, 0, 0)
			for gone := speed; gone < 4; gone += speed {
				piston.MoveVec(along.Scale(speed))
				what := fmt.Sprintf("pushed %v along %v at %v, the position", gone, along, speed)
				wantVector(t, what, w.walk(1, 0, 0, 0), along.Scale(min(gone, 1)))
				if w.Crushed() != (gone > 1.001) || t.Failed() {
					t.Fatalf("%s: crushed is %t", what, w.Crushed())
				}
			}
			piston.Unparent()
			if w.walk(1, 0, 0, 0); w.Crushed() {
				t.Error("it is crushed by nothing")
			}
		}
	}
}

func TestALiftOnAShipCrushesItsRiderAgainstTheShipsCeiling(t *testing.T) {
	s, lift := ship(), block(vec(-3, -4, -3), vec(3, 0.5, 3))
	s.AddChildren(lift, quadCollider(vec(-9, 3, -9), vec(9, 3, -9), vec(9, 3, 9), vec(-9, 3, 9)))
	w := walkerIn(sceneWith(s), 0, 0.5, 0)
	w.walk(1, 0, -0.1, 0)
	for range 15 {
		s.Move(0.2, 0, 0)
		lift.Move(0, 0.1, 0)
		w.walk(1, 0, -0.1, 0)
	}
	if wantVector(t, "the position", w.WorldPosition(), vec(3, 1, 0)); !w.Crushed() {
		t.Error("it is not crushed")
	}
}

func TestTwoDoorsCrushACharacterButASlantedWallLetsItSlideAway(t *testing.T) {
	left, right := block(vec(-3, 0, -9), vec(-0.5, 9, 9)), block(vec(0.5, 0, -9), vec(3, 9, 9))
	w := walkerIn(sceneWith(bigFloor(), left, right), 0, 0, 0)
	w.walk(1, 0, -0.1, 0)
	for range 10 {
		left.Move(0.02, 0, 0)
		right.Move(-0.02, 0, 0)
		if at := w.walk(1, 0, -0.1, 0); !w.Crushed() || at.Magnitude() > 0.21 {
			t.Fatalf("between the doors it is at %v, and crushed is %t", at, w.Crushed())
		}
	}

	door := block(vec(-3, 0, -9), vec(-0.5, 9, 9))
	w = walkerIn(sceneWith(bigFloor(), door, quadCollider(vec(-4, 0, -5), vec(-4, 9, -5), vec(6, 9, 5), vec(6, 0, 5))), 0, 0, 0)
	for range 30 {
		door.Move(0.1, 0, 0)
		if w.walk(1, 0, -0.1, 0); w.Crushed() {
			t.Fatalf("it is crushed at %v", w.WorldPosition())
		}
	}
	wantVector(t, "the position along the wall", w.WorldPosition(), vec(3, 0, 2+math.Sqrt2/2))
}

func TestNothingThatMovesPushesACharacterIntoARoom(t *testing.T) {
	const moving = 2
	scene, r := closedRoom(), rand.New(rand.NewPCG(3, 4))
	pushers := []facet.IBoundingObject{facet.NewBoundingAABB("", 3, 3, 3), facet.NewBoundingSphere("", 1.5), facet.NewBoundingTriangles("", facet.NewCubeMesh())}
	for i, p := range pushers {
		p.SetCollisionMask(moving)
		scene.Root.AddChildren(placed(p, 4*float32(i-1), 6, -4))
	}
	w := walkerIn(scene, 2, 0, 2)
	var stuck []facet.Collision
	crushed := 0
	for i := range 3000 {
		noise := func() facet.Vector3 { return vec(r.Float32()-0.5, r.Float32()-0.5, r.Float32()-0.5) }
		p := pushers[i/100%len(pushers)]
		p.MoveVec(w.WorldPosition().Add(up).Sub(p.WorldPosition()).Unit().Add(noise()).Scale([]float32{0.05, 0.2, 0.8}[r.IntN(3)]))
		move := noise().Scale(0.3)
		at := w.walk(1, move.X, move.Y-0.1, move.Z)
		stuck = scene.AppendCapsuleOverlaps(stuck[:0], at.Add(up), 1.998, 0.499, &facet.QueryOptions{Mask: 1, Ignore: w.INode})
		if !(facet.Box{Min: vec(-10, -0.001, -10), Max: vec(10, 6.001, 10)}).Contains(at) || len(stuck) > 0 {
			t.Fatalf("move %d ends at %v, in %+v", i, at, stuck)
		}
		if w.Crushed() {
			crushed++
		}
	}
	if crushed < 100 {
		t.Errorf("it was crushed only %d times", crushed)
	}
}

func TestRidingAndBeingCrushedAllocateNothing(t *testing.T) {
	s, door := ship(), block(vec(-3, 0, -9), vec(-0.4, 9, 9))
	s.AddChildren(door, block(vec(0.5, 0, -9), vec(3, 9, 9)))
	w := walkerIn(sceneWith(s), 0, 0, 0)
	if n := testing.AllocsPerRun(20, func() { s.Move(0, 0, 0.1); w.walk(1, 0, -0.1, 0) }); n > 0 || !w.Crushed() {
		t.Errorf("a move allocates %v times, and crushed is %t", n, w.Crushed())
	}
}
