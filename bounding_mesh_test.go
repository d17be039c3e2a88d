package facet_test

import (
	"math"
	"math/rand/v2"
	"slices"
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

// In a trough whose sides rise at an angle, a ball of radius 1 is free from 1/cos(angle) above the crease.
func TestTheWayOutOfATroughIsTheShortest(t *testing.T) {
	for _, angle := range []float64{0.3, 0.6, 1} {
		rise := 9 * float32(math.Tan(angle))
		trough := facet.NewBoundingTriangles("trough", polygons(nil, 4,
			vec(0, 0, -9), vec(0, 0, 9), vec(9, rise, 9), vec(9, rise, -9), vec(0, 0, 9), vec(0, 0, -9), vec(-9, rise, -9), vec(-9, rise, 9)))
		ball := placed(facet.NewBoundingSphere("ball", 1), 0.02, 0.9, 4)
		if got, want := ball.Collision(trough).MTV, vec(-0.02, float32(1/math.Cos(angle))-0.9, 0); got.Distance(want) > 1e-3 {
			t.Errorf("at %v radians the way out is %v, want %v", angle, got, want)
		}
	}
}

func randomWay(r *rand.Rand) facet.Vector3 {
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

// wantShortestWayOut checks that a shape's MTV frees it from another, and that none of some hundreds of
// shorter moves does. It returns whether they overlap at all.
func wantShortestWayOut(t *testing.T, r *rand.Rand, shape, other facet.IBoundingObject) bool {
	t.Helper()
	collision, at := shape.Collision(other), shape.LocalPosition()
	if collision == nil {
		return false
	}
	defer shape.SetLocalPositionVec(at)
	length := collision.MTV.Magnitude()
	if back := other.Collision(shape).MTV.Magnitude(); math.Abs(float64(back-length)) > 2e-3*float64(length)+1e-5 {
		t.Errorf("%v leaves %v by %v, but the other way round it is %v", shape, other, length, back)
	}
	shape.SetLocalPositionVec(at.Add(collision.MTV))
	if left := shape.Collision(other); left != nil && left.MTV.Magnitude() > 1e-4 {
		t.Errorf("%v leaves %v by %v, and is still %v into it", shape, other, collision.MTV, left.MTV)
	}
	for i := range 400 {
		move := randomWay(r).Scale(0.995 * length * [2]float32{1, r.Float32()}[i%2])
		shape.SetLocalPositionVec(at.Add(move))
		if !shape.Colliding(other) {
			t.Errorf("%v leaves %v by %v, but %v will do", shape, other, collision.MTV, move)
			break
		}
	}
	return true
}

// The closed meshes are hollow, and often only just hold the shape.
func TestNoShorterMoveFreesAShapeFromAMesh(t *testing.T) {
	r, overlaps := rand.New(rand.NewPCG(7, 7)), 0
	meshes := []*facet.Mesh{facet.NewCubeMesh(), facet.NewIcosphereMesh(1), facet.NewCylinderMesh(8, 1, 2, true), facet.NewPrismMesh(), rollingGround(12, 6)}
	for i := range 240 {
		mesh := facet.NewBoundingTriangles(meshes[i%5].Name, meshes[i%5])
		shape := []facet.IBoundingObject{
			facet.NewBoundingSphere("ball", 0.6), facet.NewBoundingCapsule("capsule", 1.8, 0.4), facet.NewBoundingAABB("box", 1, 0.8, 1.2),
			facet.NewBoundingTriangles("prism", meshes[3]),
		}[i%4]
		axis := randomWay(r)
		mesh.Rotate(axis.X, axis.Y, axis.Z, 3*r.Float32())
		mesh.SetLocalScale(1, 0.8+0.4*r.Float32(), float32(1-i%7%2*2))
		shape.SetLocalPositionVec(randomWay(r).Scale(1.5 * r.Float32()))
		if wantShortestWayOut(t, r, shape, mesh) {
			overlaps++
		}
	}
	if overlaps < 200 {
		t.Errorf("only %d overlaps", overlaps)
	}
}

// Two unit balls of triangles, whose middles are half a unit apart, are too much for either proof.
// Their faces lie from 0.995 to 1 from the middle, and to be concentric is no way out.
func TestTwoFineMeshesDeepInEachOtherComeApartDirectly(t *testing.T) {
	if testing.Short() {
		t.Skip("it uses up the effort of both proofs")
	}
	mesh := facet.NewIcosphereMesh(3)
	a, b := placed(facet.NewBoundingTriangles("a", mesh), 0.3, 0.4, 0), facet.NewBoundingTriangles("b", mesh)
	b.Rotate(1, 2, 3, 1)
	move := a.Collision(b).MTV
	if length := move.Magnitude(); length < 1.49 || length > 1.5 || move.Unit().Dot(vec(0.6, 0.8, 0)) < 0.9 {
		t.Errorf("the way out is %v, which is %v long", move, length)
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
					wantVector(t, "the way out", c.MTV, row.Transform().MultVec(vec(0.5, 0, 0)))
				}
			}
			if turn == 0 && (placed(crate, 2, 0, 0).Colliding(other) || placed(crate, 0.5, 2, 0).Colliding(other)) {
				t.Error("crates that only touch overlap")
			}
		}
	}
}

// Any other way out leads past a wall, and is at least 0.625 long.
func TestAShapeIsPushedIntoASlotThatJustHoldsIt(t *testing.T) {
	var corners []facet.Vector3
	for _, x := range []float32{-0.5, 0.5} {
		corners = append(corners, vec(x, -9, -9), vec(x, 9, -9), vec(x, 9, 9), vec(x, -9, 9))
	}
	slot := quadCollider(append(corners, vec(-9, -1, -9), vec(-9, -1, 9), vec(9, -1, 9), vec(9, -1, -9))...)
	for _, shape := range []facet.IBoundingObject{facet.NewBoundingAABB("box", 1, 1, 1), facet.NewBoundingSphere("ball", 0.5)} {
		shape.SetLocalPosition(0.375, -0.75, 1)
		wantVector(t, "the way out", shape.Collision(slot).MTV, vec(-0.375, 0.25, 0))
	}
}

func TestATriggerCanSkipTheWayOut(t *testing.T) {
	scene := sceneWith(facet.NewBoundingTriangles("", rollingGround(12, 6)))
	full := scene.AppendSphereOverlaps(nil, vec(0, 0, 0), 1, nil)
	brief := scene.AppendSphereOverlaps(nil, vec(0, 0, 0), 1, &facet.QueryOptions{SkipMTV: true})
	if full[0].MTV.IsZero() || !brief[0].MTV.IsZero() || !slices.Equal(brief[0].Intersections, full[0].Intersections) {
		t.Errorf("got %v, and without skipping %v", brief, full)
	}
}

func TestARayHitsTheFrontOfATwoSidedSheet(t *testing.T) {
	a, b, c, d := vec(-1, 0, 1), vec(1, 0, 1), vec(1, 0, -1), vec(-1, 0, -1)
	for _, mirror := range []float32{1, -1} {
		sheet := quadCollider(a, b, c, d, d, c, b, a)
		sheet.SetLocalScale(mirror, 1, 1)
		sheet.Rotate(1, 2, 3, 0.4)
		for quad, side := range []float32{1, -1} {
			if hit, _ := sceneWith(sheet).Raycast(vec(0.2, 3*side, 0.1), vec(0.3, -3*side, 0), nil); hit.BackFace || hit.Triangle/2 != quad {
				t.Errorf("from side %v, with a scale of %v: got %+v", side, mirror, hit)
			}
		}
	}
}
