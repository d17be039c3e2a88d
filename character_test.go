package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// A walker is a character of height 2 and radius 0.5, with a collider of its own.
type walker struct {
	*facet.CharacterController
	facet.INode
}

func walkerIn(scene *facet.Scene, x, y, z float32) walker {
	node := placed(facet.NewNode("walker"), x, y, z)
	node.AddChildren(placed(facet.NewBoundingCapsule("", 2, 0.5), 0, 1, 0))
	scene.Root.AddChildren(node)
	return walker{facet.NewCharacterController(node, 2, 0.5), node}
}

func (w walker) walk(times int, x, y, z float32) facet.Vector3 {
	for range times {
		w.CharacterController.Move(vec(x, y, z))
	}
	return w.WorldPosition()
}

// block returns a box collider between two corners.
func block(from, to facet.Vector3) *facet.BoundingAABB {
	size, centre := to.Sub(from), from.Lerp(to, 0.5)
	return placed(facet.NewBoundingAABB("", size.X, size.Y, size.Z), centre.X, centre.Y, centre.Z)
}

func bigFloor() *facet.BoundingAABB { return block(vec(-50, -1, -50), vec(50, 0, 50)) }

// slope rises along +X from the origin.
func slope(degrees float64) *facet.BoundingTriangles {
	rise := float32(math.Tan(degrees * math.Pi / 180))
	return quadCollider(vec(-20, -20*rise, 9), vec(20, 20*rise, 9), vec(20, 20*rise, -9), vec(-20, -20*rise, -9))
}

func TestSeamsInAFloorAreNotFelt(t *testing.T) {
	boxes := facet.NewScene("")
	var corners []facet.Vector3
	for i := range 100 {
		x, z := float32(i%10), float32(i/10)
		boxes.Root.AddChildren(block(vec(x, -1, z), vec(x+1, 0, z+1)))
		corners = append(corners, vec(x, 0, z+1), vec(x+1, 0, z+1), vec(x+1, 0, z), vec(x, 0, z))
	}
	for _, scene := range []*facet.Scene{boxes, sceneWith(quadCollider(corners...))} {
		w := walkerIn(scene, 1, 0, 4.3)
		for step := range 80 {
			wantVector(t, "the position", w.walk(1, 0.1, -0.05, 0), vec(1.1+0.1*float32(step), 0, 4.3))
			if _, normal := w.Ground(); normal.Distance(up) > 1e-6 || !w.Grounded() {
				t.Fatalf("step %d: the normal is %v", step, normal)
			}
		}
	}
}

func TestACharacterStandsOnAGentleSlopeAndSlidesDownASteepOne(t *testing.T) {
	w := walkerIn(sceneWith(slope(30)), 0, 0.2, 0)
	rest := w.walk(5, 0, -0.1, 0)
	wantVector(t, "the position after 600 moves", w.walk(600, 0, -0.1, 0), rest)
	if rest.X != 0 || !w.Grounded() {
		t.Errorf("it came to rest at %v", rest)
	}
	wantNumber(t, "the way up", w.walk(20, 0.1, -0.01, 0).X, 2)
	wantVector(t, "the way back down, without gravity", w.walk(10, -0.2, 0, 0), rest)
	if !w.Grounded() {
		t.Error("it left the ground going downhill")
	}

	w = walkerIn(sceneWith(slope(60)), 0, 0.6, 0)
	if end := w.walk(60, 0, -0.1, 0); end.X > -2 || w.Grounded() {
		t.Errorf("on 60° it got to %v", end)
	}
	w = walkerIn(sceneWith(slope(60), bigFloor()), -2, 0, 0)
	if end := w.walk(200, 0.1, -0.02, 0); end.Y > 0.001 {
		t.Errorf("it climbed 60° to %v", end)
	}
}

func TestStepsAreClimbedOnlyUpToTheStepHeight(t *testing.T) {
	for _, speed := range []float32{0.01, 0.07, 0.3} {
		scene := sceneWith(bigFloor(), block(vec(4, 0, -9), vec(9, 1.25, 9)))
		for i := range 3 {
			scene.Root.AddChildren(block(vec(1+0.3*float32(i), 0, -9), vec(9, 0.3*float32(i+1), 9)))
		}
		w := walkerIn(scene, 0, 0, 0)
		w.walk(1, 0, -0.01, 0)
		end := w.walk(int(6/speed), speed, -0.01, 0)
		if normal, met := w.OnWall(); math.Abs(float64(end.Y-0.9)) > 0.001 || end.X < 3.5 || end.X > 3.53 || !met || normal.X > -0.9 {
			t.Errorf("at %v a step it got to %v, want the top of the stairs before the ledge of 0.35", speed, end)
		}
		for range int(4 / speed) {
			w.walk(1, -speed, 0, 0)
			if !w.Grounded() && speed < 0.2 {
				t.Fatalf("at %v a step it left the stairs at %v", speed, w.WorldPosition())
			}
		}
	}
}

