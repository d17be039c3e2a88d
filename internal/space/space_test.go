package space

import (
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet/geom"
)

func randomAffine(r *rand.Rand) Affine {
	v := func() geom.Vector3 { return geom.NewVector3(r.Float32()*4-2, r.Float32()*4-2, r.Float32()*4-2) }
	return Affine{v(), v(), v(), v()}
}

func TestBoundingVolumesHoldTheTransformedCorners(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	box := geom.Box{Min: geom.NewVector3(-1, 2, 0), Max: geom.NewVector3(3, 2.5, 1)}
	for range 200 {
		a := randomAffine(r)
		bounds := Pad(a.Box(&box), 1e-4)
		sphere := a.BoundingSphere(box)
		for i := range 8 {
			corner := a.Point(box.Min.Add(box.Size().Mult(geom.NewVector3(float32(i&1), float32(i>>1&1), float32(i>>2)))))
			if !bounds.Contains(corner) || corner.Distance(sphere.Center) > sphere.Radius+1e-4 {
				t.Fatalf("%v takes a corner to %v, outside %v or %v", a, corner, bounds, sphere)
			}
		}
	}
}

func TestTheUnionOfSpheresIsTheSmallestAroundBoth(t *testing.T) {
	at := func(x, radius float32) Sphere { return Sphere{geom.Vector3{X: x}, radius} }
	for _, c := range [][3]Sphere{
		{at(0, 1), at(6, 3), at(4, 5)},
		{at(0, 5), at(1, 1), at(0, 5)},
		{at(9, 0), at(1, 1), at(1, 1)},
	} {
		if ab, ba := c[0].Union(c[1]), c[1].Union(c[0]); ab != c[2] || ba != c[2] {
			t.Errorf("%v and %v give %v and %v, want %v", c[0], c[1], ab, ba, c[2])
		}
	}
}
