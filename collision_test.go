package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

func TestACapsuleWithNoNodeTakesItsHeightAndThenItsRadius(t *testing.T) {
	above, beside := placed(facet.NewBoundingSphere("above", 0.5), 0, 2.25, 0), placed(facet.NewBoundingSphere("beside", 0.5), 2.25, 0, 0)
	found := facet.CollisionTestCapsule(0, 0, 0, 4, 0.5, facet.CollisionTestSettings{Others: []facet.IBoundingObject{above, beside}})
	if len(found) != 1 || found[0].BoundingObject != above {
		t.Errorf("got %v, want the sphere above alone", found)
	}
}

func TestTheMTVOfAFlatMeshIsAlongItsNormal(t *testing.T) {
	var corners []facet.Vector3
	for i := range 256 {
		x, z := float32(i%16-8), float32(i/16-8)
		corners = append(corners, vec(x, 0, z+1), vec(x+1, 0, z+1), vec(x+1, 0, z), vec(x, 0, z))
	}
	floor, r := quadCollider(corners...), rand.New(rand.NewPCG(1, 2))
	for _, tilt := range []float64{0, 0.5} {
		floor.SetLocalRotation(facet.NewMatrix4Rotate(1, 0, 0, float32(tilt)))
		normal := vec(0, float32(math.Cos(tilt)), float32(math.Sin(tilt)))
		for shape, extent := range map[facet.IBoundingObject]float32{
			facet.NewBoundingCapsule("", 1.8, 0.3):   0.6*normal.Y + 0.3,
			facet.NewBoundingAABB("", 0.5, 1.8, 0.5): 0.9*normal.Y + 0.25*normal.Z,
		} {
			for range 40 {
				x, z, height := 2*r.Float32(), 2*r.Float32(), 0.05+0.7*r.Float32()
				shape.SetLocalPositionVec(floor.Transform().MultVec(vec(x, height, z)))
				wantVector(t, "the shape's MTV", shape.Collision(floor).MTV, normal.Scale(extent-height))
				wantVector(t, "the floor's MTV", floor.Collision(shape).MTV, normal.Scale(height-extent))
			}
		}
	}
}

// In a trough whose sides rise at an angle, a sphere of radius 1 is free from 1/cos(angle) above the crease.
func TestTheMTVOfATroughIsTheShortest(t *testing.T) {
	for _, angle := range []float64{0.3, 0.6, 1} {
		rise := 9 * float32(math.Tan(angle))
		trough := facet.NewBoundingTriangles("trough", polygons(nil, 4,
			vec(0, 0, -9), vec(0, 0, 9), vec(9, rise, 9), vec(9, rise, -9), vec(0, 0, 9), vec(0, 0, -9), vec(-9, rise, -9), vec(-9, rise, 9)))
		ball := placed(facet.NewBoundingSphere("ball", 1), 0.02, 0.9, 4)
		if got, want := ball.Collision(trough).MTV, vec(-0.02, float32(1/math.Cos(angle))-0.9, 0); got.Distance(want) > 1e-3 {
			t.Errorf("at %v radians the MTV is %v, want %v", angle, got, want)
		}
	}
}

// wantMTVSeparates checks that a shape's MTV separates it from another. It returns whether they overlap at all.
func wantMTVSeparates(t *testing.T, shape, other facet.IBoundingObject) bool {
	t.Helper()
	collision := shape.Collision(other)
	if collision == nil {
		return false
	}
	start := shape.WorldPosition()
	defer shape.SetWorldPositionVec(start)
	shape.SetWorldPositionVec(start.Add(collision.MTV))
	left := shape.Collision(other)
	if left != nil && left.MTV.Magnitude() > 1e-4 {
		t.Errorf("%v leaves %v by %v, and is still %v into it", shape, other, collision.MTV, left.MTV)
	}
	return true
}

