//go:build !headless

// Shaders colours models with Kage functions of its own. Light, depth and clipping work as ever.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

// stripes paints bands, half a unit apart in the world, that climb.
const stripes = `
var Time float

func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
	band := step(0.5, fract(2*WorldPosition(dstPos).y-Time))
	return vec4(color.rgb*mix(vec3(1, 0.3, 0.35), vec3(1), band), 1)
}`

// dissolve burns holes, with glowing rims, that open and close.
const dissolve = `
var Time float

func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {
	p := 6 * WorldPosition(dstPos)
	left := dot(sin(p), cos(p.yzx)) + 1.6*cos(Time)
	return vec4(mix(vec3(1, 0.75, 0.2), color.rgb*vec3(0.3, 0.6, 1), step(0.2, left)), step(0, left))
}`

type game struct {
	scene     *facet.Scene
	camera    *facet.Camera
	materials []*facet.Material
	seconds   float32
}

func newGame() (*game, error) {
	g := &game{scene: facet.NewScene("Shaders"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.camera.SetFieldOfView(30)
	g.camera.Move(0, 1.8, 5.2)
	g.camera.LookAt(facet.Vector3{}, facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(g.camera)

	for i, source := range []string{stripes, dissolve} {
		shader, err := facet.NewShader([]byte(source))
		if err != nil {
			return nil, err
		}
		sphere := facet.NewModel("Sphere", facet.NewIcosphereMesh(4))
		sphere.Move(2.4*float32(i)-1.2, 0, 0)
		material := sphere.Mesh().Material()
		material.SetShader(shader)
		material.TransparencyMode = facet.TransparencyModeAlphaClip // An alpha of 0 leaves a hole,
		material.BackfaceCulling = false                            // through which the inside shows.
		g.materials = append(g.materials, material)
		g.scene.Root.AddChildren(sphere)
	}
	return g, nil
}

func (g *game) Update() error {
	g.seconds += 1.0 / 60
	for _, material := range g.materials {
		material.SetUniform("Time", g.seconds)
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
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
