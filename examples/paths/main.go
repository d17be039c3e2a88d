//go:build !headless

// Paths builds a navigation grid over a maze, finds a path through it, and has a ball follow that to and fro.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

var (
	maze = []string{
		"#############",
		"#...#.......#",
		"#.#.#.###.#.#",
		"#.#...#...#.#",
		"#.#####.###.#",
		"#.....#...#.#",
		"#############",
	}
	start, goal = facet.Vector3{X: 1, Z: 5}, facet.Vector3{X: 11, Z: 5}
	coral, gold = facet.NewColor(1, 0.4, 0.35, 1), facet.NewColor(1, 0.8, 0.2, 1)
)

type game struct {
	scene   *facet.Scene
	camera  *facet.Camera
	ball    *facet.Model
	grid    *facet.Grid
	stepper *facet.PathStepper
	route   []facet.Line
}

func newGame() *game {
	g := &game{scene: facet.NewScene("Paths"), camera: facet.NewCamera(640, 360), stepper: facet.NewPathStepper(nil)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.camera.SetFieldOfView(30)
	g.camera.Move(6, 15, 11)
	g.camera.LookAt(facet.Vector3{X: 6, Z: 3.2}, facet.Vector3{Y: 1})
	g.ball = facet.NewModel("Ball", facet.NewIcosphereMesh(2))
	g.ball.Color = coral
	g.ball.SetLocalScale(0.35, 0.35, 0.35)
	g.scene.Root.AddChildren(g.camera, g.ball)

	cube := facet.NewCubeMesh()
	for z, row := range maze {
		for x, letter := range row {
			block := facet.NewModel("Block", cube)
			top := float32(0)
			block.Color = facet.NewColor(0.22, 0.36, 0.48, 1)
			if letter == '#' {
				block.Color = facet.NewColor(0.8, 0.86, 0.95, 1)
				top = 0.5
			}
			block.SetLocalScale(0.5, 0.5, 0.5)
			block.Move(float32(x), top-0.5, float32(z))
			block.AddChildren(facet.NewBoundingAABB("Collider", 2, 2, 2))
			g.scene.Root.AddChildren(block)
		}
	}

	// The grid has a point wherever an agent of this size can stand among the colliders.
	area := facet.Box{Min: facet.NewVector3(-0.5, -1, -0.5), Max: facet.NewVector3(12.5, 1, 6.5)}
	g.grid = facet.NewGridOver("Grid", g.scene, area, &facet.GridOptions{Radius: 0.35, StepHeight: 0.1})
	g.findRoute(start, goal)
	return g
}

func (g *game) findRoute(from, to facet.Vector3) {
	route := g.grid.ClosestGridPoint(from).PathToward(g.grid.ClosestGridPoint(to))
	g.stepper.SetPath(route)
	g.route = g.route[:0]
	points := route.Points()
	lift := facet.Vector3{Y: 0.2}
	for i := 1; i < len(points); i++ {
		g.route = append(g.route, facet.Line{From: points[i-1].Add(lift), To: points[i].Add(lift), Color: gold, Width: 4})
	}
}

func (g *game) Update() error {
	const dt, speed = 1.0 / 60, 4
	here := g.stepper.Advance(speed * dt)
	g.ball.SetWorldPositionVec(here.Add(facet.Vector3{Y: 0.35}))
	if g.stepper.AtEnd() {
		g.findRoute(here, g.stepper.ProgressToWorldPosition(0)) // Back to where it set out.
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	g.camera.RenderLines(g.scene, g.route...)
	screen.DrawImage(g.camera.ColorTexture(), nil)
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
