package facet_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// placed returns a node after moving it.
func placed[T facet.INode](n T, x, y, z float32) T {
	n.SetLocalPosition(x, y, z)
	return n
}

func sceneWith(nodes ...facet.INode) *facet.Scene {
	scene := facet.NewScene("")
	scene.Root.AddChildren(nodes...)
	return scene
}

func quadCollider(corners ...facet.Vector3) *facet.BoundingTriangles {
	return facet.NewBoundingTriangles("quads", polygons(nil, 4, corners...))
}

func TestQueriesSeeAMoveAtOnce(t *testing.T) {
	n, ball := chain("A", "B", "C"), facet.NewBoundingSphere("ball", 0.25)
	for _, node := range n {
		node.SetLocalPosition(1, 0, 0)
	}
	n[2].AddChildren(ball)
	n[1].SetVisible(false, true)
	scene := sceneWith(n[0])
	want := func(s *facet.Scene, at facet.Vector3, count int) {
		t.Helper()
		if got := len(s.AppendSphereOverlaps(nil, at, 0.1, nil)); got != count {
			t.Errorf("%d colliders at %v, want %d", got, at, count)
		}
	}
	want(scene, vec(3, 0, 0), 1)
	n[0].SetLocalPosition(5, 0, 0)
	want(scene.Clone(), vec(7, 0, 0), 1)
	want(scene, vec(3, 0, 0), 0)
	want(scene, vec(7, 0, 0), 1)
	n[0].Rotate(0, 1, 0, math.Pi/2)
	want(scene, vec(5, 0, -2), 1)
	ball.SetRadius(2)
	want(scene, vec(5, 2, -2), 1)
	n[1].Unparent()
	want(scene, vec(5, 0, -2), 0)
}

func TestAMeshColliderFollowsItsNodesRotationAndScale(t *testing.T) {
	floor := quadCollider(vec(2, 0, 1), vec(4, 0, 1), vec(4, 0, -1), vec(2, 0, -1))
	floor.Mesh().MeshParts[0].Material = flat(red)
	floor.SetLocalScale(2, 1, 2)
	floor.Rotate(0, 0, 1, math.Pi/2)
	scene, ball := sceneWith(floor), placed(facet.NewBoundingSphere("", 0.5), -0.3, 7.5, 1.5)
	c := ball.Collision(floor)
	wantVector(t, "the push", c.MTV, vec(-0.2, 0, 0))
	wantVector(t, "the mean push", c.AverageMTV(), vec(-0.2, 0, 0))
	wantVector(t, "the contact", c.AverageContactPoint(), vec(0, 7.5, 1.5))
	wantVector(t, "a slide", c.SlideAgainstAverageNormal(vec(1, 1, 0)), up)
	wantNumber(t, "the slope", c.AverageSlope(), math.Pi/2)
	wantVector(t, "the push the other way", floor.Collision(ball).MTV, vec(0.2, 0, 0))

	hit, _ := scene.Raycast(vec(-5, 7.5, 1.5), vec(5, 7.5, 1.5), nil)
	wantVector(t, "the ray's distance and UV", vec(hit.Distance(), hit.UV.X, hit.UV.Y), vec(5, 0.875, 0.125))
	wantVector(t, "its normal", hit.Normal, vec(-1, 0, 0))
	if hit.Object != facet.IBoundingObject(floor) || hit.Triangle != 0 || hit.Material.Color != red || hit.BackFace || placed(ball, 3, 0, 0).Colliding(floor) {
		t.Errorf("got %+v", hit)
	}
}

func TestACapsuleTakesItsParentsScale(t *testing.T) {
	parent, capsule := facet.NewNode(""), facet.NewBoundingCapsule("", 2, 0.5)
	parent.SetLocalScale(2, 3, 1)
	parent.AddChildren(capsule)
	wantNumber(t, "its top", facet.RayTest(vec(0, 9, 0), vec(0, 0, 0), capsule)[0].Position.Y, 3)
	wantNumber(t, "its side", facet.RayTest(vec(0, 1, 9), vec(0, 1, 0), capsule)[0].Position.Z, 1)
}

