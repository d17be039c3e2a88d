//go:build !headless

package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheOrbGlowsAndOneCrateIsOutlined(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	picture := exampletest.Play(t, g, 0)
	picture.Screenshot()
	isAmber := func(p exampletest.Pixel) bool { return p.Shades(amber) }
	if left, right := picture.Count(image.Rect(0, 0, 320, 360), isAmber), picture.Count(image.Rect(320, 0, 640, 360), isAmber); left > 0 || right < 300 {
		t.Errorf("%d pixels on the left are amber, and %d on the right", left, right)
	}
	above := facet.Vector3{Y: 2.9}
	g.camera.Effects = nil
	exampletest.Play(t, g, 0).Showing(g.camera, above).IsDarkerThan(picture.Showing(g.camera, above))
}
