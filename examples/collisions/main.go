//go:build !headless

// Collisions shows a character that climbs stairs, stops at walls and picks up gems. The arrow keys
// steer it, and the space bar jumps.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Collision masks let each query choose what it hits.
const solid, treasure = 1, 2

var (
	coral = facet.NewColor(1, 0.4, 0.35, 1)
	gold  = facet.NewColor(1, 0.8, 0.2, 1)
	stone = facet.NewColor(0.8, 0.84, 0.92, 1)

	headings = map[ebiten.Key]facet.Vector3{
		ebiten.KeyLeft: {X: -1}, ebiten.KeyRight: {X: 1}, ebiten.KeyUp: {Z: -1}, ebiten.KeyDown: {Z: 1},
	}
)

type game struct {
	scene      *facet.Scene
	camera     *facet.Camera
	player     facet.INode
	controller *facet.CharacterController
	heading    facet.Vector3
	rise       float32
	touched    []facet.Collision // Kept, so that the query allocates nothing.
}

func newGame() *game {
	g := &game{scene: facet.NewScene("Collisions"), camera: facet.NewCamera(640, 360), heading: facet.Vector3{X: 1}}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.scene.World.AmbientLight.SetEnergy(0.25)
	sun := facet.NewDirectionalLight("Sun", 1, 0.97, 0.92, 0.9)
	sun.LookAt(facet.NewVector3(0.6, -2, -1.2), facet.Vector3{Y: 1})
	sun.CastShadows = true
	g.camera.SetFieldOfView(30)
	g.camera.Move(-6, 7, 12)
	g.camera.LookAt(facet.NewVector3(-0.3, 0.6, 0), facet.Vector3{Y: 1})

	g.addBlock(facet.NewVector3(0, -0.2, 0), facet.NewVector3(10, 0.4, 5), facet.NewColor(0.35, 0.6, 0.65, 1))
	g.addBlock(facet.NewVector3(4.75, 1.25, 0), facet.NewVector3(0.5, 2.5, 5), stone)
	for i := range 5 {
		n := float32(i)
		g.addBlock(facet.NewVector3(1.5+0.4*n, 0.1+0.2*n, 0), facet.NewVector3(6-0.8*n, 0.2, 2.5), stone)
		g.addGem(facet.NewVector3(1.4*n-2, 0.7+0.3*n, 0))
	}

	g.player = facet.NewNode("Player") // Its origin is at its feet.
	body := facet.NewModel("Body", facet.NewCylinderMesh(24, 0.35, 0.9, true))
	head := facet.NewModel("Head", facet.NewIcosphereMesh(2))
	body.Color = coral
	body.Move(0, 0.45, 0)
	head.SetLocalScale(0.3, 0.3, 0.3)
	head.Move(0, 1.2, 0)
	g.player.AddChildren(body, head)
	g.player.Move(-4, 0, 0)
	g.controller = facet.NewCharacterController(g.player, 1.5, 0.35)
	g.controller.Mask = solid
	g.scene.Root.AddChildren(sun, g.camera, g.player)
	return g
}

func (g *game) addBlock(centre, size facet.Vector3, color facet.Color) {
	block := facet.NewModel("Block", facet.NewCubeMesh())
	block.Color = color
	block.MoveVec(centre)
	block.SetLocalScaleVec(size.Scale(0.5))
	block.AddChildren(facet.NewBoundingAABB("Collider", 2, 2, 2)) // Its mask is 1 by default.
	g.scene.Root.AddChildren(block)
}

func (g *game) addGem(centre facet.Vector3) {
	gem := facet.NewModel("Gem", facet.NewPrismMesh())
	collider := facet.NewBoundingSphere("Collider", 1)
	gem.Color = gold
	gem.MoveVec(centre)
	gem.SetLocalScale(0.25, 0.3, 0.25)
	collider.SetCollisionMask(treasure)
	gem.AddChildren(collider)
	g.scene.Root.AddChildren(gem)
}

func (g *game) Update() error {
	const dt, speed, gravity = 1.0 / 60, 3, 20
	for key, heading := range headings {
		if inpututil.IsKeyJustPressed(key) {
			g.heading = heading
		}
	}
	if g.controller.Grounded() {
		g.rise = 0
		if ebiten.IsKeyPressed(ebiten.KeySpace) {
			g.rise = 7
		}
	}
	g.rise -= gravity * dt
	g.controller.Move(g.heading.Scale(speed).Add(facet.Vector3{Y: g.rise}).Scale(dt))
	if g.player.WorldPosition().Y < -10 { // It has walked off the edge.
		g.player.SetWorldPosition(-4, 0, 0)
		g.heading = facet.Vector3{}
		g.rise = 0
	}

	middle := g.player.WorldPosition().Add(facet.Vector3{Y: 0.75})
	g.touched = g.scene.AppendCapsuleOverlaps(g.touched[:0], middle, 1.5, 0.35, &facet.QueryOptions{Mask: treasure})
	for _, gem := range g.touched {
		gem.BoundingObject.Parent().Unparent()
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