func TestAFastSphereStopsAtAWallWithNoThickness(t *testing.T) {
	scene := sceneWith(quadCollider(vec(5, -1, -1), vec(5, 1, -1), vec(5, 1, 1), vec(5, -1, 1)))
	for _, from := range []facet.Vector3{vec(0, 0, 0), vec(0, 0.5, -0.5)} {
		hit, _ := scene.SweepSphere(from, from.Add(vec(10, 0, 0)), 0.1, nil)
		wantNumber(t, "the distance", hit.Distance(), 4.9)
		wantVector(t, "the normal", hit.Normal, vec(-1, 0, 0))
	}
}

func TestARayFromInsideHitsEveryShapeOnTheWayOut(t *testing.T) {
	box := facet.NewBoundingAABB("", 2, 2, 2)
	for _, shape := range []facet.IBoundingObject{facet.NewBoundingSphere("", 1), box, facet.NewBoundingCapsule("", 4, 1), facet.NewBoundingTriangles("", facet.NewCubeMesh())} {
		hit, _ := sceneWith(shape).Raycast(vec(0, 0, 0), vec(9, 0, 0), nil)
		wantVector(t, "the exit", hit.Position.Add(vec(0, hit.Distance(), 0)), vec(1, 1, 0))
		wantVector(t, "the normal", hit.Normal, vec(-1, 0, 0))
		if !hit.BackFace {
			t.Errorf("%v: not a back face", shape)
		}
	}
	hit, _ := sceneWith(box).Raycast(vec(-5, 1, 0), vec(5, 1, 0), nil)
	wantVector(t, "a hit along the top", hit.Position, vec(-1, 1, 0))
}

func TestNonsenseTouchesNothing(t *testing.T) {
	nan := float32(math.NaN())
	flattened := facet.NewBoundingTriangles("", facet.NewCubeMesh())
	flattened.SetLocalScale(0, 0, 0)
	ball := facet.NewBoundingSphere("ball", 1)
	scene := sceneWith(facet.NewBoundingSphere("", 0), facet.NewBoundingAABB("", 0, 0, 0), facet.NewBoundingTriangles("", nil), flattened,
		placed(facet.NewBoundingCapsule("", 1, 1), nan, 0, 0), quadCollider(up, up, up, vec(nan, 0, 0)), ball)
	o := vec(0, 0, 0)
	if got := scene.AppendRayHits(nil, vec(0, 5, 0), o, nil); len(got) != 1 || len(scene.AppendOverlaps(nil, ball, nil)) > 0 {
		t.Errorf("got %v", got)
	}
	for _, to := range []facet.Vector3{o, vec(nan, 0, 0), vec(float32(math.Inf(1)), 0, 0)} {
		if got := slices.Concat(scene.AppendRayHits(nil, o, to, nil), scene.AppendSweepHits(nil, o, to, 0, 1, nil), facet.RayTest(o, to, ball)); len(got) > 0 {
			t.Errorf("a move to %v gives %v", to, got)
		}
	}
	if len(scene.AppendSphereOverlaps(nil, o, 0, nil))+len(scene.AppendSphereOverlaps(nil, o, nan, nil))+len(scene.AppendSweepHits(nil, o, up, 0, -1, nil)) > 0 {
		t.Error("a sphere with no radius touches something")
	}
	wantPanic(t, "a size of NaN", func() { ball.SetRadius(nan) })
	wantPanic(t, "cannot move by", func() { facet.NewCharacterController(ball, 2, 0.5).Move(vec(nan, 0, 0)) })
}

