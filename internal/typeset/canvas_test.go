package typeset

import (
	"image"
	"image/color"
	"testing"
)

func TestAPixelDilatesToADisc(t *testing.T) {
	const side, centre = 13, 6
	for radius := 1; radius <= 8; radius++ {
		c := NewCanvas(side, side)
		c.glyphs.Pix[centre*side+centre] = 200
		for i, got := range c.dilated(radius) {
			dx := i%side - centre
			dy := i/side - centre
			want := uint8(0)
			if 4*(dx*dx+dy*dy) < (2*radius+1)*(2*radius+1) { // Within radius + ½.
				want = 200
			}
			if got != want {
				t.Fatalf("radius %d: (%d, %d) is %d, want %d", radius, dx, dy, got, want)
			}
		}
	}
}

func TestLayersCompositeAndColourBleedsIntoTransparentTexels(t *testing.T) {
	c := NewCanvas(3, 1)
	c.glyphs.Pix[0] = 255
	c.composite(c.glyphs.Pix, &Style{Fill: Color{R: 1, A: 1}, Shadow: Color{B: 1, A: 0.5}, ShadowOffset: image.Pt(1, 0)})
	for x, want := range []color.NRGBA{{R: 255, A: 255}, {B: 255, A: 128}, {R: 255}} {
		if got := c.Image.NRGBAAt(x, 0); got != want {
			t.Errorf("texel %d is %v, want %v", x, got, want)
		}
	}
}
