package facet_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
)

// middle is where a square of half-side 1 shows from 4 units away.
var middle = image.Rect(24, 24, 40, 40)

// place adds a model of a mesh at a position.
func (s *studio) place(mesh *facet.Mesh, x, y, z float32) *facet.Model {
	model := s.add(mesh)
	model.SetLocalPosition(x, y, z)
	return model
}

// copies adds an Instances node with a copy for each transform.
func (s *studio) copies(template facet.INode, transforms ...facet.Matrix4) *facet.Instances {
	field := facet.NewInstances("field", template)
	for _, transform := range transforms {
		field.Add(transform)
	}
	s.scene.Root.AddChildren(field)
	return field
}

func (s *studio) wantParts(want int) {
	s.Helper()
	if got := s.camera.Stats().Parts; got != want {
		s.Errorf("%d parts were drawn, want %d", got, want)
	}
}

func TestMasksChooseWhoSeesWhat(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		const player, minimap facet.RenderMask = 1, 2
		marker, standIn := s.add(square(flat(red), 1, -4)), s.add(square(flat(blue), 1, -2))
		s.add(square(flat(green), 9, -8))
		if marker.RenderMask() != math.MaxUint32 || s.camera.RenderMask()|facet.RenderMaskShadowCast != math.MaxUint32 {
			s.Errorf("the masks start as %x and %x", marker.RenderMask(), s.camera.RenderMask())
		}
		marker.SetRenderMask(minimap)
		standIn.SetRenderMask(facet.RenderMaskShadowCast)
		s.shoot().wantOnly(middle, red, green)

		other := &studio{s.T, s.scene, s.camera.Clone().(*facet.Camera)}
		other.camera.SetRenderMask(player)
		other.shoot().wantOnly(middle, green, green)
		s.shoot().wantOnly(middle, red, green)

		other.only()
		field := other.copies(facet.NewModel("", square(flat(blue), 1, -4)), facet.NewMatrix4())
		other.shoot().wantOnly(middle, blue, empty)
		field.SetRenderMask(minimap)
		other.shoot().wantOnly(middle, empty, empty)
	})
}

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

func TestAVertexFunctionMovesOneModelWhileItIsInView(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh, calls := square(flat(red), 1, 0), 0
		blown, still := s.place(mesh, 8, 0, -4), s.place(mesh, -3, 0, -4)
		wind := func(_ *facet.Model, _ int, p, n facet.Vector3) (facet.Vector3, facet.Vector3) {
			calls++
			return p.Add(vec(-8, 0, 0)), n
		}
		wantCalls := func(want int) {
			s.Helper()
			if calls != want {
				s.Errorf("the function was called %d times, want %d", calls, want)
			}
			calls = 0
		}
		s.shoot().want(32, 32, empty)
		blown.SetVertexFunction(8, wind)
		s.shoot().wantArea(middle, red).wantArea(image.Rect(0, 24, 16, 40), red).want(20, 32, empty)
		wantCalls(4)
		still.Unparent()
		blown.SetVertexFunction(6, wind) // Cut short, it ends up around x = 2.
		blown.SetMesh(mesh.Clone())
		s.shoot().wantOnly(image.Rect(40, 24, 56, 40), red, empty)
		wantCalls(4)
		blown.Move(50, 0, 0)
		s.shoot()
		wantCalls(0)

		s.copies(blown, facet.NewMatrix4Translate(6, 2, -4), facet.NewMatrix4Translate(6, -2, -4))
		s.shoot().want(32, 16, red).want(32, 48, red).want(32, 32, empty)
		wantCalls(4)
		blown.SetVertexFunction(0, nil)
		blown.SetLocalPosition(0, 0, -4)
		s.shoot().wantArea(middle, red)
	})
}

func TestAVertexFunctionActsBeforeTheBonesAndSetsNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, puppetFile(facet.Vector3{}, facet.Vector3{}))
		s.scene.Get("Rig/Bone").SetLocalPosition(20, 0, -4)
		s.scene.Get("Rig/Bone").SetLocalScale(2, 2, 2)
		s.scene.Get("Rig/Body").(*facet.Model).SetVertexFunction(10, func(_ *facet.Model, _ int, p, n facet.Vector3) (_, _ facet.Vector3) {
			return p.Add(vec(-10, 0, 0)), n
		})
		s.shoot().want(32, 32, red).want(32, 18, red).want(32, 14, empty) // The top corner is at y = 2, row 16.

		s.only()
		s.scene.Root.AddChildren(facet.NewDirectionalLight("", 1, 1, 1, 1))
		s.add(square(facet.NewMaterial(""), 1, -4)).SetVertexFunction(0, func(_ *facet.Model, _ int, p, _ facet.Vector3) (_, _ facet.Vector3) {
			return p, vec(0.8, 0, 0.6)
		})
		s.shoot().wantOnly(middle, grey(0.6), empty)
	})
}

func TestLayerAndThenPriorityOrderTheDrawing(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		first, second := s.add(square(flat(red), 1, -4)), s.add(square(flat(green), 1, -4))
		s.shoot().wantOnly(middle, green, empty)
		second.SetPriority(-1)
		s.shoot().wantOnly(middle, red, empty)
		first.SetPriority(127)
		second.SetLayer(1)
		s.shoot().wantOnly(middle, green, empty)
		second.Move(0, 0, -1) // Depth still counts.
		s.shoot().wantOnly(middle, red, empty)

		s.only(square(glass(red, 1), 0.5, -2))
		group := facet.NewRenderGroup("")
		group.AddChildren(s.copies(facet.NewModel("", square(glass(blue, 1), 1, -4)), facet.NewMatrix4()))
		s.scene.Root.AddChildren(group)
		s.shoot().wantOnly(middle, red, empty)
		group.SetLayer(1)
		s.shoot().wantOnly(middle, blue, empty)
	})
}