func TestQueriesChooseByMaskFilterAndAncestry(t *testing.T) {
	player := facet.NewNode("player")
	scene := sceneWith(player)
	for i, name := range []string{"a", "b", "c", "d"} {
		ball := placed(facet.NewBoundingSphere(name, 1), float32(4-i), 0, 0)
		ball.SetCollisionMask(1 << i)
		[]facet.INode{player, scene.Root}[min(i, 1)].AddChildren(ball)
	}
	player.Properties().Add("hero")
	all := scene.Root.SearchTree().IBoundingObjects()
	for want, options := range map[string]*facet.QueryOptions{
		"d c b a": nil, "c a": {Mask: 5}, "d c b": {Ignore: player}, "b": {Filter: func(b facet.IBoundingObject) bool { return b.Name() == "b" }},
	} {
		var overlapped, hit []facet.INode
		for _, c := range scene.AppendSphereOverlaps(nil, vec(-1, 0, 0), 9, options) {
			overlapped = append(overlapped, c.BoundingObject)
		}
		for _, h := range scene.AppendRayHits(nil, vec(-1, 0, 0), vec(9, 0, 0), options) {
			hit = append(hit, h.Object)
		}
		wantNames(t, "overlaps", overlapped, want)
		wantNames(t, "ray hits", hit, want)
	}
	calls := 0
	found := facet.CollisionTestSphere(-1, 0, 0, 9, facet.CollisionTestSettings{Others: all, HandleCollision: func(*facet.Collision) bool { calls++; return calls < 2 }})
	wantNames(t, "a test that stops", []facet.INode{found[0].BoundingObject, found[1].BoundingObject}, "b a")
	if len(found) != 2 || len(all[0].CollisionTest(facet.CollisionTestSettings{Others: all})) != 1 || len(scene.Root.SearchTree().IBoundingObjectsWithProps("hero")) != 1 ||
		len(facet.CollisionTestAABB(5.5, 0, 0, 2, 1, 1, facet.CollisionTestSettings{Others: all})) != 1 {
		t.Error("the tests against a list find the wrong number")
	}
}

func TestPickingFindsWhatAPixelShows(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene.Root.AddChildren(facet.NewBoundingTriangles("", square(nil, 9, -2)))
		s.camera.SetOrthoScale(8)
		for perspective, want := range map[bool]facet.Vector3{true: vec(16.5/16, 15.5/16, -2), false: vec(16.5/8, 15.5/8, -2)} {
			s.camera.SetPerspective(perspective)
			hit, _ := s.camera.Pick(s.scene, 48, 16, nil)
			wantVector(s.T, "the point", hit.Position, want)
		}
	})
}

// junkyard returns colliders of every kind, each under a parent that is turned and stretched.
func junkyard(r *rand.Rand, count int, side float32) (*facet.Scene, []facet.IBoundingObject) {
	scene, meshes := facet.NewScene(""), []*facet.Mesh{facet.NewCubeMesh(), facet.NewIcosphereMesh(1)}
	size := func() float32 { return 0.3 + r.Float32() }
	var all []facet.IBoundingObject
	for i := range count {
		parent := placed(facet.NewNode(""), side*r.Float32(), side*r.Float32(), side*r.Float32())
		parent.SetLocalScale(size(), size(), -size())
		parent.Rotate(size(), size(), -size(), 9*size())
		switch i % 4 {
		case 0:
			all = append(all, facet.NewBoundingSphere("", size()))
		case 1:
			all = append(all, facet.NewBoundingCapsule("", 3*size(), size()/2))
		case 2:
			all = append(all, facet.NewBoundingAABB("", size(), size(), size()))
		default:
			all = append(all, facet.NewBoundingTriangles("", meshes[i/4%2]))
		}
		parent.AddChildren(all[i])
		scene.Root.AddChildren(parent)
	}
	return scene, all
}

func TestTheTreeFindsWhatAFullScanDoesAndThePushSeparates(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	scene, all := junkyard(r, 120, 10)
	point, pushes := func() facet.Vector3 { return vec(10*r.Float32(), 10*r.Float32(), 10*r.Float32()) }, 0
	for _, mover := range all {
		mover.Parent().SetLocalPositionVec(point())
		found, scanned := scene.AppendOverlaps(nil, mover, nil), mover.CollisionTest(facet.CollisionTestSettings{Others: all})
		if !slices.EqualFunc(found, scanned, func(a facet.Collision, b *facet.Collision) bool {
			return a.MTV == b.MTV || a.Intersections[0].ContactPoint == b.Intersections[0].ContactPoint
		}) {
			t.Fatalf("%v: the tree finds %d collisions and a scan %d, or in another order", mover, len(found), len(scanned))
		}
		for _, c := range found {
			home := mover.WorldPosition()
			mover.SetWorldPositionVec(home.Add(c.MTV))
			if left := mover.Collision(c.BoundingObject); left != nil && left.AverageMTV().Magnitude() > 1e-4 {
				t.Fatalf("%v is still %v into %v", mover, left.AverageMTV(), c.BoundingObject)
			}
			mover.SetWorldPositionVec(home)
			pushes++
		}

		from, to := point(), point()
		if !slices.Equal(scene.AppendRayHits(nil, from, to, nil), facet.RayTest(from, to, all...)) {
			t.Fatalf("a ray from %v to %v differs from a scan", from, to)
		}
		wantSweepLikeSteps(t, scene, from, to)
	}
	if pushes < 100 {
		t.Errorf("only %d pushes", pushes)
	}
}