func TestWallsAreSlidAlongAndCeilingsEndAJump(t *testing.T) {
	w := walkerIn(sceneWith(bigFloor(), block(vec(2, 0, -50), vec(3, 9, 50)), block(vec(-9, 3, -50), vec(9, 4, 50))), 0, 0, 0)
	wantVector(t, "the distance gone", w.CharacterController.Move(vec(100, -1, 7)), vec(1.5, 0, 7))
	wantVector(t, "the top of the jump", w.walk(1, 0, 100, 0), vec(1.5, 1, 7))
	if !w.OnCeiling() || w.Grounded() {
		t.Error("it did not bump its head")
	}
}

func TestAPlatformCarriesWhoeverStandsOnIt(t *testing.T) {
	platform := facet.NewBoundingTriangles("", facet.NewCubeMesh())
	platform.SetLocalScale(3, 1, 3)
	w := walkerIn(sceneWith(platform), 2, 1, 0)
	w.walk(1, 0, -0.1, 0)
	for i := range 20 {
		platform.Move(0.3, float32(1-i%2*2)+0.25, 0)
		platform.Rotate(0, 1, 0, math.Pi/40)
		wantVector(t, "its own move", w.CharacterController.Move(vec(0, -0.1, 0)), vec(0, 0, 0))
	}
	wantVector(t, "the position", w.WorldPosition(), vec(6, 6, -2))
	if !w.Grounded() {
		t.Error("it is not on the platform")
	}
	platform.Unparent()
	wantVector(t, "the fall", w.walk(1, 0, -1, 0), vec(6, 5, -2))
}

func TestACharacterFreesItselfFromAWall(t *testing.T) {
	wantVector(t, "out of a block", walkerIn(sceneWith(bigFloor(), block(vec(0, 0, -9), vec(9, 9, 9))), 1, 0, 0).walk(1, 0, 0, 0), vec(-0.5, 0, 0))
	between := sceneWith(block(vec(-9, 0, -1), vec(-0.1, 9, 9)), block(vec(0.1, 0, -1), vec(9, 9, 9)))
	if end := walkerIn(between, 0, 4, 0).walk(1, 0, 0, 0); end.Z > -1.4 || end.Z < -1.6 {
		t.Errorf("out of a crack it got to %v", end)
	}
}

// closedRoom is 20 wide and 8 high, with stairs, ramps, a sloping ceiling, sharp corners and round things.
func closedRoom() *facet.Scene {
	shell := placed(facet.NewBoundingTriangles("", facet.NewCubeMesh()), 0, 4, 0)
	shell.SetLocalScale(10, 4, 10)
	scene := sceneWith(shell, placed(facet.NewBoundingSphere("", 1.5), -3, 0.5, 6), placed(facet.NewBoundingCapsule("", 5, 0.3), 0, 1, 0), quadCollider(
		vec(-10, 0, -10), vec(-10, 8, -10), vec(4, 8, -8), vec(4, 0, -8), // A wedge of 8° against a wall.
		vec(5, 0, -2), vec(10, 3, -2), vec(10, 3, -6), vec(5, 0, -6), // A ramp,
		vec(7, 0, 2), vec(10, 7, 2), vec(10, 7, -1), vec(7, 0, -1), // a steep one,
		vec(-10, 0.5, 3), vec(-4, 4, 3), vec(-4, 4, -3), vec(-10, 0.5, -3), // and a roof that comes down.
		vec(-1, 3, 4), vec(0, 0, 4), vec(0, 0, 8), vec(-1, 3, 8), vec(0, 0, 4), vec(1, 3, 4), vec(1, 3, 8), vec(0, 0, 8))) // A crevice.
	for i := range 10 {
		scene.Root.AddChildren(block(vec(3+0.5*float32(i), 0, 4), vec(10, 0.3*float32(i+1), 10)))
	}
	return scene
}

func TestNoMovesTakeACharacterOutOfARoomOrIntoAWall(t *testing.T) {
	moves := 100_000
	if testing.Short() {
		moves = 3000
	}
	trail := make([][3]uint32, moves)
	for _, replay := range []bool{false, true} {
		scene, r := closedRoom(), rand.New(rand.NewPCG(9, 9))
		w := walkerIn(scene, 2, 0, 2)
		var heading facet.Vector3
		var stuck []facet.Collision
		for i := range moves {
			if i%10 == 0 {
				heading = vec(float32(r.NormFloat64()), float32(r.NormFloat64()-0.5), float32(r.NormFloat64())).Unit()
			}
			move := heading.Scale([]float32{0.001, 0.05, 0.05, 0.3, 0.3, 0.3, 2, 100}[r.IntN(8)])
			p := w.walk(1, move.X, move.Y, move.Z)
			bits := [3]uint32{math.Float32bits(p.X), math.Float32bits(p.Y), math.Float32bits(p.Z)}
			if replay {
				if bits != trail[i] {
					t.Fatalf("move %d ends at the bits %x in a replay, and at %x the first time", i, bits, trail[i])
				}
				continue
			}
			trail[i] = bits
			stuck = scene.AppendCapsuleOverlaps(stuck[:0], p.Add(up), 1.998, 0.499, &facet.QueryOptions{Ignore: w.INode})
			if !(facet.Box{Min: vec(-10, -0.001, -10), Max: vec(10, 6.001, 10)}).Contains(p) || len(stuck) > 0 {
				t.Fatalf("move %d, by %v, ends at %v, in %+v", i, move, p, stuck)
			}
		}
	}
}

