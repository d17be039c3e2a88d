package typeset

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/math/fixed"
)

// A Color has straight alpha, and components from 0 to 1.
type Color struct{ R, G, B, A float32 }

// A Style gives the layers of a canvas: from the back, the background, the drop shadow, the outline
// and the glyphs' fill.
type Style struct {
	Background, Shadow, Outline, Fill Color

	ShadowOffset image.Point // Zero means no shadow.
	OutlineWidth int
}

// A Canvas is an image, and the scratch masks for painting it.
type Canvas struct {
	Image *image.NRGBA

	glyphs           *image.Alpha
	outline, widened []uint8
}

// NewCanvas returns a transparent canvas.
func NewCanvas(width, height int) *Canvas {
	area := image.Rect(0, 0, width, height)
	return &Canvas{Image: image.NewNRGBA(area), glyphs: image.NewAlpha(area)}
}

// Paint replaces the image with the first so many characters of a layout, and a cursor after them.
func (c *Canvas) Paint(l *Layout, shown int, cursor string, style *Style) {
	clear(c.glyphs.Pix)
	for i, r := range l.text[:shown] {
		c.drawGlyph(l, r, l.pens[i])
	}
	at := l.pens[shown]
	for _, r := range cursor {
		c.drawGlyph(l, r, at)
		at.x += l.advance(r, at.x)
	}
	silhouette := c.glyphs.Pix
	if style.OutlineWidth > 0 {
		silhouette = c.dilated(style.OutlineWidth)
	}
	c.composite(silhouette, style)
}

func (c *Canvas) drawGlyph(l *Layout, r rune, at pen) {
	if isBlank(r) || at.y < -l.maxExtent || at.y > c.glyphs.Rect.Dy()+l.maxExtent {
		return // So a long text costs what is on or near the canvas.
	}
	if area, mask, from, _, _ := l.face.Glyph(fixed.Point26_6{X: at.x, Y: fixed.I(at.y)}, r); mask != nil {
		draw.DrawMask(c.glyphs, area, image.Opaque, image.Point{}, mask, from, draw.Over)
	}
}

// dilated returns the morphological dilation of the glyph mask by a disc. The disc's rows get wider
// towards its middle, so one copy of the mask, dilated horizontally step by step, serves them all:
// the cost grows with the radius, not its square.
func (c *Canvas) dilated(radius int) []uint8 {
	width := c.glyphs.Stride
	c.widened = append(c.widened[:0], c.glyphs.Pix...)
	c.outline = append(c.outline[:0], c.glyphs.Pix...)
	for dy, dx := radius, 0; dy >= 0; dy-- {
		for ; (dx+1)*(dx+1)+dy*dy <= radius*(radius+1); dx++ {
			dilateRows(c.widened, width)
		}
		if shift := dy * width; shift < len(c.widened) {
			maxInto(c.outline[shift:], c.widened)
			maxInto(c.outline, c.widened[shift:])
		}
	}
	return c.outline
}

// dilateRows dilates a mask by a pixel to the left and the right.
func dilateRows(mask []uint8, width int) {
	for ; len(mask) > 0; mask = mask[width:] {
		var left uint8
		for x, here := range mask[:width] {
			mask[x] = max(left, here, mask[min(x+1, width-1)])
			left = here
		}
	}
}

func maxInto(dst, src []uint8) {
	for i := range min(len(dst), len(src)) {
		dst[i] = max(dst[i], src[i])
	}
}

func (c *Canvas) composite(silhouette []uint8, style *Style) {
	area := c.glyphs.Rect
	outlined := style.OutlineWidth > 0
	background := style.Background
	if background.A == 0 { // Colour bleeding: bilinear filtering blends in transparent texels too, so they take their neighbours' colour.
		background = style.Fill
		if outlined {
			background = style.Outline
		}
		background.A = 0
	}
	empty := background.texel()
	for y := range area.Dy() {
		for x := range area.Dx() {
			var shadow uint8
			if from := image.Pt(x, y).Sub(style.ShadowOffset); style.ShadowOffset != (image.Point{}) && from.In(area) {
				shadow = silhouette[from.Y*area.Dx()+from.X]
			}
			i, texel := y*area.Dx()+x, empty
			if shadow|silhouette[i] != 0 {
				blended := background.under(style.Shadow, shadow)
				if outlined {
					blended = blended.under(style.Outline, silhouette[i])
				}
				texel = blended.under(style.Fill, c.glyphs.Pix[i]).texel()
			}
			*(*[4]uint8)(c.Image.Pix[4*i:]) = [4]uint8{texel.R, texel.G, texel.B, texel.A}
		}
	}
}

// under composites a colour over c (Porter-Duff "over"), with a coverage in 255ths.
func (c Color) under(top Color, coverage uint8) Color {
	above := top.A * float32(coverage) / 255
	if above == 0 {
		return c
	}
	alpha := above + c.A*(1-above)
	t := above / alpha
	return Color{c.R + (top.R-c.R)*t, c.G + (top.G-c.G)*t, c.B + (top.B-c.B)*t, alpha}
}

func (c Color) texel() color.NRGBA {
	part := func(x float32) uint8 { return uint8(x*255 + 0.5) }
	return color.NRGBA{part(c.R), part(c.G), part(c.B), part(c.A)}
}