// wantSweepLikeSteps checks that a capsule is free all the way to its first hit, and touches that.
func wantSweepLikeSteps(t *testing.T, scene *facet.Scene, from, to facet.Vector3) {
	t.Helper()
	if len(scene.AppendCapsuleOverlaps(nil, from, 1, 0.2, nil)) > 0 {
		return
	}
	if hit, ok := scene.SweepCapsule(from, to, 1, 0.2, nil); ok {
		to = from.Add(to.Sub(from).Unit().Scale(hit.Distance()))
		if len(scene.AppendCapsuleOverlaps(nil, to, 1.002, 0.201, nil)) == 0 || scene.AppendSweepHits(nil, from, to.Lerp(from, -0.1), 1, 0.2, nil)[0].Object != hit.Object {
			t.Fatalf("a sweep from %v stops at %v, where there is nothing", from, to)
		}
	}
	for step := range 41 {
		if at := from.Lerp(to, float32(step)/40); len(scene.AppendCapsuleOverlaps(nil, at, 0.998, 0.199, nil)) > 0 {
			t.Fatalf("a sweep from %v passes through something at %v", from, at)
		}
	}
}

func TestEveryVisibleCopyOfATemplateIsSolid(t *testing.T) {
	tree := facet.NewModel("tree", cube(nil, facet.Vector3{}))
	tree.AddChildren(placed(facet.NewBoundingSphere("trunk", 1), 0, 2, 0))
	forest := placed(facet.NewInstances("", tree), 0, 0, -10)
	scene := sceneWith(forest)
	forest.Add(facet.NewMatrix4Translate(5, 0, 0))
	forest.Add(facet.NewMatrix4Scale(1, 3, 1).Mult(facet.NewMatrix4Translate(20, -4, 0)))
	want := func(distance float32, index int) {
		t.Helper()
		hit, ok := scene.Raycast(vec(0, 2, -10), vec(99, 2, -10), nil)
		wantNumber(t, "the distance", hit.Distance(), distance)
		if ok && (hit.Instances != forest || hit.Instance != index || hit.Object.Name() != "trunk") {
			t.Errorf("got %+v, want copy %d", hit, index)
		}
	}
	want(4, 0)
	forest.SetInstanceVisible(0, false)
	want(17, 1)
	forest.Template().Get("trunk").(*facet.BoundingSphere).SetRadius(2)
	want(14, 1)
	forest.Move(0, 50, 0)
	want(0, 0)
}

func TestQueriesAndMovesAllocateNothing(t *testing.T) {
	job := yardJobs(500)
	for name, query := range job {
		for range yardSpots {
			query()
		}
		if n := testing.AllocsPerRun(yardSpots, query); n > 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestQueriesAmongCopiesAllocateNothing(t *testing.T) {
	forest := facet.NewInstances("forest", facet.NewBoundingSphere("trunk", 1))
	forest.Add(facet.NewMatrix4Translate(5, 0, 0))
	scene := sceneWith(forest)
	query := func() {
		if _, ok := scene.Raycast(vec(0, 0, 0), vec(9, 0, 0), nil); !ok {
			t.Fatal("the ray missed")
		}
	}
	if n := testing.AllocsPerRun(10, query); n > 0 {
		t.Errorf("a ray allocates %v times", n)
	}
}

func TestACapsuleWithNoNodeTakesItsHeightAndThenItsRadius(t *testing.T) {
	above, beside := placed(facet.NewBoundingSphere("above", 0.5), 0, 2.25, 0), placed(facet.NewBoundingSphere("beside", 0.5), 2.25, 0, 0)
	found := facet.CollisionTestCapsule(0, 0, 0, 4, 0.5, facet.CollisionTestSettings{Others: []facet.IBoundingObject{above, beside}})
	if len(found) != 1 || found[0].BoundingObject != above {
		t.Errorf("got %v, want the sphere above alone", found)
	}
}