func TestStairsAreTheSameAtARunAsAtAWalk(t *testing.T) {
	scene := sceneWith(bigFloor())
	for i := range 20 {
		scene.Root.AddChildren(block(vec(1+0.3*float32(i), 0, -9), vec(40, 0.28*float32(i+1), 9)))
	}
	for _, moves := range []int{100, 20, 10, 3, 1} {
		w, stride := walkerIn(scene, 0, 0, 0), 10/float32(moves)
		w.walk(1, 0, -0.1, 0)
		wantVector(t, "the top", w.walk(moves, stride, -0.01, 0), vec(10, 5.6, 0))
		wantVector(t, "the bottom", w.walk(moves, -stride, -0.01, 0), vec(0, 0, 0))
		w.Unparent()
	}
}

func TestACharacterThatStartsSunkInAMeshFloorRisesWhereItIs(t *testing.T) {
	var corners []facet.Vector3
	for i := range 1024 {
		x, z := float32(i%32-16)/2, float32(i/32-16)/2
		corners = append(corners, vec(x, 0, z+0.5), vec(x+0.5, 0, z+0.5), vec(x+0.5, 0, z), vec(x, 0, z))
	}
	scene, r := sceneWith(quadCollider(corners...)), rand.New(rand.NewPCG(5, 6))
	for range 100 {
		x, z := r.Float32(), r.Float32()
		w := walkerIn(scene, x, -0.9*r.Float32(), z)
		wantVector(t, "the position", w.walk(1, 0, 0, 0), vec(x, 0, z))
		w.Unparent()
	}
}

func TestASlowWalkKeepsItsSpeedFarFromTheOrigin(t *testing.T) {
	for _, step := range []float32{0.0004, 0.0033} { // At 10,000 a float32 goes up by 0.001.
		for _, parent := range []*facet.Node{facet.NewNode(""), placed(facet.NewNode(""), -7, 3, 9000)} {
			scene := sceneWith(parent, block(vec(9990, -1, -9), vec(10010, 0, 9)), block(vec(10000.6, 0, -9), vec(10010, 0.25, 9)))
			w := walkerIn(scene, 10000, 0, 0)
			w.Reparent(parent, true)
			if end := w.walk(1000, step, -0.01, 0); end.Distance(vec(10000+1000*step, 0.25, 0)) > 0.02 {
				t.Errorf("1000 moves of %v, up a step, end at %v", step, end)
			}
		}
	}
}

func TestAtALedgeACharacterStandsLevelOrFalls(t *testing.T) {
	for name, ledge := range map[string]func() facet.INode{
		"box":  func() facet.INode { return block(vec(-9, -1, -9), vec(0, 0, 0)) },
		"mesh": func() facet.INode { return quadCollider(vec(-9, 0, 0), vec(0, 0, 0), vec(0, 0, -9), vec(-9, 0, -9)) },
	} {
		for _, drop := range []float32{0.2, 5} {
			for _, heading := range []facet.Vector3{vec(1, 0, 0), vec(1, 0, 1).Unit()} { // Over an edge, and a corner.
				for _, snap := range []float32{0, 0.3} {
					w := walkerIn(sceneWith(ledge(), block(vec(-9, -9, -9), vec(9, -drop, 9))), -1, 0, -1)
					w.SnapDistance = snap
					for range 250 {
						w.walk(1, 0.01*heading.X, -0.005, 0.01*heading.Z)
						at := w.walk(3, 0, -0.05, 0)
						level, below := math.Abs(float64(at.Y)) < 0.001, math.Abs(float64(at.Y+drop)) < 0.001
						if w.Grounded() && !level && !below || at.X < 0.2 && (!level || !w.Grounded()) {
							t.Fatalf("on a %s over a drop of %v it is at %v, and grounded is %t", name, drop, at, w.Grounded())
						}
					}
					wantNumber(t, "the height at the end", w.WorldPosition().Y, -drop)
				}
			}
		}
	}
	w := walkerIn(sceneWith(block(vec(-9, -1, -9), vec(0, 0, 9))), 0.4, 3, 0)
	wantVector(t, "the landing on a ledge", w.walk(20, 0, -0.7, 0), vec(0.4, 0, 0))
}

func TestACharacterRollsSmoothlyOverACrest(t *testing.T) {
	w := walkerIn(sceneWith(quadCollider(vec(-9, 0, 9), vec(0, 0, 9), vec(0, 0, -9), vec(-9, 0, -9),
		vec(0, 0, 9), vec(9, -7, 9), vec(9, -7, -9), vec(0, 0, -9))), -0.5, 0, 0)
	for range 150 {
		before := w.WorldPosition()
		if at := w.walk(1, 0.01, -0.01, 0); before.Y-at.Y > 0.008 || !w.Grounded() { // The slope is 7 in 9.
			t.Fatalf("it dropped from %v to %v", before, at)
		}
	}
}