// The closed meshes are hollow, and often only just hold the shape.
func TestTheMTVSeparatesAnyShapeFromAMeshEitherWayRound(t *testing.T) {
	r, overlaps := rand.New(rand.NewPCG(7, 7)), 0
	meshes := []*facet.Mesh{facet.NewCubeMesh(), facet.NewIcosphereMesh(1), facet.NewCylinderMesh(8, 1, 2, true), facet.NewPrismMesh(), rollingGround(12, 6)}
	for i := range 300 {
		mesh := facet.NewBoundingTriangles(meshes[i%5].Name, meshes[i%5])
		shape := []facet.IBoundingObject{
			facet.NewBoundingSphere("ball", 0.6), facet.NewBoundingCapsule("capsule", 1.8, 0.4), facet.NewBoundingAABB("box", 1, 0.8, 1.2),
			facet.NewBoundingTriangles("prism", meshes[3]),
		}[i%4]
		axis := randomDirection(r)
		mesh.Rotate(axis.X, axis.Y, axis.Z, 3*r.Float32())
		mesh.SetLocalScale(1, 0.8+0.4*r.Float32(), float32(1-i%7%2*2))
		shape.SetLocalPositionVec(randomDirection(r).Scale(1.5 * r.Float32()))
		if wantMTVSeparates(t, shape, mesh) && wantMTVSeparates(t, mesh, shape) {
			overlaps++
		}
	}
	if overlaps < 200 {
		t.Errorf("only %d overlaps", overlaps)
	}
}

// The centres of two unit spheres are half a unit apart, so they separate after 1.5 along the line between those.
func TestTwoFineMeshesDeepInEachOtherComeApartDirectly(t *testing.T) {
	mesh := facet.NewIcosphereMesh(3)
	a, b := placed(facet.NewBoundingTriangles("a", mesh), 0.3, 0.4, 0), facet.NewBoundingTriangles("b", mesh)
	b.Rotate(1, 2, 3, 1)
	move := a.Collision(b).MTV
	length := move.Magnitude()
	if length < 1.49 || length > 1.51 || move.Unit().Dot(vec(0.6, 0.8, 0)) < 0.9 {
		t.Errorf("the MTV is %v, which is %v long", move, length)
	}
}

func TestLikeMeshesInLineOverlapAlthoughNoTrianglesCross(t *testing.T) {
	for _, turn := range []float32{0, 0.7} {
		for _, mirror := range []float32{1, -1} {
			crate, other := facet.NewBoundingTriangles("crate", facet.NewCubeMesh()), facet.NewBoundingTriangles("other", facet.NewCubeMesh())
			row := facet.NewNode("row")
			row.AddChildren(crate, other)
			row.Rotate(1, 2, 3, turn)
			other.SetLocalScale(mirror, 1, 1)
			for _, at := range []facet.Vector3{vec(1.5, 0, 0), vec(1.5, 0.1, 0), vec(1.5, 0.1, -0.05)} {
				crate.SetLocalPositionVec(at)
				if c := crate.Collision(other); c == nil {
					t.Errorf("no collision at %v", at)
				} else {
					wantVector(t, "the MTV", c.MTV, row.Transform().MultVec(vec(0.5, 0, 0)))
				}
			}
			if turn == 0 && (placed(crate, 2, 0, 0).Colliding(other) || placed(crate, 0.5, 2, 0).Colliding(other)) {
				t.Error("crates that only touch overlap")
			}
		}
	}
}

// Any other translation leads past a wall, and is at least 0.625 long.
func TestAShapeIsPushedIntoASlotThatJustHoldsIt(t *testing.T) {
	var corners []facet.Vector3
	for _, x := range []float32{-0.5, 0.5} {
		corners = append(corners, vec(x, -9, -9), vec(x, 9, -9), vec(x, 9, 9), vec(x, -9, 9))
	}
	slot := quadCollider(append(corners, vec(-9, -1, -9), vec(-9, -1, 9), vec(9, -1, 9), vec(9, -1, -9))...)
	for _, shape := range []facet.IBoundingObject{facet.NewBoundingAABB("box", 1, 1, 1), facet.NewBoundingSphere("ball", 0.5)} {
		shape.SetLocalPosition(0.375, -0.75, 1)
		wantVector(t, "the MTV", shape.Collision(slot).MTV, vec(-0.375, 0.25, 0))
	}
}
