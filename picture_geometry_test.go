package facet_test

import (
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/facet3d/facet"
)

func TestNearPlaneClippingOfATriangleWithACornerBehindTheCamera(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(polygons(flat(green), 3, vec(-50, -1, 10), vec(50, -1, 10), vec(0, -1, -50)))
		s.shoot().wantArea(image.Rect(0, 40, 64, 64), green).wantArea(image.Rect(0, 0, 64, 32), empty)
	})
}

func TestTheFarPlaneCutsTriangles(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetFar(4) // The floor ends at row 32 + 32/4.
		s.add(polygons(flat(green), 4, vec(-5e4, -1, 5e4), vec(5e4, -1, 5e4), vec(5e4, -1, -5e4), vec(-5e4, -1, -5e4)))
		s.shoot().wantOnly(image.Rect(0, 40, 64, 64), green, empty)
	})
}

func TestBoundsFollowOffsetAndScale(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		model := s.add(cube(flat(red), vec(10, 0, 0)))
		for scale, position := range map[float32]facet.Vector3{0.1: vec(-1, 0, -0.5), 10: vec(-100, 0, -20)} {
			model.SetLocalScale(scale, scale, scale)
			model.SetLocalPositionVec(position)
			model.SetFrustumCulling(true)
			culled := s.shoot().want(32, 32, red)
			model.SetFrustumCulling(false)
			s.shoot().wantSame(culled)
		}
	})
}

func TestFrustumCullingSeesEveryChange(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		parent, mesh := facet.NewNode("parent"), square(flat(red), 1, -2)
		model := facet.NewModel("model", mesh)
		parent.AddChildren(model)
		s.scene.Root.AddChildren(parent)
		shift := func(x float32) {
			for i := range mesh.VertexPositions {
				mesh.VertexPositions[i].X += x
			}
			mesh.UpdateBounds()
		}
		for i, change := range []func(){
			func() { parent.Move(500, 0, 0) }, func() { shift(-500) },
			func() { model.SetMesh(square(flat(red), 1, -2)) }, func() { model.Move(-500, 0, 0) },
			parent.Unparent, func() { s.scene.Root.AddChildren(parent) },
			func() { parent.SetVisible(false, true) }, func() { model.SetVisible(true, false) },
			func() { model.SetMesh(nil) }, func() { model.SetMesh(square(flat(red), 1, -2)) },
		} {
			change()
			if shown, parts := s.shoot().has(32, 32, red), s.camera.Stats().Parts; shown != (i%2 == 1) || parts != i%2 {
				s.Errorf("after change %d: shown is %t, with %d parts in view", i, shown, parts)
			}
		}
	})
}

func TestRenderNodesDrawsOnlyASubtree(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(flat(red), 1, -1))
		outsider := facet.NewNode("outsider")
		outsider.AddChildren(facet.NewModel("child", square(flat(blue), 1, -2)))
		s.camera.RenderNodes(s.scene, outsider)
		s.picture().wantOnly(image.Rect(16, 16, 48, 48), blue, empty)
	})
}

func TestMirroredNodesAreNeitherInsideOutNorDark(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := facet.NewMaterial("lit")
		mesh := polygons(material, 3, vec(-1, -1, 0), vec(1, -1, 0), vec(0, 1, 0))
		parent, model, unmirrored := facet.NewNode("parent"), facet.NewModel("model", mesh), facet.NewModel("unmirrored", mesh)
		parent.AddChildren(model)
		s.scene.Root.AddChildren(parent, unmirrored, facet.NewDirectionalLight("sun", 1, 1, 1, 0.5))
		model.SetLocalPosition(0, 0, -2)
		unmirrored.SetLocalPosition(6, 0, -8)
		for i := range 8 {
			model.SetLocalScale(float32(1-i&1*2), 1, 1)
			parent.SetLocalScale(float32(1-i&2), 1, 1)
			material.BackfaceCulling = i < 4
			s.shoot().want(32, 32, grey(0.5)).want(56, 32, grey(0.5))
		}
	})
}

func TestBackFacesAreCulledOrLitOnTheirOwnSide(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := facet.NewMaterial("lit")
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 0.5))
		for _, half := range []float32{1, 1e4} { // The second needs clipping.
			model := s.add(square(material, half, 2))
			model.Rotate(0, 1, 0, math.Pi)
			material.BackfaceCulling = true
			s.shoot().want(32, 32, empty)
			material.BackfaceCulling = false
			s.shoot().want(32, 32, grey(0.5))
			model.Unparent()
		}
	})
}

