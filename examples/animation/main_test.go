//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestRobotsWalkWaveAndJump(t *testing.T) {
	g := newGame()
	picture, steel := exampletest.Play(t, g, 30), facet.NewColor(0.85, 0.88, 0.95, 1)
	on := func(robot int, x, y, z float32) exampletest.Pixel {
		return picture.Showing(g.camera, g.robots[robot].Transform().MultVec(facet.NewVector3(x, y, z)))
	}

	// Half a second in, a walker's left leg is 0.6 radians forward, and the wave is at 2.7 from hanging.
	on(0, 0.24, 1-0.9*0.825, 0.9*0.565).IsShadeOf(steel)
	on(1, 0.24, 1-0.9*0.825, 0.9*0.565).IsShadeOf(steel)
	on(1, -0.62-0.8*0.427, 2+0.8*0.904, 0).IsShadeOf(steel)
	on(0, -0.62-0.8*0.427, 2+0.8*0.904, 0).IsDarkerThan(on(1, -0.62-0.8*0.427, 2+0.8*0.904, 0))
	on(2, 0, 3.4, 0).IsDarkerThan(on(2, 0, 1.5, 0))

	// Two seconds on, the jump has faded in and is at its top, which lifts the head from 2.5 to 3.2.
	picture = exampletest.Play(t, g, 120)
	on(2, 0, 3.45, 0).IsShadeOf(paints[2])
	picture.Screenshot()
}
