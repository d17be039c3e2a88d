// Woodcutter is a small game: fetch the axe, and gather as much wood as you can in a minute, in a
// valley of 100,000 trees. A falling tree fells the next one in its way.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/facet3d/facet"
)

const treeCount = 100_000

func main() {
	picture := flag.String("png", "", "play a little without a window, and write the picture to this `file`")
	cpu := flag.Bool("cpu", false, "draw on the CPU, which is faster where there is no graphics card")
	flag.Parse()
	backend := facet.BackendKage
	if *cpu {
		backend = facet.BackendCPU
	}
	var err error
	if *picture == "" {
		err = playInWindow(backend)
	} else if err = writePicture(*picture); err == nil {
		fmt.Println("A picture of the game is in", *picture)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// writePicture lets the autopilot play until its first tree is halfway down.
func writePicture(name string) error {
	g, err := newGame(treeCount, facet.BackendCPU)
	if err != nil {
		return err
	}
	var p autopilot
	for tick := 0; tick < 30*ticksPerSecond && (g.felled == 0 || g.forest.falls[0].tilt < 0.5); tick++ {
		g.update(p.steer(g))
	}
	camera := g.view.camera
	camera.SetAntialiasing(true)
	g.render()
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, camera.Image()), file.Close())
}
