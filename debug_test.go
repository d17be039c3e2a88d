package facet_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// inPixel returns the point at a depth that the studio shows in the middle of a pixel.
func inPixel(column, row int, depth float32) facet.Vector3 {
	return vec((float32(column)-31.5)/32*depth, (31.5-float32(row))/32*depth, -depth)
}

// outlined returns a quad whose edges run down the middle of columns and rows 16 and 47.
func outlined(m *facet.Material, leftDepth, rightDepth float32) *facet.Mesh {
	return polygons(m, 4, inPixel(16, 47, leftDepth), inPixel(47, 47, rightDepth), inPixel(47, 16, rightDepth), inPixel(16, 16, leftDepth))
}

func (s *studio) debug(d *facet.Debugger) picture {
	s.shoot()
	d.Draw(s.camera, s.scene, nil)
	return s.picture()
}

func (p picture) wantOutline(c facet.Color) picture {
	p.t.Helper()
	return p.wantArea(image.Rect(16, 18, 17, 46), c).wantArea(image.Rect(47, 18, 48, 46), c).
		wantArea(image.Rect(18, 16, 46, 17), c).wantArea(image.Rect(18, 47, 46, 48), c)
}

func TestAWireframeShowsWholeOnItsSurfaceAndHidesUnlessOnTop(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		d := &facet.Debugger{Show: facet.DebugWireframe}
		for _, rightDepth := range []float32{2, 6} {
			s.only(outlined(flat(red), 2, rightDepth))
			s.debug(d).wantOutline(white).want(31, 32, white).want(24, 24, red).want(8, 8, empty)
		}
		s.add(square(flat(blue), 9, -1)).SetRenderMask(1)
		s.debug(d).want(16, 24, blue)
		d.OnTop, d.Color = true, green
		s.debug(d).wantOutline(green).want(24, 24, blue)
		if stats := s.camera.Stats(); stats.Parts != 2 {
			s.Errorf("the camera counts %d parts, want the scene's 2", stats.Parts)
		}
	})
}

func TestAWireframeFollowsPosesCopiesAndTheRoot(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		d := &facet.Debugger{Show: facet.DebugWireframe}
		s.scene = loaded(s, puppetFile(vec(0, 0, -4), vec(0, 1.0/16, 0)))
		poseAt(s, s.scene.Root, "move", 1) // The bottom edge rises from between rows 39 and 40 to the middle of 39.
		s.debug(d).wantArea(image.Rect(26, 39, 38, 40), white).wantArea(image.Rect(26, 40, 38, 41), empty)

		copies := facet.NewInstances("copies", facet.NewModel("quad", outlined(flat(red), 2, 2)))
		copies.Add(facet.NewMatrix4Translate(0.5, 0, 0)) // 8 pixels.
		s.only()
		s.scene.Root.AddChildren(copies)
		s.debug(d).want(24, 30, white).want(55, 30, white).want(16, 30, empty)

		s.camera.Clear()
		d.Draw(s.camera, s.scene, s.add(outlined(flat(red), 2, 2)))
		s.picture().wantOutline(white).want(55, 30, empty)
	})
}

func TestNormalsStaySquareToAStretchedSurface(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh := polygons(flat(red), 3, vec(0, 0, 0), vec(99, 0, 0), vec(99, 1, 0))
		mesh.VertexNormals[0] = vec(-2, 1, 0).Unit() // Stretching X by 2 makes it (−1, 1, 0).
		mesh.UpdateBounds()
		model := s.add(mesh)
		model.SetLocalScale(2, 1, 1)
		model.SetLocalPositionVec(inPixel(32, 32, 2))
		s.debug(&facet.Debugger{Show: facet.DebugNormals, Color: green}).want(30, 30, green).want(25, 25, green).want(21, 21, empty)
	})
}

