package collide

import "testing"

// A ray that is aimed at a vertex of a flat mesh only touches the boxes of the triangles there, so rounding
// into the mesh's space would lose it but for the padding.
func TestARayAtAVertexOfARotatedMeshIsNotCulled(t *testing.T) {
	r := seeded(9)
	mesh := terrain(1, 0)
	var q Query
	for round := range 200 {
		floor := moved(r.rotated(mesh), r.vec(false).Scale(10))
		vertex := primitives(&floor)[0].a
		move := Widen(floor.World.Y).Add(r.vec(false).Scale(0.5))
		ray := RayCast(vertex.Sub(move), move.Scale(2))
		hit := NoHit()
		if !q.Cast(&ray, &floor, &hit) || hit.Point.Sub(vertex).Length() > 1e-9 {
			t.Fatalf("round %d: got %+v, want a hit at %v", round, hit, vertex)
		}
	}
}
