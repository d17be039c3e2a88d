package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestEachModelFitsItsCell(t *testing.T) {
	home, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := run(); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile("thumbnails.png")
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}

	picture := exampletest.Capture(t, sheet)
	for i, name := range names {
		x, y := i%columns, i/columns
		cell := image.Rect(0, 0, width, height).Add(image.Pt(x*width, y*height))
		drawn := func(p exampletest.Pixel) bool { return !p.Near(backgrounds[(x+y)%2]) }
		if all, inner := picture.Count(cell, drawn), picture.Count(cell.Inset(1), drawn); all < width*height/20 || all != inner {
			t.Errorf("%s covers %d pixels, and %d of them are on its cell's edge", name, all, all-inner)
		}
	}
	picture.At(3*width+width/2, height/2).IsShadeOf(facet.NewColor(0.18, 0.56, 0.38, 1)) // The pine's needles.
	t.Chdir(home)
	picture.Screenshot()
}