func TestEachKindOfNodeIsDrawnOnlyWhenAskedFor(t *testing.T) {
	at := func(n facet.INode, p facet.Vector3) facet.INode {
		n.SetLocalPositionVec(p)
		return n
	}
	type pixels map[image.Point]facet.Color
	cyan, magenta, yellow := facet.NewColor(0, 1, 1, 1), facet.NewColor(1, 0, 1, 1), facet.NewColor(1, 1, 0, 1)
	onEachBackend(t, func(s *studio) {
		grid, a, b := facet.NewGrid("grid"), facet.NewGridPoint("a"), facet.NewGridPoint("b")
		grid.AddChildren(at(a, inPixel(8, 20, 2)), at(b, inPixel(56, 20, 2)))
		a.Connect(b)
		b.Connection(a).Passable = false

		viewer := facet.NewCamera(8, 8) // Its near plane is a square whose sides are 15.5 pixels from the middle.
		viewer.SetPerspective(false)
		viewer.SetOrthoScale(31.0 / 16)
		viewer.SetNear(2)

		copies := facet.NewInstances("copies", facet.NewBoundingTriangles("quad", outlined(nil, 2, 2)))
		copies.Add(facet.NewMatrix4Translate(0.5, 0, 0))

		f := &file{}
		f.Set("nodes", `[{"name": "Rig", "children": [1, 3, 4]}, {"children": [2]}, {"translation": [2, 0, 0]}, {"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1}]`)
		addSkinned(f, make([]float32, 9), 1, facet.NewMatrix4())
		f.Add("skins", `{"joints": [2]}`)

		for name, c := range map[string]struct {
			show facet.DebugFlags
			node facet.INode
			want pixels
		}{
			"centre":  {facet.DebugCenters, at(facet.NewNode(""), inPixel(32, 32, 2)), pixels{{42, 32}: red, {32, 22}: green, {46, 32}: empty}},
			"box":     {facet.DebugBounds, at(facet.NewBoundingAABB("", 31.0/16, 31.0/16, 2), vec(0, 0, -3)), pixels{{16, 30}: green, {30, 47}: green, {32, 32}: empty}},
			"sphere":  {facet.DebugBounds, at(facet.NewBoundingSphere("", 11*math.Sqrt2/16), inPixel(32, 32, 2)), pixels{{43, 21}: green, {21, 43}: green, {38, 26}: empty}},
			"capsule": {facet.DebugBounds, at(facet.NewBoundingCapsule("", 3, 0.5), inPixel(32, 32, 2)), pixels{{24, 30}: green, {40, 34}: green, {28, 32}: empty}},
			"copies":  {facet.DebugBounds, copies, pixels{{24, 30}: green, {55, 30}: green, {16, 30}: empty}},
			"frustum": {facet.DebugFrustums, viewer, pixels{{16, 30}: yellow, {30, 47}: yellow, {24, 24}: yellow, {24, 32}: empty}},
			"bones":   {facet.DebugBones, at(loaded(s, f).FindNode("Rig"), inPixel(16, 20, 2)), pixels{{32, 20}: facet.NewColor(1, 0.5, 0, 1), {60, 20}: empty}},
			"grid":    {facet.DebugGrids, grid, pixels{{24, 20}: cyan, {40, 20}: red, {11, 17}: cyan}},
			"path":    {facet.DebugPaths, facet.NewPath("", inPixel(8, 20, 2), inPixel(56, 20, 5)), pixels{{32, 20}: magenta, {59, 17}: magenta, {32, 22}: empty}},
		} {
			s.Run(name, func(t *testing.T) {
				s := &studio{t, facet.NewScene(""), s.camera}
				s.scene.Root.AddChildren(c.node)
				got := s.debug(&facet.Debugger{Show: c.show})
				for p, want := range c.want {
					got.want(p.X, p.Y, want)
				}
				others := (facet.DebugStats - 1) &^ (c.show | facet.DebugCenters | facet.DebugNormals)
				s.debug(&facet.Debugger{Show: others}).wantArea(got.Rect, empty)
			})
		}
	})
}

func TestDebugTextIsPixelExactThroughAnyLensAndLeavesDepthAlone(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		var d facet.Debugger
		s.add(square(flat(white), 99, -0.15))
		backing := facet.NewColor(0.4, 0.4, 0.4, 1)
		for _, change := range []func(){
			func() {}, func() { s.camera.SetAntialiasing(true) }, func() { s.camera.VertexSnapping = 8 }, func() { s.camera.SetPerspective(false) },
		} {
			change()
			s.shoot()
			depth := s.camera.AppendDepth(nil)
			d.DrawText(s.camera, 10, 5, "  \n|", red) // The bar is in the fourth column of its cell.
			s.picture().wantArea(image.Rect(10, 5, 24, 18), backing).wantArea(image.Rect(13, 21, 14, 28), red).
				want(12, 24, backing).want(14, 24, backing).want(9, 10, white).want(24, 10, white).want(17, 24, white).want(12, 31, white)
			if !slices.Equal(depth, s.camera.AppendDepth(nil)) {
				s.Error("the text changed the depth")
			}
		}
	})
}

func TestTheStatisticsAreTheCamerasOwn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(flat(red), 1, -2))
		d := &facet.Debugger{Show: facet.DebugStats | facet.DebugCenters}
		got := s.debug(d)
		s.shoot()
		d.DrawText(s.camera, 0, 0, fmt.Sprintf("0.0 ms a frame\n1 parts\n2 triangles\n4 vertices\n%d draw calls", s.camera.Stats().DrawCalls), white)
		got.wantSame(s.picture())
	})
}

func TestSteadyDebugDrawingAllocatesNothing(t *testing.T) {
	camera, scene, d := facet.NewCamera(32, 32), facet.NewScene(""), &facet.Debugger{Show: facet.DebugStats - 1}
	camera.SetBackend(facet.BackendCPU)
	mesh := cube(nil, vec(0, 0, -3))
	scene.Root.AddChildren(facet.NewModel("", mesh), facet.NewBoundingTriangles("", mesh), facet.NewBoundingCapsule("", 3, 1), facet.NewCamera(1, 1))
	frame := func() {
		camera.Clear()
		d.Draw(camera, scene, nil)
		d.DrawText(camera, 0, 0, "text", white)
	}
	frame()
	frame()
	if n := testing.AllocsPerRun(5, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
