package facet_test

import (
	"image"
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// detailed returns a group whose ball has a diameter of 2, so that the studio sees it at a size of
// 1/distance: red up to 4 units away, green up to 10, and then not at all.
func detailed() *facet.RenderGroup {
	group := facet.NewRenderGroup("tree")
	group.AddLevel(facet.NewModel("far", square(flat(green), 0.70711, 0)), 0.1)
	group.AddLevel(facet.NewModel("near", square(flat(red), 0.70711, 0)), 0.25)
	return group
}

func TestALevelOfDetailHoldsNearItsThreshold(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, copied := range []bool{false, true} {
			s.only()
			if copied {
				s.copies(detailed(), facet.NewMatrix4())
			} else {
				s.scene.Root.AddChildren(detailed().Clone())
			}
			for _, step := range []struct {
				distance float32
				want     facet.Color
			}{
				{3, red}, {3.9, red}, {4.1, red}, {4.3, red}, {4.5, green}, {4.1, green}, {3.9, green}, {3.7, green},
				{3.5, red}, {9.9, green}, {10.9, green}, {11.1, empty}, {10.1, empty}, {9.2, empty}, {9, green},
			} {
				s.camera.SetLocalPosition(0, 0, step.distance)
				s.shoot().want(32, 32, step.want)
			}
		}
	})
}

func TestEachCameraAndEachCopyHasItsOwnLevel(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		at := func(x, z float32) facet.Matrix4 { return facet.NewMatrix4Translate(x, 0, z) }
		field := s.copies(detailed(), at(-1, -3.7), at(1, -4.1))
		s.shoot().want(24, 32, red).want(40, 32, green)
		field.SetInstanceTransform(0, at(-1, -4.1))
		field.SetInstanceTransform(1, at(1, -3.7))
		other := &studio{s.T, s.scene, s.camera.Clone().(*facet.Camera)}
		other.shoot().want(24, 32, green).want(40, 32, red)
		s.shoot().want(24, 32, red).want(40, 32, green)

		field.SetInstanceTransform(0, facet.NewMatrix4Scale(10, 10, 10).Mult(at(0, -30)))
		s.shoot().want(28, 32, red)
		s.camera.SetPerspective(false)
		s.camera.SetOrthoScale(100) // Sizes of 0.2 and 0.02.
		s.shoot().want(32, 32, green)
		s.wantParts(1)
	})
}

func TestAGroupSharesOneTestAndFollowsItsMembers(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		group, inner, limb := facet.NewRenderGroup("outer"), facet.NewRenderGroup("inner"), facet.NewNode("limb")
		seen, unseen := s.place(square(flat(red), 1, 0), 0, 0, -4), s.place(square(flat(blue), 1, 0), 50, 0, -4)
		want := func(color facet.Color, parts int) {
			s.Helper()
			s.shoot().wantOnly(middle, color, empty)
			s.wantParts(parts)
			s.camera.Clear()
			s.camera.RenderNodes(s.scene, s.scene.Root)
			s.wantParts(parts)
		}
		want(red, 1)
		s.scene.Root.AddChildren(group)
		group.AddChildren(unseen, inner)
		inner.AddChildren(limb)
		want(red, 1)
		limb.AddChildren(seen)
		want(red, 2)
		limb.Move(50, 0, 0)
		want(empty, 0)
		limb.Move(-50, 0, 0)
		inner.SetVisible(false, false)
		want(empty, 1)
		s.scene.Root.AddChildren(limb)
		want(red, 1)
		group.AddChildren(limb)
		want(red, 2)
		group.ReplaceWith(facet.NewNode("plain"))
		inner.Unparent()
		want(red, 1)
	})
}

func TestAGroupDrawsWhatIsInNoLevelAtAnySize(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		group := detailed()
		s.scene.Root.AddChildren(group)
		field := s.copies(facet.NewModel("", square(flat(blue), 0.25, 0.1)), facet.NewMatrix4())
		group.AddChildren(field)
		s.camera.SetLocalPosition(0, 0, 2.1)
		s.shoot().wantArea(image.Rect(28, 28, 36, 36), blue).want(26, 32, red)
		group.Get("near").ReplaceWith(facet.NewModel("", square(flat(white), 0.7, 0)))
		field.Template().Move(0.25, 0, 0)
		s.shoot().want(30, 32, white).want(38, 32, blue)
		field.Template().Move(-0.5, 0, 0)
		group.Get("near").Unparent()
		s.shoot().want(30, 32, blue).want(38, 32, green)
		s.camera.SetLocalPosition(0, 0, 20)
		s.shoot()
		s.wantParts(1)
	})
}

// wood returns a job that draws a frame of a walk through a square wood, with a tree every 2 units.
func wood(side int) func() {
	scene, camera, trees := facet.NewScene(""), facet.NewCamera(64, 64), facet.NewInstances("", detailed())
	camera.SetBackend(facet.BackendCPU)
	camera.SetFar(30)
	for i := range side * side {
		trees.Add(facet.NewMatrix4Translate(float32(2*(i%side)-side), -1, float32(2*(i/side)-side)))
	}
	scene.Root.AddChildren(trees)
	frame := 0
	return func() {
		frame++
		camera.SetLocalPosition(0, 0, float32(frame%8)/4)
		camera.Clear()
		camera.RenderScene(scene)
	}
}

func TestLevelsOfDetailAllocateNothing(t *testing.T) { wantNoAllocations(t, 16, wood(100)) }

// BenchmarkAMillionDetailedCopies compares a wood of a million trees with one of ten thousand.
func BenchmarkAMillionDetailedCopies(b *testing.B) {
	timed := func(job func()) func() time.Duration {
		job()
		return func() time.Duration {
			start := time.Now()
			job()
			return time.Since(start)
		}
	}
	ratio(b, timed(wood(100)), timed(wood(1000)))
}
