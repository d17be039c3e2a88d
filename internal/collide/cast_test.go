package collide

import "testing"

func TestAMirrorKeepsWhichSideOfATriangleIsItsFront(t *testing.T) {
	var q Query
	for _, scale := range []float32{1, -1} {
		floor := meshAt(terrain(1, 0), Vec{})
		floor.World.X.X = scale
		for _, side := range []float64{1, -1} {
			ray := RayCast(Vec{1, side, 2}, Vec{Y: -2 * side})
			hit := NoHit()
			if !q.Cast(&ray, &floor, &hit) || hit.BackFace != (side < 0) || hit.Fraction != 0.5 {
				t.Errorf("with a scale of %v, from side %v: got %+v", scale, side, hit)
			}
		}
	}
}
