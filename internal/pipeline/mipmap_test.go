package pipeline

import (
	"image"
	"image/color"
	"testing"
)

func TestTransparentTexelsDoNotTintAMipLevel(t *testing.T) {
	// One opaque red texel counts 256 times, and three transparent green ones once each.
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	img.Pix = []uint8{255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0}
	want := color.NRGBA{R: 252, G: 3, A: 64}
	if got := LevelsOf(img)[1].NRGBAAt(0, 0); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
