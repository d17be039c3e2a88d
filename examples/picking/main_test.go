//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestThePillarUnderTheCursorLightsUp(t *testing.T) {
	g := newGame()
	blue := facet.NewColor(0.45, 0.7, 0.95, 1)
	top, corner := facet.Vector3{Y: 1.8}, facet.NewVector3(0.3, 1.8, 0.3) // On the middle pillar.
	at := g.camera.WorldToScreenPixels(top)

	g.cursor = func() (int, int) { return int(at.X), int(at.Y) }
	picture := exampletest.Play(t, g, 2)
	picture.Showing(g.camera, corner).IsShadeOf(highlight)
	picture.Showing(g.camera, facet.NewVector3(1, 1.48, 0)).IsShadeOf(blue)
	picture.Showing(g.camera, facet.Vector3{Y: 2.6}).Is(facet.NewColor(1, 1, 1, 1)) // The normal.
	picture.Screenshot()

	g.cursor = func() (int, int) { return 0, 0 }
	exampletest.Play(t, g, 1).Showing(g.camera, corner).IsShadeOf(blue)
}
