package view

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// wide returns a view from the origin along −Z, whose picture spans ±tangent across and up.
func wide(tangent float32, orthographic bool) View {
	return View{space.Identity(), pipeline.Projection{Width: 100, Height: 100, PixelsPerUnit: 50 / tangent, Near: 1, Far: 100, Orthographic: orthographic}}
}

func near(a, b geom.Vector3) bool { return a.Distance(b) < 1e-4 }

func TestTheBoundingSphereTouchesTheFarthestCorners(t *testing.T) {
	for _, tangent := range []float32{0.2, 0.7, 2} {
		v := wide(tangent, false)
		s := v.BoundingSphere(20)
		corner := geom.NewVector3(tangent, tangent, -1).Unit().Scale(20)
		if d := corner.Distance(s.Center); math.Abs(float64(d-s.Radius)) > 1e-3 || s.Center.Magnitude() > s.Radius+1e-3 {
			t.Errorf("at a tangent of %v, %v is %v from a corner, or leaves out the eye", tangent, s, d)
		}
	}
	v := wide(3, true)
	if s := v.BoundingSphere(9); !near(s.Center, geom.Vector3{Z: -5}) || math.Abs(float64(s.Radius*s.Radius)-(9+9+16)) > 1e-3 {
		t.Errorf("an orthographic view's sphere is %v, want one around a box of 6×6×8", s)
	}
}

func TestScreenSizeIsAFractionOfTheHeight(t *testing.T) {
	s := space.Sphere{Center: geom.NewVector3(6, 0, -8), Radius: 1}
	perspective, orthographic := wide(1, false), wide(4, true)
	if a, b := perspective.ScreenSize(s), orthographic.ScreenSize(s); a != 0.1 || b != 0.25 {
		t.Errorf("the sizes are %v and %v, want 0.1 and 0.25", a, b)
	}
}

func TestBillboardsKeepTheirScaleAndStayInTheirBounds(t *testing.T) {
	v := wide(1, false)
	local := geom.Box{Min: geom.NewVector3(-1, 0, 0), Max: geom.NewVector3(3, 2, 0)}
	for kind, wantZ := range map[Billboard]geom.Vector3{
		ScreenAligned: {Z: 1}, Cylindrical: geom.NewVector3(-3, 0, 4).Unit(), Spherical: geom.NewVector3(-3, -12, 4).Unit(),
	} {
		var world space.Affine
		world.Compose(geom.NewVector3(3, 12, -4), geom.NewQuaternionFromAxisAngle(geom.NewVector3(1, 2, 3), 2), geom.NewVector3(2, 3, 1))
		bounds := BillboardBounds(&world, &local)
		v.Face(&world, kind, geom.NewVector3(1, 1, 1))
		if !near(world.Z, wantZ) || !near(world.Scale(), geom.NewVector3(2, 3, 1)) || world.Determinant() < 0 {
			t.Errorf("kind %d gives %v, want +Z along %v", kind, world, wantZ)
		}
		if turned := world.Box(&local); bounds.Union(turned) != bounds {
			t.Errorf("kind %d fills %v, outside %v", kind, turned, bounds)
		}
	}
}

func TestABiasedSegmentIsClippedAndKeepsItsPixels(t *testing.T) {
	v := wide(1, false)
	a, b := geom.NewVector3(2, 0, 1), geom.NewVector3(2, 0, -4)
	// Clipped, it runs from depth 1 to 4. A bias of 1/4 makes those 4/5 and 2.
	if !v.BiasSegment(&a, &b, 0.25) || !near(a, geom.NewVector3(1.6, 0, -0.8)) || !near(b, geom.NewVector3(1, 0, -2)) {
		t.Errorf("the segment runs from %v to %v", a, b)
	}
	a, b = geom.Vector3{Z: 3}, geom.Vector3{Z: -0.5}
	if v.BiasSegment(&a, &b, 0) {
		t.Error("a segment before the near plane is kept")
	}
}
