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

func TestAMeshColliderFollowsItsNodesRotationAndScale(t *testing.T) {
	floor := quadCollider(vec(2, 0, 1), vec(4, 0, 1), vec(4, 0, -1), vec(2, 0, -1))
	floor.Mesh().MeshParts[0].Material = flat(red)
	floor.SetLocalScale(2, 1, 2)
	floor.Rotate(0, 0, 1, math.Pi/2)
	scene, ball := sceneWith(floor), placed(facet.NewBoundingSphere("", 0.5), -0.3, 7.5, 1.5)
	c := ball.Collision(floor)
	wantVector(t, "the MTV", c.MTV, vec(-0.2, 0, 0))
	wantVector(t, "the mean MTV", c.AverageMTV(), vec(-0.2, 0, 0))
	wantVector(t, "the contact", c.AverageContactPoint(), vec(0, 7.5, 1.5))
	wantVector(t, "a slide", c.SlideAgainstAverageNormal(vec(1, 1, 0)), up)
	wantNumber(t, "the slope", c.AverageSlope(), math.Pi/2)
	wantVector(t, "the MTV the other way", floor.Collision(ball).MTV, vec(0.2, 0, 0))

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

func TestDegenerateShapesAndCastsTouchNothing(t *testing.T) {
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

func randomDirection(r *rand.Rand) facet.Vector3 {
	return vec(float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())).Unit()
}

// rollingGround returns hills half a unit high, on a square with so many points along each side.
func rollingGround(points int, side float32) *facet.Mesh {
	mesh := facet.NewPlaneMesh(points, points)
	for i, p := range mesh.VertexPositions {
		p = p.Scale(side / 2)
		mesh.VertexPositions[i] = vec(p.X, float32(math.Sin(float64(2*p.X))*math.Cos(float64(3*p.Z)))/4, p.Z)
	}
	return mesh
}
