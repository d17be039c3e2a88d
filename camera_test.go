package facet_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// middle is where a square of half-side 1 shows from 4 units away.
var middle = image.Rect(24, 24, 40, 40)

func TestScreenAndWorldConversionsAreInverses(t *testing.T) {
	r, camera := rand.New(rand.NewPCG(6, 6)), facet.NewCamera(200, 100)
	camera.SetLocalPosition(3, 2, 1)
	camera.Rotate(1, 2, 3, 1)
	camera.SetLocalScale(2, 3, 4)
	for i := range 400 {
		camera.SetPerspective(i%2 == 0)
		p := vec(3*r.Float32()-1.5, 3*r.Float32()-1.5, (1+20*r.Float32())*float32(1-i%4/3*2))
		world := camera.ScreenToWorld(p.X, p.Y, p.Z)
		wantVector(t, "the place on the screen", camera.WorldToScreen(world), p)
		pixel := camera.WorldToScreenPixels(world)
		wantVector(t, "the pixel", pixel, vec(100+100*p.X, 50-50*p.Y, p.Z))
		wantVector(t, "the place in the world", camera.ScreenToWorldPixels(pixel.X, pixel.Y, pixel.Z), world)
		if inside := max(p.X, -p.X, p.Y, -p.Y) < 1 && p.Z > 0; camera.PointInFrustum(world) != inside {
			t.Errorf("PointInFrustum is not %v for %v", inside, p)
		}
	}
}

func TestConversionsAgreeWithThePicture(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetOrthoScale(8) // As wide as the perspective view is at a depth of 4.
		s.place(square(flat(red), 0.5, 0), 2, 1, -4)
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.shoot().wantOnly(image.Rect(44, 20, 52, 28), red, empty)
			wantVector(s.T, "the square's corner", s.camera.WorldToScreenPixels(vec(1.5, 1.5, -4)), vec(44, 20, 4))
			if s.camera.SphereInFrustum(vec(6, 0, -4), 1.4) || !s.camera.SphereInFrustum(vec(6, 0, -4), 2.1) {
				s.Error("a sphere 2 units to the right of the view is misjudged")
			}
		}
	})
}