func TestSharedEdgesBlendOnceAndBadTrianglesChangeNothing(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh := square(glass(white, 0.5), 1, -2)
		s.add(mesh)
		shoot := func() picture {
			s.camera.ClearWithColor(black)
			s.camera.RenderScene(s.scene)
			return s.picture()
		}
		clean := shoot()
		clean.wantOnly(image.Rect(16, 16, 48, 48), clean.At(16, 16), black)
		clean.want(16, 16, facet.NewColor(0.5, 0.5, 0.5, 1))

		nan := float32(math.NaN())
		mesh.AddVertices(facet.NewVertex(0, 0, -2, 0, 0), facet.NewVertex(nan, 0, -1, 0, 0))
		mesh.AddMeshPart(flat(red), 0, 4, 2, 0, 1, 5)
		s.add(square(flat(red), 1, -1)).SetLocalPosition(nan, 0, 0)
		shoot().wantSame(clean)
	})
}

// subpixelTriangles returns 30,000 triangles, each over one pixel centre in the top 16 rows, and then one over the middle.
func subpixelTriangles() (corners []facet.Vector3) {
	at := func(column, row float32) facet.Vector3 { return vec(column/32-1, 1-row/32, -1) }
	for i := range 29999 {
		x, y := float32(i%64), float32(i/64%16)
		corners = append(corners, at(x+0.1, y+0.9), at(x+0.9, y+0.9), at(x+0.5, y+0.1))
	}
	return append(corners, at(32.1, 32.9), at(32.9, 32.9), at(32.5, 32.1))
}

func TestMeshesAndBatchesPassSixteenBitIndices(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		check := func() {
			s.Helper()
			p := s.shoot().wantArea(image.Rect(0, 0, 64, 16), white).want(32, 32, red)
			p.Set(32, 32, empty)
			p.wantArea(image.Rect(0, 16, 64, 64), empty)
			if stats := s.camera.Stats(); stats.Vertices != 90000 || stats.DrawCalls > 6 {
				s.Errorf("got %+v, want 90,000 vertices in two batches", stats)
			}
		}
		corners := subpixelTriangles()
		for _, material := range []*facet.Material{flat(white), glass(white, 1)} {
			mesh := polygons(material, 3, corners...)
			mesh.VertexColors = [][]facet.Color{make([]facet.Color, len(corners))}
			for i := range corners {
				mesh.VertexColors[0][i] = map[bool]facet.Color{false: white, true: red}[i >= len(corners)-3]
			}
			s.only(mesh)
			check()
		}
		s.only()
		shared := polygons(flat(white), 3, corners[:3]...)
		var last *facet.Model
		for i := 0; i < len(corners); i += 3 {
			last = s.add(shared)
			last.SetLocalPositionVec(corners[i].Sub(corners[0]))
		}
		last.Color = red
		check()
	})
}

// crowd fills the view with n cubes in all three passes.
func (s *studio) crowd(n int) {
	cutout := textured(2, red, empty, empty, blue)
	cutout.TransparencyMode = facet.TransparencyModeAlphaClip
	meshes := []*facet.Mesh{cube(facet.NewMaterial("lit"), facet.Vector3{}), cube(cutout, facet.Vector3{}), cube(glass(green, 0.3), facet.Vector3{})}
	s.only()
	for i := range n {
		model := s.add(meshes[i%3])
		model.SetLocalPosition(float32(i%23)-11, float32(i%19)-9, -float32(i%17)-12)
		model.Rotate(1, 2, 3, float32(i))
		model.Color = facet.NewColor(float32(i%5)/4, 1, float32(i%7)/6, 1)
	}
}

func TestThePictureIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	onEachBackend(t, func(s *studio) {
		s.camera.Resize(301, 203)
		s.crowd(1500)
		runtime.GOMAXPROCS(1)
		alone := s.shoot()
		for _, cores := range []int{2, 8} {
			runtime.GOMAXPROCS(cores)
			s.shoot().wantSame(alone)
		}
	})
}

func TestDrawCallsAndAllocationsDoNotGrowWithObjects(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		measure := func(objects int) (calls int, allocs float64) {
			s.crowd(objects)
			allocs = testing.AllocsPerRun(20, func() {
				s.scene.Root.Rotate(0, 0, 1, 0.001)
				s.camera.Clear()
				s.camera.RenderScene(s.scene)
				s.camera.Image()
			})
			return s.camera.Stats().DrawCalls, allocs
		}
		fewCalls, fewAllocs := measure(30)
		if calls, allocs := measure(1500); calls != fewCalls || calls > 7 || allocs > fewAllocs+5 {
			s.Errorf("30 objects take %d calls and %v allocations; 1,500 take %d and %v", fewCalls, fewAllocs, calls, allocs)
		}
	})
}
