package facet

import (
	"image/color"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// A Color is sRGB with straight alpha, each part from 0 to 1. It is a [color.Color].
type Color struct{ R, G, B, A float32 }

// NewColor returns the colour with those parts.
func NewColor(r, g, b, a float32) Color { return Color{r, g, b, a} }

// NewColorFromLinear converts linear red, green and blue, such as glTF stores. Alpha is kept.
func NewColorFromLinear(r, g, b, a float32) Color {
	return Color{toSRGB(r), toSRGB(g), toSRGB(b), a}
}

func white() Color { return Color{1, 1, 1, 1} }

func toSRGB(linear float32) float32 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}

// Set changes c in place.
func (c *Color) Set(r, g, b, a float32) { *c = Color{r, g, b, a} }

// Mult multiplies c and d part by part, as a tint does.
func (c Color) Mult(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

// Linear returns c's red, green and blue as amounts of light.
func (c Color) Linear() Vector3 {
	return pipeline.Linear(NewVector3(c.R, c.G, c.B))
}

// RGBA returns the parts multiplied by alpha, from 0 to 65535.
func (c Color) RGBA() (r, g, b, a uint32) {
	part := func(x float32) uint32 { return uint32(saturate(x)*saturate(c.A)*0xffff + 0.5) }
	return part(c.R), part(c.G), part(c.B), part(1)
}

// pixel returns the nearest 8-bit colour, multiplied by alpha.
func (c Color) pixel() color.RGBA {
	r, g, b, a := c.RGBA()
	round := func(x uint32) uint8 { return uint8((x + 128) / 257) }
	return color.RGBA{round(r), round(g), round(b), round(a)}
}

// saturate clamps x between 0 and 1, and takes NaN as 0.
func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
