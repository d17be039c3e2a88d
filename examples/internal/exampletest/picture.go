// Package exampletest plays the examples and checks their pictures. With FACET_SCREENSHOTS set in the
// environment it also writes those of the gallery.
package exampletest

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/facet3d/facet"
	"golang.org/x/image/draw"
)

// A Picture is one frame of an example.
type Picture struct {
	t      *testing.T
	pixels *image.RGBA
}

// Capture returns a copy of img, whose checks report to t.
func Capture(t *testing.T, img image.Image) Picture {
	pixels := image.NewRGBA(img.Bounds())
	draw.Draw(pixels, pixels.Rect, img, pixels.Rect.Min, draw.Src)
	return Picture{t, pixels}
}

// Screenshot writes the picture for the gallery, as screenshot.png, if that was asked for.
func (p Picture) Screenshot() {
	p.t.Helper()
	if os.Getenv("FACET_SCREENSHOTS") == "" {
		return
	}
	const width = 400
	small := image.NewRGBA(image.Rect(0, 0, width, width*p.pixels.Rect.Dy()/p.pixels.Rect.Dx()))
	draw.CatmullRom.Scale(small, small.Rect, p.pixels, p.pixels.Rect, draw.Src, nil)
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, small); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile("screenshot.png", file.Bytes(), 0o644); err != nil {
		p.t.Fatal(err)
	}
}

// At returns the pixel at (x, y), which must be in the picture.
func (p Picture) At(x, y int) Pixel {
	p.t.Helper()
	if !image.Pt(x, y).In(p.pixels.Rect) {
		p.t.Fatalf("(%d, %d) is outside the picture", x, y)
	}
	c := p.pixels.RGBAAt(x, y)
	return Pixel{p.t, x, y, facet.NewVector3(float32(c.R), float32(c.G), float32(c.B)).Scale(1.0 / 255)}
}

// Showing returns the pixel at which a camera, whose picture is at the top left, shows a point of the world.
func (p Picture) Showing(camera *facet.Camera, point facet.Vector3) Pixel {
	p.t.Helper()
	at := camera.WorldToScreenPixels(point)
	return p.At(int(at.X), int(at.Y))
}

// Count returns how many pixels in an area pass a test.
func (p Picture) Count(area image.Rectangle, passes func(Pixel) bool) (count int) {
	area = area.Intersect(p.pixels.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if passes(p.At(x, y)) {
				count++
			}
		}
	}
	return count
}

// A Pixel is a position in a picture, and its colour.
type Pixel struct {
	t    *testing.T
	X, Y int
	RGB  facet.Vector3 // sRGB, from 0 to 1.
}

func (p Pixel) String() string {
	return fmt.Sprintf("the pixel at (%d, %d), of %.2f,", p.X, p.Y, p.RGB)
}

// Near reports whether the pixel has a colour, but for rounding.
func (p Pixel) Near(c facet.Color) bool { return p.RGB.Distance(rgb(c)) < 0.03 }

// Shades reports whether the pixel could be a surface of that colour, in light that is roughly white
// and not faint.
func (p Pixel) Shades(c facet.Color) bool {
	return p.RGB.Unit().Distance(rgb(c).Unit()) < 0.13 && p.RGB.Magnitude() > 0.3*rgb(c).Magnitude()
}

// Is fails the test unless the pixel is Near a colour.
func (p Pixel) Is(c facet.Color) {
	p.t.Helper()
	if !p.Near(c) {
		p.t.Errorf("%v is not %.2f", p, rgb(c))
	}
}

// IsShadeOf fails the test unless the pixel Shades a colour.
func (p Pixel) IsShadeOf(c facet.Color) {
	p.t.Helper()
	if !p.Shades(c) {
		p.t.Errorf("%v is no shade of %.2f", p, rgb(c))
	}
}

// IsDarkerThan fails the test unless the pixel is plainly darker than another.
func (p Pixel) IsDarkerThan(other Pixel) {
	p.t.Helper()
	if p.RGB.Magnitude() > 0.9*other.RGB.Magnitude() {
		p.t.Errorf("%v is no darker than %v", p, other)
	}
}

func rgb(c facet.Color) facet.Vector3 { return facet.NewVector3(c.R, c.G, c.B) }
