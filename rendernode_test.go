package facet_test

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
)

// A signpost draws a tinted square, 1 unit to its right, and a line through it.
type signpost struct {
	*facet.RenderNode
	mesh           *facet.Mesh
	tint           facet.Color
	updates, draws int
	kept           *facet.Canvas
}

func newSignpost() *signpost {
	p := &signpost{mesh: square(flat(white), 1, 0), tint: red}
	p.RenderNode = facet.NewRenderNode("signpost", p)
	p.SetBounds(facet.Box{Min: vec(-1, -1, 0), Max: vec(3, 1, 0)})
	return p
}

func (p *signpost) VisibilityUpdate(*facet.Camera) { p.updates++ }

func (p *signpost) Draw(canvas *facet.Canvas) {
	p.draws, p.kept = p.draws+1, canvas
	canvas.DrawMesh(p.mesh, facet.NewMatrix4Translate(1, 0, 0), p.tint)
	canvas.DrawLines(facet.Line{From: vec(-1, 0, 0), To: vec(3, 0, 0), Color: blue, Width: 2})
}

func (p *signpost) CloneAround(node facet.INode) facet.INode {
	return &signpost{RenderNode: node.(*facet.RenderNode), mesh: p.mesh, tint: white}
}

func TestARenderNodeIsDepthTestedAndUpdatedOnlyInView(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		post := newSignpost()
		post.SetLocalPosition(-1, 0, -4)
		s.scene.Root.AddChildren(post)
		s.place(square(flat(green), 0.5, 0), 0.5, 0, -2) // Columns 32 to 48.
		s.shoot().want(26, 26, red).want(18, 31, blue).want(26, 32, blue).want(18, 30, empty).wantArea(image.Rect(32, 24, 48, 40), green)
		post.Move(50, 0, 0)
		s.shoot()
		if post.updates != 1 || post.draws != 1 {
			s.Errorf("%d updates and %d draws, want one of each", post.updates, post.draws)
		}
		wantPanic(s.T, "only during", func() { post.kept.DrawLines() })

		s.only()
		field := s.copies(post, facet.NewMatrix4Translate(-1, 2, -4), facet.NewMatrix4Translate(-1, -2, -4))
		field.SetInstanceColor(1, green)
		s.shoot().want(32, 12, white).want(32, 16, blue).want(32, 52, green)
		if clone := field.Template().(*signpost); clone.updates != 1 || clone.draws != 2 {
			s.Errorf("two copies took %d updates and %d draws", clone.updates, clone.draws)
		}
	})
}

func TestOneOffLinesAreDepthTested(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.add(square(flat(red), 1, -4))
		s.shoot()
		s.camera.RenderLines(s.scene,
			facet.Line{From: vec(-8, 0, -8), To: vec(8, 0, -8), Color: green, Width: 2},
			facet.Line{From: vec(0, -2, -2), To: vec(0, 2, -2), Color: facet.NewColor(0, 0, 1, 0.5), Width: 4})
		s.picture().wantArea(image.Rect(0, 31, 24, 33), green).want(10, 30, empty).want(26, 32, red).
			wantArea(image.Rect(30, 24, 34, 40), facet.NewColor(0.5, 0, 0.5, 1))
		s.shoot().wantOnly(middle, red, empty)
	})
}

func TestAGridlineHasItsCellsAndIsHiddenByWhatStandsOnIt(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		grid := facet.NewGridline("grid", 2, 2)
		grid.Color, grid.LineWidth = green, 2
		grid.SetLocalPosition(0, -4, 0)
		s.scene.Root.AddChildren(grid)
		s.camera.LookAt(vec(0, -1, 0), vec(0, 0, -1))
		s.add(cube(flat(red), vec(0, -3.5, 0)))
		p := s.shoot().want(32, 32, red).want(24, 24, empty).want(14, 32, empty)
		for _, at := range []int{15, 16, 31, 32, 47, 48} {
			p.want(at, 20, green).want(20, at, green)
		}
	})
}

func TestAGridlineIsWholeOnAFloorAtAnyAngle(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		grid := facet.NewGridline("grid", 20, 4)
		s.scene.Root.AddChildren(grid)
		floor := s.add(polygons(flat(red), 4, vec(-45, 0, 45), vec(45, 0, 45), vec(45, 0, -45), vec(-45, 0, -45)))
		for i, height := range []float32{0.3, 0.3, 1, 1, 3, 3, 30, 30} {
			grid.Color, grid.LineWidth = green, float32(1+i%3)
			s.camera.SetPerspective(i%2 == 0)
			s.camera.SetLocalPosition(3, height, 9)
			s.camera.LookAt(facet.Vector3{}, vec(0.2, 1, 0))
			floor.SetVisible(false, false)
			alone, lost, drawn := s.shoot(), 0, 0
			floor.SetVisible(true, false)
			both := s.shoot()
			for p := range 64 * 64 {
				if alone.has(p%64, p/64, green) {
					drawn++
					if !both.has(p%64, p/64, green) {
						lost++
					}
				}
			}
			if lost > 0 || drawn < 64 {
				s.Errorf("view %d: the floor hides %d of the grid's %d pixels", i, lost, drawn)
			}
		}
	})
}

func TestDrawingByHandAllocatesNothing(t *testing.T) {
	scene, camera, post := facet.NewScene(""), facet.NewCamera(64, 64), newSignpost()
	flag := facet.NewModel("", square(billboard(flat(red), facet.BillboardModeAll), 1, 0))
	flag.SetVertexFunction(1, func(_ *facet.Model, _ int, p, n facet.Vector3) (_, _ facet.Vector3) { return p.Add(up), n })
	group := facet.NewRenderGroup("")
	group.AddChildren(post, flag, facet.NewGridline("", 10, 1))
	scene.Root.AddChildren(group)
	camera.SetBackend(facet.BackendCPU)
	camera.SetLocalPosition(0, 1, 4)
	wantNoAllocations(t, 8, func() {
		flag.Rotate(0, 1, 0, 1)
		camera.Clear()
		camera.RenderScene(scene)
		camera.RenderLines(scene, facet.Line{To: up, Color: red})
	})
}
