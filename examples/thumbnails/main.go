// Thumbnails draws some models of a glTF file side by side into thumbnails.png, with no window. Built
// with the tag headless, it needs no display, no graphics card and no cgo:
//
//	CGO_ENABLED=0 go run -tags headless ./examples/thumbnails
package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/assets"
)

const width, height, columns = 160, 180, 4

var (
	names       = []string{"Cottage", "Windmill", "Boat", "Pine", "Palm", "Buoy", "Cherry", "Jetty"}
	backgrounds = [2]facet.Color{{R: 0.1, G: 0.12, B: 0.18, A: 1}, {R: 0.16, G: 0.19, B: 0.27, A: 1}}
)

// thumbnail draws a node so that it fits the camera's picture. The camera owns the result.
func thumbnail(camera *facet.Camera, node facet.INode, background facet.Color) image.Image {
	scene := facet.NewScene("Studio")
	scene.Root.AddChildren(node.Clone())
	for _, light := range scene.Root.SearchTree().Lights() {
		light.Unparent() // Only a scene with none gets the studio light.
	}

	bounds := scene.Root.SearchTree().TightBounds()
	size := bounds.Size().Magnitude()
	camera.SetOrthoScale(0.9 * size)
	camera.SetFar(4 * size)
	camera.SetWorldPositionVec(bounds.Center().Add(facet.NewVector3(0.5, 0.5, 1.5).Scale(size)))
	camera.LookAt(bounds.Center(), facet.Vector3{Y: 1})
	camera.ClearWithColor(background)
	camera.RenderScene(scene)
	return camera.Image()
}

func run() error {
	library, err := facet.LoadGLTFFileSystem(assets.FS, "island.glb", nil)
	if err != nil {
		return err
	}
	camera := facet.NewCamera(width, height)
	camera.SetBackend(facet.BackendCPU) // A headless build has no other.
	camera.SetPerspective(false)
	camera.SetAntialiasing(true)

	sheet := image.NewRGBA(image.Rect(0, 0, columns*width, (len(names)+columns-1)/columns*height))
	for i, name := range names {
		x, y := i%columns, i/columns
		picture := thumbnail(camera, library.FindNode(name), backgrounds[(x+y)%2])
		draw.Draw(sheet, picture.Bounds().Add(image.Pt(x*width, y*height)), picture, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		return err
	}
	return os.WriteFile("thumbnails.png", file.Bytes(), 0o644)
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
